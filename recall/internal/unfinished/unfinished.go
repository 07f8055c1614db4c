// Package unfinished finds what a session left open, and knows later work that closes it.
//
// Nothing that it returns holds the entries' memory.
package unfinished

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/convert"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/fixes"
	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// Kind is the way in which something is open.
type Kind int

// The kinds, the most pressing first.
const (
	Failing     Kind = iota // the last run of a check
	Interrupted             // a request that got no answer
	ToDo                    // as the assistant said, or had on its list
	Question                // of the assistant's, which got no reply
)

func (k Kind) String() string { return [...]string{"failing", "interrupted", "todo", "question"}[k] }

// Item is one open thing.
type Item struct {
	Kind Kind
	Text string
	// Entry is where it was last said or seen, and Time when.
	Entry int
	Time  int64

	terms []token.Term
	// verb is the one of them that counts for less, and order says that it opens the text.
	verb  token.Term
	order bool
	// pairs are its telling words that stand side by side, and about the subject of its request if it has none of its own.
	pairs []pair
	about []token.Term
	// change has the words for the kind of change that it names, if that is known.
	change []token.Term
	failure
}

// Account is what one session left open, and what it did.
type Account struct {
	Open  []Item
	Deeds []Deed
	// Done is what it called open, and then did.
	Done []Item
}

const (
	// lastExchanges is how far from its end a session's to-dos still count. Before that
	// the talk has moved on, and they were settled in ways that no word shows.
	lastExchanges = 6
	// longest bounds an item's text.
	longest = 400
)

// Of reads a session, which should have its outputs.
func Of(a *query.Analyzer, log *work.Log) (account Account) {
	r := reader{Analyzer: a, Log: log}
	exchanges := session.Turns(log.Entries, func(i int) bool { return log.Entries[i].Kind == session.User })
	from := 0
	for n, exchange := range exchanges {
		to := from + len(exchange)
		points := r.answer(from, to)
		deed := r.deed(from, to, points)
		r.close(deed, from)
		if account.Deeds = append(account.Deeds, deed); n >= len(exchanges)-lastExchanges {
			r.addStated(from, to, points, deed.edited || deed.ran || n == len(exchanges)-1)
		}
		if n == len(exchanges)-1 {
			r.addEnding(from, to, points)
			if !deed.edited && !deed.ran {
				r.addPostponed(from)
			}
		}
		from = to
	}
	r.addFailing(account.Deeds)
	slices.SortStableFunc(r.open, func(a, b Item) int { return cmp.Compare(a.Kind, b.Kind) })
	account.Open, account.Done = r.open, r.done
	return account
}

type reader struct {
	*query.Analyzer
	*work.Log
	open, done []Item
	// listed is the entry of the last todo list.
	listed int
}

func (r *reader) item(kind Kind, at int, text string) Item {
	text = strings.Clone(prose.Clip(prose.OneLine(text), longest))
	verb, order := verbOf(r.Analyzer, text)
	return Item{
		Kind: kind, Text: text, Entry: at, Time: r.Entries[at].Time,
		terms: subjectOf(r.Analyzer, text), verb: verb, order: order, pairs: pairsOf(r.Analyzer, text), change: changeOf(r.Analyzer, text, order),
	}
}

// add lets a later wording take the place of an earlier.
func (r *reader) add(item Item) {
	if len(item.terms) > 0 {
		r.open = append(slices.DeleteFunc(r.open, func(old Item) bool { return old.Entry < item.Entry && item.Restates(old) }), item)
	}
}

// answer reads the words that an exchange ends with.
func (r *reader) answer(from, to int) []point {
	for i := to - 1; i > from && (i == to-1 || r.Entries[i+1].Kind == session.Tool && strings.HasPrefix(r.Entries[i+1].Text, session.TodoTool)); i-- {
		if r.Entries[i].Kind == session.Assistant {
			return pointsOf(r.Entries[i].Text)
		}
	}
	return nil
}

