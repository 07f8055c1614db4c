package rank

import (
	"math/bits"
	"slices"
)

// sums adds up a weight for each passage that is met. A place for every passage of a
// large history would not fit the processor's cache, so this is a hash table.
type sums struct {
	slots []sum
	shift int
}

type sum struct {
	passage uint32 // plus 1
	weight  float32
}

// reset makes room for some passages.
func (s *sums) reset(passages int) {
	size := bits.Len(uint(passages + passages/2))
	s.slots, s.shift = slices.Grow(s.slots[:0], 1<<size)[:1<<size], 32-size
	clear(s.slots)
}

// add returns a passage's new sum.
func (s *sums) add(passage uint32, weight float32) float32 {
	const golden = 0x9e3779b1
	passage++
	at := passage * golden >> s.shift
	for s.slots[at].passage != passage && s.slots[at].passage != 0 {
		at = (at + 1) & uint32(len(s.slots)-1)
	}
	weight += s.slots[at].weight
	s.slots[at] = sum{passage, weight}
	return weight
}
