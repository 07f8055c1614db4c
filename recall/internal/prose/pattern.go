package prose

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Pattern is a regular expression of many phrases, few of which are ever met. Go
// tries every one at every byte, which would double the cost of a prompt. So
// MatchString tries only those of which the text has a fixed piece.
type Pattern struct {
	whole    func() *regexp.Regexp // compiled when first needed
	branches []branch
	// looksInside says that some branch's pieces may be anywhere.
	looksInside bool
}

type branch struct {
	pieces  []string              // a match holds one of them
	atStart bool                  // and it opens the text
	regexp  func() *regexp.Regexp // compiled when first needed
}

// MustCompile is as in package regexp. A compiled one is large, so none is kept until it is needed.
func MustCompile(expression string) *Pattern {
	later := func(expression string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	}
	p := &Pattern{whole: later(expression)}
	for _, alternative := range alternatives(expression) {
		tree, err := syntax.Parse(alternative, syntax.Perl)
		if err != nil {
			panic(err)
		}
		compiled := p.whole
		if alternative != expression {
			compiled = later(alternative)
		}
		b := branch{pieces: openings(tree), regexp: compiled}
		if b.atStart = b.pieces != nil; !b.atStart {
			b.pieces, p.looksInside = pieces(tree), true
		}
		b.pieces = packed(b.pieces)
		p.branches = append(p.branches, b)
	}
	return p
}

// structure finds an expression's brackets and bars, and the escapes, classes and flags that only look like them.
var structure = regexp.MustCompile(`\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\]|\(\?[\w-]+\)|[()|]`)

// alternatives splits an expression at its outermost bars. The parser could, but writing its
// trees out again takes twenty times as long as parsing, which a daemon's first prompt would pay.
func alternatives(expression string) (all []string) {
	depth, from := 0, 0
	var inherited, flags string // those set before this alternative, and up to here
	for _, at := range structure.FindAllStringIndex(expression, -1) {
		switch found := expression[at[0]:at[1]]; {
		case found == "(":
			depth++
		case found == ")":
			depth--
		case depth == 0 && found == "|":
			all, from, inherited = append(all, inherited+expression[from:at[0]]), at[1], flags
		case depth == 0 && found[0] == '(':
			flags += found
		}
	}
	return append(all, inherited+expression[from:])
}

// FindStringIndex is as in package regexp.
func (p *Pattern) FindStringIndex(text string) []int {
	if !p.MatchString(text) {
		return nil
	}
	return p.whole().FindStringIndex(text)
}

// FindString is as in package regexp.
func (p *Pattern) FindString(text string) string {
	if at := p.FindStringIndex(text); at != nil {
		return text[at[0]:at[1]]
	}
	return ""
}

// ReplaceAllString is as in package regexp.
func (p *Pattern) ReplaceAllString(text, replacement string) string {
	return p.whole().ReplaceAllString(text, replacement)
}

// MatchString is as in package regexp.
func (p *Pattern) MatchString(text string) bool {
	var pairs [1 << 10]bool // those of the text, hashed, which rule out most pieces unread
	for i := 1; i < len(text) && p.looksInside; i++ {
		pairs[pairAt(text, i)] = true
	}
	holds := func(piece string) bool {
		for i := 1; i < len(piece); i++ {
			if !pairs[pairAt(piece, i)] {
				return false
			}
		}
		return strings.Contains(text, piece)
	}
	opens := func(piece string) bool { return strings.HasPrefix(text, piece) }
	for i := range p.branches {
		b := &p.branches[i]
		if (b.atStart && slices.ContainsFunc(b.pieces, opens) || !b.atStart && slices.ContainsFunc(b.pieces, holds)) && b.regexp().MatchString(text) {
			return true
		}
	}
	return false
}

func pairAt(text string, i int) int { return (int(text[i-1])<<5 + int(text[i])) % (1 << 10) }
