package agents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"gander/recall/internal/session"
)

// opencode is the Source of all three of opencode's generations. Each copied the sessions of
// the one before under the same ids, so the newest that has an id wins.
type opencode struct {
	watch
	folder string
	// named is the database that OPENCODE_DB names, or "".
	named string

	guard      sync.Mutex
	chats      map[string]chat // by gander's id
	unreadable []string
	// turns are where the last prompts of the latest sessions stand.
	turns map[string]lastTurn
}

// chat is one of opencode's sessions. Its times are in milliseconds.
type chat struct {
	id, dir, title   string
	created, updated int64
	archived, helper bool
	// undone is the first message that was, or "".
	undone string
	extent
	// copied says that another session has the messages from before its creation.
	copied bool
	store  store
}

// extent changes whenever some messages do.
type extent struct{ rows, first, latest int64 }

// store is one generation's place.
type store interface {
	path() string
	// messages visits a chat's from some time on, until visit returns false.
	messages(ctx context.Context, id string, from int64, visit func(message) bool) error
	// before is the extent of a chat's messages before some time.
	before(ctx context.Context, id string, time int64) (extent, error)
}

// message is the same in every generation but for its parts.
type message struct {
	id, role string
	time     int64
	parts    []object
}

// lastTurn is where a reading can go on from, since the turns before it no longer change.
type lastTurn struct {
	cursor  session.Cursor
	time    int64
	entries int
	before  extent
}

func newOpencode(folder, named string) *opencode {
	s := &opencode{folder: folder, turns: map[string]lastTurn{}}
	s.tops = []string{folder}
	if named != "" {
		if s.named = named; !filepath.IsAbs(named) {
			s.named = filepath.Join(folder, named)
		}
		s.tops = append(s.tops, filepath.Dir(s.named))
	}
	s.matters = func(path string) bool {
		path = strings.TrimSuffix(path, "-wal")
		return path == s.named || strings.HasSuffix(path, ".db") || strings.HasPrefix(filepath.Base(path), "ses_")
	}
	return s
}

func (s *opencode) Origin() session.Origin {
	return session.Origin{Agent: session.Opencode, Format: "store", Path: s.folder}
}

func (s *opencode) Expires() bool { return false }

func (s *opencode) databases() []string {
	if _, err := os.Stat(s.named); err == nil {
		return []string{s.named}
	} else if s.named != "" {
		return nil
	}
	return matching(s.folder, "opencode*.db")
}

func (s *opencode) sessionFiles() []string { return matching(s.folder, "storage/session/*/ses_*.json") }

// matching is filepath.Glob below a folder whose own name is no pattern.
func matching(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern) // the pattern is well formed
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names
}

func (s *opencode) List(ctx context.Context, everything bool) (session.Listing, error) {
	s.take()
	listing, chats := session.Listing{Complete: true}, map[string]chat{}
	var unreadable []string
	if s.On() {
		all, odd, err := s.find(ctx, everything)
		if err != nil {
			return session.Listing{}, err
		}
		unreadable = odd
		eldest := map[int64]int64{} // by the time of the first message
		for _, c := range all {
			eldest[c.first] = min(cmp.Or(eldest[c.first], c.created), c.created)
		}
		for _, c := range all {
			if id := session.ID(session.Opencode, c.id); chats[id].store == nil {
				c.copied = c.first < c.created && eldest[c.first] < c.created
				chats[id], listing.Heads = c, append(listing.Heads, s.headOf(c))
			}
		}
	}
	s.guard.Lock()
	defer s.guard.Unlock()
	s.chats, s.unreadable = chats, unreadable
	return listing, nil
}

