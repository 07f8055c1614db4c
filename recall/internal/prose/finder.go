package prose

import (
	"cmp"
	"slices"
	"strings"
)

// piece is fixed text that a branch's match may hold.
type piece struct {
	text   string
	branch int
}

// keyLength is how many of a piece's first bytes it is filed by.
const keyLength = 3

// finder finds many pieces in one pass over a text.
type finder struct {
	// keyed are in the order of their keys, and loose are too short to have one, or too few to need it.
	keyed, loose []piece
	keys         []uint16
	// known has a bit for each key.
	known *[1 << 12 / 64]uint64
}

func keyAt(text string, at int) uint16 {
	const odd = 0x9e3779b1
	return uint16((uint32(text[at]) | uint32(text[at+1])<<8 | uint32(text[at+2])<<16) * odd >> 20)
}

func newFinder(pieces []piece) (f finder) {
	const few = 4
	for _, p := range pieces {
		if len(p.text) < keyLength || len(pieces) <= few {
			f.loose = append(f.loose, p)
		} else {
			f.keyed = append(f.keyed, p)
		}
	}
	if f.keyed == nil {
		return f
	}
	slices.SortFunc(f.keyed, func(a, b piece) int { return cmp.Compare(keyAt(a.text, 0), keyAt(b.text, 0)) })
	f.known = new([1 << 12 / 64]uint64)
	for _, p := range f.keyed {
		key := keyAt(p.text, 0)
		f.keys = append(f.keys, key)
		f.known[key/64] |= 1 << (key % 64)
	}
	return f
}

// A check is told of a piece's branch, and where the piece is.
type check func(branch, at int) bool

// any reports whether a check holds for some piece in a text. One that is loose is told of once, as at 0.
func (f *finder) any(text string, holds check) bool {
	for at := 0; f.known != nil && at+keyLength <= len(text); at++ {
		if key := keyAt(text, at); f.known[key/64]&(1<<(key%64)) != 0 && f.anyKeyed(text, at, holds) {
			return true
		}
	}
	for _, p := range f.loose {
		if strings.Contains(text, p.text) && holds(p.branch, 0) {
			return true
		}
	}
	return false
}

// anyOpens is any, for the pieces that a text begins with.
func (f *finder) anyOpens(text string, holds check) bool {
	for _, p := range f.loose {
		if strings.HasPrefix(text, p.text) && holds(p.branch, 0) {
			return true
		}
	}
	return len(text) >= keyLength && f.anyKeyed(text, 0, holds)
}

func (f *finder) anyKeyed(text string, at int, holds check) bool {
	key := keyAt(text, at)
	for i, _ := slices.BinarySearch(f.keys, key); i < len(f.keys) && f.keys[i] == key; i++ {
		if p := f.keyed[i]; strings.HasPrefix(text[at:], p.text) && holds(p.branch, at) {
			return true
		}
	}
	return false
}
