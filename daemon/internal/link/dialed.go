package link

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"gander/daemon/delivery"
)

var (
	errSilent = errors.New("goose does not answer on this session's MCP connection")
	errFixed  = errors.New("this goose lists its MCP tools only once in a session")
)

const (
	// sendLimit is reached only when a server has long stopped reading.
	sendLimit = 100 * time.Millisecond
	// answerLimit is how long a text may go unheard before the link counts as broken.
	answerLimit = time.Second
)

// dialed is the daemon's end of a link.
type dialed struct {
	conn *os.File

	mu      sync.Mutex
	state   state
	changed chan struct{} // closed and replaced when state changes
	ended   bool
	text    string // the last that was sent
	sent    int
	sentAt  time.Time // of the oldest that has not been taken
}

// read takes the next state, and reports whether there was one.
func (l *dialed) read(lines *json.Decoder) bool {
	var next state
	err := lines.Decode(&next)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ended = err != nil; !l.ended {
		l.state = next
	}
	close(l.changed)
	l.changed = make(chan struct{})
	return !l.ended
}

// Give sends nothing when the text is the one that the link holds.
func (l *dialed) Give(text string) delivery.Arrival {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case text == l.text:
	case l.state.Fixed:
		return func(context.Context) error { return errFixed }
	default:
		l.text = text
		l.send(&text)
	}
	return l.arrival()
}

func (l *dialed) Relist() delivery.Arrival {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state.Fixed {
		return func(context.Context) error { return errFixed }
	}
	l.send(nil)
	return l.arrival()
}

func (l *dialed) send(text *string) {
	if l.state.Taken == l.sent {
		l.sentAt = time.Now()
	}
	l.sent++
	_ = l.conn.SetWriteDeadline(time.Now().Add(sendLimit))
	if json.NewEncoder(l.conn).Encode(text) != nil {
		_ = l.conn.Close() // and read ends the link
	}
}

// arrival waits for all that has been sent so far.
func (l *dialed) arrival() delivery.Arrival {
	sent, overdue := l.sent, l.overdue()
	return func(ctx context.Context) error {
		if overdue {
			return errSilent
		}
		return l.await(ctx, sent)
	}
}

func (l *dialed) await(ctx context.Context, sent int) error {
	for {
		l.mu.Lock()
		taken, ended, changed := l.state.Taken, l.ended, l.changed
		l.mu.Unlock()
		switch {
		case taken >= sent:
			return nil
		case ended || ctx.Err() != nil:
			return errSilent
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

func (l *dialed) overdue() bool { return l.state.Taken < l.sent && time.Since(l.sentAt) > answerLimit }

// Problem is none for a fixed link that holds a text, which goose goes on sending.
func (l *dialed) Problem() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.ended || l.overdue():
		return errSilent.Error()
	case l.state.Fixed && l.text == "":
		return errFixed.Error()
	}
	return ""
}

func (l *dialed) Used() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state.Used
}

func (l *dialed) Listed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state.Listed
}
