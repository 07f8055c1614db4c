//go:build unix

package laptop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gander/hookshim"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func TestRealUsersHistoryIsIndexed(t *testing.T) {
	h := rig.New(t)
	h.Must("", "sh", "-c", `mkdir -p old/sessions && cp "$0"/legacy/* old/sessions && cp "$0"/sessions-1.45.db copy.db && chmod -R u+w .`, goosetest.Shared(t, "data/goose"))
	h.Setenv("DEJA_GOOSE_ROOT", h.Path("old"))
	h.Setenv("GANDER_GOOSE_DB", h.Path("copy.db"))
	before := h.Read("copy.db")
	h.Gander("index")
	expect.Equal(t, fmt.Sprint(h.Status().Index.Sessions, h.Status().Index.Skipped), "14 0")
	expect.Holds(t, h.Search("NBK1256"), "20251105_013703")
	expect.Holds(t, h.Search("average_item_price"), "20260805_1", "20260805_3")

	h.Write("old/sessions/torn.jsonl", `{"role":"user","content":[{"type":"text","text":"otter"},{"type":"hologram"}]}`+"\n"+`{"role":"us`)
	expect.Equal(t, h.Search("otter"), "torn")
	expect.Holds(t, h.Gander("status"), "skipped 2")
	h.Gander("service", "stop")
	expect.Equal(t, h.Status().Index.Sessions, 15)
	expect.Equal(t, h.Read("copy.db") == before, true)
}

func TestAPlainSessionGetsHitsAtMostThreeTimes(t *testing.T) {
	h, dir := installed(t)
	topics := []string{"otter burrow", "badger tunnel", "heron nest", "newt pond"}
	for _, topic := range topics {
		h.Store().Add(goosetest.Session{ID: topic, Dir: dir}, goosetest.QA("Where is the "+topic+"?", "By the willow."))
	}
	session := h.Open("now", dir)
	var block string
	for i, topic := range topics {
		earlier := strings.TrimSuffix(block, "<!-- gander:end -->\n")
		block = session.Turn("find the " + topic)
		expect.Holds(t, block, earlier)
		expect.Equal(t, strings.Count(block, "Outcome: "), min(i+1, 3))
	}
	expect.Holds(t, h.Gander("log", "-n", "1"), "three times")
}

func TestSettingsSteerRecall(t *testing.T) {
	h, shop := installed(t)
	blog, serial := h.Project("blog"), 0
	ask := func(settings, dir, prompt string) string {
		h.Write(h.Client().Paths.Settings(), settings)
		serial++
		return h.Open(fmt.Sprint(serial), dir).Turn(prompt)
	}
	expect.Equal(t, ask("", blog, reminder), mine)
	expect.Holds(t, ask("share: [[~/shop, ~/blog]]", blog, reminder), hit)
	expect.Holds(t, ask("share: [[~/shop, ~/blog]]\nshrae: 1", blog, reminder), hit)
	expect.Holds(t, h.Gander("status"), `line 2: unknown setting "shrae"`)

	const partly = "jwt refresh kindle"
	expect.Holds(t, ask("strictness: loose", shop, partly), hit)
	expect.Lacks(t, ask("strictness: strict\n", shop, partly), hit)

	h.Store().Add(goosetest.Session{ID: "wordy", Dir: blog}, goosetest.QA("the otter burrow", strings.Repeat("The otter burrow is deep. ", 200)))
	if small, large := ask("budget: 500", blog, "otter burrow"), ask("budget: 4000", blog, "otter burrow"); len(large)-len(small) < 3000 || len(large)-len(small) > 3600 {
		t.Errorf("the budgets gave %d and %d bytes", len(small), len(large))
	}

	expect.Equal(t, ask("exclude: [~/shop]", shop, reminder), mine)
	expect.Equal(t, h.Search("quokkaCache"), "")
	expect.Holds(t, h.Gander("log", "-n", "1"), "exclude this project")
	h.Gander("pause")
	expect.Equal(t, ask("", shop, reminder), mine)
	h.Gander("unpause")
	h.Gander("index")
	expect.Holds(t, ask("", shop, reminder), hit)
}

