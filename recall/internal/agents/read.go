package agents

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"

	"gander/recall/internal/session"
)

// maxBookmarks is how many of the latest sessions can be read on from where they were left.
// Any other is read again when it is resumed, and is then one of them.
const maxBookmarks = 16

// bookmark is a reading that has come to the end of what there was.
type bookmark struct {
	cursor     session.Cursor
	offset     int64
	entries    int
	style      style // which a later record may show to have been another
	transcript *transcript
	reader     reader
}

func (s *files) Read(ctx context.Context, head session.Head, earlier *session.Session) (*session.Session, error) {
	c := s.conversation(head.ID)
	if c == nil {
		return nil, fs.ErrNotExist
	}
	b, err := s.resume(ctx, c, head, earlier)
	if b == nil && err == nil {
		b, err = s.begin(ctx, c, head)
	}
	if err != nil {
		return nil, err
	}
	read := b.transcript.finish()
	// A fork that has nothing of its own yet may still be being copied.
	if b.cursor, b.entries = head.Cursor, len(read.Entries); b.entries > 0 && !isCompressed(c.last().path) && !isDocument(c.last().path) {
		s.keep(head.ID, b)
	}
	return read, nil
}

// resume returns nil if the session has to be read from its start.
func (s *files) resume(ctx context.Context, c *conversation, head session.Head, earlier *session.Session) (b *bookmark, err error) {
	s.guard.Lock()
	b = s.bookmarks[head.ID]
	delete(s.bookmarks, head.ID)
	s.guard.Unlock()
	if b == nil || earlier == nil || b.cursor != earlier.Cursor || b.entries != len(earlier.Entries) || b.style != c.last().style {
		return nil, nil
	}
	then, now := parseCursor(b.cursor), parseCursor(head.Cursor)
	if then.others != now.others || then.size >= now.size || !then.begins(c.last()) {
		return nil, nil
	}
	b.transcript.Session = &session.Session{Head: head, Tally: earlier.Tally, Entries: earlier.Entries, Unchanged: b.entries}
	b.offset, err = b.readOn(ctx, c.last().path, b.offset, now.size, 0)
	return b, err
}

func (s *files) begin(ctx context.Context, c *conversation, head session.Head) (*bookmark, error) {
	b, err := s.whole(ctx, c, head)
	for _, original := range c.originals {
		if err != nil || len(b.transcript.Entries) == 0 {
			break
		}
		// Each original is taken without what it has copied itself.
		if theirs, err := s.begin(ctx, original, original.head); err == nil {
			b.transcript.withoutStartOf(theirs.transcript.Entries)
		}
	}
	return b, cmp.Or(err, ctx.Err())
}

func (s *files) whole(ctx context.Context, c *conversation, head session.Head) (b *bookmark, err error) {
	head.Title = c.head.Title
	t := newTranscript(head, c.head.Dir)
	b = &bookmark{style: c.last().style, transcript: t, reader: s.dialect.reader(c, t)}
	for i, f := range c.pieces {
		size, until := parseCursor(head.Cursor).size, int64(0)
		if i+1 < len(c.pieces) {
			size, until = f.size, c.pieces[i+1].until
		}
		if b.offset, err = b.readOn(ctx, f.path, 0, size, until); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// readOn stops before the line whose ordinal is until, unless that is 0.
func (b *bookmark) readOn(ctx context.Context, path string, from, to, until int64) (int64, error) {
	t, answered := b.transcript, false
	next, err := eachRecord(ctx, path, from, to, func(o object, raw []byte) bool {
		switch {
		case o == nil:
			t.Skipped++
		case until > 0 && o.number("ordinal") >= until:
			return false
		default:
			b.reader.read(o)
			answered = answered || !t.understood && seemsAnswered(raw)
		}
		return !t.ofGoose
	})
	if answered && !t.understood {
		t.Skipped++
	}
	return next, err
}

// seemsAnswered reports whether a line of any format could be a model's answer.
func seemsAnswered(raw []byte) bool {
	return bytes.Contains(raw, []byte(`"assistant"`)) || bytes.Contains(raw, []byte(`"gemini"`))
}

func (s *files) keep(id string, b *bookmark) {
	s.guard.Lock()
	defer s.guard.Unlock()
	if s.bookmarks[id] = b; len(s.bookmarks) > maxBookmarks {
		delete(s.bookmarks, slices.MinFunc(slices.Collect(maps.Keys(s.bookmarks)), func(x, y string) int {
			return cmp.Compare(parseCursor(s.bookmarks[x].cursor).modified, parseCursor(s.bookmarks[y].cursor).modified)
		}))
	}
}
