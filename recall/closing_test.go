package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// briefAfter is the brief once some sessions have followed each other.
func briefAfter(t *testing.T, sessions ...[]gt.Message) string {
	f := newFixture(t)
	for i, s := range sessions {
		f.add(fmt.Sprint("s", i), 9-i, s)
	}
	return f.sync().briefed()
}

func passwordReset(answer string) []gt.Message {
	return worked("Add password reset", "reset.go", answer)
}

func TestASmallRequestAfterAListClosesOnlyWhatItDid(t *testing.T) {
	const first, rest = "Rate limit the reset endpoint", "Write tests for token expiry; Update the API docs"
	list := passwordReset("It works.\n\n## Still to do\n- " + first + "\n- " + strings.ReplaceAll(rest, "; ", "\n- "))
	for _, request := range []string{"fix the typo", "fix the lint errors", "update the readme", "make the link valid for 2 hours", "first rename the handler to ResetHandler"} {
		expect.Holds(t, request+briefAfter(t, slices.Concat(list, worked(request, "reset.go", "Changed."))), "To do: "+first+"; "+rest)
	}
	expect.Holds(t, briefAfter(t, slices.Concat(list, worked("yes go ahead", "limit.go", "Rate limiting is in."))), "To do: "+rest)
	expect.Holds(t, briefAfter(t, slices.Concat(list, worked("do 2 and 3", "reset_test.go", "Done."))), "To do: "+first+" |")
	expect.Lacks(t, briefAfter(t, slices.Concat(list, worked("yes go ahead", "limit.go", "Done."))), "To do")
}

func TestTheSameKindOfWorkOnSomethingElseClosesNothing(t *testing.T) {
	for _, c := range []struct {
		item  string
		later []gt.Message
	}{
		{"Rate limit the reset endpoint", worked("add rate limiting to the login endpoint", "limit.go", "The login endpoint is now rate limited.")},
		{"Rate limit the reset endpoint", gt.QA("I haven't done the rate limit on the reset endpoint myself. Just explain the risk.", "It is small.")},
		{"Restock cancelled items", worked("send the cancellation email", "mail.go", "It is sent. I didn't touch restocking of cancelled items.")},
		{"Restock cancelled items", worked("send the cancellation email, leave restocking cancelled items for later", "mail.go", "It is sent.")},
		{"Refresh tokens are not persisted", worked("persist the refresh tokens", "token.go", "The keyring is locked, so I reverted my change.")},
		{"Add tests", worked("add tests for the cart totals", "cart_test.go", "Added.")},
		{"Push the mobile notification when a reset happens", slices.Concat(gt.User("push it"), ran("git push"), gt.Assistant("Pushed."))},
	} {
		expect.Holds(t, briefAfter(t, passwordReset("It works.\n\n## Still to do\n- "+c.item), c.later), "To do: "+c.item)
	}
	expect.Lacks(t, briefAfter(t, passwordReset("It works.\n\n## Still to do\n- Add tests"), worked("add tests for password reset", "reset_test.go", "Added.")), "To do")
}

func TestAFailureIsClosedByARunThatNamesAllThatFailed(t *testing.T) {
	const inGo, inPython = "--- FAIL: TestExpiry (0.00s)\nFAIL\tshop/auth\t0.1s", "FAILED tests/test_reset.py::test_expiry - assert 1 == 2\n1 failed"
	for _, c := range []struct {
		failed, output, passed string
		open                   bool
	}{
		{"go test ./...", inGo, "go test ./auth -run TestExpiry", false},
		{"go test ./...", inGo, "go test ./auth", false},
		{"pytest", inPython, "pytest tests/test_reset.py", false},
		{"go test ./...", inGo, "go test ./auth -run TestOther", true},
		{"go test ./...", "--- FAIL: TestMail (0.00s)\n" + inGo, "go test ./... -run TestExpiry", true},
		{"go test ./auth", inGo, "go test ./mail", true},
		{"pytest", inPython, "pytest tests/test_reset.py -k 'not expiry'", true},
		{"pytest", inPython, "cd web && npm test", true},
	} {
		failed := slices.Concat(gt.User("Add password reset"), gt.Edit("reset", "x"), gt.Shell(c.failed, c.output, 1), gt.Assistant("It is written."))
		passed := slices.Concat(gt.User("Mend the expiry of tokens"), gt.Edit("reset", "x"), gt.Shell(c.passed, "3 passed", 0), gt.Assistant("It is mended."))
		for _, brief := range []string{briefAfter(t, failed, passed), briefAfter(t, slices.Concat(failed, passed))} {
			expect.Equal(t, fmt.Sprint(c.passed, strings.Contains(brief, "Failing")), fmt.Sprint(c.passed, c.open))
		}
		expect.Lacks(t, briefAfter(t, slices.Concat(failed, gt.QA("tests pass now, thanks", "Good."))), "Failing")
	}
}

