package delivery

import (
	"context"
	"slices"
	"time"
)

const (
	// MaxWait is the longest that a goose waits for another to read a file.
	MaxWait = 1400 * time.Millisecond
	// hopeless is the age at which a lease is not worth waiting for: its holder
	// stores no sign of having read, or is compacting first.
	hopeless = 4 * time.Second
	// pollEvery paces the look for that sign while someone waits.
	pollEvery = 5 * time.Millisecond
)

// lease waits for the turn's chance, and writes its files. In mid-turn goose
// already has its recall, so it waits only for another's block to be read.
func (b *Board) lease(ctx context.Context, t *turn, atPrompt bool) []error {
	b.queue = append(b.queue, t)
	for ctx.Err() == nil && b.mustWait(t, atPrompt) {
		b.mu.Unlock()
		time.Sleep(pollEvery)
		b.mu.Lock()
	}
	place := slices.Index(b.queue, t) // with parallel tool calls it stands there twice
	b.queue = slices.Delete(b.queue, place, place+1)
	errs := make([]error, len(t.wants))
	for i, w := range t.wants {
		if b.turns[t.Session] != t { // it ended while it waited
			errs[i] = ErrContended
			continue
		}
		readers := b.readers(w.Path, t)
		if slices.ContainsFunc(readers, func(r *turn) bool { return r.Project != t.Project }) && w.Body != "" {
			w.Body, errs[i] = "", ErrContended
		}
		// In mid-turn, a block that the project's other session has yet to read will do.
		if p := b.posted[w.Path]; !atPrompt && p != nil && (p.Body == w.Body || len(readers) > 0 && p.project == t.Project) {
			continue
		}
		if err := b.post(w, t.Project); err != nil {
			errs[i] = err
		}
	}
	t.leased = b.now()
	return errs
}

func (b *Board) mustWait(t *turn, atPrompt bool) bool {
	for _, w := range t.wants {
		for _, ahead := range b.queue[:slices.Index(b.queue, t)] {
			if theirs, shared := ahead.want(w.Path); shared && theirs.Body != w.Body {
				return true
			}
		}
		if slices.ContainsFunc(b.readers(w.Path, t), func(r *turn) bool { return b.worthWaitingFor(r, t, w, atPrompt) }) {
			return true
		}
	}
	return false
}

// worthWaitingFor reports whether t should let another reader finish with a file
// before it writes w there. Waiting only saves recall: lease keeps projects
// apart whether or not anyone has waited.
func (b *Board) worthWaitingFor(reader, t *turn, w Want, atPrompt bool) bool {
	theirs, _ := reader.want(w.Path)
	unread := theirs.Body != "" && b.posted[w.Path].holds(theirs.Body)
	foreign := reader.Project != t.Project

	wouldLoseItsBlock := unread && (foreign || atPrompt && theirs.Body != w.Body)
	wouldCostUsOurs := atPrompt && foreign && w.Body != ""
	// A subagent goes on reading after the lease, so only an unread block gains by waiting.
	willBeDoneSoon := !reader.leased.IsZero() && b.now().Sub(reader.leased) < hopeless && (unread || !reader.delegating())
	return (wouldLoseItsBlock || wouldCostUsOurs) && willBeDoneSoon
}

// readers lists the other turns that may be about to read a file.
func (b *Board) readers(path string, except *turn) []*turn {
	var readers []*turn
	for _, t := range b.turns {
		if _, reads := t.want(path); reads && t != except && t.mayRead() {
			readers = append(readers, t)
		}
	}
	return readers
}
