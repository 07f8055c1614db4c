package recall

import (
	"slices"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestAFollowUpThatRevisedTheWorkIsToldWithIt(t *testing.T) {
	for reply, answer := range map[string]string{
		"half-up is too generous, make it half-even": "Lines are rounded half-even.",
		"other way round":               "Flipped: the coupon comes first.",
		"round the order total instead": "Only the order total is rounded.",
	} {
		expect.Holds(t, afterRounding(t, reply, editCart, gt.Assistant(answer)), roundedLines, reply, answer)
	}
}

func TestAFollowUpThatAsksForMoreIsATurnOfItsOwn(t *testing.T) {
	for reply, edit := range map[string][]gt.Message{
		"also show the shipping estimate":           editCart,
		"thanks. unrelated: bump the licence year":  gt.Edit("project/LICENSE", "x"),
		"the navbar logo is blurry on wide screens": gt.Edit("project/src/nav.ts", "x"),
	} {
		expect.Lacks(t, afterRounding(t, reply, edit, gt.Assistant("That is in place as asked.")), reply)
	}
}

func TestAnAnswerThatWasThenDoubtedIsNotToldAlone(t *testing.T) {
	expect.Holds(t, hitOn(t, "can the legacy_users table be dropped",
		gt.QA("Is the legacy_users table still used?", "Nothing in this repo reads legacy_users, so it is safe to drop."),
		gt.QA("wait, the BI team reads it from Metabase", "Good catch. In that case it should stay until their dashboards are moved.")),
		"Metabase", "it should stay")
	expect.Holds(t, afterRounding(t, "did that help?", gt.Assistant("No. The total is a cent off as before, so it isn't the rounding.")), "it isn't the rounding")
	expect.Holds(t, afterRounding(t, "The gateway rounds for us. I've reverted it on my side.", gt.Assistant("Understood.")), "I've reverted it")
}

func TestAdviceThatWasNotFollowedIsToldWithWhatWasDone(t *testing.T) {
	expect.Holds(t, hitOn(t, "which logging library, zap or slog",
		gt.QA("Which logging library should we use, zap or slog?", "I recommend slog, since it is in the standard library."),
		worked("We'll use zap anyway, as the platform team's dashboards expect its format.", "project/log/log.go", "Set up zap with the JSON encoder.")),
		"We'll use zap anyway", "Set up zap")
}

func TestWhatTheAssistantAskedToSeeContinuesTheTurn(t *testing.T) {
	got := hitOn(t, "kafka consumer keeps rebalancing",
		gt.QA("Kafka consumer keeps rebalancing and lag grows", "It may be slow processing or GC pauses. Can you paste the consumer log?"),
		worked("WARN poll timeout has expired, longer than the configured max.poll.interval.ms", "project/consumer.properties", "A batch of 500 takes five minutes. I lowered max.poll.records to 50."))
	expect.Holds(t, got, "Asked: Kafka consumer keeps rebalancing", "I lowered max.poll.records to 50.")
}

func TestAnOptionIsChosenByItsPlace(t *testing.T) {
	expect.Holds(t, hitOn(t, "job queue for email sending",
		gt.QA("We need a job queue for email sending", "1. Sidekiq, which needs Redis\n2. GoodJob, on our Postgres\n\nWhich do you prefer?"),
		worked("let's go with the second one, I don't want to run Redis", "project/Gemfile", "Done.")),
		"The user chose: GoodJob")
}

func TestUndoingAPartLeavesTheRestStanding(t *testing.T) {
	got := hitOn(t, "feature flag for the new navbar",
		gt.User("Put the new navbar behind a feature flag"), gt.Edit("project/src/Nav.tsx", "x"), gt.Edit("project/src/Footer.tsx", "x"),
		gt.Assistant("The new navbar is behind the new_nav flag. I also tidied the footer."),
		gt.User("I didn't ask you to touch the footer. Revert that part."), ran("git restore src/Footer.tsx"), gt.Assistant("The footer is restored."))
	expect.Holds(t, got, "Outcome: The new navbar is behind", "Changed: src/Nav.tsx")
	expect.Lacks(t, got, "Tried", "Footer.tsx")
}

func TestAFileThatWasPutBackIsToldHoweverThatWasAskedFor(t *testing.T) {
	got := hitOn(t, "JWT in the admin panel",
		gt.User("Use JWT in the admin panel, and fix the logout redirect"), gt.Edit("project/admin/auth.ts", "x"), gt.Edit("project/admin/logout.ts", "x"),
		gt.Assistant("The admin panel uses JWT now, and logout redirects to /login."),
		gt.User("Keep the redirect fix but lose the tokens.\nWe must be able to revoke sessions at once."), ran("git restore admin/auth.ts"), gt.Assistant("Session cookies are back."))
	expect.Holds(t, got, "revoke sessions", "Session cookies are back.", "Changed: admin/logout.ts")
}

func TestAReportThatGivesNoReasonIsToldWithItsProposal(t *testing.T) {
	const request, prompt = "The nightly digest email went out twice", "nightly digest email sent twice"
	const cause = "The cron entry is at 01:30 local time, which occurs twice that night."
	after := func(question, reply, report string) string {
		return hitOn(t, prompt, gt.QA(request, cause+" "+question), worked(reply, "project/schedule.yml", report))
	}
	expect.Holds(t, after("Move it, or schedule in UTC?", "utc", "The digest now runs at 06:30 UTC."), cause+` The user replied: "utc". The digest now runs at 06:30 UTC.`)
	expect.Holds(t, after("Want me to move it to 06:30 UTC?", "yes pls", "Done."), cause+` To "Want me to move it to 06:30 UTC?" the user replied: "yes pls".`)
	expect.Lacks(t, after("Move it, or schedule in UTC?", "utc", "The digest runs in UTC, since that has no daylight saving."), cause)
}

func TestWorkThatWasStashedAwayIsUndone(t *testing.T) {
	expect.Holds(t, afterRounding(t, "that breaks refunds, scrap it", ran("git stash"), gt.Assistant("Stashed.")), "Tried, then undone")
}

func TestACauseThatWasOnlySaidBeforeTheEditIsTold(t *testing.T) {
	const cause = "Pillow ignores the EXIF orientation tag when resizing."
	fixed := slices.Concat(gt.Edit("project/thumb.py", "x"), ran("pytest -q"), gt.Assistant("Thumbnails come out upright, and the suite is green."))
	const request = "Thumbnails come out rotated for iPhone photos"
	expect.Holds(t, hitOn(t, "rotated iPhone thumbnails", gt.QA(request, "Found it: "+cause), fixed), "Outcome: "+cause)
	expect.Lacks(t, hitOn(t, "rotated iPhone thumbnails", gt.QA(request, "Perhaps Pillow reads the EXIF tag wrongly."), fixed), "Pillow")
}

func TestEveryFileThatSedEditedIsChanged(t *testing.T) {
	for _, command := range []string{"sed -i s/var/const/ src/a.js src/b.js", "sed -i .bak -e s/var/const/ -e 1d src/a.js src/b.js"} {
		got := hitOn(t, "checkout total wrong with coupons", gt.User(wrongTotal), ran(command), gt.Assistant(roundedLines))
		expect.Equal(t, got, "Asked: "+wrongTotal+" | Outcome: "+roundedLines+" | Changed: src/a.js, src/b.js")
	}
}

func TestAPassingBuildDoesNotHideFailingTests(t *testing.T) {
	got := hitOn(t, "checkout total wrong with coupons", gt.User(wrongTotal), editCart, ran("dotnet build"), gt.Shell("dotnet test", "Failed! - Failed: 2, Passed: 40", 1), gt.Assistant(roundedLines))
	expect.Holds(t, got, "Failing: its last test run")
	expect.Lacks(t, got, "Worked")
}

func TestACommandThatWasCorrectedIsNotSaidToHaveWorked(t *testing.T) {
	f := newFixture(t)
	f.add("s", 9, gt.User(wrongTotal), editCart, ran("npm test"), gt.Assistant(roundedLines))
	expect.Holds(t, f.sync().told("test the checkout total with coupons"), "Worked: `npm test`")
	f.corrected("later", 2, "Test the cart", ran("npm test"), "don't use npm here, we test with pnpm")
	told := f.sync().told("test the checkout total with coupons")
	expect.Holds(t, told, roundedLines, "pnpm")
	expect.Lacks(t, told, "Worked")
}