func TestWhatIsOpenIsToldFromWhatOnlyLooksSo(t *testing.T) {
	for answer, open := range map[string]bool{
		"## Remaining TODOs\n- rate limit the endpoint":                        true,
		"**Not included:**\n- rate limiting":                                   true,
		"The frontend form isn't built yet.":                                   true,
		"I finished 3 of the 5 endpoints. /verify and /resend are left.":       true,
		"The verify endpoint still needs its rate limit.":                      true,
		"## Next steps\nYou can try it at http://localhost:3000/reset.":        false,
		"## Test plan\n- [ ] Request a reset\n- [ ] Click the link":            false,
		"**Missing:** an index on tokens.email. I added it.":                   false,
		"The user still needs to confirm the link, so nobody gets locked out.": false,
	} {
		expect.Equal(t, fmt.Sprint(answer, strings.Contains(briefAfter(t, passwordReset("It works.\n\n"+answer)), "To do")), fmt.Sprint(answer, open))
	}
	boxes := slices.Concat(gt.User("Add password reset"), todoList("- [x] token table\n- [ ] email template"), gt.Edit("reset.go", "x"))
	expect.Holds(t, briefAfter(t, slices.Concat(boxes, gt.Assistant("The token table is in. The email template is next."))), "To do: The email template")
}

func TestAHandoffHasOnlyTheDecisionsThatStand(t *testing.T) {
	f := newFixture(t)
	f.add("source", 1,
		gt.QA("Redis or Postgres for the job queue?", "I recommend Postgres: you already run it."), worked("ok do that", "queue.go", "The queue is there."),
		worked("Add caching of prices", "cache.go", "I went with Memcached because it is shared between workers."),
		worked("Actually drop Memcached, ops won't host it. Use an in-process LRU.", "cache.go", "The LRU is in."),
		worked("Add the date picker", "picker.tsx", "The chosen date is shown in the header. If a user has tried five times but failed, it locks."))
	digest, err := f.sync().Digest("source")
	expect.NoError(t, err)
	_, decisions, _ := strings.Cut(digest.Text, "Decisions:\n")
	decisions, failed, _ := strings.Cut(decisions, "Tried and failed:\n")
	expect.Holds(t, decisions, "I recommend Postgres: you already run it.")
	expect.Lacks(t, decisions, "went with Memcached", "chosen date")
	expect.Holds(t, failed, "Given up later: I went with Memcached", "ops won't host it")
	expect.Lacks(t, failed, "five times")
}

func TestACommandsWordInAnotherSenseBringsNoCorrection(t *testing.T) {
	f := newFixture(t)
	f.corrected("push", 90, "Send it off", ran("git push origin fix"), "don't push unless I ask you to")
	f.corrected("publish", 80, "Release it", ran("npm publish"), "we don't publish from laptops, CI does it")
	expect.Holds(t, f.sync().correctionsTold("commit and push"), "unless I ask")
	expect.Holds(t, f.correctionsTold("release version 2.1"), "from laptops")
	expect.Equal(t, f.correctionsTold("add push notifications for new orders")+f.correctionsTold("add a publish button to the blog editor"), "")
}

