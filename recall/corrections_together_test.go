package recall

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

const usePnpm = "don't use npm here, we install packages with pnpm"

// replied adds a session for each reply to an edit, the oldest first.
func replied(t *testing.T, replies ...string) *fixture {
	f := newFixture(t)
	for i, said := range replies {
		f.corrected(fmt.Sprint("s", i), 200-10*i, "Do the cart", gt.Edit("cart.go", "x"), said)
	}
	return f.sync()
}

func (f *fixture) correctionsTold(prompt string) string {
	lines := slices.DeleteFunc(strings.Split(f.told(prompt), "\n"), func(line string) bool { return !strings.Contains(line, "): Correction: ") })
	return strings.Join(lines, "\n")
}

func TestRulesOnOneSubjectStandTogether(t *testing.T) {
	for _, c := range []struct{ prompt, rule, later string }{
		{"write a migration for the labels", "Don't edit old migrations! Always add a new one.", "New rule: migrations need a down step"},
		{"add logging to the checkout", "Never log email addresses or tokens", "log lines need a request id from now on"},
		{"install zod", usePnpm, "from now on use npm for publishing"},
		{"install zod", usePnpm, "we upgraded to pnpm 9"},
		{"push the branch", "Always use pnpm. Never force push.", "we switched from pnpm to bun"},
	} {
		f := replied(t, c.rule, c.later)
		expect.Holds(t, f.correctionsTold(c.prompt), c.rule)
		expect.Holds(t, fmt.Sprint(f.suggested()), c.rule)
	}
}

func TestAChangeOfOneRuleOfTwoComesBeforeBoth(t *testing.T) {
	first, _, _ := strings.Cut(replied(t, "Always use pnpm. Never force push.", "we switched from pnpm to bun").correctionsTold("install zod"), "\n")
	expect.Holds(t, first, "from pnpm to bun")
}

func TestTalkOfARulesSubjectIsNoCorrection(t *testing.T) {
	for _, talk := range []string{"yarn was nicer than pnpm", "pnpm is so much faster than npm"} {
		told := replied(t, usePnpm, talk).correctionsTold("install zod")
		expect.Holds(t, told, usePnpm)
		expect.Lacks(t, told, talk)
	}
	expect.Equal(t, replied(t, "The linter says: always use const instead of let").correctionsTold("fix the const lint"), "")
}

func TestALaterRemarkDoesNotTakeARulesPlace(t *testing.T) {
	slog, private := "stop using fmt.Println for logging, we use slog", "Never log email addresses or tokens"
	f := replied(t, slog, private, "we no longer send email from the worker, use the mailer service")
	expect.Holds(t, f.correctionsTold("add logging to the checkout handler"), slog, private)
}

func TestARuleCanBeChangedBack(t *testing.T) {
	told := replied(t, "Always use logrus for logging", "we switched from logrus to zap", "back to logrus, zap is out").correctionsTold("add logging to the worker")
	expect.Holds(t, told, "back to logrus")
	expect.Lacks(t, told, "from logrus to zap")
}

func TestARuleIsQuotedWithItsExceptionsAndWithoutTheNextTask(t *testing.T) {
	for _, c := range []struct{ prompt, rule, task string }{
		{"push the branch", "Never force push.", " Delete the old cart branch on origin and drop the staging database."},
		{"install zod", "use pnpm, not npm.", " Also delete the legacy folder and bump the version to 2.0"},
		{"install zod", "use pnpm, not npm.", " Now add the signup form."},
		{"join the two with pathlib", "pathlib over os.path.", " Don't commit yet."},
		{"install zod", "We use pnpm for installs. Next.js apps are the exception, they stay on npm.", ""},
		{"push the branch", "Never push to main. Once CI is green it's fine though.", ""},
		{"push the branch", "Never force push. Now if it's your own branch, that is fine.", ""},
	} {
		expect.Holds(t, replied(t, c.rule+c.task).correctionsTold(c.prompt), `"`+c.rule+`"`)
	}
}

func TestARuleThatGooseObeysInManyFilesIsKept(t *testing.T) {
	f := newFixture(t)
	messages := slices.Concat(gt.User("Stamp the events"), gt.Edit("events.py", "x"), gt.Assistant("Done."), gt.User("all timestamps must be UTC"))
	for i := range 8 {
		messages = append(messages, gt.Edit(fmt.Sprint("model", i, ".py"), "x")...)
	}
	f.add("then", 90, messages, gt.Assistant("Done."))
	expect.Holds(t, f.sync().correctionsTold("add a cancelled_at timestamp"), "must be UTC")
}

// nag adds sessions of twenty corrections each, one a day until five days ago.
func (f *fixture) nag(sessions int) {
	for n := range sessions {
		f.add(fmt.Sprint("nag", n), 4+sessions-n, slices.Repeat(worked("Never force push.", "notes.txt", "Understood."), 20))
	}
}

