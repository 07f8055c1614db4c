package prose

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// openings lists strings of which one opens every text that matches, or is nil if that rules out nothing.
func openings(tree *syntax.Regexp) []string {
	if tree.Op != syntax.OpConcat || tree.Sub[0].Op != syntax.OpBeginText {
		return nil
	}
	const enough = 3
	if all := starts("", tree.Sub, enough); shortest(all) > 0 {
		return all
	}
	return nil
}

// beginnings lists strings of which one begins every match, or is nil if some are too short to be rare.
func beginnings(tree *syntax.Regexp) []string {
	const enough, tooMany = 6, 600
	if all := starts("", []*syntax.Regexp{tree}, enough); shortest(all) >= keyLength && len(all) < tooMany {
		return all
	}
	return nil
}

// pieces lists strings of which every match holds one. At worst that is "".
func pieces(tree *syntax.Regexp) (all []string) {
	const enough, tooMany = 6, 200
	switch tree.Op {
	case syntax.OpAlternate:
		for _, sub := range tree.Sub {
			all = append(all, pieces(sub)...)
		}
		return all
	case syntax.OpPlus, syntax.OpCapture:
		return pieces(tree.Sub[0])
	case syntax.OpConcat:
		for i, sub := range tree.Sub {
			for _, own := range [][]string{pieces(sub), starts("", tree.Sub[i:], enough)} {
				if all == nil || shortest(own) > shortest(all) && len(own) < tooMany {
					all = own
				}
			}
		}
		return all
	}
	return starts("", []*syntax.Regexp{tree}, enough)
}

func shortest(of []string) int {
	return len(slices.MinFunc(of, func(a, b string) int { return len(a) - len(b) }))
}

// starts lists how a sequence can begin, after before, up to about enough bytes. It puts together the
// words that the parser has split where they start alike.
func starts(before string, sequence []*syntax.Regexp, enough int) (all []string) {
	if len(sequence) == 0 || len(before) >= enough {
		return []string{before}
	}
	first, rest := sequence[0], sequence[1:]
	then := func(subs ...*syntax.Regexp) []string { return starts(before, slices.Concat(subs, rest), enough) }
	switch first.Op {
	case syntax.OpLiteral:
		if first.Flags&syntax.FoldCase == 0 {
			return starts(before+string(first.Rune), rest, enough)
		}
	case syntax.OpCharClass:
		for _, r := range fewOf(first.Rune) {
			all = append(all, starts(before+string(r), rest, enough)...)
		}
	case syntax.OpBeginText, syntax.OpBeginLine, syntax.OpWordBoundary, syntax.OpEmptyMatch:
		return then()
	case syntax.OpConcat, syntax.OpCapture:
		return then(first.Sub...)
	case syntax.OpQuest:
		return append(then(), then(first.Sub[0])...)
	case syntax.OpPlus:
		return starts(before, first.Sub, enough)
	case syntax.OpAlternate:
		for _, sub := range first.Sub {
			all = append(all, then(sub)...)
		}
	}
	if all == nil {
		return []string{before}
	}
	return all
}

// fewOf lists the characters in a class's ranges, or nothing if they are many.
func fewOf(ranges []rune) (all []rune) {
	const few = 6
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if all = append(all, r); len(all) > few {
				return nil
			}
		}
	}
	return all
}

// packed drops each of a branch's pieces that only goes on from another.
func packed(texts []string, branch int) (kept []piece) {
	slices.Sort(texts)
	for _, text := range texts {
		if len(kept) == 0 || !strings.HasPrefix(text, kept[len(kept)-1].text) {
			kept = append(kept, piece{text, branch})
		}
	}
	return kept
}
