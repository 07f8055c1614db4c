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
}

type branch struct {
	pieces []string              // a match holds one of them
	regexp func() *regexp.Regexp // compiled when first needed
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
		p.branches = append(p.branches, branch{pieces(tree), compiled})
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
	for i := 1; i < len(text); i++ {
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
	return slices.ContainsFunc(p.branches, func(b branch) bool { return slices.ContainsFunc(b.pieces, holds) && b.regexp().MatchString(text) })
}

func pairAt(text string, i int) int { return (int(text[i-1])<<5 + int(text[i])) % (1 << 10) }

// pieces lists strings of which every match holds one. At worst that is "".
func pieces(tree *syntax.Regexp) (all []string) {
	switch {
	case tree.Op == syntax.OpLiteral && tree.Flags&syntax.FoldCase == 0:
		return []string{string(tree.Rune)}
	case tree.Op == syntax.OpAlternate:
		for _, sub := range tree.Sub {
			all = append(all, pieces(sub)...)
		}
		return all
	case tree.Op != syntax.OpConcat && tree.Op != syntax.OpPlus:
		return []string{""}
	}
	shortest := func(of []string) int {
		return len(slices.MinFunc(of, func(a, b string) int { return len(a) - len(b) }))
	}
	for i, sub := range tree.Sub {
		for _, own := range [][]string{starts("", tree.Sub[i:]), pieces(sub)} {
			if all == nil || shortest(own) > shortest(all) {
				all = own
			}
		}
	}
	return all
}

// starts lists how a sequence can begin, after before. It puts together the words
// that the parser has split where they start alike.
func starts(before string, sequence []*syntax.Regexp) (all []string) {
	const enough = 6
	if len(sequence) == 0 || len(before) >= enough {
		return []string{before}
	}
	switch first, rest := sequence[0], sequence[1:]; {
	case first.Op == syntax.OpLiteral && first.Flags&syntax.FoldCase == 0:
		return starts(before+string(first.Rune), rest)
	case first.Op == syntax.OpConcat:
		return starts(before, slices.Concat(first.Sub, rest))
	case first.Op == syntax.OpAlternate:
		for _, sub := range first.Sub {
			all = append(all, starts(before, append([]*syntax.Regexp{sub}, rest...))...)
		}
		return all
	}
	return []string{before}
}
