package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"gander/recall/internal/session"
	"gander/testdata/support/agenttest"
	"gander/testdata/support/expect"
)

func TestCatchingUpEqualsReadingAfresh(t *testing.T) {
	for _, agent := range session.Others() {
		t.Run(agent, func(t *testing.T) {
			expect.Property(t, 60, func(r *rapid.T) {
				home := t.TempDir()
				s, following := agenttest.Start(t, agent, home, "a", "/shop", time.Now()), sourceIn(t, agent, home)
				defer func() { _ = following.Close() }()
				var read map[string]*session.Session
				look := func() {
					var before []session.Entry
					if earlier := read[session.ID(agent, "a")]; earlier != nil {
						before = slices.Clone(earlier.Entries)
					}
					read = catchUp(t, following, read)
					if now := read[session.ID(agent, "a")]; now != nil && (now.Unchanged > len(before) || !slices.Equal(now.Entries[:now.Unchanged], before[:now.Unchanged])) {
						r.Fatalf("%d entries are said to be unchanged", now.Unchanged)
					}
				}
				for i, step := range rapid.SliceOfN(rapid.IntRange(0, 6), 1, 14).Draw(r, "steps") {
					size := sizeOf(s.Path)
					switch step {
					case 0, 1:
						s.Ask(fmt.Sprint("Ask ", i))
					case 2:
						s.Say(fmt.Sprint("Say ", i))
					case 3, 4:
						s.Run(fmt.Sprint("make ", i), "out", step-3)
					case 5:
						s.Undo()
					}
					if grown := sizeOf(s.Path) - size; agent != session.Opencode && grown > 0 { // it is seen in mid-write
						text, _ := os.ReadFile(s.Path)
						seen := size + rapid.Int64Range(0, grown).Draw(r, "seen")
						expect.NoError(t, os.Truncate(s.Path, seen))
						look()
						s.Append(string(text[seen:]))
					}
					if rapid.Bool().Draw(r, "look") {
						look()
					}
				}
				look()
				fresh := sourceIn(t, agent, home)
				defer func() { _ = fresh.Close() }()
				for id, want := range catchUp(t, fresh, nil) {
					if got := read[id]; !slices.Equal(got.Entries, want.Entries) || got.Head != want.Head || got.Tally != want.Tally {
						r.Fatalf("got %+v\nwant %+v", got, want)
					}
				}
			})
		})
	}
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func TestAnAppendedTurnIsReadWithoutThoseBeforeIt(t *testing.T) {
	for _, agent := range session.Others() {
		home := t.TempDir()
		s, source := agenttest.Start(t, agent, home, "a", "/shop", time.Now()), sourceIn(t, agent, home)
		s.Ask("One").Run("make", "out", 0).Say("Made").Ask("Two").Say("Said")
		read := catchUp(t, source, nil)
		read[session.ID(agent, "a")].Entries[0].Text = "Not read again"
		s.Ask("Three").Say("More")
		expect.Equal(t, outline(catchUp(t, source, read)), "a: > Not read again | $ make ok | Made | > Two | Said | > Three | More")
	}
}

// fuzzFile requires that any file is read without a fault, and the same in two parts as in one.
func fuzzFile(f *testing.F, agent, path string) {
	for _, format := range formats {
		if format.agent == agent {
			f.Add(format.text, uint16(len(format.text)/2))
		}
	}
	s := agenttest.Start(f, agent, f.TempDir(), "a", "/shop", time.Unix(1e9, 0)).Ask("One").Run("make", "out", 1).Undo().Ask("Two").Say("Said")
	text, _ := os.ReadFile(s.Path)
	f.Add(string(text), uint16(300))
	home := f.TempDir()
	f.Fuzz(func(t *testing.T, text string, cut uint16) {
		unwatched := func() Source {
			source := sourceIn(t, agent, home).(*files)
			source.blind = true
			return source
		}
		following, first := unwatched(), strings.LastIndexByte(text[:min(int(cut), len(text))], '\n')+1
		write(t, filepath.Join(home, path), text[:first])
		read := catchUp(t, following, nil)
		write(t, filepath.Join(home, path), text)
		read = catchUp(t, following, read)
		for id, want := range catchUp(t, unwatched(), nil) {
			if got := read[id]; want != nil && !slices.Equal(got.Entries, want.Entries) {
				t.Fatalf("got %+v\nwant %+v", got.Entries, want.Entries)
			}
		}
	})
}

func FuzzClaudeCode(f *testing.F) { fuzzFile(f, session.ClaudeCode, claudeFile) }
func FuzzCodex(f *testing.F)      { fuzzFile(f, session.Codex, codexFile) }
func FuzzGeminiCLI(f *testing.F)  { fuzzFile(f, session.GeminiCLI, geminiFile) }

func FuzzOpencode(f *testing.F) {
	f.Add(`{"text":"\"Mend it\"\n\n<file name=\"a\">x</file>"}`)
	f.Add(`{"content":[{"type":"tool","id":"c","name":"shell","state":{"status":"completed","input":{"command":"make"},"content":[{"text":"Exited with code 3"}],"metadata":{"exit":3}}}]}`)
	f.Add(`{"type":"tool","tool":"edit","callID":"c","state":{"status":"error","input":{"filePath":"a"},"error":"no match"}}`)
	f.Fuzz(func(t *testing.T, data string) {
		read := newTranscript(session.Head{}, "")
		for _, role := range []string{"user", "assistant", roleOf(value(data))} {
			read.opencodeMessage(message{role: role, parts: append(partsOf(role, value(data)), value(data).object())})
		}
		for _, e := range read.finish().Entries {
			if e.Kind.Talk() && e.Text == "" || !utf8.ValidString(e.Text+e.Output) {
				t.Fatalf("the entry is %+v", e)
			}
		}
	})
}
