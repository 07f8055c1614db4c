package redact

// oddPairs marks the pairs of bytes that words and identifiers seldom hold. A
// digit beside a letter or a symbol is telling by itself, and counts in full.
var oddPairs = func() (table [128][128]uint8) {
	for a := range byte(128) {
		for b := range byte(128) {
			switch {
			case digits[a] && (letters[b] || passwordSymbols[b]), digits[b] && (letters[a] || passwordSymbols[a] || a == '-' || a == '_'):
				table[a][b] = oddEnough
			case letters[a] && letters[b] && (isRarePair(a, b) || isLower(a) && isUpper(b)), letters[a] && passwordSymbols[b]:
				table[a][b] = 1
			}
		}
	}
	return table
}()

const oddEnough = 4

// inWord is all ones for the bytes that carry a word's count on, to save a branch.
var inWord = func() (table [256]uint8) {
	for c := range table {
		if alnums[c] || passwordSymbols[c] {
			table[c] = 0xff
		}
	}
	return table
}()

// worthAWalk is a quick look at what follows a name. Words such as key and token
// are everywhere in code, and mostly nothing after them could be a secret.
func worthAWalk(text string, n name) bool {
	next := byteAt(text, n.end)
	switch {
	case n.kind >= credential, n.kind == token && (n.variable || next == '=' || n.isFlag(text) || hasFolded(text[n.start:], "authorization")):
		return true
	case next == '/', next == '.' && letters[byteAt(text, n.end+1)] && n.kind == hint: // a folder or a package
		return false
	}
	rest := upTo(text[n.end:], reach)
	odd, previous := uint8(0), byte(' ')
	for i := range len(rest) {
		c := rest[i]
		if c == '\n' {
			const longestGap = 3 // a quote and a comma, or a sign
			return n.kind == token && (i <= longestGap && !n.plain || previous == ':' || previous == '=' || previous == '>' || previous == '\r')
		}
		if odd = odd&inWord[c] + oddPairs[previous&0x7f][c&0x7f]; odd >= oddEnough {
			return true
		}
		previous = c
	}
	return false
}
