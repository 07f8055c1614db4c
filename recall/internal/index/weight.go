package index

import "math"

// headlineCount is added to the count of a word that names the subject.
const headlineCount = 2

// Weight is what a posting adds to its term's count.
func (p Posting) Weight() uint32 { return Counted(max(1, uint32(p.Count)), p.Headline) }

// Counted is the count of a term that occurs so many times, in the headline or not.
func Counted(times uint32, headline bool) uint32 {
	if headline {
		return times + headlineCount
	}
	return times
}

// Damped is a term's weight in a document's vector, from its count.
func Damped(count uint32) float64 {
	if count < uint32(len(dampedTable)) {
		return dampedTable[count]
	}
	return 1 + math.Log(float64(count))
}

var dampedTable = func() (table [64]float64) {
	for i := 1; i < len(table); i++ {
		table[i] = 1 + math.Log(float64(i))
	}
	return table
}()

// squareUnit is 1 among the squares of weights.
const squareUnit = 1 << 28

func square(count uint32) uint64 {
	weight := Damped(count)
	return uint64(weight * weight * squareUnit)
}
