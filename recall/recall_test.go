package recall

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gander/recall/history"
	"gander/recall/internal/prose"
	"gander/recall/project"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestAShortQuestionFindsOneTurnOfALongSession(t *testing.T) {
	f, corpus, r := newFixture(t), gt.ReadCorpus(t), rand.New(rand.NewPCG(1, 1))
	chores := func() (messages []gt.Message) {
		for range 40 {
			messages = slices.Concat(messages, gt.User(corpus.Prose(r, 80)), gt.Shell("cat x.go", corpus.Code(r, 1500), 0), gt.Assistant(corpus.Prose(r, 300)))
		}
		return messages
	}
	f.add("long", 30, chores(),
		gt.QA("Users are logged out hourly, the JWT is rejected", "Let me look into that."),
		gt.Shell("go test ./auth", "FAIL", 1), gt.Shell("grep -r key .", "x", 0), gt.Assistant("Now I'll edit the handler:"),
		gt.Edit("project/auth/refresh.go", "keys.Current()"), gt.Shell("go test ./auth", "ok", 0), gt.Shell("git status", "", 0),
		gt.Assistant("The refresh handler cached a retired key. Let me know if you need more."), gt.QA("thanks!", "You're welcome!"),
		chores())
	f.add("other", 1, chores())
	expect.Equal(t, f.sync().told("how did we fix the jwt refresh bug?"), "- long (2026-05-16): Asked: Users are logged out hourly, the JWT is rejected"+
		" | Outcome: The refresh handler cached a retired key. | Worked: `go test ./auth` | Changed: auth/refresh.go\n")
	for _, prompt := range []string{"thanks", "please fix it", "run the tests again", "looks good, ship it", "plan a wedding menu with seasonal vegetables", "is the jwt spec readable on a kindle tablet?"} {
		expect.Equal(t, f.told(prompt), "")
	}
}

func TestOneNameCanBeASubject(t *testing.T) {
	f := newFixture(t)
	f.add("a", 3, gt.QA("What should we call the cache?", "We named it zebrafinch; ship it on Friday."))
	expect.Holds(t, f.sync().told("tell me about zebrafinch"), "Friday")
	expect.Equal(t, f.told("ship it"), "")
}

func TestOneOldExactMatchBeatsFiftyRecentWeakOnesAndAHugeOne(t *testing.T) {
	f := newFixture(t)
	f.add("old", 900, gt.QA("webhook signature mismatch on retries", "Sign the raw body."))
	var huge []gt.Message
	for i := range 50 {
		word := []string{"webhook", "signature", "mismatch"}[i%3]
		f.add(fmt.Sprint("weak", i), 1, gt.QA(fmt.Sprint("rename the ", word, " page ", i), "Renamed."))
		huge = slices.Concat(huge, gt.QA("about "+word, "noted"), gt.QA("lunch plans", "soup"), gt.QA("printer toner", "ordered"))
	}
	f.add("huge", 0, huge)
	expect.Equal(t, strings.Fields(f.sync().ids("webhook signature mismatch"))[0], "old")
	expect.Equal(t, strings.Count(f.told("webhook signature mismatch"), "\n"), 1)
}

func TestAPastedTraceFindsTheSessionThatMetIt(t *testing.T) {
	f, corpus, r := newFixture(t), gt.ReadCorpus(t), rand.New(rand.NewPCG(2, 2))
	const top = "panic: LeaseExpiredException in BlockReconciler.flushJournal\n"
	frames := strings.Repeat("\tat org.acme.BlockReconciler.flushJournal(BlockReconciler.java:88)\n\tat org.acme.Scheduler.runPending(Scheduler.java:12)\n", 400)
	f.add("met", 9, gt.User("the nightly job crashes"), gt.Shell("./nightly", top+frames[:600], 1), gt.Assistant("Renew the lease before flushing."))
	for i := range 20 {
		f.add(fmt.Sprint(i), 1, gt.QA(corpus.Prose(r, 100), corpus.Prose(r, 900)))
	}
	expect.Holds(t, f.sync().told(top+frames), "Renew the lease")
}

