package unfinished

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
)

var (
	picksOne = regexp.MustCompile(`(?i)\b(?:first|second|third|one|only|just|\d)\b`)
	// chore asks for some small thing of its own, in words that would fit any work.
	chore = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+,? )?(?:fix|update|add|run|clean|refactor|remove|change|review|check|commit|push)(?: up)? (?:the|an?|any|my|and)\b`)
	})
	// numbers are those of items, and not of hours or retries.
	numbers = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[ #(])(\d)(?:$|[,;:)]|\.(?:$| )| (?:and|&|too|first|please|now|only|then|for now|as well|but|is|i)\b)|\b(?:the|and) (first|second|third|fourth|fifth)(?:$|[,.;]| (?:one|item|point|and|too)\b)`)
	})
)

// picks reports whether a short request names an item by its place in a list.
func picks(request string, place int) bool {
	const short = 200
	if len(request) > short {
		return false
	}
	// Each is looked for on its own, since "1 and 2" share a word.
	for rest := strings.ToLower(strings.TrimSpace(request)); ; {
		at := numbers().FindStringSubmatchIndex(rest)
		if at == nil {
			return false
		}
		from, to := max(at[2], at[4]), max(at[3], at[5])
		if word := rest[from:to]; word == strconv.Itoa(place) || slices.Index([]string{"first", "second", "third", "fourth", "fifth"}, word) == place-1 {
			return true
		}
		rest = rest[to:]
	}
}

// close drops what an exchange has done. A bare "go on" that leads to edits takes up the answer
// before it: those of its items that the new answer names, or all if that names none.
func (r *reader) close(d Deed, from int) {
	request, works := r.Entries[from].Text, d.edited && !d.fellShort
	goesOn := works && !r.Substantial(request) && !picksOne.MatchString(request) &&
		(d.resumes || !r.Parse(request, time.Time{}).HasSubject() && !chore().MatchString(lower(request)))
	list := slices.Clone(r.open)
	named := func(item Item) bool {
		_, telling := item.coverage(d.told)
		return item.Entry == from-1 && telling > 0 && !d.namesOnlyASibling(item, list)
	}
	all := goesOn && (len(d.open) > 0 || d.allDone || !slices.ContainsFunc(r.open, named)) || excerpt.Waives(request)
	place := 0
	r.open = slices.DeleteFunc(r.open, func(item Item) bool {
		closed := d.Closes(item) && !d.namesOnlyASibling(item, list)
		if item.Entry == from-1 {
			place++
			closed = closed || all || goesOn && named(item) || works && (picks(request, place) || d.namesOrder(item))
		}
		if closed && works {
			r.done = append(r.done, item)
		}
		return closed
	})
}
