package delivery

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// handOverLimit bounds the wait for a goose to hear that its text has moved.
const handOverLimit = 300 * time.Millisecond

// Ways says how a session's next prompt can be served: whether the MOIM file will
// take its hits, and why its Link can take nothing, or "".
func (b *Board) Ways(r Reader, moim Channel) (byMOIM bool, noLink string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := &turn{Reader: r, link: b.linkOf(r)}
	noLink = t.noLink()
	return moim.Works() && (noLink != "" || !b.othersAbout(t, moim.Path)), noLink
}

// route sends through the link what a file cannot take, or might have to give up.
// A session that has used its link stays with it, since a move costs the prompt cache.
func (b *Board) route(t *turn) {
	if t.noLink() != "" {
		return
	}
	for i, w := range t.Wants {
		if w.Body != "" && (!w.Works() || i == agentsFile && t.link.Used() || b.othersAbout(t, w.Path)) {
			t.linked = max(t.linked, i+1)
		}
	}
}

// othersAbout reports whether a file is also that of another turn, or of a session
// that is open in another project.
func (b *Board) othersAbout(t *turn, path string) bool {
	for _, other := range b.turns {
		if other.Session != t.Session && other.index(path) >= 0 && (!other.lastRow.over || other.delegating()) && !other.gone() {
			return true
		}
	}
	return slices.ContainsFunc(b.links, func(l *attached) bool {
		return l != t.link && l.project != t.Project && slices.Contains(l.reads, path)
	})
}

// exposed reports whether a goose of another project may be about to read a file.
func (b *Board) exposed(t *turn, path string) bool {
	for _, other := range b.turns {
		if other.Project != t.Project && other.index(path) >= 0 && other.mayRead() {
			return true
		}
	}
	return slices.ContainsFunc(b.links, func(l *attached) bool {
		return !l.hooked && l.project != t.Project && slices.Contains(l.reads, path)
	})
}

// fill makes the files right for a turn whose goose is about to read them. It
// returns, for each, why it does not hold what the turn wants there, or nil.
func (b *Board) fill(ctx context.Context, t *turn, atPrompt bool) []error {
	errs := make([]error, len(t.Wants))
	for i, w := range t.Wants {
		switch w.Body = t.shows(i); {
		case w.Body == "":
		case w.Problem != "":
			w.Body, errs[i] = "", fmt.Errorf("%s, and %s", w.Problem, t.noLink())
		case b.exposed(t, w.Path):
			w.Body, errs[i] = "", fmt.Errorf("%w, and %s", ErrContended, t.noLink())
		}
		p := b.posted[w.Path]
		if p != nil && (p.project != t.Project || p.Body != w.Body) {
			// Where two of a project's sessions have only the file, the later prompt gets it.
			if stay := b.moveOwners(ctx, p, t); stay && (w.Body == "" || !atPrompt) {
				continue
			}
		} else if p != nil && (!atPrompt || p.foreseen) {
			p.foreseen = false
			continue
		}
		if err := b.post(w, t.Project); err != nil {
			errs[i] = err
		}
	}
	b.tidy()
	return errs
}

// resume serves a turn that is under way, and whose goose is about to read again.
func (b *Board) resume(ctx context.Context, t *turn) {
	linked := t.linked
	t.resting = false
	if b.route(t); t.linked != linked {
		b.handOver(ctx, t)
	}
	b.fill(ctx, t, false)
}

// moveOwners takes a block's text to the links of those who have yet to read it,
// before another reads or writes the file. It reports whether one of them has no
// other way, and is of the newcomer's own project.
func (b *Board) moveOwners(ctx context.Context, p *post, newcomer *turn) (stay bool) {
	for _, t := range b.owners(p) {
		i := t.index(p.Path)
		t.dropStored()
		switch {
		case t == newcomer || t.shows(i) == "" || !t.mayRead():
		case t.noLink() == "":
			t.linked = i + 1
			b.handOver(ctx, t)
		case newcomer != nil && newcomer.Project == t.Project:
			stay = true
		default:
			t.tell(i, fmt.Errorf("%w, and %s", ErrContended, t.noLink()))
		}
	}
	return stay
}

// handOver gives a turn's link its text, in mid-turn.
func (b *Board) handOver(ctx context.Context, t *turn) {
	ctx, cancel := context.WithTimeout(ctx, handOverLimit)
	defer cancel()
	t.HasRead = nil // new tools make goose read again
	t.reading = true
	t.tell(t.linked-1, t.give()(ctx))
}

// tell reports that one of a turn's files has given up its text, and any failure.
func (t *turn) tell(i int, err error) {
	receipt := Receipt{t.linked, make([]error, len(t.Wants))}
	if receipt.Errs[i] = err; t.Moved != nil {
		t.Moved(receipt)
	}
}