// addStated goes by wording alone only in a report. In a discussion on the way to one,
// "you still need to" is about some approach, and not about the work.
func (r *reader) addStated(from, to int, points []point, report bool) {
	for i := from; i < to; i++ {
		if boxes, ok := checklistOf(r.Entries[i]); ok {
			r.open = slices.DeleteFunc(r.open, func(old Item) bool { return old.Entry == r.listed }) // each list replaces the last
			r.listed = i
			for _, text := range boxes {
				r.add(r.item(ToDo, i, text))
			}
		}
	}
	if r.listed >= from && r.listed < to-1 { // a model often does the last steps, and forgets to tick them
		after := r.deed(r.listed, to, points)
		allDone := after.edited && after.allDone && len(after.open) == 0
		r.open = slices.DeleteFunc(r.open, func(item Item) bool { return item.Entry == r.listed && (allDone || after.Closes(item)) })
	}
	for _, p := range points {
		if p.open && (report || p.titled) {
			item := r.item(ToDo, to-1, p.text)
			if len(tellingOf(item.terms)) == 0 {
				item.about = tellingOf(subjectOf(r.Analyzer, r.Entries[from].Text))
			}
			r.add(item)
		}
	}
}

// postponing is how a person says what is left, as they stop.
var postponing = regexp.MustCompile(`(?i)\b(?:we still need (?:the|an?)|(?:we|i) (?:still (?:need|have) to|(?:need to|have to|should|will|can) .{1,80} (?:tomorrow|next time))|(?:let's|lets|we'll) (?:do|finish|tackle|add|look at) .{1,80} (?:tomorrow|next time)|(?:for )?(?:tomorrow|next time): \w+|(?:tomorrow|next time),? (?:(?:we|i) (?:still )?(?:need to|have to|should|will|can)|let's|lets|we'll|i'll) \w+|remind me (?:\w+ ){0,2}(?:to|that)|[^.!?\n]*\bleave .{1,60} (?:for|until|till) (?:tomorrow|later|next time))\b[^?\n]*$`)

// givingUp is a complaint with which a person stops for the day, unless it is noComplaint.
var (
	givingUp    = regexp.MustCompile(`(?i)^((?:it's |its |it |that's )?still [^.!?\n]*)[.!] .*\b(?:calling it a (?:day|night)|tomorrow|(?:gotta|have to) (?:go|run)|enough for today)\b`)
	noComplaint = regexp.MustCompile(`(?i)\bstill (?:\w+ )?(?:works?|working|pass\w*|fine|good|green|ok|here|have|can't believe)\b`)
)

func (r *reader) addPostponed(request int) {
	if e := r.Entries[request]; e.Kind == session.User && len(e.Text) <= longest && request > 0 {
		left := postponing.FindString(strings.TrimSpace(e.Text))
		if m := givingUp.FindStringSubmatch(e.Text); left == "" && m != nil && !noComplaint.MatchString(m[1]) {
			left = m[1]
		}
		r.add(r.item(ToDo, request, left))
	}
}

// cutShort is what goose says in the assistant's name after Ctrl-C, or when it stops a turn itself.
var cutShort = regexp.MustCompile(`^(?:The (?:existing call to \S+|tool calling loop) was interrupted|We interrupted the existing call|Yes, what would you like me to do\?|I've reached the maximum number of actions|` + excerpt.ProviderFailure + `)`)

func (r *reader) addEnding(from, to int, points []point) {
	last := r.Entries[to-1]
	if last.Kind == session.Assistant && !cutShort.MatchString(last.Text) || last.Kind != session.Assistant && len(points) > 0 {
		if question := questionOf(points); question != "" {
			r.add(r.item(Question, to-1, question))
		}
		return
	}
	// The request is the last that says anything, if no answer has come since.
	const shortWithdrawal = 5 // words. A longer one goes on to ask for something else.
	for i := from; i >= 0; i-- {
		e := r.Entries[i]
		switch withdrawn, _ := excerpt.Withdraws(e.Text); {
		case e.Kind == session.User && withdrawn && strings.Count(strings.TrimSpace(e.Text), " ") < shortWithdrawal:
			return
		case e.Kind == session.User && r.Substantial(e.Text) && !strings.HasPrefix(e.Text, "/"):
			r.add(r.item(Interrupted, to-1, strings.Join(excerpt.Around(r.Analyzer, &session.Record{}, &work.Log{Entries: r.Entries[i : i+1]}, 0).Asked, " ")))
			return
		case e.Kind == session.Assistant && r.Entries[i+1].Kind == session.User && !cutShort.MatchString(e.Text) && !slices.ContainsFunc(r.Entries[from:to], isEdit):
			return
		}
	}
}

