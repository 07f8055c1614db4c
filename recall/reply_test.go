package recall

import (
	"slices"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

const wrongTotal, roundedLines = "Checkout page total is wrong with coupons", "Rounded each line before applying the coupon."

var editCart = gt.Edit("project/src/cart.ts", "x")

// afterRounding is the hit on a fix that was checked, and then replied to.
func afterRounding(t *testing.T, reply string, then ...[]gt.Message) string {
	t.Helper()
	return hitOn(t, "checkout total wrong with coupons", gt.User(wrongTotal), editCart, ran("npm test"), gt.Assistant(roundedLines), gt.User(reply), slices.Concat(then...))
}

func TestAnAttemptThatWasMadeAgainIsNotTheOutcome(t *testing.T) {
	const cause = "The real cause was a float coupon. Switched it to integer cents."
	for _, reply := range []string{"try again", "same thing", "it's still off by one cent", "the total is still 10.01 instead of 10.00", "stimmt immer noch nicht"} {
		expect.Holds(t, reply+afterRounding(t, reply, editCart, ran("npm test"), gt.Assistant(cause)), "Outcome: "+cause)
	}
}

func TestAnUndoingIsSeenInWhatFollowsTheReply(t *testing.T) {
	for reply, then := range map[string][][]gt.Message{
		"that double charges tax, remove it":                   {editCart, gt.Assistant("I reverted the per-line rounding.")},
		"that made checkout slower, go back to how it was":     {editCart, gt.Assistant("Restored the original code.")},
		"mach das wieder weg, die Steuer stimmt dann nicht":    {editCart, gt.Assistant("Ich habe die Änderung zurückgenommen.")},
		"That crashes on the old tills. Get rid of it.":        {editCart, gt.Assistant("Removed.")},
		"ça plante en prod, reviens en arrière":                {editCart, gt.Assistant("Voilà.")},
		"to przelicza podatek dwa razy, tak być nie może":      {gt.Tool("edit", `{"path":"project/src/cart.ts","before":"x","after":"old"}`, `{"content":[],"isError":false}`), gt.Assistant("Gotowe.")},
		"that pegs every core in prod, roll it back":           {ran("git restore src/cart.ts"), gt.Assistant("Rolled back.")},
		"finance says that rounding is illegal here, scrap it": {ran("git stash && git stash drop"), gt.Assistant("Gone.")},
	} {
		expect.Holds(t, afterRounding(t, reply, then...), "Tried, then undone: "+roundedLines+` The user said: "`+reply+`"`)
	}
	const late = "the invoices in production are all off by a cent since this deploy, revert the commit"
	expect.Holds(t, afterRounding(t, "commit it", ran("git commit -am round"), gt.Assistant("Committed."), gt.User(late), ran("git revert HEAD"), gt.Assistant("Reverted.")), "Tried, then undone", late)
}

func TestANoThatIsContentOrAboutADetailRejectsNothing(t *testing.T) {
	for reply, then := range map[string][][]gt.Message{
		"nope, all good":                                          {gt.Assistant("Great.")},
		"no that's fine":                                          {gt.Assistant("Okay.")},
		"no, keep it. just add a test":                            {gt.Edit("project/src/cart.test.ts", "x"), gt.Assistant("Added a test for coupons.")},
		"you were right, I had the wrong code. works now":         {gt.Assistant("Glad to hear it.")},
		"don't hardcode the coupon limit, config belongs in .env": {editCart, gt.Assistant("Moved it.")},
		"don't use npm here, we install packages with pnpm":       {ran("pnpm add decimal.js"), gt.Assistant("Reinstalled with pnpm.")},
		"no, we use pnpm in this repo":                            {ran("pnpm add decimal.js"), gt.Assistant("Reinstalled with pnpm.")},
		"now undo the debug logging you added":                    {editCart, gt.Assistant("Removed the debug logging.")},
	} {
		got := afterRounding(t, reply, then...)
		expect.Holds(t, reply+got, "Outcome: "+roundedLines, "src/cart.ts")
		expect.Lacks(t, got, "Tried")
	}
	expect.Holds(t, afterRounding(t, "undo the rounding", editCart, gt.Assistant("Done.")), "Tried, then undone")
	for reply, then := range map[string][]gt.Message{"don't round each line, keep exact cents": editCart, "no, use a decimal library instead": ran("npm install decimal.js")} {
		expect.Holds(t, afterRounding(t, reply, then, gt.Assistant("Amounts are exact until the total.")), "Tried and rejected")
	}
}

func TestAProposalThatWasDeclinedSaysSo(t *testing.T) {
	for _, reply := range []string{"no", "absolutely not, that table has live customer data"} {
		got := hitOn(t, "checkout total wrong with coupons", gt.QA(wrongTotal, "The fix is to drop the coupons table. Shall I go ahead?"), gt.QA(reply, "Okay, I'll leave it."))
		expect.Holds(t, got, `The fix is to drop the coupons table. To "Shall I go ahead?" the user replied: "`+reply+`".`)
	}
}

func TestAChoiceByItsLabelIsToldWithItsReason(t *testing.T) {
	chose := func(ending, reply string) string {
		return hitOn(t, "checkout total wrong with coupons", gt.QA(wrongTotal, "Now it does this:\n\n1. Adds the lines\n2. Takes the coupon off\n\nThere are two ways.\n\n1. Round per line\n2. Use integer cents\n\n"+ending), gt.User(reply), editCart, gt.Assistant("Done."))
	}
	expect.Holds(t, chose("Let me know which you prefer.", "2"), "Outcome: The user chose: Use integer cents |")
	expect.Holds(t, chose("I recommend option 1. Which do you prefer?", "let's go with 2, accounting needs exact amounts for the audit"),
		`Outcome: The user chose: Use integer cents, saying "accounting needs exact amounts for the audit". |`)
}

func TestWorkWhoseToolWasCorrectedIsStillTheDaysWork(t *testing.T) {
	f := newFixture(t)
	f.add("s", 1, gt.User("Add retries to the fetcher"), ran("npm install p-retry"), gt.Edit("fetch.ts", "x"), gt.Assistant("The fetcher retries three times. Sleeping in the loop didn't work, since it blocks."),
		gt.User("don't use npm here, we install packages with pnpm"), ran("pnpm add p-retry"), gt.Assistant("Reinstalled with pnpm."))
	digest, err := f.sync().Digest("s")
	expect.NoError(t, err)
	for _, told := range []string{f.told("what did we do yesterday?"), f.briefed(), digest.Text} {
		expect.Holds(t, told, "The fetcher retries three times.", "fetch.ts")
		expect.Lacks(t, told, "rejected")
	}
	expect.Holds(t, digest.Text, "Tried and failed:\n- Sleeping in the loop", "Commands that worked:\n- pnpm add p-retry\n")
}
