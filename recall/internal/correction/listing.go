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
	// marked are the sessions that have marks, the latest first. The first reached of them were read.
	marked  []index.Occurrence
	reached int
	// partial says that some which were wanted have not been read yet.
	partial bool
}

func (l listing) whole() bool { return l.reached == len(l.marked) }

// covers reports whether all corrections since a time are listed. One from before may have been taken back unseen.
func (l listing) covers(time int64) bool { return l.whole() || time > l.marked[l.reached].Doc.Ended }

// and returns the listing with some older corrections after its own. bySession has only those.
func (l listing) and(older []*Correction) listing {
	slices.SortFunc(older, func(a, b *Correction) int {
		if a.Time != b.Time {
			return cmp.Compare(b.Time, a.Time)
		}
		return cmp.Or(cmp.Compare(b.Entry, a.Entry), cmp.Compare(a.Record.Created, b.Record.Created), cmp.Compare(a.Record.ID, b.Record.ID))
	})
	l.all, l.bySession = slices.Concat(l.all, older), map[session.Key][]int{}
	l.successors = make([]atomic.Int32, len(l.all))
	for i := len(l.all) - len(older); i < len(l.all); i++ {
		key := l.all[i].Record.Key
		l.bySession[key] = append(l.bySession[key], i)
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
