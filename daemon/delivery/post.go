package delivery

import (
	"errors"
	"slices"
	"sync"
	"time"

	"gander/daemon/userfile"
)

// ErrContended means that a goose in another project might have read the block.
var ErrContended = errors.New("a goose in another project was using the file")

var errCleared = errors.New("recall was paused, or a session forgotten, while it waited")

// settleAfter keeps the wait for the disk out of the hook's way.
const settleAfter = 200 * time.Millisecond

// post is a block that is in a file.
type post struct {
	Want
	project string
	settle  func() // finishes the write; it may be called more than once
}

// holds reports whether a file, which has no post if it has no block, has body.
func (p *post) holds(body string) bool { return p == nil && body == "" || p != nil && p.Body == body }

// post writes a file. The Board's lock is held.
func (b *Board) post(w Want, project string) error {
	earlier := b.posted[w.Path]
	if earlier == nil && !w.Works() && !w.Private && w.Body == "" {
		return nil // not a file to touch
	}
	settle, err := b.write(w, earlier == nil)
	if err != nil {
		b.log.Error("writing a block", "error", err)
		if w.Body != "" && earlier != nil { // at least take the last one out
			w.Body = ""
			err = errors.Join(err, b.post(w, project))
		}
		return err
	}
	p := &post{Want: w, project: project, settle: sync.OnceFunc(func() {
		if err := settle(); err != nil {
			b.log.Warn("finishing a write", "error", err)
		}
		if earlier != nil {
			earlier.settle()
		}
	})}
	if w.Body == "" {
		delete(b.posted, w.Path)
		p.settle()
		return nil
	}
	b.posted[w.Path] = p
	time.AfterFunc(settleAfter, p.settle)
	return nil
}

func (b *Board) write(w Want, first bool) (settle func() error, err error) {
	if w.Private {
		return func() error { return nil }, WritePrivate(w.Path, w.UserFile, w.Body)
	}
	if first && w.Body != "" && w.Path != b.files.Layout.Agents() {
		if err := b.files.enrol(w.Path); err != nil {
			return nil, err
		}
	}
	if settle, err = userfile.EditQuickly(w.Path, setBlock(w.Body)); err != nil {
		err = errors.Join(err, settle())
	}
	return settle, err
}

// tidy removes each block that no turn wants, or that has been read while
// another project is in mid-turn. It reports whether one of the latter kind
// has yet to be read.
func (b *Board) tidy() (unread bool) {
	for path, p := range b.posted {
		var owners []*turn
		contested := false
		for _, t := range b.turns {
			if w, reads := t.want(path); reads && t.Project != p.project {
				contested = true
			} else if reads && w.Body == p.Body {
				owners = append(owners, t)
			}
		}
		if len(owners) > 0 && (!contested || slices.ContainsFunc(owners, (*turn).mayRead)) {
			unread = unread || contested
			continue
		}
		_ = b.post(Want{Channel: p.Channel}, "") // it is logged, and tried again at the next sweep
	}
	return unread
}