func TestWhatWasNotDoneIsClosedByDoingItInOtherWords(t *testing.T) {
	left := passwordReset("It works.\n\nTODO: refresh tokens are not persisted")
	expect.Holds(t, briefAfter(t, left), "To do")
	expect.Lacks(t, briefAfter(t, left, worked("store the refresh tokens in the database", "token.go", "They are saved in a table.")), "To do")
}

func TestAQuestionStaysOpenThoughItsOptionsFollowIt(t *testing.T) {
	for ending, want := range map[string]string{
		"Which backend do you want?\n\n1. Redis\n2. In memory":    "Which backend do you want? (Redis; In memory)",
		"Should it use Redis or memory? Redis survives restarts.": "Should it use Redis or memory?",
	} {
		expect.Holds(t, briefAfter(t, passwordReset("The tokens are cached. "+ending)), "Unanswered: "+want)
	}
	expect.Lacks(t, briefAfter(t, passwordReset("Which files changed?\n\n- reset.go\n- mail.go")), "Unanswered")
}

func TestTwoToDosInOneSentenceCloseApart(t *testing.T) {
	left := passwordReset("It works. The email template is not written yet, and the rate limit is still missing.")
	brief := briefAfter(t, left, worked("write the email template", "reset.html", "The email template is written."))
	expect.Holds(t, brief, "To do: the rate limit is still missing")
}

func TestAFailedLintIsNotSettledByTestsAlone(t *testing.T) {
	failed := slices.Concat(gt.User("Add password reset"), gt.Edit("reset.py", "x"), gt.Shell("ruff check .", "Found 2 errors.", 1))
	passes := slices.Concat(gt.Shell("pytest", "9 passed", 0), gt.Assistant("The reset form is in."))
	expect.Holds(t, briefAfter(t, slices.Concat(failed, passes)), "Failing: `ruff check .`")
	expect.Lacks(t, briefAfter(t, slices.Concat(failed, ran("python scripts/tidy.py"), passes)), "Failing")
}

func TestWhatThePersonLeavesForAnotherDayIsOpen(t *testing.T) {
	for _, said := range []string{"tomorrow we need to expire old tokens", "next time let's expire old tokens"} {
		expect.Holds(t, briefAfter(t, slices.Concat(passwordReset("It works."), gt.QA(said, "Noted."))), "To do: "+said)
	}
}

func TestAHandoffKeepsWhatALaterSessionOnlySaidAgain(t *testing.T) {
	const open = "\n\nTODO: rate limit the reset endpoint"
	f := newFixture(t)
	f.add("source", 5, passwordReset("It works."+open))
	f.add("later", 2, worked("Restyle the login page", "login.css", "It is restyled."+open))
	digest, err := f.sync().Digest("source")
	expect.NoError(t, err)
	expect.Holds(t, digest.Text, "To do: rate limit the reset endpoint")
}

func TestAnAnswerAboutATimeLeavesOutWhatHasSinceBeenDone(t *testing.T) {
	f := newFixture(t)
	f.add("open", 1, passwordReset("The reset form is in. The rate limit on the reset endpoint is still missing."))
	expect.Holds(t, f.sync().told("what did we do yesterday?"), "still missing")
	f.add("closing", 0, worked("add the rate limit on the reset endpoint", "limit.go", "The reset endpoint is rate limited."))
	told := f.sync().told("what did we do yesterday?")
	expect.Holds(t, told, "The reset form is in.")
	expect.Lacks(t, told, "still missing")
}

