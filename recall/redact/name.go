package redact

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// longestName bounds the name on each side of its secret word.
const longestName = 64

// A name is an identifier or a word that says its value is secret.
type name struct {
	span
	kind kind
	// plain is true of a word that prose would use, and false of DB_PASSWORD.
	plain bool
	// variable is true of the style of the environment, DB_PASSWORD.
	variable bool
}

func (n name) isFlag(text string) bool {
	before := byteAt(text, n.start-1)
	return text[n.start] == '-' && (byteAt(text, n.start+1) == '-' || before == ' ') && before != '/'
}

// isUnspaced is true in scripts such as Chinese, where a value may touch its name.
func (n name) isUnspaced(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(n.in(text))
	return last >= utf8.RuneSelf && !isSpacedLetter(last)
}

// nameRules starts the general rule from every secret word.
func nameRules() (rules []rule) {
	for _, word := range spellings() {
		starts := []string{word.spelling}
		switch word.spelling { // too short or too common to be triggers by themselves
		case "pw":
			starts = []string{"pw=", "pw:", "pw ", `pw"`, "pw'"}
		case "pin":
			starts = []string{"pin=", "pin:", "pin ", `pin"`}
		}
		length := len(strings.TrimRight(word.spelling, "=("))
		rules = append(rules, rule{starts, func(s *scan, trigger span) { s.named(word, span{trigger.start, trigger.start + length}) }})
	}
	return rules
}

// named looks for the value of the name that holds a secret word.
func (s *scan) named(word secretWord, at span) {
	if at.start < s.nameDone || isPartOfCode(s.text, word, at) {
		return
	}
	n := nameAround(s.text, word, at)
	if n.kind == notSecret {
		return
	}
	if n.kind >= credential { // no other word of the name can say more
		s.nameDone = n.end
	}
	if n.kind == hint {
		s.valueAfter(n)
		return
	}
	if s.table(n) || s.valueAfter(n) || s.valueInRecord(n) || n.kind >= credential && s.valueNearby(n) {
		return
	}
	s.valueBefore(n)
}

// nameAround reads the name that holds a secret word. Its kind goes by its
// ending: TOKEN_URL and max_tokens hold no secret.
func nameAround(text string, word secretWord, at span) name {
	n := name{span: at, kind: word.kind}
	if !isASCII(text[at.start]) && !isASCII(text[at.end-1]) {
		n.end, n.plain = inflectionEnd(text, at.end), true
		return n
	}
	if isLower(byteAt(text, at.end)) || isUpper(byteAt(text, at.end)) && isUpper(text[at.end-1]) {
		if lower(text[at.end]) != 's' || isLower(byteAt(text, at.end+1)) {
			return name{}
		}
		if at.end++; n.kind != token || word.spelling == "token" { // a plural, which but for credentials is seldom one secret
			n.kind = hint
		}
	}
	n.start = nameBytes.skipBack(text, at.start, longestName)
	if n.start < at.start && isSpelledSpace(text, n.start-1) {
		n.start++
	}
	n.end = nameBytes.skip(upTo(text, at.end+longestName), at.end)
	for n.end > at.end && !alnums[text[n.end-1]] {
		n.end--
	}
	whole := strings.TrimLeft(n.in(text), "-_")
	n.plain = len(whole) == at.end-at.start
	n.variable = isUpperCase(whole)

	n.kind = qualified(text, n, word, at)
	for rest := text[at.end:n.end]; n.kind != notSecret; {
		var next string
		if next, rest = nextWord(rest); next == "" {
			break
		}
		switch tails.of(next) {
		case same:
		case about:
			n.kind = notSecret
		default:
			n.kind = hint
		}
	}
	return n
}

// qualified is the kind of a secret word, given the word before it.
func qualified(text string, n name, word secretWord, at span) kind {
	end := at.start
	if c := byteAt(text, end-1); c == '_' || c == '-' || c == ' ' || c == '.' {
		end--
	}
	before := lastWord(text, end)
	q := qualifiers.of(before)
	joined := end == at.start && at.start > n.start && letters[text[end-1]] && (isLower(text[at.start]) || isUpper(text[end-1]) && !isLower(byteAt(text, at.start+1)))
	inName := at.start > n.start && before != ""
	switch w := word.spelling; {
	case word.short && joined && q != secretly && q != owner && (w != "pass" || !n.variable || strings.HasSuffix(before, "BY")):
		return notSecret
	case q == openly && (n.kind < credential || inName && (strings.EqualFold(before, "no") || strings.EqualFold(before, "existing"))):
		return notSecret
	case w == "key" && q == secretly, w == "auth" && q == secretly && joined, w == "token" && (q == secretly || inName && n.variable):
		return min(credential, n.kind+2)
	case w == "key" && inName && n.variable, w == "auth" && (inName || byteAt(text, at.start-1) == '_'):
		return token
	case w == "pwd" && n.in(text) == "PWD" && byteAt(text, n.start-1) != ';', w == "pwd" && strings.EqualFold(before, "old"):
		return hint
	case w == "pass" || w == "pin":
		return everydayWord(text, n, w, q, inName)
	}
	return n.kind
}

// everydayWord judges pass and pin, which are verbs too.
func everydayWord(text string, n name, word string, q qualifier, inName bool) kind {
	const longestGap = 4
	next := byteAt(text, closingMarks.skip(upTo(text, n.end+longestGap), n.end))
	isLabel := next == '=' || next == ':'
	afterWord := byteAt(text, n.start-1) == ' ' && letters[byteAt(text, n.start-2)] // first pass: parse
	switch {
	case inName && (q == secretly || q == owner || n.variable):
		return password
	case word == "pin" && isLabel && n.variable:
		return password
	case word == "pin":
		return notSecret
	case n.isFlag(text) && !inName, isLabel && n.in(text) != "PASS" && (inName || q == owner || !afterWord || next == '='):
		return password
	case n.in(text) == "pass" && strings.Contains(text[lineStart(text, n.start, 24):n.start], "user "): // user bob, pass X
		return credential
	case n.in(text) == "PASS" && next == '=':
		return credential
	case n.in(text) == "PASS" && next == ':':
		return notSecret
	}
	return hint
}

var closingMarks = classOf("\"'`\\* ")

// inflectionEnd skips the ending of a word such as пароль or паролем.
func inflectionEnd(text string, at int) int {
	const longest = 8
	for end := at + longest; at < end; {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !unicode.Is(unicode.Cyrillic, r) {
			break
		}
		at += size
	}
	return at
}

// spellingsByEnd lists the secret words by their last byte.
var spellingsByEnd = sync.OnceValue(func() *[256][]secretWord {
	var lists [256][]secretWord
	for _, word := range spellings() {
		last := word.spelling[len(word.spelling)-1]
		lists[last] = append(lists[last], word)
	}
	return &lists
})

// kindOfLabel is the kind of a name that stands alone, such as a heading.
func kindOfLabel(label string) (k kind) {
	for end := max(1, len(label)-len("ь")); end <= len(label); end++ {
		for _, word := range spellingsByEnd()[lower(label[end-1])] {
			if at := end - len(word.spelling); at >= 0 && hasFolded(label[at:], word.spelling) {
				k = max(k, nameAround(label, word, span{at, end}).kind)
			}
		}
	}
	return k
}
