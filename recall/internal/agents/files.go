package agents

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gander/recall/internal/session"
)

// dialect is how one agent lays out its files, and what their lines mean.
type dialect interface {
	// roots are the folders that hold the files, and depth how far below those.
	roots() (dirs []string, depth int)
	// descends and holds pick folders and files by their paths.
	descends(dir string, depth int) bool
	holds(path string) bool
	// open learns from one of a file's first lines, and reports whether it needs more.
	open(f *file, o object, raw []byte) bool
	// arrange makes sessions of the files that were opened, which are in order of path.
	arrange(files []*file) []*conversation
	reader(c *conversation, t *transcript) reader
	expires() bool
}

// reader takes a session's lines in order.
type reader interface{ read(o object) }

// file is a transcript on disk, and what its first lines say. It never changes.
type file struct {
	path           string
	size, modified int64
	// ending is a checksum of its last bytes.
	ending uint32
	opening
}

// opening is what a file's first lines say.
type opening struct {
	id, dir string
	// began is in milliseconds.
	began int64
	// kin is the same for a session and its forks, or names the session that it forks.
	kin string
	// base is the file that it goes on from, and until the first line of that to leave out.
	base  string
	until int64
	style style
	// opened says that it has a session, settled that more lines would change none of this.
	opened, settled bool
	// ignored is as in session.Head. familiar says that some line was of its dialect, and
	// answered that some line seemed to be of a conversation.
	ignored, familiar, answered bool
}

// conversation is one session's files.
type conversation struct {
	head session.Head
	// pieces are read in order. Only the last can grow.
	pieces []*file
	// originals are the sessions whose turns it may begin with.
	originals []*conversation
}

func (c *conversation) last() *file { return c.pieces[len(c.pieces)-1] }

func conversationOf(pieces ...*file) *conversation {
	first := pieces[0]
	return &conversation{pieces: pieces, head: session.Head{Key: session.Key{ID: first.id, Created: first.began / perSecond}, Dir: first.dir, Ignored: first.ignored}}
}

// files is the Source of an agent that writes transcripts.
type files struct {
	watch
	origin  session.Origin
	dialect dialect

	known    map[string]*file // by path
	walked   time.Time
	walkCost time.Duration

	guard         sync.Mutex
	conversations map[string]*conversation // by gander's id
	unreadable    []string
	bookmarks     map[string]*bookmark
}

func newFiles(agent, folder string, d dialect) *files {
	tops, _ := d.roots()
	return &files{
		watch: watch{tops: tops, matters: d.holds}, origin: session.Origin{Agent: agent, Format: "transcripts", Path: folder},
		dialect: d, bookmarks: map[string]*bookmark{},
	}
}

func (s *files) Partial()               {}
func (s *files) Origin() session.Origin { return s.origin }
func (s *files) Expires() bool          { return s.dialect.expires() }

// walk visits each folder before its files.
func (s *files) walk(folder func(string), visit func(string, os.DirEntry)) (failed error) {
	roots, deepest := s.dialect.roots()
	var descend func(dir string, depth int)
	descend = func(dir string, depth int) {
		folder(dir)
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && depth == 0 { // below, it costs only itself
			failed = err
		}
		for _, entry := range entries {
			switch path := filepath.Join(dir, entry.Name()); {
			case !entry.IsDir() && s.dialect.holds(path):
				visit(path, entry)
			case depth < deepest && s.dialect.descends(path, depth+1) && (entry.IsDir() || isFolder(path)):
				descend(path, depth+1)
			}
		}
	}
	for _, root := range roots {
		if isFolder(root) {
			descend(root, 0)
		}
	}
	return failed
}

// List looks, of many files, only at those that have changed. But it gives a hundredth of the time to
// looking at all, since some file systems send no events.
func (s *files) List(ctx context.Context, everything bool) (session.Listing, error) {
	const share, few = 100, 500
	dirty, all := s.take()
	switch {
	case !s.On():
		s.known = nil
	case all && s.known != nil && (!everything || len(s.known) > few && time.Since(s.walked) < share*s.walkCost):
		for path := range dirty {
			s.look(ctx, path, s.known[path])
		}
	default:
		var paths []string
		began, earlier := time.Now(), s.known
		if err := s.walk(s.add, func(path string, _ os.DirEntry) { paths = append(paths, path) }); err != nil {
			return session.Listing{}, err
		}
		s.known = map[string]*file{}
		for _, path := range paths {
			s.look(ctx, path, earlier[path])
		}
		if s.walked = time.Now(); earlier != nil {
			s.walkCost = time.Since(began)
		}
	}
	if ctx.Err() != nil {
		s.known = nil
		return session.Listing{}, ctx.Err()
	}
	return session.Listing{Heads: s.arrange(), Complete: true}, nil
}

