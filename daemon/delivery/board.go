package delivery

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"gander/daemon/process"
)

const (
	// MaxWait is the longest that a goose waits for another to read a file.
	MaxWait = 1400 * time.Millisecond
	// hopeless is the age at which a lease is not worth waiting for: its holder
	// stores no sign of having read, or is compacting first.
	hopeless = 4 * time.Second
	// pollEvery paces the look for that sign while someone waits.
	pollEvery = 5 * time.Millisecond
	// abandoned is how long a turn lasts with no sign of life. One with a
	// subagent, which fires no hooks, gets longer.
	abandoned         = 10 * time.Minute
	abandonedSubagent = time.Hour
	// maxTurns bounds the turns that are open at once.
	maxTurns = 1000
)

// Want is what a goose should find in a file. An empty Body still matters: it
// says that the goose reads the file, and must find nobody else's block there.
type Want struct {
	Channel
	Body string
}

// Reader is a goose session that is about to read its files.
type Reader struct {
	Session string
	Project string
	PID     int // 0 if unknown
	// HasRead reports whether goose's store shows that it has. Nil never does,
	// and then only the session's next hook ends its lease.
	HasRead func() bool
}

// Board decides whose block each shared file holds.
//
// A session takes a lease at each hook after which goose reads its files. While
// it holds one, no other project's block is written to them. A session that
// needs other contents waits its turn. If it has to give up, the file is
// emptied, since no history is better than another project's.
type Board struct {
	files Files
	log   *slog.Logger
	now   func() time.Time

	mu     sync.Mutex
	turns  map[string]*turn // by session id
	posted map[string]*post // by path
	queue  []*turn
}

// turn is a session from its prompt to its Stop.
type turn struct {
	Reader
	wants      []Want
	leased     time.Time // zero once it has read
	seen       time.Time
	subagents  int
	background time.Time // when it started a subagent that may outlive the turn
}

func (t *turn) delegating() bool { return t.subagents > 0 || !t.background.IsZero() }

func (t *turn) want(path string) (Want, bool) {
	i := slices.IndexFunc(t.wants, func(w Want) bool { return w.Path == path })
	if i < 0 {
		return Want{}, false
	}
	return t.wants[i], true
}

// mayRead reports whether the turn's goose could read its files at any moment.
func (t *turn) mayRead() bool {
	if !t.leased.IsZero() && (t.gone() || t.HasRead != nil && t.HasRead()) {
		t.leased = time.Time{}
	}
	return !t.leased.IsZero() || t.delegating() && !t.gone()
}

func (t *turn) gone() bool { return t.PID != 0 && !process.Alive(t.PID) }

// NewBoard returns an empty Board.
func NewBoard(files Files, log *slog.Logger, now func() time.Time) *Board {
	return &Board{files: files, log: log, now: now, turns: map[string]*turn{}, posted: map[string]*post{}}
}

// Prompt opens a turn, and makes the files say what it wants. It returns, for
// each want, why that could not be done, or nil.
func (b *Board) Prompt(ctx context.Context, r Reader, wants []Want) []error {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := &turn{Reader: r, wants: wants, seen: b.now()}
	if earlier := b.turns[r.Session]; earlier != nil {
		t.background = earlier.background
	}
	b.open(t)
	return b.lease(ctx, t, true)
}

func (b *Board) open(t *turn) {
	if len(b.turns) >= maxTurns {
		b.close(slices.MinFunc(slices.Collect(maps.Values(b.turns)), func(x, y *turn) int { return x.seen.Compare(y.seen) }))
	}
	b.turns[t.Session] = t
}

// Step is what a hook in mid-turn says is next.
type Step int

const (
	// Running is a tool starting. goose reads nothing before the next hook.
	Running Step = iota
	// Reading is a tool ending, or a refusal. goose may now read its files again.
	Reading
	// Delegating starts a subagent, which reads whenever it likes.
	Delegating
	// Delegated ends one.
	Delegated
	// Backgrounding starts a subagent whose end no hook reports.
	Backgrounding
)