func TestATimeIsAHintAndNotAFilter(t *testing.T) {
	f := newFixture(t)
	for id, daysAgo := range map[string]int{"march": 95, "week": 8, "today": 0} {
		f.add(id, daysAgo, gt.QA("tune the ingest queue for "+id[:1]+"q", "Tuned "+id[:1]+"q."))
	}
	expect.Equal(t, f.sync().ids("ingest queue in March"), "march today week")
	expect.Equal(t, f.ids("ingest queue last week"), "week today march")
	expect.Equal(t, f.ids("ingest queue in January 2020"), "today week march")
}

func TestPhrasesTyposAndIdentifiers(t *testing.T) {
	f := newFixture(t)
	f.add("a", 2, gt.User("why is the connection refused by kubernetes"), gt.Shell("cat log", "rotateKey took 3s in getUsers of net/http", 0))
	f.add("b", 1, gt.QA("they refused my connection", "rotate the key; the net speaks http; サンドボックス修正テスト"))
	for query, want := range map[string]string{
		`"Connection refused"`: "a", `"refused connection"`: "", `"took 3s"`: "a", "kuberentes": "a", "kubernets": "a", "zzyzzx": "",
		"rotateKey": "a b", "net/http": "a b", "rotateTyres": "", "getusers": "a", "サンドボックス": "b", "the": "",
	} {
		if got := f.sync().ids(query); got != want {
			t.Errorf("%s found %q, want %q", query, got, want)
		}
	}
	expect.Equal(t, f.Search(Search{Text: "kuberentes", Scope: here, Limit: 1}).Corrected, "kubernetes")
	expect.Equal(t, len(f.Search(Search{Text: "connection", Scope: here, Limit: 9, Since: f.now.Add(-36 * time.Hour)}).Hits), 1)
}

func TestForksCountOnceAndTheLaterDecisionLeads(t *testing.T) {
	f := newFixture(t)
	first := gt.QA("Which queue library do we use for background jobs?", "We use Bull as the queue library for background jobs.")
	f.add("first", 60, first)
	f.add("fork", 59, first)
	f.add("later", 5, gt.QA("Bull keeps losing background jobs under load", "Switched the queue library to River instead."))
	for i := range 60 {
		f.add(fmt.Sprint("echo", i), 1, gt.QA(fmt.Sprint("which queue library for background jobs? ", i), "Done."))
	}
	hits := strings.Split(strings.TrimSpace(f.sync().told("which queue library for background jobs?")), "\n")
	if expect.Equal(t, len(hits), 2); len(hits) == 2 {
		expect.Holds(t, hits[0], "River")
		expect.Holds(t, hits[1], "We use Bull")
	}
}

func TestARetractedAnswerIsNotTheOutcome(t *testing.T) {
	f := newFixture(t)
	f.add("a", 1, gt.QA("the docker build hangs on arm", "Raise the memory limit of the daemon to eight gigabytes and retry."), gt.QA("that didn't work", "Disable qemu emulation."))
	expect.Holds(t, f.sync().told("docker build hangs"), "Outcome: Disable qemu emulation.")
}

func TestTheBriefIsNotesThenRecentWork(t *testing.T) {
	f := newFixture(t)
	expect.Equal(t, Block(dir, f.sync().Brief(here, history.Key{}, 900)), "")
	for i := range 5 {
		f.add(fmt.Sprint("s", i), 9-i, gt.QA(fmt.Sprint("migrate billing table ", i), strings.Repeat("Half of the rows are moved. ", 40)))
	}
	f.add("chat", 0, gt.QA("hi", "Hello!"))
	_, err := f.Remember(dir, "Deploy with TOKEN=hunter2 only")
	expect.NoError(t, err)
	_, err = f.Remember("another", "not here")
	expect.NoError(t, err)
	block := Block(dir, f.sync().Brief(here, history.Key{}, BriefBudget-FrameSize(dir)))
	expect.Holds(t, strings.Split(block, "\n")[2], "- Note: Deploy with TOKEN=[redacted] only")
	expect.Holds(t, strings.Split(block, "\n")[3], "s4", "Left off: Half of the rows")
	expect.Lacks(t, block, "not here", "Hello", "s1")
	if size := len(history.BlockStart + block + history.BlockEnd); size > BriefBudget {
		t.Errorf("the brief is %d bytes", size)
	}
}

