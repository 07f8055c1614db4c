package delivery

import (
	"context"
	"slices"
	"time"

	"gander/daemon/process"
)

// turn is a session from its prompt to its Stop.
type turn struct {
	Reader
	Parcel
	link   *attached // nil if the session has none
	linked int       // as in Receipt

	reading    bool // goose may read the files before its next hook
	stepped    bool // it has fired a hook since its prompt
	running    bool // a tool has started, and goose fires a hook before it reads again
	resting    bool // its blocks are out of the shared files, until it shows life
	seen       time.Time
	lastRow    lastRow
	subagents  int
	background time.Time // when it started a subagent that may outlive the turn
}

// The places of the files among a turn's wants.
const agentsFile, moimFile = 0, 1

// index returns the place of a file among the wants, or -1.
func (t *turn) index(path string) int {
	return slices.IndexFunc(t.Wants, func(w Want) bool { return w.Path == path })
}

// shows is the body that the turn wants in one of its files now.
func (t *turn) shows(i int) string {
	if i < t.linked || t.resting && !t.Wants[i].Private {
		return ""
	}
	return t.Wants[i].Body
}

func (t *turn) delegating() bool { return t.subagents > 0 || !t.background.IsZero() }

// mayRead reports whether the turn's goose could read its files at any moment.
func (t *turn) mayRead() bool {
	if t.reading && t.HasRead != nil && t.HasRead() {
		t.reading = false
	}
	return (t.reading && !t.lastRow.over || t.delegating()) && !t.gone()
}

func (t *turn) gone() bool { return t.PID != 0 && !process.Alive(t.PID) }

// noLink says why the turn's text cannot go through its link, or "".
func (t *turn) noLink() string {
	switch {
	case t.NoLink != "":
		return t.NoLink
	case t.link == nil:
		return "this session does not have gander's MCP server"
	}
	return t.link.Problem()
}

// give makes the link hold what the turn has routed through it, and nothing else.
func (t *turn) give() Arrival {
	if t.link == nil {
		return func(context.Context) error { return nil }
	}
	return t.link.Give(t.Linked(t.linked))
}

// dropStored forgets the MOIM file's block once goose has stored it. The state
// machine would store it again at each new minute.
func (t *turn) dropStored() {
	if len(t.Wants) > moimFile && t.linked <= moimFile && t.Wants[moimFile].Body != "" && t.Stored != nil && t.Stored() {
		t.Wants[moimFile].Body = ""
	}
}

func (t *turn) wantNothing() {
	for i := range t.Wants {
		t.Wants[i].Body = ""
	}
	if t.Joined = ""; t.linked > 0 {
		t.linked, t.HasRead = 0, nil // new tools make goose read again
	}
}
