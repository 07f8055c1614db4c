package delivery

import (
	"slices"
	"time"

	"gander/daemon/process"
)

// turn is a session from its prompt to its Stop.
type turn struct {
	Reader
	wants      []Want
	leased     time.Time // zero once it has read
	seen       time.Time
	subagents  int
	background time.Time // when it started a subagent that may outlive the turn
}

func (t *turn) delegating() bool { return t.subagents > 0 || !t.background.IsZero() }

func (t *turn) want(path string) (Want, bool) {
	i := slices.IndexFunc(t.wants, func(w Want) bool { return w.Path == path })
	if i < 0 {
		return Want{}, false
	}
	return t.wants[i], true
}

// mayRead reports whether the turn's goose could read its files at any moment.
func (t *turn) mayRead() bool {
	if !t.leased.IsZero() && (t.gone() || t.HasRead != nil && t.HasRead()) {
		t.leased = time.Time{}
	}
	return !t.leased.IsZero() || t.delegating() && !t.gone()
}

func (t *turn) gone() bool { return t.PID != 0 && !process.Alive(t.PID) }

func (t *turn) wantNothing() {
	for i := range t.wants {
		t.wants[i].Body = ""
	}
}
