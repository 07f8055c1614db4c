package hookshim

import (
	"errors"
	"os"
	"time"
)

const (
	// While backing off, a hook in mid-turn waits hurriedLimit. A prompt waits in full, since
	// that is its turn's one wait, but only againLimit if a hook has just done so.
	hurriedLimit = 10 * time.Millisecond
	againLimit   = 400 * time.Millisecond
	justNow      = 5 * time.Second
	// frozenAfter is how long a daemon may leave prompts unanswered before it is replaced.
	frozenAfter = 30 * time.Second
)

// backOff keeps a daemon that is frozen, or cannot start, from costing a turn more than
// one wait. It ends at the first prompt that is answered, or when a daemon starts.
type backOff struct {
	client  *Client
	since   time.Time // zero if all is well
	prompt  bool
	started time.Time
	// deadline is the hook's. hurried says that it is too soon to start a daemon for.
	deadline time.Time
	hurried  bool
}

func (c *Client) backOff(event string, started time.Time) backOff {
	b := backOff{client: c, prompt: event == UserPromptSubmit, started: started, deadline: started.Add(replyLimit)}
	info, err := os.Stat(c.Paths.Unanswered())
	if err != nil {
		return b
	}
	b.since = info.ModTime()
	if b.hurried = !b.prompt; b.hurried {
		b.deadline = time.Now().Add(hurriedLimit)
	} else if started.Sub(b.since).Abs() < justNow {
		b.deadline = started.Add(againLimit)
	}
	return b
}

// note takes in how the hook went.
func (b backOff) note(err error) {
	marker := b.client.Paths.Unanswered()
	switch {
	case err == nil && b.prompt && !b.since.IsZero():
		_ = os.Remove(marker) // another hook may have
	case err == nil || time.Since(b.started) < replyLimit/2:
	case b.since.IsZero():
		_ = os.WriteFile(marker, nil, 0o600) // with no folder for it, no hook waits for a daemon
	case errors.Is(err, os.ErrDeadlineExceeded) && time.Since(b.since) > frozenAfter && os.Chtimes(marker, b.started, b.started) == nil:
		if program, err := Program("gander"); err == nil {
			_ = spawn(program, append([]string{"service", "restart"}, b.client.Env.Args()...), func() {}) // or a later prompt will
		}
	}
}
