package delivery

import (
	"context"
	"slices"
	"time"
)

// Summon has a session's goose list its tools before its next request, and so tell its Link
// just before that. No hook fires between a tool's result being stored and that request.
// It is of no use in goose's old loop, which lists its tools only at a prompt.
func (b *Board) Summon(ctx context.Context, session string) {
	b.mu.Lock()
	t := b.turns[session]
	if t == nil || t.noLink() != "" || t.HasRead != nil {
		b.mu.Unlock()
		return
	}
	heard := t.link.Relist()
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, handOverLimit)
	defer cancel()
	_ = heard(ctx) // or the turn goes on without
}

// Add extends a running turn's block, for the rest of that turn, and moves it to the Link.
// It reports whether goose has heard. Nothing is added that was begun before a Clear.
func (b *Board) Add(ctx context.Context, session string, begun time.Time, extend func(block string) string) bool {
	b.mu.Lock()
	t := b.turns[session]
	if t == nil || t.noLink() != "" || !begun.After(b.cleared) {
		b.mu.Unlock()
		return false
	}
	t.Wants = slices.Clone(t.Wants)
	if t.Wants[agentsFile].Body = extend(t.Wants[agentsFile].Body); t.Joined != "" {
		t.Joined = extend(t.Joined)
	}
	t.linked = max(t.linked, agentsFile+1)
	heard := t.give()
	b.tidy()
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, handOverLimit)
	defer cancel()
	return heard(ctx) == nil
}
