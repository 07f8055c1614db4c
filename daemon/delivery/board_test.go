package delivery

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gander/daemon/gooseconf"
	"gander/testdata/support/expect"
)

type table struct {
	*Board
	agents string
	clock  time.Time
}

func newTable(t *testing.T) *table {
	layout := gooseconf.Layout{Config: t.TempDir()}
	b := &table{agents: layout.Agents(), clock: time.Now()}
	b.Board = NewBoard(Files{Layout: layout}, slog.New(slog.DiscardHandler), func() time.Time { return b.clock })
	t.Cleanup(func() { b.Clear("") })
	return b
}

// goose is a session, and its link. Its project is the first letter of its name.
type goose struct {
	Reader
	read    bool
	row     int64
	stage   Stage
	held    string
	changes int
	detach  func()
}

// oldLoop returns a goose whose store shows when it has read its files.
func oldLoop(name string) *goose {
	g := machine(name)
	g.HasRead = func() bool { return g.read }
	return g
}

// machine returns a goose that reads its files before every request.
func machine(name string) *goose {
	g := &goose{Reader: Reader{Session: name, Project: name[:1]}}
	g.Stage = func() (int64, Stage) { return g.row, g.stage }
	return g
}

func (g *goose) text() string    { return "of " + g.Session + "\n" }
func (g *goose) Problem() string { return "" }
func (g *goose) Used() bool      { return g.changes > 0 }
func (g *goose) Listed() bool    { return true }

func (g *goose) Relist() Arrival { return func(context.Context) error { return nil } }

func (g *goose) Give(text string) Arrival {
	if text != g.held {
		g.held, g.changes = text, g.changes+1
	}
	return func(context.Context) error { return nil }
}

func (b *table) attach(g *goose) *goose {
	g.detach = b.Attach(context.Background(), g.Reader, []Want{{Channel: Channel{Path: b.agents}}}, g)
	return g
}

func (b *table) prompt(g *goose) error {
	g.read, g.stage = false, Working
	return b.Prompt(context.Background(), g.Reader, []Want{{Channel{Path: b.agents}, g.text()}})[0]
}

func (b *table) foresee(g *goose, text string) {
	b.Foresee(g.Reader, Parcel{Wants: []Want{{Channel{Path: b.agents}, text}}})
}

func (b *table) step(g *goose, step Step) {
	g.read = false
	b.Step(context.Background(), g.Reader, step, nil)
}

// writes is goose adding a row to its store, and the sweep that follows.
func (b *table) writes(g *goose, stage Stage) {
	g.row, g.stage = g.row+1, stage
	b.Sweep()
}

func (b *table) wait(d time.Duration) {
	b.clock = b.clock.Add(d)
	b.Sweep()
}

func (b *table) shown() string {
	data, _ := os.ReadFile(b.agents)
	_, rest, _ := strings.Cut(string(data), "of ")
	name, _, _ := strings.Cut(rest, "\n")
	return name
}

func contended(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, ErrContended) {
		t.Errorf("got %v, want %v", err, ErrContended)
	}
}

func TestALoneSessionIsServedByTheFile(t *testing.T) {
	b := newTable(t)
	g := b.attach(machine("a"))
	b.attach(machine("a2")) // idle, and of the same project
	expect.NoError(t, b.prompt(g))
	expect.Equal(t, b.shown(), "a")
	expect.Equal(t, g.changes, 0)
	g.detach()
	expect.Equal(t, b.shown(), "")
}

func TestWhatWasForeseenIsWrittenOnceAndAWrongGuessIsReplaced(t *testing.T) {
	b, g := newTable(t), machine("a")
	b.foresee(g, g.text())
	b.Sweep()
	foreseen, err := os.Stat(b.agents)
	expect.NoError(t, errors.Join(err, b.prompt(g)))
	delivered, err := os.Stat(b.agents)
	expect.NoError(t, err)
	expect.Equal(t, os.SameFile(foreseen, delivered), true)

	expect.NoError(t, errors.Join(os.Remove(b.agents), b.prompt(g))) // the next prompt looks again
	expect.Equal(t, b.shown(), "a")

	b.EndTurn(g.Session)
	b.foresee(g, "of a guess\n")
	expect.Equal(t, b.shown(), "a guess")
	expect.NoError(t, b.prompt(g))
	expect.Equal(t, b.shown(), "a")
}

