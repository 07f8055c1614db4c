package history

import (
	"gander/recall/internal/goose"
)

// Database is a sessions.db of any schema version.
type Database struct {
	source
	store *goose.Database
}

// NewDatabase names a store, which need not exist yet.
func NewDatabase(path string) *Database { return DatabaseOf(goose.NewDatabase(path)) }

// DatabaseOf shares a source's connections.
func DatabaseOf(store *goose.Database) *Database { return &Database{source{store}, store} }

// Live is the row of a session that is running now.
type Live struct {
	Key
	Dir string
	// Ignored marks a session that no person holds: hidden, scheduled or a subagent's.
	Ignored bool
	// NoTom says that the extension which reads the MOIM file is off.
	NoTom bool
	// ContextLimit is the model's, or 0 if the row does not say.
	ContextLimit int
	// FirstRow changes when the session is compacted or cleared.
	FirstRow int64
	// LastRow is the newest row of the whole store.
	LastRow int64
	// Updated is when goose last wrote to the session, in Unix seconds.
	Updated int64
	// Provider is the name of goose's provider, if the row says.
	Provider string
	// CodeMode says that the model reaches extensions only through scripts.
	CodeMode bool
}

// Live looks a session up. One that is not there is no error.
func (d *Database) Live(id string) (live Live, found bool, err error) {
	l, found, err := d.store.Live(id)
	return Live{Key(l.Key), l.Dir, l.Ignored, l.NoTom, l.ContextLimit, l.FirstRow, l.LastRow, l.Updated, l.Provider, l.CodeMode}, found, err
}

// Progress is what a session has stored since some row.
type Progress struct {
	Answered    bool // the model has replied
	TurnContext bool // goose has stored a turn context
	// FirstRow and LastRow are the session's own.
	FirstRow, LastRow int64
}

// Progress looks at a session's rows after the given one.
func (d *Database) Progress(id string, after int64) (Progress, error) {
	p, err := d.store.Progress(id, after)
	return Progress(p), err
}

// Ending is the kind of row that a session ends in.
type Ending int

const (
	// InOther says nothing of what goose does next.
	InOther = Ending(goose.InOther)
	// InCall is a tool call, which is running or waits for the person's leave.
	InCall = Ending(goose.InCall)
	// InContext is a turn context.
	InContext = Ending(goose.InContext)
	// InAside is something that goose itself has told the person.
	InAside = Ending(goose.InAside)
	// InHalt is a provider's error, a cancelled tool, or the result of a !command.
	InHalt = Ending(goose.InHalt)
)

// Ending describes a session's last row. Having none is an error.
func (d *Database) Ending(id string) (row int64, ending Ending, err error) {
	row, kind, err := d.store.Ending(id)
	return row, Ending(kind), err
}

// Contexts describes a session's turn contexts from some row on: the row of the
// newest, or 0, and whether compaction has dropped any in place.
func (d *Database) Contexts(id string, from int64) (newest int64, dropped bool, err error) {
	return d.store.Contexts(id, from)
}

// Turn returns what a session has done since the user last spoke, but no further
// back than recentRows.
func (d *Database) Turn(id string, recentRows int) ([]Entry, error) {
	entries, err := d.store.Turn(id, recentRows)
	return EntriesOf(entries), err
}

// Prompts returns what the user has said in a session's recentRows, newest first.
func (d *Database) Prompts(id string, recentRows int) ([]string, error) {
	return d.store.Prompts(id, recentRows)
}
