package delivery

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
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

// NewBoard returns an empty Board.
func NewBoard(files Files, log *slog.Logger, now func() time.Time) *Board {
	return &Board{files: files, log: log, now: now, turns: map[string]*turn{}, posted: map[string]*post{}}
}

// Prompt opens a turn, and makes the files say what it wants. It returns, for
// each want, why that could not be done, or nil. wants stays the caller's.
func (b *Board) Prompt(ctx context.Context, r Reader, wants []Want) []error {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := &turn{Reader: r, wants: slices.Clone(wants), seen: b.now()}
	if earlier := b.turns[r.Session]; earlier != nil {
		t.background = earlier.background
	}
	b.open(t)
	errs := b.lease(ctx, t, true)
	for i := range errs {
		if errs[i] == nil && t.wants[i].Body != wants[i].Body {
			errs[i] = errCleared
		}
	}
	return errs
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
		t = &turn{Reader: r, wants: slices.Clone(reads())}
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

// EndTurn takes a session's blocks out. A background subagent goes on reading.
func (b *Board) EndTurn(session string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.turns[session]
	if t == nil {
		return
	}
	b.close(t)
	if !t.background.IsZero() {
		rest := &turn{Reader: t.Reader, wants: slices.Clone(t.wants), seen: b.now(), background: t.background}
		rest.wantNothing()
		b.turns[session] = rest
	}
}

// EndSession takes a session's blocks out, and forgets it.
func (b *Board) EndSession(session string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.turns[session]; t != nil {
		b.close(t)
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
			t.wantNothing()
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

// Clear takes a project's blocks out, or with "" every one. Turns stay open.
func (b *Board) Clear(project string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range b.turns {
		if project == "" || t.Project == project {
			t.wantNothing()
		}
	}
	b.tidy()
}
