package prose

import (
	"regexp"
	"regexp/syntax"
	"sync"
	"unicode/utf8"
)

// Pattern is a regular expression of many phrases, few of which are ever met. Go
// tries every one at every byte, which would double the cost of a prompt. So a
// Pattern looks for their fixed pieces, and tries a phrase only where it has found one.
type Pattern struct {
	whole    func() *regexp.Regexp
	branches []branch
	// opening has the pieces that open the text, and inside those that may be anywhere.
	opening, inside finder
}

type branch struct {
	// anywhere is the branch as it is.
	anywhere func() *regexp.Regexp
	// here matches it after exactly one character, which is for \b to see. It is nil
	// unless a match begins with its piece.
	here func() *regexp.Regexp
}

// MustCompile is as in package regexp. A compiled one is large, so none is kept until it is needed.
func MustCompile(expression string) *Pattern {
	later := func(expression string) func() *regexp.Regexp {
		return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	}
	p := &Pattern{whole: later(expression)}
	var opening, inside []piece
	for i, alternative := range alternatives(expression) {
		tree, err := syntax.Parse(alternative, syntax.Perl)
		if err != nil {
			panic(err)
		}
		b := branch{anywhere: p.whole}
		if alternative != expression {
			b.anywhere = later(alternative)
		}
		if all := openings(tree); all != nil {
			opening = append(opening, packed(all, i)...)
		} else if all := beginnings(tree); all != nil {
			inside, b.here = append(inside, packed(all, i)...), later(`^(?s:.)(?:`+alternative+`)`)
		} else {
			inside = append(inside, packed(pieces(tree), i)...)
		}
		p.branches = append(p.branches, b)
	}
	p.opening, p.inside = newFinder(opening), newFinder(inside)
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

// FindAllStringSubmatch finds all that the method of package regexp can.
func (p *Pattern) FindAllStringSubmatch(text string) [][]string {
	if !p.MatchString(text) {
		return nil
	}
	return p.whole().FindAllStringSubmatch(text, -1)
}

// FindAllStringIndex finds all that the method of package regexp can.
func (p *Pattern) FindAllStringIndex(text string) [][]int {
	if !p.MatchString(text) {
		return nil
	}
	return p.whole().FindAllStringIndex(text, -1)
}

// ReplaceAllString is as in package regexp.
func (p *Pattern) ReplaceAllString(text, replacement string) string {
	if !p.MatchString(text) {
		return text
	}
	return p.whole().ReplaceAllString(text, replacement)
}

// MatchString is as in package regexp.
func (p *Pattern) MatchString(text string) bool {
	// After so many places a branch is tried on the whole text, so that the work stays linear.
	const mostPlaces, ruledOut = 8, 9
	tries := make([]uint8, len(p.branches))
	matches := func(i, at int) bool {
		switch b := p.branches[i]; {
		case tries[i] == ruledOut:
			return false
		case tries[i] == mostPlaces || b.here == nil || at == 0:
			tries[i] = ruledOut
			return b.anywhere().MatchString(text)
		default:
			tries[i]++
			_, size := utf8.DecodeLastRuneInString(text[:at])
			return b.here().MatchString(text[at-size:])
		}
	}
	return p.opening.anyOpens(text, matches) || p.inside.any(text, matches)
}
