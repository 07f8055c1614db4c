package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// briefed is what a new session starts with.
func (f *fixture) briefed() string { return f.briefedIn(dir) }

func (f *fixture) briefedIn(folder string) string {
	var text strings.Builder
	for _, line := range f.BriefFor(Opening{Scope: Scope{Projects: []string{folder}}, Dir: folder, Budget: BriefBudget - FrameSize(dir)}) {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

func worked(request, file, answer string) []gt.Message {
	return slices.Concat(gt.User(request), gt.Edit(file, "x"), gt.Assistant(answer))
}

func todoList(list string) []gt.Message {
	return gt.Tool("todo__todo_write", `{"content":`+gt.JSON(list)+`}`, `{"content":[{"type":"text","text":"Updated"}],"isError":false}`)
}

func TestTheBriefLeadsWithWhatIsOpenUntilItIsDone(t *testing.T) {
	const request, file = "Add soft delete to customers", "customers.go"
	fixed := worked("the export shouldn't list deleted customers", "export.go", "The export now leaves out deleted customers.")
	for _, c := range []struct {
		session []gt.Message
		want    string
		closing []gt.Message
	}{
		{worked(request, file, "Here is a summary.\n\n## Done\n- Customers now have a deleted_at column\n\n## Still to do\n- the export still lists deleted customers"), "To do: the export still lists deleted customers", fixed},
		{worked(request, file, "Soft delete works.\r\n\r\n**Remaining:**\r\n1. Filter deleted customers from the export\r\n"), "To do: Filter deleted customers from the export", fixed},
		{worked(request, file, "Soft delete works. I haven't got to the export yet, which lists deleted customers."), "the export yet", fixed},
		{worked(request, file, "Soft delete works.\n\nTODO: hide deleted customers in the CSV export"), "To do: hide deleted customers in the CSV export", fixed},
		{worked(request, file, "Soft delete works. One thing is left: the export includes deleted customers."), "the export includes deleted customers", fixed},
		{worked(request, file, "Soft delete works, apart from the export, which still lists deleted customers."), "To do: the export, which still lists", fixed},
		{slices.Concat(worked(request, file, "Soft delete works."), gt.QA("Great. The export lists deleted customers but let's leave that for tomorrow", "OK.")), "To do: The export lists", fixed},
		{worked(request, file, "Soft delete works.\n\nTODO: add undelete support"), "To do: add undelete", gt.QA("We've decided not to do undelete", "Noted.")},
		{worked(request, file, "The column is in. Do you want a nightly purge or a trigger behind it?"), "Unanswered: Do you want", worked("go with the trigger", "purge.sql", "It is in place.")},
		{worked(request, file, "Soft delete works. Nightly purges are stubbed out for now and just throw."), "To do: Nightly purges", worked("implement nightly purges", "purge.go", "Implemented.")},
		{worked(request, file, "Soft delete works.\n\nNot done: the Grafana dashboard."), "To do: the Grafana", gt.QA("I built the Grafana dashboard myself", "Great.")},
		{worked(request, file, "Status:\n\n✅ The column\n⏳ Leave deleted customers out of the export"), "To do: Leave deleted customers out of the export", fixed},
		{worked(request, file, "| Task | Status |\n|---|---|\n| The column | Done |\n| Leave deleted customers out of the export | Not started |"), "To do: Leave deleted customers out of the export |", fixed},
		{slices.Concat(worked(request, file, "Soft delete works."), gt.QA("remind me to drop deleted customers from the export", "Will do.")), "To do: remind me to drop", fixed},
		{worked(request, file, "The column is in. I need a decision from you: purge deleted customers after 30 days, or never."), "Unanswered: I need a decision",
			worked("purge deleted customers after 30 days", "purge.go", "A job now purges them.")},
		{worked(request, file, "Two ways:\n\n1. Purge deleted customers after 30 days\n2. Keep them\n\nWhich do you prefer?"), "Which do you prefer? (Purge deleted customers after 30 days; Keep them)",
			worked("purge deleted customers after 30 days", "purge.go", "A job now purges them.")},
		{worked(request, file, "Soft delete works.\n\n### Outstanding issues\n- deleted customers should no longer show in the export"), "no longer show in the export",
			worked("fix the export", "export.go", "Fixed: added WHERE deleted_at IS NULL.")},
		{slices.Concat(worked(request, file, "Soft delete works."), gt.QA("let's stop, we still need to drop deleted customers from the export", "Sounds good.")), "To do: we still need to drop", fixed},
		{slices.Concat(gt.User(request), gt.Edit(file, "x"), gt.Shell("pytest tests/test_export.py", "E   assert 3 == 2\n1 failed", 1), gt.Assistant("The column is in.")), "Failing: `pytest",
			slices.Concat(gt.User("Sort out the rows"), gt.Edit("export.py", "x"), gt.Shell("uv run pytest -q tests/", "12 passed", 0), gt.Assistant("Sorted."))},
		{slices.Concat(gt.User(request), todoList("- [x] add the column\n- [ ] leave deleted customers out of the export"), gt.Edit(file, "x"), gt.Assistant("The column is in.")), "To do: leave deleted customers out of the export", fixed},
		{slices.Concat(gt.User(request), gt.Edit(file, "x"), gt.Shell("go test ./export", "--- FAIL: TestExport\n    export_test.go:9: got 3 rows, want 2", 1), gt.Assistant("The column is in.")), "Failing: `go test ./export`",
			slices.Concat(gt.User("Sort out the rows"), gt.Edit("export.go", "x"), gt.Shell("go test ./...", "ok", 0), gt.Assistant("Sorted."))},
		{worked(request, file, "The column is in. Should deleted customers be purged after 30 days or kept forever?"), "Unanswered: Should deleted customers be purged",
			worked("purge deleted customers after 30 days", "purge.go", "A job now purges them.")},
		{slices.Concat(gt.User("Leave deleted customers out of the export"), gt.Shell("cat export.go", "package export", 0)), "Interrupted: Leave deleted customers out of the export", fixed},
	} {
		f := newFixture(t)
		f.add("open", 5, c.session)
		f.add("after", 3, worked("Tidy the customers sidebar", "sidebar.css", "The sidebar is tidier."))
		first, _, _ := strings.Cut(f.sync().briefed(), "\n")
		expect.Holds(t, first, "- Unfinished, open", c.want)
		expect.Equal(t, len(f.Sessions(Search{Scope: here, Limit: 5})[1].Open), 1)
		f.add("closing", 1, c.closing)
		expect.Lacks(t, f.sync().briefed(), "Unfinished")
	}
}

func TestWorkThatDidNotDoAToDoLeavesItOpen(t *testing.T) {
	left := worked("Add soft delete to customers", "customers.go", "It works.\n\n## Still to do\n- the export still lists deleted customers\n- a restore button")
	for _, later := range [][]gt.Message{
		slices.Concat(gt.User("ok commit it"), ran("git commit -am x"), gt.Assistant("Committed.")),
		worked("add a TODO comment that the export lists deleted customers", "export.go", "Added the comment."),
		worked("add a test that shows the export lists deleted customers", "export_test.go", "Added a skipped test for deleted customers in the export."),
		worked("do the second one", "admin.go", "There is now a restore button."),
		worked("stop the export listing deleted customers", "export.go", "I tried a filter, but I couldn't fix it."),
		slices.Concat(gt.User("file an issue that the export lists deleted customers"), ran("gh issue create -t x"), gt.Assistant("Filed.")),
	} {
		same, apart := newFixture(t), newFixture(t)
		same.add("open", 5, left, later)
		apart.add("open", 5, left)
		apart.add("later", 2, later)
		expect.Holds(t, same.sync().briefed(), "To do: the export still lists")
		expect.Holds(t, apart.sync().briefed(), "To do: the export still lists")
	}
}

func TestAPassOfOtherCodeLeavesAFailureOpen(t *testing.T) {
	for _, c := range []struct {
		failed, passed string
		open           bool
	}{
		{"pytest", "cd web && npm test", true},
		{"npx playwright test", "npx vitest run", true},
		{"cd api && make test", "cd web && npm test", true},
		{"cargo test", "cargo test cli::", true},
		{"npx jest", "npm test", false},
		{"pytest", "make test", false},
	} {
		f := newFixture(t)
		f.add("open", 5, gt.User("Add rate limiting"), gt.Edit("limiter", "x"), gt.Shell(c.failed, "1 failed", 1), gt.Assistant("It is written."))
		f.add("later", 1, gt.User("Mend the navbar"), gt.Edit("navbar", "x"), gt.Shell(c.passed, "4 passed", 0), gt.Assistant("It is mended."))
		expect.Equal(t, fmt.Sprint(c.failed, c.passed, strings.Contains(f.sync().briefed(), "Failing")), fmt.Sprint(c.failed, c.passed, c.open))
	}
}

func TestWritingAboutAToDoDoesNotDoIt(t *testing.T) {
	f := newFixture(t)
	f.add("open", 5, worked("Add single sign-on", "sso.go", "It works.\n\n### Outstanding\n- Rotate the signing keys"))
	f.add("later", 1, worked("document where the signing keys live", "README.md", "The README names the signing keys."))
	expect.Holds(t, f.sync().briefed(), "To do: Rotate the signing keys")
}

func TestAskingAboutInterruptedWorkDoesNotDoIt(t *testing.T) {
	f := newFixture(t)
	f.add("open", 5, gt.User("Convert the reports module to async"), gt.Edit("reports.py", "x"))
	f.add("later", 1, gt.User("how does the reports module do async?"), ran("cat reports.py"), gt.Assistant("It is half converted to async."))
	expect.Holds(t, f.sync().briefed(), "Interrupted: Convert the reports module")
}

func TestAFailureIsNotToldByAFileThatWasPrintedBeforeIt(t *testing.T) {
	f := newFixture(t)
	f.add("open", 1, gt.User("Add rate limiting"), gt.Edit("limit.go", "x"), gt.Shell("cat limit.go && go test ./...", "func Allow() (bool, error) {", 1), gt.Assistant("It is written."))
	expect.Holds(t, f.sync().briefed(), "Failing: `go test ./...` | ")
}

func TestAnExplainedItemIsOneItemAndCanBePickedByItsNumber(t *testing.T) {
	f := newFixture(t)
	f.add("open", 1, gt.QA("What is left from the review of the uploader?", "## Open\n\n**1. A note on the retry limit** from before. I never wrote it. Small.\n\n**2. Follow redirects** as git does. That is larger."),
		worked("do 1", "upload.go", "Written."))
	expect.Equal(t, fmt.Sprint(f.sync().Sessions(Search{Scope: here, Limit: 1})[0].Open), "[{todo Follow redirects as git does.}]")
}

func TestFinishedWorkIsNotCalledOpen(t *testing.T) {
	const request, file = "Add soft delete to customers", "customers.go"
	for _, session := range [][]gt.Message{
		worked(request, file, "Soft delete works. Want me to add tests too?"),
		worked(request, file, "Soft delete works.\n\n## Remaining\nNothing."),
		worked(request, file, "Soft delete works. Let me know if anything still needs changing."),
		worked(request, file, "Soft delete works.\n\n## TODO\n- [x] the column\n- [x] the export"),
		worked(request, file, "Added the tabs:\n- Open: shows active customers\n- Pending: shows invited customers"),
		worked(request, file, "A deleted customer still has an entry in the audit log, as intended."),
		worked(request, file, "Why was it failing before? The index was missing. It is there now."),
		slices.Concat(gt.User("Review the locking of the token store"), gt.Shell("GOOS=plan9 go vet ./...", "a.go:3:1: undefined: syscall.Flock", 1), gt.Assistant("The branch looks right.")),
		slices.Concat(gt.User("Review the locking of the token store"), gt.Shell("go test ./...", "panic: listen tcp: bind: operation not permitted", 1), gt.Assistant("The lock is held too long.")),
		slices.Concat(gt.User("Review the locking of the token store"), gt.Shell("go test ./...", "--- FAIL: TestDial", 1), gt.Assistant("No correctness issues were found.")),
		worked(request, file, "I removed the TODO comment, and nothing is left to do."),
		slices.Concat(gt.User(request), todoList("- [ ] add the column"), gt.Edit(file, "x"), todoList("- [x] add the column"), gt.Assistant("It is in.")),
		slices.Concat(gt.User(request), todoList("- [ ] add tests"), gt.Edit(file, "x"), gt.Assistant("All done: it is in, and covered.")),
		worked(request, file, "Soft delete works.\n\n| Status | Means |\n|---|---|\n| In progress | The purge has begun |"),
		slices.Concat(gt.User(request), gt.Shell("go test ./...", "--- FAIL: TestDelete", 1), gt.Edit(file, "x"), gt.Shell("go test ./...", "ok", 0), gt.Assistant("It is in.")),
		slices.Concat(gt.User(request), gt.Edit(file, "x"), gt.Shell("grep -r hardDelete .", "", 1), gt.Assistant("It is in.")),
		slices.Concat(gt.QA("Would a trigger do for soft delete?", "Partly. You still need to filter every query by hand."), worked(request, file, "Soft delete works.")),
	} {
		f := newFixture(t)
		f.add("done", 1, session)
		brief := f.sync().briefed()
		expect.Holds(t, brief, "- Recently, done")
		expect.Lacks(t, brief, "Unfinished")
	}
}

func TestTheBriefLeavesOutThrowawaysAndKnowsWhatIsRecent(t *testing.T) {
	f := newFixture(t)
	f.add("old", 60, worked("Add soft delete to customers", "customers.go", "Soft delete works."), worked("now the same for the orders table", "orders.go", "Orders have it."))
	f.add("question", 1, gt.QA("what is the flag for a verbose curl?", "It is -v."))
	f.add("version", 2, gt.User("which node version is installed?"), ran("node -v"), gt.Assistant("v22.1.0"))
	brief := f.sync().briefed()
	expect.Holds(t, brief, "- Earlier, old", "About: Add soft delete to customers", "Left off: Orders have it.")
	expect.Lacks(t, brief, "Recently", "curl")
	expect.Equal(t, f.ids("verbose curl"), "question")
	expect.Holds(t, f.told("what did we discuss yesterday?"), "verbose curl") // which was all
}

func TestAQuestionAboutATimeGetsThatTimesWork(t *testing.T) {
	f := newFixture(t) // on a Monday
	ids := []string{"today", "sunday", "friday", "may"}
	for i, daysAgo := range []int{0, 1, 3, 30} {
		f.add(ids[i], daysAgo, worked(fmt.Sprint("Build the widget", i, " panel"), fmt.Sprint("w", i, ".go"), "It is built."))
	}
	f.goose.Add(gt.Session{ID: "foreign", Dir: "other", Time: f.now.AddDate(0, 0, -1)}, worked("Build the feed", "feed.go", "It is built."))
	f.sync()
	for prompt, want := range map[string]string{
		"What did we do yesterday?":                          "sunday",
		"remind me what I was working on last Friday":        "friday",
		"what were we working on before the weekend?":        "friday",
		"let's continue from yesterday":                      "sunday",
		"what features did we add last week":                 "sunday friday",
		"what should I work on next?":                        "today",
		"give me a recap of last week":                       "sunday friday",
		"what have we done today so far":                     "today",
		"what happened in the last few days?":                "today sunday friday",
		"what did I work on three days ago?":                 "friday",
		"summarise what we did in May":                       "may",
		"Was haben wir gestern gemacht?":                     "sunday",
		"where did we leave off?":                            "today",
		"where were we":                                      "today",
		"what did we do last time?":                          "today",
		"what did we do on 2026-06-12?":                      "friday",
		"what did we do yesterday and today?":                "today sunday",
		"what did we do before yesterday?":                   "friday",
		"what did we do in the last 30 hours?":               "today sunday",
		"what did we do on Friday last week":                 "friday",
		"what did we do on the 12th?":                        "friday",
		"what did we do two Fridays ago?":                    "",
		"what'd we ship last Fri":                            "friday",
		"wat did we do yesteday":                             "sunday",
		"what did we do the week before last?":               "",
		"I'm back from holiday, what's the state of things?": "today",
		"anything done yesterday?":                           "sunday",
		"Morning! Tell me what we accomplished yesterday":    "sunday",
		"I've been away a few days, where did we leave off?": "today",
		"continue yesterday's work":                          "sunday",
		"what did we do last Wednesday?":                     "",
		"show yesterday's orders on the dashboard":           "",
		"the report for last week has the wrong totals":      "",
		"why did the nightly backup crash yesterday?":        "",
		"write a function that returns yesterday's date":     "",
	} {
		told := f.told(prompt)
		got := slices.DeleteFunc(append(slices.Clone(ids), "foreign"), func(id string) bool { return !strings.Contains(told, "- "+id+" (") })
		if strings.Join(got, " ") != want {
			t.Errorf("%q got %q, want %q", prompt, told, want)
		}
	}
	expect.Equal(t, f.ids("what did we do last Friday?"), "friday")
}

func TestADigestHoldsDecisionsCorrectionsDeadEndsAndWhatIsOpen(t *testing.T) {
	f := newFixture(t)
	f.add("source", 1,
		worked("Add soft delete to customers", "customers.go", "## Summary\n\n**Done.** I chose a `deleted_at` column rather than a flag, because the audit needs the time."),
		gt.QA("Would a trigger help the soft delete?", "We could use a trigger instead of a column because it is shorter."),
		gt.User("Make the lookups fast"), ran("npm install lru-cache"), gt.Assistant("I tried a partial index first, but it didn't work because SQLite ignored it. Lookups are now cached."),
		gt.User("don't use npm here, we install packages with pnpm"), ran("pnpm add lru-cache"), gt.Assistant("Reinstalled.\n\n## Still to do\n- the export still lists deleted customers"))
	digest, err := f.sync().Digest("source")
	expect.NoError(t, err)
	for title, want := range map[string]string{"Decisions": "because the audit needs the time", "Corrections": "we install packages with pnpm", "Tried and failed": "SQLite ignored it", "Open": "the export still lists"} {
		_, section, _ := strings.Cut(digest.Text, "\n"+title+":\n")
		first, _, _ := strings.Cut(section, "\n")
		expect.Holds(t, first, want)
	}
	expect.Lacks(t, digest.Text, "##", "**", "\n- We could")
}