// Step records a hook in mid-turn. For a turn that began before this daemon
// did, it needs the files that the goose reads.
func (b *Board) Step(ctx context.Context, r Reader, step Step, reads func() []Want) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.turns[r.Session]
	if t == nil {
		t = &turn{Reader: r, wants: reads()}
		b.open(t)
	}
	t.HasRead, t.seen, t.leased = r.HasRead, b.now(), time.Time{}
	if step != Running {
		b.lease(ctx, t, false)
	}
	switch step {
	case Delegating:
		t.subagents++
	case Delegated:
		t.subagents = max(0, t.subagents-1)
	case Backgrounding:
		t.background = b.now()
	}
}

// lease waits for the turn's chance, and writes its files. In mid-turn goose
// already has its recall, so it waits only for another's block to be read.
func (b *Board) lease(ctx context.Context, t *turn, atPrompt bool) []error {
	b.queue = append(b.queue, t)
	for ctx.Err() == nil && b.mustWait(t, atPrompt) {
		b.mu.Unlock()
		time.Sleep(pollEvery)
		b.mu.Lock()
	}
	place := slices.Index(b.queue, t) // with parallel tool calls it stands there twice
	b.queue = slices.Delete(b.queue, place, place+1)
	errs := make([]error, len(t.wants))
	for i, w := range t.wants {
		if b.turns[t.Session] != t { // it ended while it waited
			errs[i] = ErrContended
			continue
		}
		readers := b.readers(w.Path, t)
		if slices.ContainsFunc(readers, func(r *turn) bool { return r.Project != t.Project }) && w.Body != "" {
			w.Body, errs[i] = "", ErrContended
		}
		if p := b.posted[w.Path]; !atPrompt && p != nil && (p.Body == w.Body || len(readers) > 0 && p.project == t.Project) {
			continue
		}
		if err := b.post(w, t.Project); err != nil {
			errs[i] = err
		}
	}
	t.leased = b.now()
	return errs
}

func (b *Board) mustWait(t *turn, atPrompt bool) bool {
	for _, w := range t.wants {
		for _, ahead := range b.queue[:slices.Index(b.queue, t)] {
			if theirs, shared := ahead.want(w.Path); shared && theirs.Body != w.Body {
				return true
			}
		}
		p := b.posted[w.Path]
		for _, r := range b.readers(w.Path, t) {
			theirs, _ := r.want(w.Path)
			unread, foreign := theirs.Body != "" && p.holds(theirs.Body), r.Project != t.Project
			conflict := foreign && unread || atPrompt && (foreign && w.Body != "" || unread && theirs.Body != w.Body)
			if conflict && !r.leased.IsZero() && b.now().Sub(r.leased) < hopeless && (unread || !r.delegating()) {
				return true
			}
		}
	}
	return false
}

// readers lists the other turns that may be about to read a file.
func (b *Board) readers(path string, except *turn) []*turn {
	var readers []*turn
	for _, t := range b.turns {
		if _, reads := t.want(path); reads && t != except && t.mayRead() {
			readers = append(readers, t)
		}
	}
	return readers
}

// Stop ends a turn, or with end its whole session. Its blocks leave.
func (b *Board) Stop(session string, end bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.turns[session]
	if t == nil {
		return
	}
	b.close(t)
	if !t.background.IsZero() && !end {
		rest := &turn{Reader: t.Reader, seen: b.now(), background: t.background}
		for _, w := range t.wants {
			rest.wants = append(rest.wants, Want{Channel: w.Channel})
		}
		b.turns[session] = rest
	}
}

func (b *Board) close(t *turn) {
	delete(b.turns, t.Session)
	b.tidy()
}

// Sweep closes abandoned turns. It reports whether a block is waiting to be
// read while another project is in mid-turn, and so needs sweeping again soon.
func (b *Board) Sweep() (soon bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for id, t := range b.turns {
		if b.now().Sub(t.background) > abandonedSubagent {
			t.background = time.Time{}
		}
		limit := abandoned
		if t.delegating() {
			limit = abandonedSubagent
		}
		if idle := b.now().Sub(t.seen); idle > limit || idle > hopeless && t.gone() {
			delete(b.turns, id)
		} else if idle > abandoned {
			for i := range t.wants {
				t.wants[i].Body = ""
			}
		}
	}
	return b.tidy()
}

// Crowded reports whether more than one turn is open.
func (b *Board) Crowded() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.turns) > 1
}

// Clear takes every block out. Turns stay open, wanting nothing.
func (b *Board) Clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range b.turns {
		for i := range t.wants {
			t.wants[i].Body = ""
		}
	}
	b.tidy()
}
