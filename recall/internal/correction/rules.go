package correction

import (
	"cmp"
	"slices"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/token"
)

// Rules are the corrections of a scope at one moment. They are for one goroutine.
type Rules struct {
	book   *Book
	shards []index.Shard
	listing
	occasion Occasion
	quotable func(*session.Record) bool
}

// Occasion is why corrections are wanted.
type Occasion bool

// What is told Unasked leaves out muted sessions.
const Asked, Unasked Occasion = false, true

// In returns the corrections of a scope.
func (b *Book) In(scope catalogue.Scope, occasion Occasion) Rules {
	return b.in(scope, occasion, bounds{})
}

const (
	// mostUnasked is how many of a project's corrections, the latest, a prompt is held against.
	mostUnasked = 1000
	// hookMarks are enough for those, though not every mark is a correction.
	hookMarks = mostUnasked * 3 / 2
	// hookUnread is how many marks a hook waits for: about a tenth of a second.
	hookUnread = 400
)

// ForHook returns the latest corrections of a scope, or as many of them as can be read at once.
func (b *Book) ForHook(scope catalogue.Scope) Rules {
	return b.in(scope, Unasked, bounds{hookMarks, hookUnread})
}

// Partial reports whether there was no time to read some.
func (r Rules) Partial() bool { return r.partial }

func (b *Book) in(scope catalogue.Scope, occasion Occasion, most bounds) Rules {
	shards, checked := b.catalogue.Shards(scope), map[*session.Record]bool{}
	return Rules{b, shards, b.all(scope, shards, most), occasion, func(r *session.Record) bool {
		ok, known := checked[r]
		if !known {
			ok = b.catalogue.Current(catalogue.Doc(r)) != nil && (occasion == Asked || !b.catalogue.Muted(r))
			checked[r] = ok
		}
		return ok
	}}
}

// Any reports whether there are any.
func (r Rules) Any() bool { return len(r.all) > 0 }

// standing follows a correction to the last that contradicts or repeats it.
func (r Rules) standing(i int) int {
	for later := range r.successorsOf(i) {
		if r.quotable(r.all[later].Record) {
			return r.standing(later)
		}
	}
	return i
}

// About returns the corrections that bear on a query, the strongest first. One that was
// replaced is answered for by its successor.
func (r Rules) About(q *query.Query) []Correction {
	if len(r.all) == 0 {
		return nil
	}
	t, bearings := topicOf(q, r.common()), map[int]weight{}
	var order []int
	for i, c := range r.all {
		if r.occasion == Unasked && i == mostUnasked {
			break
		}
		if w := c.bearing(t); w > 0 && !c.answersOnly && r.quotable(c.Record) {
			if i = r.standing(i); bearings[i] == 0 {
				order = append(order, i)
			}
			bearings[i] = max(bearings[i], w)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(bearings[b], bearings[a]), a-b) })
	order = r.withSequel(order)
	found := make([]Correction, len(order))
	for n, i := range order {
		found[n] = *r.all[i]
	}
	return found
}

// withSequel puts before the strongest correction the latest that may have revised it. Words
// cannot show every change of mind, and an old rule alone would mislead.
func (r Rules) withSequel(order []int) []int {
	if len(order) == 0 {
		return nil
	}
	strongest, sequel := order[0], -1
	follows := func(i int, c *Correction) bool { // one that is only on its subject is not worth another rule's place
		return c.reach > pointed && c.takesUp(r.all[strongest]) || (len(order) == 1 || order[1] == i) && c.mayRevise(r.all[strongest])
	}
	for i, c := range r.all[:strongest] {
		if (sequel < 0 || !c.tentative) && follows(i, c) && r.quotable(c.Record) && r.standing(i) == i {
			if sequel = i; !c.tentative {
				break
			}
		}
	}
	if sequel < 0 {
		return order
	}
	return slices.Insert(slices.DeleteFunc(order, func(other int) bool { return other == sequel }), 0, sequel)
}

// common takes a term for that if a good share of a sizeable history speaks of it.
func (r Rules) common() func(token.Term) bool {
	const fewest, share = 8, 5
	known := map[token.Term]bool{}
	return func(term token.Term) bool {
		common, ok := known[term]
		if !ok {
			n, sessions := index.Spread(r.shards, term)
			common = n.Discussed >= fewest && n.Discussed*share > sessions
			known[term] = common
		}
		return common
	}
}

// Overruled reports whether some entries of a session hold a correction that a later one contradicts.
func (r Rules) Overruled(record *session.Record, from, to int) bool {
	if r.overrules(record, from, to) {
		return true
	} else if r.covers(record.Started) {
		return false
	}
	// A session that is too old to be listed is read for the purpose.
	order := catalogue.Doc(record).Order
	at := slices.IndexFunc(r.marked, func(o index.Occurrence) bool { return o.Doc.Order == order })
	if at < 0 || !slices.ContainsFunc(r.marked[at].Entries, func(entry int) bool { return entry >= from && entry < to }) {
		return false
	}
	r.listing = r.and(r.book.page(r.marked[at]).corrections(func(time int64) bool { return !r.covers(time) }))
	return r.overrules(record, from, to)
}

func (r Rules) overrules(record *session.Record, from, to int) bool {
	for _, i := range r.bySession[record.Key] {
		if c := r.all[i]; c.Entry >= from && c.Entry < to {
			if last := r.standing(i); last != i && !r.all[last].repeats(c) && (r.all[last].Record.Key != record.Key || r.all[last].Entry >= to) {
				return true
			}
		}
	}
	return false
}

// Of lists one session's corrections, in its order. One that another session has taken back gives way to that one's.
func (r Rules) Of(record *session.Record) (own []Correction) {
	for _, i := range slices.Backward(r.bySession[record.Key]) {
		if c, last := r.all[i], r.all[r.standing(i)]; !c.answersOnly && (last.Record.Key != record.Key && last.repeats(c) || last.Ref() == c.Ref()) {
			own = append(own, *c)
		} else if !c.answersOnly && last.Record.Key != record.Key {
			own = append(own, *last)
		}
	}
	return own
}