func TestASessionKeepsToItsLinkOnceOthersHaveBeenAbout(t *testing.T) {
	b := newTable(t)
	g, other := b.attach(machine("a")), b.attach(machine("b"))
	for i := range 3 {
		expect.NoError(t, b.prompt(g))
		expect.Equal(t, b.shown(), "")
		expect.Equal(t, g.held, g.text())
		if b.EndTurn("a"); i == 0 {
			other.detach()
		}
	}
	expect.Equal(t, g.changes, 1)
}

func TestTextMovesToTheLinkWhenAnotherProjectOpensInMidTurn(t *testing.T) {
	b := newTable(t)
	g := b.attach(machine("a"))
	expect.NoError(t, b.prompt(g))
	b.attach(machine("b"))
	expect.Equal(t, b.shown(), "")
	expect.Equal(t, g.held, g.text())
}

func TestWithoutALinkTheFileIsWrittenOnlyOnceOthersHaveReadIt(t *testing.T) {
	b, first, second := newTable(t), oldLoop("a"), oldLoop("b")
	expect.NoError(t, b.prompt(first))
	contended(t, b.prompt(second))
	expect.Equal(t, b.shown(), "")

	first.read = true
	expect.NoError(t, b.prompt(second))
	expect.Equal(t, b.shown(), "b")

	second.read = true
	b.step(first, Reading)
	expect.Equal(t, b.shown(), "a")
	b.EndTurn("a")
	expect.Equal(t, b.shown(), "")
}

func TestNoBlockIsWrittenBesideAnotherProjectsSubagent(t *testing.T) {
	b, first := newTable(t), oldLoop("a")
	expect.NoError(t, b.prompt(first))
	b.step(first, Delegating)
	b.step(first, Delegating)
	b.step(first, Delegated)
	first.read = true
	contended(t, b.prompt(oldLoop("b"))) // one still runs
	b.EndSession("b")
	b.step(first, Delegated)
	b.step(first, Backgrounding)
	b.EndTurn("a")
	expect.Equal(t, b.shown(), "")
	contended(t, b.prompt(oldLoop("b")))
	b.EndSession("a")
	expect.NoError(t, b.prompt(oldLoop("b")))
}

func TestAnApprovalCanTakeAnyTime(t *testing.T) {
	b := newTable(t)
	g := b.attach(machine("a"))
	expect.NoError(t, b.prompt(g))
	b.writes(g, Calling)
	b.wait(time.Minute)
	expect.Equal(t, b.shown(), "a")
	b.wait(8 * time.Hour)
	expect.Equal(t, b.shown(), "")
	contended(t, b.prompt(oldLoop("b")))
}

func TestAQuietTurnsBlockGoesAndComesBackWithItsNextStep(t *testing.T) {
	b, g := newTable(t), machine("a")
	expect.NoError(t, b.prompt(g))
	b.wait(quiet)
	expect.Equal(t, b.shown(), "a")
	b.wait(time.Second)
	expect.Equal(t, b.shown(), "")
	b.writes(g, Calling)
	expect.Equal(t, b.shown(), "a")
}

func TestATurnThatEndsWithNoStopFreesTheFile(t *testing.T) {
	b, g := newTable(t), machine("a")
	expect.NoError(t, b.prompt(g))
	b.writes(g, Over)
	expect.Equal(t, b.shown(), "a")
	b.wait(settled)
	expect.Equal(t, b.shown(), "")
	expect.NoError(t, b.prompt(oldLoop("b")))
}

func TestASilentTurnIsForgottenAfterTenMinutes(t *testing.T) {
	b := newTable(t)
	expect.NoError(t, b.prompt(machine("a")))
	b.wait(9 * time.Minute)
	contended(t, b.prompt(oldLoop("b")))
	b.wait(2 * time.Minute)
	expect.NoError(t, b.prompt(oldLoop("b")))
}

