//go:build unix

// Package e2e runs real goose against a scripted model, and asserts on the
// requests that the model receives.
package e2e

import (
	"fmt"
	"testing"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/goosetest"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	question  = "Why does the jwt refresh fail after key rotation?"
	task      = "Fix the jwt refresh that fails after key rotation" // a brief leaves a mere question out
	answer    = "The refresh handler cached the signing key in quokkaCache, so read it on each request."
	canary    = "quokkaCache"
	reminder  = "how did we fix the jwt refresh bug?"
	unrelated = "Draw a watercolour of a lighthouse"
)

// solved returns an installed home in whose project the question was answered.
// Later sessions have pushed that one out of the brief, so only a hit can
// bring the canary back.
func solved(t *testing.T, h *rig.Home, version string) (*rig.Goose, string) {
	t.Helper()
	g := h.Goose(version)
	g.Install()
	dir := g.Project("shop")
	g.Solve(dir, question, rig.Say(answer))
	bury(g.Home, dir)
	return g, dir
}

var buried int

func bury(h *rig.Home, dir string) {
	for _, topic := range []string{"invoice totals", "sidebar layout", "weekly newsletter"} {
		buried++
		h.Store().Add(goosetest.Session{ID: fmt.Sprint("later_", buried), Dir: dir, Time: time.Now().Add(time.Hour)},
			goosetest.QA("Tidy the "+topic, "The "+topic+" got tidier."))
	}
}

func bothGooses(t *testing.T, test func(t *testing.T, version string)) {
	t.Run("goose 1.52", func(t *testing.T) { test(t, rig.Goose152) })
	t.Run("goose 1.37", func(t *testing.T) { test(t, rig.Goose137) })
}

func bothStarts(t *testing.T, test func(t *testing.T, how rig.Start)) {
	for _, how := range []rig.Start{rig.Plain, rig.Wrapped} {
		t.Run(how.String(), func(t *testing.T) { test(t, how) })
	}
}

func bothLoops(t *testing.T, test func(t *testing.T, loop rig.Loop)) {
	t.Run("old loop", func(t *testing.T) { test(t, rig.OldLoop) })
	t.Run("state machine", func(t *testing.T) { test(t, rig.StateMachine) })
}

func last(requests []rig.Request) rig.Request { return requests[len(requests)-1] }
