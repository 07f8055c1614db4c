package index

import (
	"iter"
	"slices"
	"weak"
)

const (
	// maxSegments bounds the lookups that a query makes for each term, among the latest LargestMerge bytes.
	maxSegments = 8
	// LargestMerge bounds the memory that a merge takes beside the index itself.
	LargestMerge = 16 << 20
)

// Shard is one project's index. It is immutable, so queries take no lock. The
// zero Shard is empty.
type Shard struct{ parts []part } // the oldest first

type part struct {
	*Segment
	dead []bool // by document; nil when all live
}

func (p part) live(doc int) bool { return p.dead == nil || !p.dead[doc] }

// With returns the shard with a segment added.
func (s Shard) With(segment *Segment) Shard {
	if before := segment.before; !before.Empty() {
		own := *segment
		own.before = Shard{}
		return Shard{slices.Concat(s.parts, before.parts)}.With(&own)
	} else if len(segment.docs) == 0 {
		return s
	}
	return Shard{append(slices.Clip(s.parts), part{Segment: segment})}
}

// Without returns the shard less the documents that drop picks.
func (s Shard) Without(drop func(id uint64) bool) Shard {
	var kept []part
	for _, p := range s.parts {
		dead := make([]bool, len(p.docs))
		for i := range p.docs {
			dead[i] = !p.live(i) || drop(p.docs[i].ID)
		}
		if !slices.Contains(dead, true) {
			kept = append(kept, p)
		} else if slices.Contains(dead, false) {
			kept = append(kept, part{p.Segment, dead})
		}
	}
	return Shard{kept}
}

// Docs visits the living documents.
func (s Shard) Docs(yield func(Doc) bool) {
	for _, p := range s.parts {
		for i := range p.docs {
			if d := &p.docs[i]; p.live(i) && !d.continues && !yield(d.Doc) {
				return
			}
		}
	}
}

// Empty reports whether the shard has no documents.
func (s Shard) Empty() bool { return len(s.parts) == 0 }

// Tidy merges the latest segments once there are too many. It stops at one that
// outweighs those after it, so each posting is rewritten only a few times.
func (s Shard) Tidy() Shard {
	first := mergeable(s.parts, LargestMerge)
	if len(s.parts)-first <= maxSegments {
		return s
	}
	from, size := len(s.parts), 0
	for ; from-first >= maxSegments || from > first && len(s.parts[from-1].data) <= size; from-- {
		size += len(s.parts[from-1].data)
	}
	return Shard{slices.Clone(s.parts[:from])}.With(merge(s.parts[from:]))
}

// mergeable returns where the last parts that fit in some bytes begin. One always does.
func mergeable(parts []part, room int) int {
	for i, p := range slices.Backward(parts) {
		if room -= len(p.data); room < 0 {
			return min(i+1, len(parts)-1)
		}
	}
	return 0
}

// Compact merges the shard into few segments, with no dead documents.
func (s Shard) Compact() Shard {
	for s = range s.Compacting(LargestMerge) { //nolint:revive // the last is wanted
	}
	return s
}

// Compacting yields the shard after each merge of Compact, none of more than some bytes.
// A caller that lets go of the one before never holds the index twice.
func (s Shard) Compacting(room int) iter.Seq[Shard] {
	return func(yield func(Shard) bool) {
		for to := len(s.parts); to > 0; {
			from := mergeable(s.parts[:to], room)
			if to-from > 1 || s.parts[from].dead != nil {
				if s = (Shard{slices.Concat(s.parts[:from], []part{{Segment: merge(s.parts[from:to])}}, s.parts[to:])}); !yield(s) {
					return
				}
			}
			to = from
		}
	}
}

// Stamp tells whether some shards are still the same, and keeps none of them alive.
type Stamp []weak.Pointer[part]

// StampOf returns that of some shards, in any order.
func StampOf(shards []Shard) (stamp Stamp) {
	for _, s := range shards {
		if !s.Empty() { // no two shards share their list of parts
			stamp = append(stamp, weak.Make(&s.parts[len(s.parts)-1]))
		}
	}
	return stamp
}

// Equal reports whether two are of the same shards.
func (s Stamp) Equal(other Stamp) bool {
	return len(s) == len(other) && !slices.ContainsFunc(s, func(p weak.Pointer[part]) bool { return !slices.Contains(other, p) })
}
