package redact

import "encoding/binary"

type trigger struct {
	word string
	rule *rule
}

// triggerTable finds triggers by their first three bytes, in any case.
type triggerTable struct {
	byStart [1 << startBits]uint8 // an index of lists; 0 is the empty one
	lists   [][]trigger
}

var triggers = newTriggerTable(rules())

const (
	startBits = 15
	// lowerCase is the bit that tells a letter's cases apart, in each byte.
	lowerCase = 0x2020202020202020
)

// startOf hashes the low three bytes.
func startOf(bytes uint64) uint32 { return uint32(bytes) * 0x9e377900 >> (32 - startBits) }

func startAt(text string, at int) uint32 {
	return startOf(uint64(text[at]) | uint64(text[at+1])<<8 | uint64(text[at+2])<<16 | lowerCase)
}

func newTriggerTable(rules []rule) *triggerTable {
	table := &triggerTable{lists: make([][]trigger, 1)}
	for i := range rules {
		for _, word := range rules[i].triggers {
			list := &table.byStart[startAt(word, 0)]
			if *list == 0 {
				*list = uint8(len(table.lists))
				table.lists = append(table.lists, nil)
			}
			table.lists[*list] = append(table.lists[*list], trigger{word, &rules[i]})
		}
	}
	return table
}

// at lists the triggers that may start at a place that next returned.
func (t *triggerTable) at(text string, at int) []trigger {
	return t.lists[t.byStart[startAt(text, at)]]
}

// next returns the first place, from at on, where a trigger may start, or the
// text's length. Eight bytes hold six places, which are ruled out together.
func (t *triggerTable) next(text string, at int) int {
	for s := &t.byStart; at+8 <= len(text); at += 6 {
		b := binary.LittleEndian.Uint64([]byte(text[at:at+8])) | lowerCase
		if s[startOf(b)]|s[startOf(b>>8)]|s[startOf(b>>16)]|s[startOf(b>>24)]|s[startOf(b>>32)]|s[startOf(b>>40)] != 0 {
			break
		}
	}
	for ; at+3 <= len(text); at++ {
		if t.byStart[startAt(text, at)] != 0 {
			return at
		}
	}
	return len(text)
}
