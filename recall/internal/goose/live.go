package goose

import (
	"database/sql"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/session"
)

// Live is the row of a session that is running now.
type Live struct {
	session.Key
	Dir string
	// Ignored is as in session.Head.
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
	var created, updated, kind, extensions, model string
	err = d.ask(func(c *connection) error {
		return c.live.QueryRow(d.own(id)).Scan(&created, &live.Dir, &updated, &kind, &live.Provider, &extensions, &model, &live.FirstRow, &live.LastRow)
	})
	live.Key, live.Ignored = session.Key{ID: d.own(id) + d.suffix, Created: parseTime(created)}, ignored(kind)
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, fs.ErrNotExist) {
		return live, false, nil
	}
	live.NoTom = strings.Contains(extensions, `"enabled_extensions.`) && !strings.Contains(extensions, `"tom"`)
	live.CodeMode, live.Updated = strings.Contains(extensions, `"name":"code_execution"`), parseTime(updated)
	var limit float64
	_ = jsonscan.New([]byte(model)).Fields(func(d *jsonscan.Scanner, key []byte) error { // the column is optional
		if string(key) == "context_limit" {
			return d.Number(&limit)
		}
		return d.Skip()
	})
	live.ContextLimit = int(limit)
	return live, err == nil, err
}

// Progress is what a session has stored since some row.
type Progress struct {
	Answered    bool // the model has replied
	TurnContext bool // goose has stored a turn context
	// FirstRow and LastRow are the session's own.
	FirstRow, LastRow int64
}

// Progress looks at a session's rows after the given one.
func (d *Database) Progress(id string, after int64) (p Progress, err error) {
	err = d.use(func(c *connection) error {
		return c.progress.QueryRow(d.own(id), after).Scan(&p.Answered, &p.TurnContext, &p.FirstRow, &p.LastRow)
	})
	return p, err
}

// Ending is the kind of row that a session ends in.
type Ending int

const (
	// InOther says nothing of what goose does next.
	InOther Ending = iota
	// InCall is a tool call, which is running or waits for the person's leave.
	InCall
	// InContext is a turn context.
	InContext
	// InAside is something that goose itself has told the person.
	InAside
	// InHalt is a provider's error, a cancelled tool, or the result of a !command.
	InHalt
)

// Ending describes a session's last row.
func (d *Database) Ending(id string) (row int64, ending Ending, err error) {
	err = d.use(func(c *connection) error { return c.ending.QueryRow(d.own(id)).Scan(&row, &ending) })
	return row, ending, err
}

// Contexts describes a session's turn contexts from some row on: the row of the
// newest, or 0, and whether compaction has dropped any in place.
func (d *Database) Contexts(id string, from int64) (newest int64, dropped bool, err error) {
	err = d.use(func(c *connection) error { return c.contexts.QueryRow(d.own(id), from).Scan(&newest, &dropped) })
	return newest, dropped, err
}

// Turn returns what a session has done since the user last spoke, but no further
// back than recentRows.
func (d *Database) Turn(id string, recentRows int) ([]session.Entry, error) {
	var messages []message
	turnBegan := errors.New("reached the prompt")
	err := d.use(func(c *connection) error {
		err := each(c.tail, func(rows *sql.Rows) error {
			m, err := new(rowReader).scan(rows)
			if m.role != "assistant" && len(m.blocks) > 0 && m.blocks[0].kind == "text" {
				return turnBegan
			}
			messages = append(messages, *m)
			return err
		}, d.own(id), 0, recentRows)
		if errors.Is(err, turnBegan) {
			return nil
		}
		return err
	})
	var turn session.Session
	for _, m := range slices.Backward(messages) {
		m.addTo(recorder(&turn))
	}
	return turn.Entries, err
}

// Prompts returns what the user has said in a session's recentRows, newest first.
func (d *Database) Prompts(id string, recentRows int) (prompts []string, err error) {
	err = d.use(func(c *connection) error {
		var reader rowReader
		return each(c.prompts, func(rows *sql.Rows) error {
			m, err := reader.scan(rows)
			var said session.Session
			if m.addTo(recorder(&said)); len(said.Entries) > 0 && said.Entries[0].Kind == session.User {
				prompts = append(prompts, said.Entries[0].Text)
			}
			return err
		}, d.own(id), recentRows)
	})
	return prompts, err
}
