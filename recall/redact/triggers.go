package redact

import "encoding/binary"

type trigger struct {
	word string
	find func(s *scan, trigger span)
	// start is the word's first eight bytes, and startBits those of them that it has.
	start, startBits uint64
}

// triggerTable finds triggers, in any case, in two steps. The sieve is asked
// about three bytes at every other place, and so knows each trigger both from
// its first byte and from its second. What passes is looked up by four bytes.
type triggerTable struct {
	sieve   [1 << hashBits]uint8  // 1 or 0
	byStart [1 << hashBits]uint16 // an index of lists; 0 is the empty one
	lists   []triggerList
}

const (
	hashBits = 15
	// lowerCase is the bit that tells a letter's cases apart, in each byte.
	lowerCase = 0x2020202020202020
)

// hashOfThree drops the third byte's high bits, so that a trigger of three bytes,
// which any byte may follow, fills less of the sieve.
func hashOfThree(bytes uint64) uint32 {
	return uint32(bytes) * (0x9e3779b1 << 11 & 0xffffffff) >> (32 - hashBits)
}

func hashOfFour(bytes uint64) uint32 { return uint32(bytes) * 0x9e3779b1 >> (32 - hashBits) }

// eightAt reads eight bytes without their case, and spaces past the end.
func eightAt(text string, at int) uint64 {
	if at+8 <= len(text) {
		return binary.LittleEndian.Uint64([]byte(text[at:at+8])) | lowerCase
	}
	var padded [8]byte
	copy(padded[:], text[at:])
	return binary.LittleEndian.Uint64(padded[:]) | lowerCase
}

func newTriggerTable(rules []rule) *triggerTable {
	table := &triggerTable{lists: make([]triggerList, 1)}
	for _, r := range rules {
		for _, word := range r.triggers {
			start := eightAt(word, 0)
			found := trigger{word, r.find, start, 1<<(8*min(8, len(word))) - 1}
			if len(word) > 3 {
				table.insert(start, found)
				continue
			}
			for fourth := range uint64(256) {
				if fourth&lowerCase != 0 {
					table.insert(start|fourth<<24, found)
				}
			}
		}
	}
	return table
}

func (t *triggerTable) insert(start uint64, found trigger) {
	t.sieve[hashOfThree(start)], t.sieve[hashOfThree(start>>8)] = 1, 1
	list := &t.byStart[hashOfFour(start)]
	if *list == 0 {
		*list = uint16(len(t.lists))
		t.lists = append(t.lists, nil)
	}
	t.lists[*list] = append(t.lists[*list], found)
}

// stretch is how many bytes are sieved at a time. Places in it fit a byte.
const stretch = 240

// each visits every trigger in text, in order.
func (t *triggerTable) each(text string, visit func(found *trigger, at int)) {
	var passed [256]uint8
	for from := 0; from < len(text); from += stretch {
		for _, place := range passed[:t.sift(text[from:], &passed)] {
			at := max(0, from+int(place)-1)
			bytes := eightAt(text, at)
			first, second := t.byStart[hashOfFour(bytes)], t.byStart[hashOfFour(bytes>>8)]
			if first != 0 {
				t.lists[first].visit(text, at, bytes, visit)
			}
			if second != 0 && from+int(place) > 0 {
				t.lists[second].visit(text, at+1, eightAt(text, at+1), visit)
			}
		}
	}
}

type triggerList []trigger

func (l triggerList) visit(text string, at int, bytes uint64, visit func(found *trigger, at int)) {
	for i := range l {
		if t := &l[i]; (bytes^t.start)&t.startBits == 0 && hasFolded(text[at:], t.word) {
			visit(t, at)
		}
	}
}

// sift lists the even places in text's first stretch that pass the sieve. It
// writes every place down and counts only those, since a branch would cost more.
func (t *triggerTable) sift(text string, passed *[256]uint8) (count uint8) {
	at, sieve := 0, &t.sieve
	for last := min(stretch-6, len(text)-8); at <= last; at += 6 {
		bytes := binary.LittleEndian.Uint64([]byte(text[at:at+8])) | lowerCase
		passed[count] = uint8(at)
		count += sieve[hashOfThree(bytes)]
		passed[count] = uint8(at + 2)
		count += sieve[hashOfThree(bytes>>16)]
		passed[count] = uint8(at + 4)
		count += sieve[hashOfThree(bytes>>32)]
	}
	for ; at < min(stretch, len(text)); at += 2 {
		passed[count] = uint8(at)
		count += sieve[hashOfThree(eightAt(text, at))]
	}
	return count
}
