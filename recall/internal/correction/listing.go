package correction

import (
	"cmp"
	"iter"
	"slices"
	"sync/atomic"

	"gander/recall/internal/index"
	"gander/recall/internal/session"
)

// listing is the corrections in some shards, the newest first. They may no longer be quotable.
type listing struct {
	all       []*Correction
	bySession map[session.Key][]int
	// successors has, for each, its first successor, or itself if it has none, plus 1. It is 0 until that is needed.
	successors []atomic.Int32
	stamp      index.Stamp
	// partial says that the older ones have not been read.
	partial bool
}

func listingOf(all []*Correction, stamp index.Stamp) listing {
	slices.SortFunc(all, func(a, b *Correction) int {
		if a.Time != b.Time {
			return cmp.Compare(b.Time, a.Time)
		}
		return cmp.Or(cmp.Compare(b.Entry, a.Entry), cmp.Compare(a.Record.Created, b.Record.Created), cmp.Compare(a.Record.ID, b.Record.ID))
	})
	l := listing{all: all, bySession: map[session.Key][]int{}, successors: make([]atomic.Int32, len(all)), stamp: stamp}
	for i, c := range all {
		l.bySession[c.Record.Key] = append(l.bySession[c.Record.Key], i)
	}
	return l
}

// successorsOf yields the later corrections that contradict or repeat one, the earliest first.
func (l listing) successorsOf(i int) iter.Seq[int] {
	after := func(from int) int {
		for later, c := range slices.Backward(l.all[:from]) {
			if c.contradicts(l.all[i]) || c.repeats(l.all[i]) && c.reach >= min(general, l.all[i].reach) {
				return later
			}
		}
		return i
	}
	return func(yield func(int) bool) {
		if l.successors[i].Load() == 0 {
			l.successors[i].Store(int32(after(i) + 1))
		}
		for next := int(l.successors[i].Load() - 1); next != i && yield(next); {
			next = after(next)
		}
	}
}
