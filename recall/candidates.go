package recall

import (
	"slices"
	"strings"

	"gander/recall/index"
)

const (
	// copyLikeness is how alike two questions, and their two outcomes, must be
	// to count as one. It is high, since "5 retries" is not "8 retries".
	copyLikeness = 0.9
	// A later session leads an earlier one on the same subject when it scores
	// at least nearScore of that one's score.
	subjectLikeness = 0.15
	nearScore       = 0.6
)

// candidate is a match that may be quoted.
type candidate struct {
	index.Match
	excerpt
	askedGist, concludedGist gist
	copies                   []string // the refs of its near-copies
}

func newCandidate(m index.Match, e excerpt) candidate {
	return candidate{Match: m, excerpt: e, askedGist: gistOf(e.asked), concludedGist: gistOf(slices.Concat(e.concluded, e.commands, e.files))}
}

// candidates keeps the best matches, near-copies once.
type candidates []candidate

func (all *candidates) add(c candidate) {
	for i := range *all {
		kept := &(*all)[i]
		if kept.askedGist.likeness(c.askedGist) >= copyLikeness && kept.concludedGist.likeness(c.concludedGist) >= copyLikeness &&
			gistOf(kept.seen).likeness(gistOf(c.seen)) >= copyLikeness {
			kept.copies = append(kept.copies, c.record.Ref())
			return
		}
	}
	*all = append(*all, c)
}

// laterFirst moves a session ahead of those whose conclusion it may have
// revised. A query that names a time has asked for something else.
func (all candidates) laterFirst(q *query) {
	for i := 1; i < len(all) && q.To == 0; i++ {
		for j := range i {
			if c := all[i]; c.revises(all[j]) {
				copy(all[j+1:i+1], all[j:i])
				all[j] = c
				break
			}
		}
	}
}

func (c candidate) revises(earlier candidate) bool {
	if c.time <= earlier.time || len(c.concluded) == 0 || len(earlier.concluded) == 0 || c.Score < index.P("near", nearScore)*earlier.Score {
		return false
	}
	whole := func(c candidate) gist {
		return slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.askedGist, c.concludedGist))))
	}
	likeness := whole(c).likeness(whole(earlier))
	if c.Coverage < index.P("nearcov", 0.9)*earlier.Coverage {
		return false
	}
	return c.askedGist.likeness(earlier.askedGist) >= index.P("sameq", 0.6) || likeness >= index.P("like", subjectLikeness) && announcesChange(c)
}

// announcesChange recognises the words in which a decision is taken back.
func announcesChange(c candidate) bool {
	return containsAny(strings.ToLower(strings.Join(slices.Concat(c.asked, c.concluded), " ")),
		"instead", "switch", "no longer", "anymore", "revert", "replac", "migrat", "moved ", "move ", "chang", "drop", "supersed", "rather than", "from now", " now ")
}
