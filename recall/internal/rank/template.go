package rank

import (
	"cmp"
	"slices"

	"gander/recall/internal/index"
)

const (
	// Text is a template's if this many words in a row stand just so in the
	// prompts of this many earlier sessions.
	templateWords, templateSessions = 6, 2
	// templateWeight is what such a term still weighs in the order.
	templateWeight = 0.3
)

// markTemplates finds the text that recurs across the project's prompts, such as
// a recipe or an issue form. It is no evidence.
func markTemplates(terms []term) {
	words := make([]*term, 0, len(terms))
	for i := range terms {
		if terms[i].Place > 0 && !terms[i].unread {
			words = append(words, &terms[i])
		}
	}
	var runs []sessionRun
	for i := 1; i < len(words); i++ {
		if runs = continued(runs, sessionsWithBoth(words[i-1], words[i]), i-1); len(runs) < templateSessions {
			continue
		}
		from := slices.SortedFunc(slices.Values(runs), func(a, b sessionRun) int { return a.from - b.from })[templateSessions-1].from
		if words[i].Word-words[from].Word+1 >= templateWords {
			for _, t := range words[from : i+1] {
				t.template = true
			}
		}
	}
	// A joined pair or a whole identifier goes with the word that ends it.
	for i := 1; i < len(terms); i++ {
		if terms[i].Place == 0 && terms[i].Follows >= 0 {
			terms[i].template = terms[terms[i].Follows].template
		}
	}
}

// sessionRun is a session that has all the query's terms from one up to the latest.
type sessionRun struct {
	doc  uint32
	from int
}

// continued keeps the runs of the sessions that go on, starts the new ones, and ends the rest.
func continued(runs []sessionRun, docs []uint32, from int) (next []sessionRun) {
	for _, doc := range docs {
		run := sessionRun{doc, from}
		if i, ok := slices.BinarySearchFunc(runs, doc, func(r sessionRun, doc uint32) int { return cmp.Compare(r.doc, doc) }); ok {
			run = runs[i]
		}
		next = append(next, run)
	}
	return next
}

// sessionsWithBoth lists the documents with a prompt in which two terms are as
// far apart as in the query.
func sessionsWithBoth(a, b *term) (docs []uint32) {
	others := b.runs
	for _, run := range a.runs {
		for len(others) > 0 && others[0].Doc < run.Doc {
			others = others[1:]
		}
		if len(others) == 0 || others[0].Doc != run.Doc || run.Counts[index.Asked] == 0 || others[0].Counts[index.Asked] == 0 {
			continue
		}
		theirs := b.postings[others[0].From:others[0].To]
		if slices.ContainsFunc(a.postings[run.From:run.To], func(p index.Posting) bool {
			if p.Field != index.Asked {
				return false
			}
			i, ok := postingAt(theirs, p.Passage)
			return ok && int(theirs[i].Position)-int(p.Position) == b.Place-a.Place
		}) {
			docs = append(docs, run.Doc)
		}
	}
	return docs
}
