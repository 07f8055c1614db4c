package index

import (
	"slices"
)

// maxSegments bounds the lookups that a query makes for each term.
const maxSegments = 8

// Shard is one project's index. It is immutable, so queries take no lock. The
// zero Shard is empty.
type Shard struct{ parts []part }

type part struct {
	*Segment
	dead []bool // by document; nil when all live
}

func (p part) live(doc int) bool { return p.dead == nil || !p.dead[doc] }

// With returns the shard with a segment added.
func (s Shard) With(segment *Segment) Shard {
	if len(segment.docs) == 0 {
		return s
	}
	return Shard{append(slices.Clip(s.parts), part{Segment: segment})}
}

// Without returns the shard less the documents that drop picks.
func (s Shard) Without(drop func(id uint64) bool) Shard {
	var kept []part
	for _, p := range s.parts {
		dead := make([]bool, len(p.docs))
		for i, d := range p.docs {
			dead[i] = !p.live(i) || drop(d.ID)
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
		for i, d := range p.docs {
			if p.live(i) && !yield(d.Doc) {
				return
			}
		}
	}
}

// Empty reports whether the shard has no documents.
func (s Shard) Empty() bool { return len(s.parts) == 0 }

// Tidy merges the smaller segments once there are too many. It leaves out any
// that outweigh the rest, so each posting is rewritten only a few times.
func (s Shard) Tidy() Shard {
	if len(s.parts) <= maxSegments {
		return s
	}
	parts := slices.SortedFunc(slices.Values(s.parts), bySize)
	n, size := 0, 0
	for ; n < len(parts) && (n < maxSegments/2 || len(parts[n].data) < size/2); n++ {
		size += len(parts[n].data)
	}
	return Shard{append(slices.Clone(parts[n:]), part{Segment: merge(parts[:n])})}
}

// Compact merges the shard into one segment with no dead documents.
func (s Shard) Compact() Shard {
	if len(s.parts) == 0 || len(s.parts) == 1 && s.parts[0].dead == nil {
		return s
	}
	return Shard{}.With(merge(s.parts))
}