func TestOtherWorkOnTheSameThingClosesNothing(t *testing.T) {
	for _, c := range []struct {
		item, request, answer string
		open                  bool
	}{
		{"Paginate the invoice list endpoint", "add a status filter to the invoice list endpoint", "It takes ?status= now.", true},
		{"Write tests for the invoice PDF renderer", "please fix the margins in the invoice PDF renderer", "They are 2 cm.", true},
		{"Encrypt the stored refresh tokens", "add an expiry column to the stored refresh tokens", "They have expires_at.", true},
		{"Validate the webhook signature", "verify the webhook signature with the shared secret", "It uses the HMAC.", false},
		{"Paginate the invoice list endpoint", "the invoice list endpoint should return 50 at a time", "It does.", false},
		{"Cache the product list", "put the product list in Redis for 5 minutes", "It is served from there.", false},
		{"Secure the metrics endpoint", "put basic auth on the metrics endpoint", "It needs a password now.", false},
	} {
		brief := briefAfter(t, passwordReset("It works.\n\n## Still to do\n- "+c.item), worked(c.request, "later.go", c.answer))
		expect.Equal(t, fmt.Sprint(c.request, strings.Contains(brief, "To do")), fmt.Sprint(c.request, c.open))
	}
}

func TestASessionIsNotToldAsFailingOnceItsCheckHasPassed(t *testing.T) {
	run := func(output string, exit int) []gt.Message {
		return slices.Concat(gt.Edit("reset.go", "x"), gt.Shell("go test ./...", output, exit))
	}
	brief := briefAfter(t,
		slices.Concat(gt.User("Add password reset"), run("--- FAIL: TestExpiry", 1), gt.Assistant("Reset links are mailed. TestExpiry still fails because the clock is real.")),
		slices.Concat(gt.User("Mend the expiry of tokens"), run("ok", 0), gt.Assistant("It is mended.")))
	expect.Holds(t, brief, "Reset links are mailed.")
	expect.Lacks(t, brief, "TestExpiry")
}

func TestAListIsClosedByAReplyThatTurnsItAllDown(t *testing.T) {
	list := passwordReset("Reset links are mailed.\n\nNext steps:\n1. Rate limit the endpoint\n2. Add a progress bar")
	for _, reply := range []string{"nah, skip both, it's an internal tool", "we don't need any of that", "I did both myself"} {
		brief := briefAfter(t, slices.Concat(list, gt.QA(reply, "Okay.")))
		expect.Holds(t, brief, "Reset links are mailed.", `The user replied: "`+reply)
		expect.Lacks(t, brief, "To do", "rejected")
	}
	for _, reply := range []string{"skip those for now", "ok, skip those, we'll get to them", "I see deprecation warnings in the log, ignore those."} {
		expect.Holds(t, briefAfter(t, slices.Concat(list, gt.QA(reply, "Okay."))), "To do: Rate limit the endpoint; Add a progress bar")
	}
	expect.Holds(t, briefAfter(t, list, gt.QA("fyi Priya did the rate limit on the endpoint", "Good.")), "To do: Add a progress bar |")
	expect.Holds(t, briefAfter(t, list, worked("finish the remaining item from last time", "bar.ts", "The bar is in.")), "To do: Rate limit the endpoint |")
}

func TestWritingAboutAnItemOrRunningItsTestsDoesNotCloseIt(t *testing.T) {
	for item, later := range map[string][]gt.Message{
		"Redis backend for the limiter":     worked("Write a design note on the Redis backend for the limiter", "docs/limiter.md", "It is written."),
		"unit tests for the refund flow":    worked("fix the rounding in the refund flow", "refund.py", "Fixed. The existing unit tests pass."),
		"remove the legacy auth middleware": worked("fix the nil panic in the legacy auth middleware", "auth.go", "Fixed."),
	} {
		expect.Holds(t, briefAfter(t, passwordReset("It works.\n\n## Still to do\n- "+item), later), "To do: "+item)
	}
}