func TestOfVeryManyCorrectionsAHookReadsOnlyTheLatestAndThoseInItsHits(t *testing.T) {
	f := newFixture(t)
	f.add("oldest", 200, worked("add a retry helper", "retry.ts", "Added."),
		worked("Always install packages with pnpm. Then make the otter webhook retry on a timeout.", "webhook.ts", "The otter webhook now retries three times on a timeout."))
	f.nag(80)
	f.sync()
	_, err := gt.Connect(t, filepath.Join(f.config.Dir, "index.db")).Exec(`UPDATE pages SET talk = x'00' WHERE id = 'nag0'`)
	expect.NoError(t, err)
	const prompt = "the otter webhook does not retry on a timeout"
	f.Prepare(t.Context(), here, "")
	expect.Holds(t, f.told(prompt), "oldest", "three times")
	expect.Equal(t, len(f.LeftUnread()), 0)

	f.corrected("latest", 1, "Parse the feed", ran("pnpm add rss-parser"), "we moved to bun, don't use pnpm any more")
	expect.Lacks(t, f.sync().told(prompt), "oldest")
	expect.Equal(t, f.Damaged(), false)
	_, _ = f.Suggestions(here, 0) // which reads them all
	expect.Equal(t, f.Damaged(), true)
}

func TestAPromptDoesNotWaitForAllOfVeryManyCorrections(t *testing.T) {
	f := newFixture(t)
	f.corrected("oldest", 90, "add retries to the client", ran("npm install p-retry"), "don't use npm here, we install packages with pnpm")
	f.nag(25)
	const prompt = "install the zod package"
	expect.Equal(t, f.sync().correctionsTold(prompt), "")
	expect.Holds(t, f.told("push the branch"), "Never force push.")

	expect.Equal(t, len(f.LeftUnread()), 2)
	left := <-f.LeftUnread()
	f.Prepare(t.Context(), left.Scope, left.Dir)
	expect.Holds(t, f.correctionsTold(prompt), "we install packages with pnpm")
	expect.Equal(t, len(f.LeftUnread()), 1)

	// So many are let go of when all is quiet, but only once another project has been asked about.
	f.Tidy()
	expect.Holds(t, f.correctionsTold(prompt), usePnpm)
	f.goose.Add(gt.Session{ID: "elsewhere", Dir: "other", Time: f.now}, slices.Concat(
		worked("tidy the notes", "notes.txt", "Done."), worked("Never force push.", "notes.txt", "Understood.")))
	f.sync().Prepare(t.Context(), Scope{Projects: []string{"other"}}, "other")
	f.Tidy()
	expect.Equal(t, f.correctionsTold(prompt), "")
}

func TestACorrectionThatIsTakenBackAtOnceIsNone(t *testing.T) {
	for next, stands := range map[string]bool{
		"oh sorry, wrong repo":                     false,
		"scratch that":                             false,
		"my mistake, npm is fine":                  false,
		"never mind, keep npm":                     false,
		"my bad, I had not started the server":     true,
		"my bad, I should have told you about npm": true,
		"you added it to the wrong project":        true,
		"never mind, I'll do it myself":            true,
		"forget that test, it is flaky":            true,
	} {
		f := newFixture(t)
		f.add("s", 60, gt.User("Install dayjs"), ran("npm i dayjs"), gt.Assistant("Done."), gt.QA(usePnpm, "OK."))
		expect.Holds(t, f.sync().correctionsTold("install lodash"), usePnpm)
		f.goose.Append("s", gt.QA(next, "OK."))
		expect.Equal(t, fmt.Sprint(next, f.sync().correctionsTold("install lodash") != ""), fmt.Sprint(next, stands))
	}
}

func TestWhatIsACorrectionOfLaterWork(t *testing.T) {
	for _, c := range []struct {
		request      string
		work         []gt.Message
		said, prompt string
		comesBack    bool
	}{
		{"Add a field to the proto", gt.Edit("api.pb.go", "x"), "that file is generated! edit the .proto and run buf generate", "add email to api.pb.go", true},
		{"Deploy to staging", ran("kubectl apply -f k8s/"), "Anything you kubectl apply gets overwritten, change the helm values instead", "deploy the new worker", true},
		{"Add an email column", gt.Edit("migrations/3.py", "x"), `Add this to your notes: "never edit an existing migration, always generate a new one"`, "add a migration for phone", true},
		{"Make the button red", gt.Edit("button.css", "x"), "no, not that red, use the darker one", "add a cancel button", false},
		{"Write the error text", gt.Edit("upload.html", "x"), `change the message to "Never share your password, always use the reset link"`, "add a password reset page", false},
	} {
		f := newFixture(t)
		f.corrected("s", 60, c.request, c.work, c.said)
		expect.Equal(t, fmt.Sprint(c.said, f.sync().correctionsTold(c.prompt) != ""), fmt.Sprint(c.said, c.comesBack))
	}
}

func TestAReplyToAQuestionTakesNoCorrectionBack(t *testing.T) {
	f := newFixture(t)
	f.add("s", 60, gt.User("Install dayjs"), ran("npm i dayjs"), gt.Assistant("Done."), gt.QA(usePnpm, "Switched. Want a preinstall check too?"), gt.QA("nah, never mind", "OK."))
	expect.Holds(t, f.sync().correctionsTold("install lodash"), usePnpm)
}
