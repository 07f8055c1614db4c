package ingest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
	"gander/testdata/support/expect"
)

// transcripts is a source as other agents have them.
// Each session is a file that grows, under an id that is never reused. A line
// is a prompt, or "$ COMMAND", or "= OUTPUT" for the last command's failure, or
// "rewind", which undoes the last prompt and all after it.
type transcripts struct {
	dir     string
	created int64
	// lines counts those that have been read.
	lines atomic.Int64
}

func (s *transcripts) Origin() session.Origin {
	return session.Origin{Agent: "another", Format: "lines", Path: s.dir}
}

func (s *transcripts) Stamp() (stamp session.Stamp) {
	files, _ := os.ReadDir(s.dir) // List says what is wrong
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			stamp.Size, stamp.Modified = stamp.Size+info.Size(), max(stamp.Modified, info.ModTime().UnixNano())
		}
	}
	return stamp
}

func (s *transcripts) Close() error { return nil }

func offset(cursor session.Cursor) int {
	n, _ := strconv.Atoi(string(cursor))
	return n
}

func (s *transcripts) List(context.Context, bool) (session.Listing, error) {
	files, err := os.ReadDir(s.dir)
	if _, gone := os.Stat(s.dir); errors.Is(gone, fs.ErrNotExist) {
		err = nil // the user does not have this agent
	}
	listing := session.Listing{Complete: true}
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			listing.Heads = append(listing.Heads, session.Head{
				Key: session.Key{ID: file.Name(), Created: s.created}, Origin: s.Origin(), Dir: "project",
				Cursor: session.Cursor(fmt.Sprint(info.Size())), Size: info.Size(), UniqueID: true,
			})
		}
	}
	return listing, err
}

func (s *transcripts) Holds(key session.Key, read session.Cursor) bool {
	info, err := os.Stat(filepath.Join(s.dir, key.ID))
	return err == nil && int(info.Size()) >= offset(read)
}

func (s *transcripts) Read(_ context.Context, head session.Head, earlier *session.Session) (*session.Session, error) {
	data, err := os.ReadFile(filepath.Join(s.dir, head.ID))
	if err != nil {
		return nil, err
	}
	r := session.Recorder{Session: &session.Session{}}
	if earlier != nil && earlier.Origin == s.Origin() {
		r.Session, earlier.Unchanged = earlier, len(earlier.Entries)
	}
	for line := range strings.Lines(string(data[offset(r.Cursor):offset(head.Cursor)])) {
		s.lines.Add(1)
		switch mark, rest, _ := strings.Cut(strings.TrimSpace(line), " "); mark {
		case "$":
			if !session.AsksGander(rest) {
				r.Command(1, "call", rest)
			}
		case "=":
			r.Result("call", session.Failed, rest)
		case "rewind":
			_, start := session.TurnAround(r.Entries, len(r.Entries)-1, func(i int) bool { return r.Entries[i].Kind == session.User })
			r.Entries, r.Unchanged = r.Entries[:start], min(r.Unchanged, start)
		default:
			r.Talk(session.User, 1, line)
		}
	}
	r.Head = head
	return r.Session, nil
}

func (s *transcripts) write(t *testing.T, id string, lines ...string) {
	file, err := os.OpenFile(filepath.Join(s.dir, id), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	expect.NoError(t, err)
	_, err = file.WriteString(strings.Join(lines, "\n") + "\n")
	expect.NoError(t, errors.Join(err, file.Close()))
}

func TestAnotherAgentsSourceIsFollowedFromWhereReadingStopped(t *testing.T) {
	source := &transcripts{dir: t.TempDir()}
	f := newFixture(t, source)
	source.write(t, "s", append(slices.Repeat([]string{"otter"}, 300), "$ make")...)
	expect.Equal(t, f.sync().ids("otter"), "s")
	source.write(t, "s", "= error: TOKEN=hunter2 is a newt", "heron")
	expect.Equal(t, f.sync().ids("newt")+f.ids("heron")+f.ids("hunter2"), "ss")
	source.write(t, "s", "rewind", "rewind", "badger")
	expect.Equal(t, f.sync().ids("newt")+f.ids("heron")+"|"+f.ids("badger"), "|s")
	expect.Equal(t, source.lines.Load(), 306)

	followed, err1 := f.catalogue.Entries(f.catalogue.Records()[0], true)
	fresh := newFixture(t, source).sync().catalogue
	whole, err2 := fresh.Entries(fresh.Records()[0], true)
	expect.NoError(t, errors.Join(err1, err2))
	expect.Equal(t, len(followed) == 300 && slices.Equal(followed, whole), true)
}

func TestASessionInTwoGenerationsOfAFormatCountsOnceAndIsForgottenOnce(t *testing.T) {
	newer, older := &transcripts{dir: t.TempDir(), created: 2}, &transcripts{dir: t.TempDir(), created: 1}
	f := newFixture(t, newer, older)
	older.write(t, "copied", "otter heron")
	older.write(t, "private", "otter")
	expect.Equal(t, f.sync().ids("heron"), "copied")
	_, err := f.Erase(func() (catalogue.Erasure, error) {
		sessions, err := f.catalogue.LookUp("private", catalogue.Everywhere)
		return catalogue.Erasure{Sessions: sessions, ForGood: true}, err
	}, func() error { return nil })
	expect.NoError(t, err)

	newer.write(t, "copied", "otter")
	newer.write(t, "private", "otter")
	expect.Equal(t, f.sync().ids("otter")+"|"+f.ids("heron"), "copied|")
	expect.NoError(t, os.Remove(filepath.Join(newer.dir, "copied")))
	expect.Equal(t, f.sync().ids("otter"), "")
}

func TestASourceThatCannotBeReadLosesNothingAndStopsNoOther(t *testing.T) {
	broken, sound := &transcripts{dir: t.TempDir()}, &transcripts{dir: t.TempDir()}
	f := newFixture(t, broken, sound)
	broken.write(t, "a", "otter")
	f.sync()
	sound.write(t, "b", "otter")
	expect.NoError(t, errors.Join(os.Rename(broken.dir, broken.dir+".away"), os.WriteFile(broken.dir, nil, 0o600)))
	expect.Holds(t, fmt.Sprint(f.CatchUp(context.Background(), Look)), "cannot read "+broken.dir)
	expect.Equal(t, fmt.Sprint(len(f.catalogue.Records()), f.ids("otter"), f.Health.SourceError(sound.Origin())), "2b<nil>")
	expect.NoError(t, errors.Join(os.Remove(broken.dir), os.Rename(broken.dir+".away", broken.dir)))
	expect.Equal(t, f.sync().ids("otter"), "a b")
}
