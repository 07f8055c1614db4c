package delivery

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"gander/daemon/userfile"
)

const (
	// MaxWait is the longest that a hook is held up.
	MaxWait = 1400 * time.Millisecond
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
	Session string // tells it from every other, in any store
	Project string
	PID     int // 0 if unknown
	// HasRead reports whether goose's store shows that it has, and so will not
	// again before its next hook. With nil it may read until its turn ends.
	HasRead func() bool
	// Stage returns the session's last row in goose's store, and what that shows.
	// It may be nil.
	Stage func() (row int64, stage Stage)
	// NoLink says why the session's Link would not reach the model, if it would not.
	NoLink string
}

// Parcel is what a prompt is to be given.
type Parcel struct {
	// Wants are AGENTS.md, then any MOIM file.
	Wants []Want
	// Joined is both bodies as one, for a Link that stands in for both files.
	Joined string
	// Stored reports whether goose has stored what it read from the MOIM file. It
	// may be nil.
	Stored func() bool
	// Moved is told if the text has to leave a file later in the turn. It may be
	// nil, and must not wait for the Board.
	Moved func(Receipt)
	// Begun is when work on it began, or zero. If the Board has been cleared since, it
	// may quote what was then forgotten, and is not delivered.
	Begun time.Time
}

// Linked is the text of a Link that stands in for the first n files.
func (p Parcel) Linked(n int) string {
	switch {
	case n > moimFile:
		return p.Joined
	case n > agentsFile:
		return p.Wants[agentsFile].Body
	}
	return ""
}

// ErrOvertaken is why a Parcel that was begun before a Clear is not delivered.
var ErrOvertaken = errors.New("the history changed while the prompt was waiting")

// Receipt says where a Parcel went.
type Receipt struct {
	// Linked is how many of the wants, from the first, went through the Link.
	Linked int
	// Errs has, for each want, why it could not be met, or nil.
	Errs []error
}

// Board decides where each session's text goes: into the shared files if no other
// goose may read them, and otherwise through its Link. Nobody waits for a file.
type Board struct {
	files Files
	log   *slog.Logger
	now   func() time.Time

	mu      sync.Mutex
	cleared time.Time
	turns   map[string]*turn // by session
	links   []*attached      // oldest first
	posted  map[string]*post // by path
	watched map[string]*userfile.Cache[bool]
}

// NewBoard returns an empty Board.
func NewBoard(files Files, log *slog.Logger, now func() time.Time) *Board {
	return &Board{
		files: files, log: log, now: now, turns: map[string]*turn{}, posted: map[string]*post{},
		watched: map[string]*userfile.Cache[bool]{files.Layout.Agents(): {}},
	}
}

// Deliver opens a turn, and returns once goose would find the parcel.
func (b *Board) Deliver(ctx context.Context, r Reader, p Parcel) Receipt {
	receipt, arrived := b.begin(ctx, r, p)
	if err := arrived(ctx); err != nil {
		for i := range receipt.Linked {
			receipt.Errs[i] = err
		}
	}
	return receipt
}

// Prompt is Deliver, for only some wants. It returns why each could not be met, or nil.
func (b *Board) Prompt(ctx context.Context, r Reader, wants []Want) []error {
	return b.Deliver(ctx, r, Parcel{Wants: wants}).Errs
}

func (b *Board) begin(ctx context.Context, r Reader, p Parcel) (Receipt, Arrival) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.open(r, p)
	overtaken := b.overtakes(p)
	if overtaken {
		t.wantNothing()
	}
	b.route(t)
	errs := b.fill(ctx, t, true)
	if overtaken {
		errs = slices.Repeat([]error{ErrOvertaken}, len(errs))
	}
	return Receipt{t.linked, errs}, t.give()
}

func (b *Board) overtakes(p Parcel) bool { return !p.Begun.IsZero() && !p.Begun.After(b.cleared) }

// Foresee writes AGENTS.md as the parcel that is about to be delivered is likely to want it, so
// that Deliver need not. It does nothing unless the session has that file to itself.
func (b *Board) Foresee(r Reader, p Parcel) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w, t := p.Wants[agentsFile], &turn{Reader: r, Parcel: p, link: b.linkOf(r)}
	b.route(t)
	if w.Body == "" || !w.Works() || t.linked > 0 || b.overtakes(p) || b.posted[w.Path] != nil || b.othersAbout(t, w.Path) || b.exposed(t, w.Path) {
		return
	}
	if b.open(r, p); b.post(w, r.Project) == nil { // a failure is logged, and Deliver tries again
		b.posted[w.Path].foreseen = true
	}
}

// open starts a turn. Its wants stay the caller's.
func (b *Board) open(r Reader, p Parcel) *turn {
	p.Wants = slices.Clone(p.Wants)
	t := &turn{Reader: r, Parcel: p, link: b.linkOf(r), reading: true, seen: b.now()}
	if earlier := b.turns[r.Session]; earlier != nil {
		t.background = earlier.background
	} else if len(b.turns) >= maxTurns {
		b.close(slices.MinFunc(slices.Collect(maps.Values(b.turns)), func(x, y *turn) int { return x.seen.Compare(y.seen) }))
	}
	if t.link != nil {
		t.link.hooked, t.link.project = true, r.Project // a session can move to another folder
	}
	b.turns[r.Session] = t
	return t
}

// Step is what a hook in mid-turn says is next.
type Step int

const (
	// Running is a tool starting.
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
		t = b.open(r, Parcel{Wants: reads()})
		t.HasRead = nil // only a prompt shows which of goose's loops this is
	}
	if t.HasRead != nil {
		t.HasRead = r.HasRead
	}
	t.Stage, t.seen, t.lastRow = r.Stage, b.now(), lastRow{}
	t.stepped, t.running = true, step == Running
	t.reading = !t.running || t.HasRead == nil
	switch step {
	case Delegating:
		t.subagents++
	case Delegated:
		t.subagents = max(0, t.subagents-1)
	case Backgrounding:
		t.background = b.now()
	}
	t.dropStored()
	if t.reading {
		b.resume(ctx, t)
	}
	b.tidy()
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
		rest := &turn{Reader: t.Reader, Parcel: Parcel{Wants: t.Wants}, link: t.link, seen: b.now(), background: t.background}
		rest.wantNothing()
		rest.Stage, b.turns[session] = nil, rest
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

// Working reports whether a session, by the start of its name, is in a turn that may yet go on.
func (b *Board) Working(name string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for session, t := range b.turns {
		if strings.HasPrefix(session, name) && !t.lastRow.over && !t.gone() {
			return true
		}
	}
	return false
}

// Crowded reports whether more than one turn is open.
func (b *Board) Crowded() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.turns) > 1
}

// Clear takes a project's text out of the files and the links, or with "" every
// project's. Turns stay open.
func (b *Board) Clear(project string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cleared = b.now()
	for _, t := range b.turns {
		if project == "" || t.Project == project {
			t.wantNothing()
		}
	}
	for _, l := range b.links {
		if project == "" || l.project == project {
			l.Give("")
		}
	}
	b.tidy()
}