func TestPausingOneProjectLeavesNoBlockAndSparesTheOthers(t *testing.T) {
	h, shop := installed(t)
	h.Store().Add(goosetest.Session{ID: "otter", Dir: h.Project("blog")}, goosetest.QA("the otter burrow", "By the willow."))
	session := h.Open("a", shop)
	expect.Holds(t, session.Prompt(reminder), hit)
	h.Gander("pause", "--project", shop)
	expect.Equal(t, h.Agents(), mine)
	expect.Equal(t, session.Turn(reminder), mine)
	other := h.Open("b", h.Project("blog"))
	other.Prompt("otter burrow")
	h.Gander("pause", "--project", shop)
	expect.Holds(t, h.Agents(), "willow")
	other.Fire(hookshim.Stop)
	expect.Holds(t, h.Gander("status"), "paused in ~/shop")
	h.Gander("unpause", "--project", shop)
	expect.Holds(t, session.Turn(reminder), hit)
}

func TestFilesOfUnclearOwnershipAreLeftUntouched(t *testing.T) {
	const old = "No matching history yet.\n"
	for text, mode := range map[string]os.FileMode{old: 0o444, old + "caf\xe9\n": 0o644, old + "<!-- gander:start -->\nmine\n": 0o644} {
		h := rig.New(t)
		for _, path := range []string{h.Layout().Agents(), h.Layout().Hints()} {
			expect.NoError(t, os.Chmod(h.Write(path, text), mode))
		}
		session := h.Install().Open("a", seed(h))
		session.Fire(hookshim.SessionStart)
		expect.Equal(t, session.Prompt(reminder), text)
		expect.Equal(t, h.Read(h.Layout().Hints()), text)
	}
}

func TestCompactionIsNoSignOfHavingRead(t *testing.T) {
	h, shop := installed(t)
	h.Store().Add(goosetest.Session{ID: "long", Dir: h.Project("blog")}, goosetest.TurnContext(), goosetest.QA("otter", "willow"))
	(&rig.Session{Home: h, ID: "long", Dir: h.Project("blog")}).Prompt("go on")
	h.Store().Compact("long")
	expect.Equal(t, h.Open("a", shop).Turn(reminder), mine)
	h.Store().Append("long", goosetest.TurnContext())
	expect.Holds(t, h.Open("b", shop).Turn(reminder), hit)
}

func TestAPromptThatStartsWithAFolderIsNoSlashCommand(t *testing.T) {
	h, dir := installed(t)
	expect.Holds(t, h.Open("a", dir).Turn("/tmp jwt refresh fail"), hit)
	expect.Lacks(t, h.Open("b", dir).Turn("/lookup jwt refresh fail"), hit)
}

func TestALineThatCouldNotBeCheckedComesBackWhenItCan(t *testing.T) {
	h, dir := installed(t)
	session := h.Open("a", dir)
	block := session.Turn(reminder)
	expect.Holds(t, block, hit)
	h.Store().Exec(`CREATE TABLE aside AS SELECT * FROM messages; DELETE FROM messages`)
	expect.Equal(t, session.Turn("go on"), mine)
	h.Store().Exec(`INSERT INTO messages SELECT * FROM aside`)
	h.Gander("index")
	expect.Equal(t, session.Turn("go on"), block)
}

func TestAPromptStraightAfterATurnGetsItThoughTheDiskIsSlow(t *testing.T) {
	h, dir := installed(t)
	first, second := h.Open("a", dir), h.Open("b", dir)
	h.Gander("index")
	const asked = "Why does the invoice export drop the last row?"
	first.Prompt(asked)

	index := goosetest.Connect(t, filepath.Join(h.Client().Paths.Data, "index.db")+"?_txlock=immediate&_pragma=busy_timeout(5000)")
	slow, err := index.Begin()
	expect.NoError(t, err)
	h.Store().Append("a", goosetest.QA(asked, "The pager in wombatPages stopped one short."))
	first.Fire(hookshim.Stop)
	time.AfterFunc(200*time.Millisecond, func() { _ = slow.Rollback() })
	expect.Holds(t, second.Turn("why did the invoice export drop the last row"), "wombatPages")
}
