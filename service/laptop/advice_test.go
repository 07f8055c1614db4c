//go:build unix

package laptop

import (
	"fmt"
	"strings"
	"testing"

	"gander/hookshim"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

const staleCache = "error: widget cache is stale"

// mendedOnce is a project in which a failing check was once made to pass.
func mendedOnce(t *testing.T) (h *rig.Home, dir string) {
	h, dir = installed(t)
	h.Store().Add(gt.Session{ID: "mended", Dir: dir}, gt.User("The widget catalogue will not build"),
		gt.Shell("make check 2>&1 | tail -20", staleCache+"\nFAIL", 0), gt.Shell("widgetctl flush --everything", "", 0),
		gt.Shell("make check 2>&1 | tail -20", "PASS", 0), gt.Assistant("The cache had to be flushed."))
	h.Gander("index")
	return h, dir
}

// failing is a session whose turn has just met the same failure.
func failing(h *rig.Home, dir, id, prompt string) *rig.Session {
	s := h.Open(id, dir)
	h.Store().Append(id, gt.User(prompt), gt.Shell("make check | tail", staleCache+"\nFAIL", 0))
	return s
}

func TestAFailureBehindAPipeIsAFailureEverywhere(t *testing.T) {
	h, dir := mendedOnce(t)
	h.Store().Add(gt.Session{ID: "piped", Dir: dir}, gt.User("test it"), gt.Shell("go test ./... 2>&1 | tail -20", "--- FAIL: TestA\nFAIL", 0))
	expect.Lacks(t, h.Try(dir, "gander", "how", "go test").Stdout, "worked")
	expect.Holds(t, h.Must(dir, "gander", "how", "make check"), "worked 1 time")
	expect.Holds(t, h.Must(dir, "gander", "fix", staleCache), "widgetctl flush")
	expect.Holds(t, failing(h, dir, "a", "build it").Send(hookshim.Event{Name: hookshim.Stop}), "widgetctl flush")
	again := hookshim.Event{Name: hookshim.PreToolUse, ToolName: "shell", ToolInput: hookshim.ToolInput{Command: "make check | tail"}, WorkingDir: dir}
	expect.Holds(t, failing(h, dir, "b", "build it").Send(again), "widgetctl flush")
}

func TestStopIsNotBlockedWhenAFailingTestWasAskedFor(t *testing.T) {
	h, dir := mendedOnce(t)
	serial := 0
	for prompt, blocked := range map[string]bool{
		"Write a failing test for the stale cache":              false,
		"Add a test that reproduces this. Don't fix it yet.":    false,
		"TDD: start on the cache":                               false,
		"Schreib einen Test, der fehlschlägt":                   false,
		"напиши падающий тест":                                  false,
		"Fix the failing test":                                  true,
		"Write a failing test for the cache, then make it pass": true,
		"Make the failing tests pass":                           true,
		"Add a test for the cache, and make sure that it runs":  true,
	} {
		serial++
		answer := failing(h, dir, fmt.Sprint("s", serial), prompt).Send(hookshim.Event{Name: hookshim.Stop})
		expect.Equal(t, fmt.Sprint(prompt, strings.Contains(answer, "widgetctl")), fmt.Sprint(prompt, blocked))
	}
}

func TestWhatAGuardForbidsIsNeverHandedOver(t *testing.T) {
	h, dir := mendedOnce(t)
	const prompt = "the widget catalogue will not build"
	expect.Holds(t, h.Open("before", dir).Turn(prompt), "Worked: `make check`")

	h.Must(dir, "gander", "guard", "add", "--command", "widgetctl flush", "--reason", "It is shared")
	expect.Lacks(t, failing(h, dir, "a", "build it").Send(hookshim.Event{Name: hookshim.Stop}), "widgetctl")
	expect.Lacks(t, h.Try(dir, "gander", "fix", staleCache).Stdout, "widgetctl")
	expect.Lacks(t, h.Try(dir, "gander", "how", "widgetctl").Stdout, "flush")

	h.Must(dir, "gander", "guard", "add", "--command", "make check", "--reason", "It is slow")
	after := h.Open("after", dir).Turn(prompt)
	expect.Holds(t, after, "Outcome: The cache had to be flushed.")
	expect.Lacks(t, after, "Worked")
}
