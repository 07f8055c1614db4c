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

// isPartOfCode recognises by a byte or two the commonest places where a secret
// word names nothing: in a longer word, a path, a package or a call's argument.
func isPartOfCode(text string, word secretWord, at span) bool {
	next, second := byteAt(text, at.end), byteAt(text, at.end+1)
	switch {
	case isLower(next):
		return isASCII(text[at.end-1]) && (next != 's' || isLower(second))
	case next == '.':
		return word.kind <= token && letters[second]
	case next == '/':
		return word.kind <= token && alnums[second]
	}
	return word.kind == hint && next == ')'
}

// worthAWalk is a quick look at what follows a name. Words such as key and token
// are everywhere in code, and mostly nothing after them could be a secret.
func worthAWalk(text string, n name) bool {
	next := byteAt(text, n.end)
	switch {
	case n.kind >= credential, n.kind == token && (n.variable || next == '=' || n.isFlag(text) || hasFolded(text[n.start:], "authorization")):
		return true
	}
	end, isOdd := glance(text, n.end, false)
	if isOdd || n.kind == hint {
		return isOdd
	}
	const longestGap = 3 // a quote and a comma
	return end-n.end <= longestGap && !n.plain || leavesOpen(text, end)
}

// glance reads to the end of the line, or to a word that may be a secret. If
// quotes count, so may any quoted word.
func glance(text string, at int, quotesCount bool) (end int, isOdd bool) {
	text = upTo(text, at+reach)
	odd, previous := uint8(0), byte(' ')
	for ; at < len(text) && text[at] != '\n'; at++ {
		c := text[at]
		if odd = odd&inWord[c] + oddPairs[previous&0x7f][c&0x7f]; odd >= oddEnough || quotesCount && (quotes[c] || c == '=') {
			return at, true
		}
		previous = c
	}
	return at, false
}

// leavesOpen reports whether the line that ends at end leaves a value to the next.
func leavesOpen(text string, end int) bool {
	if byteAt(text, end-1) == '\r' {
		end--
	}
	last := byteAt(text, end-1)
	return last == ':' || last == '=' || last == '>' || last == '*' || last == '|' || !isASCII(last)
}
