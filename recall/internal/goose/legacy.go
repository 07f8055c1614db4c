package goose

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/session"
)

const (
	legacyExtension = ".jsonl"
	bytesPerLine    = 1000 // roughly
	checkedAtOnce   = 128
)

// Folder holds the files, one a session, that goose wrote before 1.10.
type Folder struct {
	path string
	// heads saves opening a file that has not changed. Only one goroutine lists.
	heads map[string]session.Head
	// watched are the files still to be checked in this round, and grown counts the changes found.
	watched []string
	grown   int64
}

// NewFolder names a folder, which need not exist.
func NewFolder(path string) *Folder { return &Folder{path: path} }

// Origin has the folder as its path.
func (f *Folder) Origin() session.Origin {
	return session.Origin{Agent: Agent, Format: LegacyFormat, Path: f.path}
}

// Close has nothing to close.
func (f *Folder) Close() error { return nil }

// Stamp changes when a file comes or goes. A folder does not show that a file has grown,
// so each call also checks some of them, in turn.
func (f *Folder) Stamp() session.Stamp {
	info, err := os.Stat(f.path)
	if err != nil {
		return session.Stamp{}
	}
	if len(f.watched) == 0 {
		f.watched = slices.Collect(maps.Keys(f.heads))
	}
	turn := f.watched[:min(checkedAtOnce, len(f.watched))]
	f.watched = f.watched[len(turn):]
	for _, id := range turn {
		if now, _ := f.cursor(id); f.heads[id].ID != "" && now.Encode() != f.heads[id].Cursor {
			f.grown++
		}
	}
	return session.Stamp{Size: f.grown, Modified: info.ModTime().UnixNano()}
}

func (f *Folder) file(id string) string { return filepath.Join(f.path, id+legacyExtension) }

func (f *Folder) cursor(id string) (Cursor, bool) {
	info, err := os.Stat(f.file(id))
	if err != nil || !info.Mode().IsRegular() {
		return Cursor{}, false
	}
	return Cursor{Rows: info.Size(), Last: info.ModTime().UnixNano()}, true
}

// Holds checks that the file has not shrunk.
func (f *Folder) Holds(key session.Key, read session.Cursor) bool {
	now, ok := f.cursor(key.ID)
	return ok && now.Rows >= decode(read).Rows
}

// List is always complete, at one stat a file.
func (f *Folder) List(context.Context, bool) (session.Listing, error) {
	files, err := os.ReadDir(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return session.Listing{}, err
	}
	listing := session.Listing{Complete: true}
	heads := map[string]session.Head{}
	for _, file := range files {
		id, isLegacy := strings.CutSuffix(file.Name(), legacyExtension)
		if !isLegacy {
			continue
		}
		cursor, ok := f.cursor(id)
		if !ok {
			continue
		}
		head := f.heads[id]
		if head.Cursor != cursor.Encode() {
			head = f.head(id, cursor)
		}
		heads[id] = head
		listing.Heads = append(listing.Heads, head)
	}
	f.heads = heads
	return listing, nil
}

// head reads a file up to its first message. Read reports any error.
func (f *Folder) head(id string, cursor Cursor) session.Head {
	head := session.Head{
		Key: session.Key{ID: id}, Origin: f.Origin(), Cursor: cursor.Encode(), Size: (cursor.Rows + bytesPerLine - 1) / bytesPerLine,
		UniqueID: true, // goose keeps the id when it imports the file, but not the creation time
	}
	if t, err := time.Parse("20060102_150405", id); err == nil {
		head.Created = t.Unix()
	}
	_ = f.scan(id, func(l *line) bool {
		head.Dir, head.Title = cmp.Or(head.Dir, l.dir), cmp.Or(head.Title, title(l.description))
		head.Created = cmp.Or(parseTime(l.createdAt), head.Created, l.time)
		head.Ignored = head.Ignored || l.scheduled != ""
		return l.role == ""
	})
	head.Recency = head.Created
	return head
}

// Read always reads the whole file.
func (f *Folder) Read(_ context.Context, head session.Head, _ *session.Session) (*session.Session, error) {
	s := &session.Session{Head: head}
	return s, f.scan(head.ID, func(l *line) bool {
		l.addTo(recorder(s))
		return true
	})
}

func (f *Folder) scan(id string, yield func(*line) bool) error {
	file, err := os.Open(f.file(id))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return scanLines(file, yield)
}

// line is a legacy file's header or one of its messages.
type line struct {
	message
	dir, description, createdAt, scheduled string
}

func scanLines(r io.Reader, yield func(*line) bool) error {
	lines := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	var text []byte
	for {
		piece, more, err := lines.ReadLine()
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return err
		}
		if len(text) <= maxRow {
			text = append(text, piece...)
		}
		if more {
			continue
		}
		if trimmed := bytes.Trim(text, " \t\r\x00\x1a\ufeff"); len(trimmed) > 0 && !yield(parseLine(trimmed)) || ended {
			return nil
		}
		text = text[:0]
	}
}

func parseLine(text []byte) *line {
	l := &line{}
	var err error
	if len(text) > maxRow {
		text, err = jsonscan.Close(text[:rowStart])
	}
	d := jsonscan.New(text)
	l.broken = err != nil || d.Next() != jsonscan.Object || d.Fields(l.field) != nil
	return l
}

func (l *line) field(d *jsonscan.Scanner, key []byte) (err error) {
	switch string(key) {
	case "role":
		return d.String(&l.role)
	case "created":
		if d.Next() == jsonscan.Number {
			var created float64
			err := d.Number(&created)
			l.time = unixSeconds(int64(created))
			return err
		}
		var created string
		err = d.String(&created)
		l.time = parseTime(created)
		return err
	case "content":
		l.blocks, err = parseBlocks(d, nil)
		return err
	case "metadata":
		return l.metadata(d)
	case "working_dir":
		return d.String(&l.dir)
	case "description":
		return d.String(&l.description)
	case "created_at":
		return d.String(&l.createdAt)
	case "schedule_id":
		return d.String(&l.scheduled)
	}
	return d.Skip()
}