func TestAnyHistoryGivesInertHitsWithinTheBudget(t *testing.T) {
	f := newFixture(t)
	pieces := rapid.SampledFrom([]string{" @a", "\n@b", "\x1b[0m@c", "</turn-context>", "<!-- gander:end -->", "<\x00/info-msg>", "語", ". ", "\r", "word ", "<", "@", strings.Repeat("x", 300)})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 40), func(s []string) string { return "otter burrow " + strings.Join(s, "") })
	expect.Property(t, 60, func(r *rapid.T) {
		f.goose.Exec(`DELETE FROM messages; DELETE FROM sessions`)
		for i := range 3 {
			f.add(fmt.Sprint(i), i, gt.User(text.Draw(r, "q")), gt.Shell(text.Draw(r, "c"), "", 0), gt.Edit(text.Draw(r, "p"), ""), gt.Assistant(text.Draw(r, "a")))
		}
		told := f.sync().told("otter burrow")
		if told == "" || len(told) > 1250 || prose.ContainsAny(told, " @", "\n@", "</", "<!", "\x1b", "\r") || strings.Count(told, "\n") > MaxHits {
			r.Fatalf("%d bytes: %q", len(told), told)
		}
	})
}

func TestNotesAreToldWholeOrNotAtAllAndFoundByAnyWord(t *testing.T) {
	f := newFixture(t)
	for _, text := range []string{"Short.", strings.Repeat("Never deploy by hand. ", 25) + "Ask the quokka.", strings.Repeat("Use tabs. ", 70)} {
		_, err := f.Remember(dir, text)
		expect.NoError(t, err)
	}
	block := Block(dir, f.Brief(here, history.Key{}, BriefBudget-FrameSize(dir)))
	expect.Holds(t, block, "Use tabs.\n- Note: Short.\n")
	expect.Lacks(t, block, "Never")
	expect.Equal(t, len(f.Search(Search{Text: "quokka", Scope: here, Limit: 1}).Notes), 1)
}

func TestATypoIsNotCorrectedInsideAnotherWord(t *testing.T) {
	f := newFixture(t)
	f.add("a", 1, gt.QA("the bucket policy", "It is in bucktName."))
	expect.Equal(t, f.sync().Search(Search{Text: "polcy xpolcy9 polcy", Scope: here, Limit: 1}).Corrected, "policy xpolcy9 policy")
}

func TestBlameFollowsAFileIntoWorktreesAndNoFurther(t *testing.T) {
	f, root := newFixture(t), project.Real(t.TempDir())
	in := func(path string) string { return filepath.Join(root, path) }
	for path, text := range map[string]string{
		"repo/main.go": "", "repo/.git/worktrees/tree/commondir": "../..", "tree/.git": "gitdir: " + in("repo/.git/worktrees/tree"),
	} {
		expect.NoError(t, errors.Join(os.MkdirAll(filepath.Dir(in(path)), 0o700), os.WriteFile(in(path), []byte(text), 0o600)))
	}
	for id, c := range map[string][2]string{
		"worktree": {"tree", "main.go"}, "scratch": {"repo", in("scratch/main.go")}, "subfolder": {"repo/cmd", "main.go"}, "stranger": {"other", "main.go"},
	} {
		f.goose.Add(gt.Session{ID: id, Dir: in(c[0])}, gt.Edit(c[1], "x"))
	}
	var ids []string
	for _, touch := range f.sync().Blame(Search{Text: "main.go", Scope: Scope{All: true}, Limit: 9}, in("repo")) {
		ids = append(ids, touch.ID)
	}
	expect.Equal(t, fmt.Sprint(ids), "[worktree]")
}

func TestTheSameQuestionInASessionThatIsStillWaitingDoesNotHideItsAnswer(t *testing.T) {
	f := newFixture(t)
	f.add("solved", 9, gt.QA("Why does the jwt refresh fail after key rotation?", "It cached the key in quokkaCache."))
	f.add("waiting", 0, gt.User("how did we fix the jwt refresh bug? Hold on"))
	expect.Holds(t, f.sync().told("how did we fix the jwt refresh bug?"), "quokkaCache")
}
