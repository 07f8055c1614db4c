package delivery

import (
	"errors"
	"strings"
	"sync"
	"time"

	"gander/daemon/userfile"
)

// ErrContended means that a goose in another project might have read the block.
var ErrContended = errors.New("a goose in another project may read the file")

// settleAfter keeps the wait for the disk out of the hook's way.
const settleAfter = 200 * time.Millisecond

// post is a block that is in a file.
type post struct {
	Want
	project string
	settle  func() // finishes the write; it may be called more than once
	// foreseen says that it has only just been written, for the prompt that is being answered.
	foreseen bool
}

// post writes a file. The Board's lock is held.
func (b *Board) post(w Want, project string) error {
	earlier := b.posted[w.Path]
	if earlier == nil && !w.Works() && !w.Private && w.Body == "" {
		return nil // not a file to touch
	}
	if !w.Private && w.Body != "" && b.watched[w.Path] == nil {
		b.watched[w.Path] = new(userfile.Cache[bool])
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

// empty takes a block out. A failure is logged, and tried again at the next sweep.
func (b *Board) empty(p *post) { _ = b.post(Want{Channel: p.Channel}, "") }

// owners lists the turns that want a block where it is.
func (b *Board) owners(p *post) (owners []*turn) {
	for _, t := range b.turns {
		if i := t.index(p.Path); i >= 0 && t.Project == p.project && t.shows(i) == p.Body {
			owners = append(owners, t)
		}
	}
	return owners
}

// tidy removes each block that no turn wants.
func (b *Board) tidy() {
	for _, p := range b.posted {
		if len(b.owners(p)) == 0 {
			b.empty(p)
		}
	}
}

// scrub removes blocks that someone else has written, as an editor does when it
// saves a copy that it read in mid-turn.
func (b *Board) scrub() {
	for path, cache := range b.watched {
		failed := cache.Get(path, func() bool {
			content, err := userfile.Read(path)
			p := b.posted[path]
			if withoutBlocks(content) == content || p != nil && strings.Contains(strings.ReplaceAll(content.Text, "\r\n", "\n"), p.Body) {
				return userfile.HeldOpen(err) // what else cannot be read holds no block
			}
			if p == nil {
				p = &post{Want: Want{Channel: Channel{Path: path}}}
			}
			return b.post(p.Want, p.project) != nil // it is logged
		})
		if failed { // so that the next sweep tries again, though the file has not changed
			b.watched[path] = new(userfile.Cache[bool])
		}
	}
}