// untouchedSince reports whether the session made edits before an entry, and changed nothing after it.
func (r *reader) untouchedSince(at int) bool {
	for i := at + 1; i < len(r.Entries); i++ {
		if r.Changes(i) {
			return false
		}
	}
	return len(r.Files(0, at)) > 0
}

func isEdit(e session.Entry) bool { return e.Kind == session.Edit }

// addFailing goes by the session's last check of each kind.
func (r *reader) addFailing(deeds []Deed) {
	const mostLooked = 200
	var passed []shell.Step
	for i := len(r.Entries) - 1; i >= max(0, len(r.Entries)-mostLooked); i-- {
		for _, s := range r.Line(i) {
			if s.Check() > shell.Runs && r.Passed(i, s) {
				passed = append(passed, s)
			}
		}
		main, ok := r.Line(i).Main()
		if !ok || r.Entries[i].Status != session.Failed || main.Check() <= shell.Runs || r.Stashed(i) || r.IsScratchStep(main) {
			continue
		}
		complaint := fixes.ErrorLine(r.Entries[i].Output)
		if r.onlyAReviewers(main, complaint) {
			continue
		}
		failed := failureOf(main, complaint, r.Entries[i].Output)
		// One that ran no test may be made up for by any check as strong.
		settles := func(s shell.Step) bool {
			if main.Check() == shell.Lints && s.Check() != shell.Lints && r.untouchedSince(i) {
				return false // nothing was done about it, and tests do not look for the same
			}
			return failed.coveredBy(s) || len(failed.tests)+len(failed.places) == 0 && !failed.isLeftOutOf(s) && s.Check() >= main.Check() && s.Reruns(main, complaint) != shell.Narrower
		}
		if slices.ContainsFunc(passed, settles) || slices.ContainsFunc(deeds, func(d Deed) bool { return d.vouches && d.start > i }) {
			return
		}
		text := "`" + prose.Clip(prose.OneLine(main.Text), 100) + "`"
		// Where the line first printed some file, what looks like an error may be that file's.
		if first := r.Line(i)[0]; complaint != "" && (!first.Looks() || first.Idles() || session.Verdict(complaint) == session.Failed) {
			text += ": " + complaint
		}
		item := r.item(Failing, i, text)
		item.failure = failed
		r.open = append(r.open, item)
		return
	}
}

var approval = regexp.MustCompile(`(?i)\b(?:no|not (?:find|identify) any) (?:[\w-]+,? ){0,3}(?:issues|problems|findings|bugs|regressions)\b|\bpatch is correct`)

// onlyAReviewers reports whether a failure, in a session that changed nothing, says nothing of the
// code: it was an experiment with some variable set, a sandbox refused it, or the reviewer set it aside.
func (r *reader) onlyAReviewers(failed shell.Step, complaint string) bool {
	const opening = 400
	last := r.Entries[len(r.Entries)-1]
	return !slices.ContainsFunc(r.Entries, isEdit) && (len(failed.Prefix) > 0 && strings.Contains(failed.Prefix[0], "=") ||
		strings.Contains(lower(complaint), "operation not permitted") ||
		last.Kind == session.Assistant && approval.MatchString(last.Text[:min(len(last.Text), opening)]))
}

func detached(s shell.Step) shell.Step {
	return shell.Step{Words: convert.Each(s.Words, strings.Clone), Prefix: convert.Each(s.Prefix, strings.Clone), Text: strings.Clone(s.Text), Dir: strings.Clone(s.Dir)}
}

// Without leaves out of an answer's findings what it says is open.
func Without(findings []excerpt.Finding, items []Item) []excerpt.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f excerpt.Finding) bool {
		return slices.ContainsFunc(items, func(item Item) bool {
			return strings.Contains(f.Text, strings.TrimRight(item.Text, ".;"+prose.Ellipsis))
		})
	})
}

var failing = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\b(?:fails?|failing|failures?|(?:is|are) (?:still )?(?:red|broken)|(?:doesn't|does not|don't|do not|won't) (?:yet )?(?:pass|build|compile))\b`)
})

// WithoutFailures leaves out of an answer's findings what it says of a check that has passed since.
func WithoutFailures(findings []excerpt.Finding) []excerpt.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f excerpt.Finding) bool { return failing().MatchString(lower(f.Text)) })
}