func TestClearTakesTextOutOfFilesAndLinks(t *testing.T) {
	b := newTable(t)
	first, second := b.attach(machine("a")), b.attach(machine("b"))
	expect.NoError(t, errors.Join(b.prompt(first), b.prompt(second)))
	b.Clear("a")
	b.step(first, Reading)
	expect.Equal(t, first.held+b.shown(), "")
	expect.Equal(t, second.held, second.text())
}

func TestTheBoardSharesNothingWithItsCallersWants(t *testing.T) {
	b, first := newTable(t), oldLoop("a")
	wants := []Want{{Channel{Path: b.agents}, "of a\n"}}
	expect.NoError(t, b.Prompt(t.Context(), first.Reader, wants)[0])
	b.Clear("")
	expect.Equal(t, wants[0].Body, "of a\n")

	expect.NoError(t, b.Prompt(t.Context(), first.Reader, wants)[0])
	wants[0].Body = "of another\n"
	b.step(first, Reading)
	expect.Equal(t, b.shown(), "a")
}

// Every goose that is in a turn may read at any moment. Those with a link must
// then find their own text exactly once, and none may find another project's.
func TestInAnyOrderOfEventsEachReadsItsOwnTextOnce(t *testing.T) {
	expect.Property(t, 150, func(r *rapid.T) {
		b := newTable(t)
		var gooses []*goose
		for i, project := range "aabbc" {
			gooses = append(gooses, machine(fmt.Sprintf("%c%d", project, i)))
		}
		inTurn, served := map[*goose]bool{}, map[*goose]bool{}
		waiting := map[*goose]bool{} // in their prompt's hook
		for range 30 {
			g, event := rapid.SampledFrom(gooses).Draw(r, "goose"), rapid.IntRange(0, 6).Draw(r, "event")
			if waiting[g] {
				event = 1
				delete(waiting, g)
			}
			switch event {
			case 0:
				if g.detach == nil && !inTurn[g] {
					b.attach(g)
				}
			case 1, 2:
				err := b.prompt(g)
				if inTurn[g], served[g] = true, g.detach != nil; err != nil && served[g] {
					r.Fatalf("%s has a link, and got %v", g.Session, err)
				}
			case 3:
				if inTurn[g] {
					b.step(g, Step(rapid.IntRange(int(Running), int(Delegated)).Draw(r, "step")))
				}
			case 4:
				b.EndTurn(g.Session)
				delete(inTurn, g)
			case 5:
				if g.detach != nil {
					g.detach()
					g.detach, g.held, g.changes = nil, "", 0
					delete(inTurn, g)
				}
			case 6:
				b.foresee(g, g.text())
				waiting[g] = true
				delete(inTurn, g)
			}
			b.Sweep()
			shown := b.shown()
			for g := range inTurn {
				if shown != "" && shown[:1] != g.Project {
					r.Fatalf("%s can read the text of %s", g.Session, shown)
				}
				if served[g] && (shown == g.Session) == (g.held == g.text()) {
					r.Fatalf("%s finds %q in the file and %q in its link", g.Session, shown, g.held)
				}
			}
			if len(inTurn)+len(waiting) == 0 && shown != "" {
				r.Fatalf("the text of %s is left in the file", shown)
			}
		}
	})
}

func TestAPromptThatWasWaitingDoesNotWriteBackWhatWasForgotten(t *testing.T) {
	b, g := newTable(t), machine("a")
	parcel := Parcel{Wants: []Want{{Channel{Path: b.agents}, g.text()}}, Begun: b.clock}
	b.clock = b.clock.Add(time.Millisecond)
	b.Clear("")
	b.Foresee(g.Reader, parcel)
	expect.Equal(t, b.shown(), "")
	for _, want := range []error{ErrOvertaken, nil} {
		expect.Equal(t, b.Deliver(context.Background(), g.Reader, parcel).Errs[0], want)
		written, _ := os.ReadFile(b.agents)
		expect.Equal(t, strings.Contains(string(written), g.text()), want == nil)
		parcel.Begun = b.clock.Add(time.Millisecond)
	}
}