func TestAFailureOutlastsARunThatCannotShowIt(t *testing.T) {
	for _, c := range []struct {
		failed, output, passed string
		open                   bool
	}{
		{"npm run test:e2e", "1) checkout.spec.ts:9 › pays\n1 failed", "npm test", true},
		{"npm run test:e2e", "1) checkout.spec.ts:9 › pays\n1 failed", "npm run test:all", false},
		{"go test -race ./...", "WARNING: DATA RACE\n--- FAIL: TestPool (0.1s)", "go test ./...", true},
		{"go test -race ./...", "--- FAIL: TestPool (0.1s)", "go test ./...", false},
		{"pytest tests/integration", "FAILED tests/integration/test_pay.py::test_card", "pytest", false},
	} {
		brief := briefAfter(t, slices.Concat(gt.User("Add the coupon field"), gt.Edit("cart", "x"), gt.Shell(c.failed, c.output, 1), gt.Shell(c.passed, "40 passed", 0), gt.Assistant("Added.")))
		expect.Equal(t, fmt.Sprint(c.failed, c.passed, strings.Contains(brief, "Failing")), fmt.Sprint(c.failed, c.passed, c.open))
	}
}

func TestHowASessionEndsDecidesWhatIsOpen(t *testing.T) {
	done := passwordReset("Reset links are mailed.")
	for _, c := range []struct {
		session []gt.Message
		want    string
	}{
		{passwordReset("I stubbed out the mailer for now."), "To do: I stubbed out the mailer for now"},
		{passwordReset("I migrated 4 of the 7 forms. Orders, Billing and Admin are still on MVC."), "To do: Orders, Billing and Admin are still on MVC"},
		{passwordReset("It works. Before this can ship you'll need to set MAIL_HOST."), "To do: Before this can ship"},
		{passwordReset("Which store do you want?\n\n1. Redis\n2. Postgres\n\nI'd lean towards 2."), "Unanswered: Which store do you want? (Redis; Postgres)"},
		{passwordReset("I resolved both:\n\n- TODO: expire the links\n- TODO: hash the tokens"), "Left off: I resolved both"},
		{slices.Concat(done, gt.QA("still blank on my phone. I'm calling it a day", "Sorry.")), "To do: still blank on my phone"},
		{slices.Concat(done, gt.QA("login still works. I'm calling it a day", "Good.")), "- Recently"},
		{slices.Concat(done, gt.QA("Is the staging server still up, I need it for a demo tomorrow?", "Yes.")), "- Recently"},
		{slices.Concat(done, gt.QA("heading out. we still need the expiry job", "Good.")), "To do: we still need the expiry job"},
		{passwordReset("I closed the body. I haven't found the pattern anywhere else."), "- Recently"},
		{passwordReset("I removed 3 of the 5 flags. The other two are still in use."), "- Recently"},
		{passwordReset(`It now says "Your account is new. You still need to confirm your email."`), "- Recently"},
		{slices.Concat(passwordReset("Reset links are mailed. Retries aren't implemented yet."), worked("add them", "reset.go", "Failed deliveries are retried.")), "Left off: Reset links are mailed. Failed deliveries are retried."},
		{slices.Concat(passwordReset("Still to do:\n- CSV export for invoices\n- PDF export for invoices"), worked("continue", "csv.go", "CSV export for invoices is in.")), "To do: PDF export for invoices |"},
		{slices.Concat(passwordReset("Still to do:\n- Push c01a2da7, which is local right now\n- Reply to the review of c01a2da7"), gt.User("push it"), ran("git push"), gt.Assistant("Pushed.")), "To do: Reply to the review of c01a2da7"},
		{slices.Concat(done, gt.User("perfect, cheers mate")), "Left off: Reset links are mailed."},
		{slices.Concat(done, gt.User("now drop the legacy tables"), gt.User("wait no, never mind")), "Left off: Reset links are mailed."},
		{slices.Concat(gt.User("run the migration on staging"), ran("flyway migrate"), gt.Assistant("It ran.")), "Asked: run the migration on staging"},
	} {
		expect.Holds(t, briefAfter(t, c.session), c.want)
	}
}

func TestACommandClosesWhatStillHadToBeRun(t *testing.T) {
	applied := slices.Concat(gt.User("run the migration on staging"), ran("flyway migrate"), gt.Assistant("Migration applied on staging."))
	expect.Lacks(t, briefAfter(t, passwordReset("The migration still has to be run on staging."), applied), "To do")
}