// find lists the chats, the newest generation's first, and the databases of none.
func (s *opencode) find(ctx context.Context, everything bool) (all []chat, unreadable []string, err error) {
	for _, dir := range append(append(matching(s.folder, "storage/session"), matching(s.folder, "storage/session/*")...), s.tops...) {
		if isFolder(dir) {
			s.add(dir)
		}
	}
	// An extent is dear, so that of a session which has long been at rest is seldom taken again.
	settled := func(c chat) (extent, bool) {
		earlier := s.chat(session.ID(session.Opencode, c.id))
		return earlier.extent, !everything && earlier.store == c.store && earlier.updated == c.updated && !isLately(max(c.updated, earlier.latest))
	}
	migrated := false
	for _, path := range s.databases() {
		chats, err := chatsIn(ctx, path, settled)
		if errors.Is(err, errUnknownTables) {
			unreadable = append(unreadable, path)
		} else if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		all, migrated = append(all, chats...), migrated || len(chats) > 0
	}
	for _, path := range s.sessionFiles() {
		if c, ok := chatInFile(path, settled); ok {
			all = append(all, c)
		} else if !migrated {
			unreadable = append(unreadable, path)
		}
	}
	return all, unreadable, nil
}

func (s *opencode) headOf(c chat) session.Head {
	if strings.HasPrefix(c.title, "New session - ") {
		c.title = ""
	}
	return session.Head{
		Key: session.Key{ID: session.ID(session.Opencode, c.id), Created: c.created / perSecond}, Origin: s.Origin(), Title: session.CleanTitle(c.title), Dir: c.dir,
		Cursor: session.Cursor(fmt.Sprint(c.rows, " ", c.latest, " ", c.copied, " ", c.undone)), Size: c.rows, Recency: c.latest, UniqueID: true, Ignored: c.helper, Archived: c.archived,
	}
}

func (s *opencode) chat(id string) chat {
	s.guard.Lock()
	defer s.guard.Unlock()
	return s.chats[id]
}

func (s *opencode) Unreadable() []string {
	s.guard.Lock()
	defer s.guard.Unlock()
	return s.unreadable
}

func (s *opencode) File(id string) string {
	if c := s.chat(id); c.store != nil {
		return c.store.path()
	}
	return ""
}

// Holds goes by the last listing, which a prompt renews if the source is stale.
func (s *opencode) Holds(key session.Key, _ session.Cursor) bool {
	return s.On() && s.chat(key.ID).store != nil
}

func (s *opencode) Read(ctx context.Context, head session.Head, earlier *session.Session) (*session.Session, error) {
	c := s.chat(head.ID)
	if c.store == nil {
		return nil, fs.ErrNotExist
	}
	t, last := newTranscript(head, c.dir), s.resume(ctx, c, earlier)
	if last.time > 0 {
		t.Entries, t.Unchanged, t.understood = earlier.Entries[:last.entries], last.entries, true
	} else if c.copied {
		last.time, t.understood = c.created, true
	}
	err := c.store.messages(ctx, c.id, last.time, func(m message) bool {
		if m.id == c.undone {
			t.understood = true
			return false
		}
		if m.role == "user" && m.time > last.time {
			last.time, last.entries = m.time, len(t.Entries)
		}
		t.opencodeMessage(m)
		return true
	})
	if err != nil {
		return nil, err
	}
	if !t.understood && c.rows > 1 {
		t.Skipped++
	}
	if last.cursor = head.Cursor; last.entries > 0 && !t.ofGoose {
		s.keep(ctx, c, head.ID, last)
	}
	t.Sightings = nil // the head says where it is
	return t.finish(), nil
}

// resume returns the zero lastTurn if the session has to be read from its start.
func (s *opencode) resume(ctx context.Context, c chat, earlier *session.Session) lastTurn {
	if earlier == nil || c.undone != "" {
		return lastTurn{}
	}
	s.guard.Lock()
	last := s.turns[earlier.ID]
	s.guard.Unlock()
	if last.cursor != earlier.Cursor || last.entries > len(earlier.Entries) {
		return lastTurn{}
	}
	if now, err := c.store.before(ctx, c.id, last.time); err != nil || now != last.before {
		return lastTurn{}
	}
	return last
}

func (s *opencode) keep(ctx context.Context, c chat, id string, last lastTurn) {
	var err error
	if !isLately(c.latest) {
		return
	}
	if last.before, err = c.store.before(ctx, c.id, last.time); err == nil {
		s.guard.Lock()
		defer s.guard.Unlock()
		s.turns[id] = last
	}
}
