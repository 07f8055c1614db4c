//go:build unix

// Package laptop tests the real programs as they live on a user's machine:
// installed, upgraded, broken, killed and removed. The hooks are fired as goose
// fires them, against a real store; package e2e has goose itself.
package laptop

import (
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/goosetest"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	reminder = "how did we fix the jwt refresh bug?"
	hit      = "Outcome: It cached the key in quokkaCache."
	mine     = "# Mine\n\nBe terse.\n"
)

// seed gives a home one solved session, and returns its project.
func seed(h *rig.Home) string {
	dir := h.Project("shop")
	h.Store().Add(goosetest.Session{ID: "solved", Dir: dir}, goosetest.QA("Why does the jwt refresh fail?", "It cached the key in quokkaCache."))
	return dir
}

// installed is a seeded home with the user's own AGENTS.md, and gander installed.
func installed(t *testing.T) (*rig.Home, string) {
	h := rig.New(t)
	dir := seed(h)
	h.Write(h.Layout().Agents(), mine)
	return h.Install(), dir
}
