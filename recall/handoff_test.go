package recall

import (
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func digestOf(t *testing.T, turns ...[]gt.Message) string {
	f := newFixture(t)
	f.add("s", 1, turns...)
	digest, err := f.sync().Digest("s")
	expect.NoError(t, err)
	return digest.Text
}

func TestADecisionGivesWayToTheOneThatReplacedIt(t *testing.T) {
	for request, answer := range map[string]string{
		"too much boilerplate, try zustand":       "I replaced Redux with Zustand because it needs less boilerplate.",
		"that library is being retired":           "Switched to Zustand because Redux is being retired.",
		"redux won't work, let's go with Zustand": "The state is moved.",
	} {
		digest := digestOf(t, worked("Add the cart's state", "state.ts", "I picked Redux because the team knows it."), worked(request, "state.ts", answer))
		_, rest, _ := strings.Cut(digest, "Decisions:")
		decisions, failed, _ := strings.Cut(rest, "Tried and failed:")
		expect.Holds(t, decisions, "Zustand")
		expect.Lacks(t, decisions, "I picked Redux")
		expect.Holds(t, failed, "Given up later: I picked Redux")
	}
}

func TestWhatWorksIsNoDeadEnd(t *testing.T) {
	for answer, failed := range map[string]bool{
		"I tried it 200 times after the fix and it never failed.":             false,
		"If the first attempt fails, it tries again after 5 seconds.":         false,
		"I tried an empty file, and it fails with a clear error as intended.": false,
		"I tried a longer timeout, but it didn't work as expected.":           true,
	} {
		expect.Equal(t, strings.Contains(digestOf(t, worked("Mend the flaky mailer", "mailer.ex", answer)), "Tried and failed:"), failed)
	}
}

func TestADigestHasTheEndOfTheLastAnswerOnce(t *testing.T) {
	const opening = "Each handler of the service layer now gets its dependencies through the constructor, and not from a global. " +
		"I moved the shared validation into a middleware and updated the route table to match. "
	const end = "The dead-letter queue is missing."
	for _, answer := range []string{opening + end, end} {
		expect.Equal(t, strings.Count(digestOf(t, worked("Restructure the backend", "service.cs", answer)), end), 1)
	}
}

func TestADecisionOutlastsTroubleWithWhatItChose(t *testing.T) {
	for request, answer := range map[string]string{
		"redux doesn't work in CI, fix the setup": "The mock store is loaded first.",
		"fix the hydration warning":               "I switched to a lazy initializer because Redux reads localStorage on import.",
	} {
		expect.Lacks(t, digestOf(t, worked("Add the cart's state", "state.ts", "I picked Redux because the team knows it."), worked(request, "state.ts", answer)), "Given up")
	}
}