// look brings what is known of a file up to date. earlier may be nil.
func (s *files) look(ctx context.Context, path string, earlier *file) {
	const mostLines = 400
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		delete(s.known, path)
		return
	}
	f := &file{path: path, size: info.Size(), modified: info.ModTime().UnixNano()}
	if earlier != nil && earlier.size == f.size && earlier.modified == f.modified && earlier.opened {
		s.known[path] = earlier
		return
	}
	s.known[path], f.ending = f, endingOf(path, f.size)
	if earlier != nil && earlier.settled && (cursor{size: earlier.size, ending: earlier.ending}).begins(f) {
		f.opening = earlier.opening
		return
	}
	lines := 0
	_, err = eachRecord(ctx, path, 0, f.size, func(o object, raw []byte) bool {
		f.answered = f.answered || o == nil || seemsAnswered(raw)
		lines++
		f.settled = o != nil && !s.dialect.open(f, o, raw) || lines == mostLines
		return !f.settled
	})
	const resting = time.Minute
	f.answered = f.answered || err != nil || !f.familiar && (lines > 0 || f.size > 0 && time.Since(info.ModTime()) > resting)
}

func (s *files) arrange() (heads []session.Head) {
	var opened []*file
	var unreadable []string
	for _, f := range slices.SortedFunc(maps.Values(s.known), func(a, b *file) int { return cmp.Compare(a.path, b.path) }) {
		if f.opened {
			opened = append(opened, f)
		} else if f.answered && !f.ignored {
			unreadable = append(unreadable, f.path)
		}
	}
	conversations := map[string]*conversation{}
	if s.On() {
		for _, c := range s.dialect.arrange(opened) {
			const bytesAMessage = 8 << 10
			h := &c.head
			h.ID, h.Origin, h.UniqueID, h.Cursor = session.ID(s.origin.Agent, h.ID), s.origin, true, cursorOf(c).stored()
			h.Size, h.Recency = 1+c.last().size/bytesAMessage, c.last().modified
			conversations[h.ID], heads = c, append(heads, *h)
		}
	}
	s.guard.Lock()
	defer s.guard.Unlock()
	s.conversations, s.unreadable = conversations, unreadable
	maps.DeleteFunc(s.bookmarks, func(id string, _ *bookmark) bool { return conversations[id] == nil })
	return heads
}

func (s *files) conversation(id string) *conversation {
	s.guard.Lock()
	defer s.guard.Unlock()
	return s.conversations[id]
}

func (s *files) Unreadable() []string {
	s.guard.Lock()
	defer s.guard.Unlock()
	return s.unreadable
}

func (s *files) File(id string) string {
	if c := s.conversation(id); c != nil {
		return c.last().path
	}
	return ""
}

// Holds is true of a session that has expired, since nobody meant it to go.
func (s *files) Holds(key session.Key, read session.Cursor) bool {
	c := s.conversation(key.ID)
	if !s.On() || c == nil {
		return s.On() && s.Expires()
	}
	info, err := os.Stat(c.last().path)
	if err != nil {
		return s.Expires()
	}
	then, now := parseCursor(read), &file{path: c.last().path, size: info.Size(), modified: info.ModTime().UnixNano()}
	return then.size == now.size && then.modified == now.modified || isDocument(now.path) || then.begins(now)
}

// grouped lists the files that have each key, in the order that the keys first come.
func grouped(all []*file, key func(*file) string) (groups [][]*file) {
	places := map[string]int{}
	for _, f := range all {
		if i, ok := places[key(f)]; ok {
			groups[i] = append(groups[i], f)
		} else {
			places[key(f)], groups = len(groups), append(groups, []*file{f})
		}
	}
	return groups
}

func byID(f *file) string { return f.id }
