package delivery

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gander/daemon/gooseconf"
	"gander/testdata/support/expect"
)

type table struct {
	*Board
	agents string
	skew   atomic.Int64
}

func newTable(t *testing.T) *table {
	layout := gooseconf.Layout{Config: t.TempDir()}
	b := &table{agents: layout.Agents()}
	b.Board = NewBoard(Files{Layout: layout}, slog.New(slog.DiscardHandler), func() time.Time { return time.Now().Add(time.Duration(b.skew.Load())) })
	t.Cleanup(func() { b.Clear("") })
	return b
}

// goose is a session whose project is its name.
type goose struct {
	Reader
	read atomic.Bool
}

func newGoose(name string) *goose {
	g := &goose{Reader: Reader{Session: name, Project: name}}
	g.HasRead = g.read.Load
	return g
}

func (b *table) prompt(ctx context.Context, g *goose) error {
	return b.Prompt(ctx, g.Reader, []Want{{Channel{Path: b.agents}, "of " + g.Project + "\n"}})[0]
}

func (b *table) step(g *goose, step Step) {
	g.read.Store(false)
	b.Step(context.Background(), g.Reader, step, nil)
}

func (b *table) shown() string {
	data, _ := os.ReadFile(b.agents)
	_, rest, _ := strings.Cut(string(data), "of ")
	name, _, _ := strings.Cut(rest, "\n")
	return name
}

// patient never gives up, so a test that waits wrongly hangs. impatient has.
var patient = context.Background()

func impatient() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func TestASecondProjectWaitsUntilTheFirstHasRead(t *testing.T) {
	b, first, second := newTable(t), newGoose("a"), newGoose("b")
	expect.NoError(t, b.prompt(patient, first))
	var waiting sync.WaitGroup
	waiting.Go(func() { expect.Equal(t, b.prompt(patient, second), nil) })
	expect.Eventually(t, "it waits", b.Crowded)
	expect.Equal(t, b.shown(), "a")
	first.read.Store(true)
	waiting.Wait()
	expect.Equal(t, b.shown(), "b")

	expect.Equal(t, b.Sweep(), true)
	second.read.Store(true)
	expect.Equal(t, b.Sweep(), false)
	expect.Equal(t, b.shown(), "") // the first is in mid-turn

	b.step(first, Reading)
	expect.Equal(t, b.shown(), "a")
	b.EndTurn("a")
	expect.Equal(t, b.shown(), "")
}

func TestGivingUpEmptiesTheFile(t *testing.T) {
	b := newTable(t)
	expect.NoError(t, b.prompt(patient, newGoose("a")))
	expect.Equal(t, errors.Is(b.prompt(impatient(), newGoose("b")), ErrContended), true)
	expect.Equal(t, b.shown(), "")
}

func TestNoBlockIsWrittenBesideAnotherProjectsSubagent(t *testing.T) {
	b, first := newTable(t), newGoose("a")
	expect.NoError(t, b.prompt(patient, first))
	b.step(first, Delegating)
	first.read.Store(true)
	expect.Equal(t, b.prompt(patient, newGoose("b")), ErrContended)
	b.EndSession("b")
	b.step(first, Delegated)
	b.step(first, Backgrounding)
	b.EndTurn("a")
	expect.Equal(t, b.shown(), "")
	first.read.Store(true)
	expect.Equal(t, b.prompt(patient, newGoose("b")), ErrContended)
	b.EndSession("a")
	expect.Equal(t, b.prompt(patient, newGoose("b")), nil)
}

func TestASilentTurnExpiresAfterTenMinutes(t *testing.T) {
	b, first := newTable(t), newGoose("a")
	expect.NoError(t, b.prompt(patient, first))
	b.skew.Store(int64(9 * time.Minute))
	b.Sweep()
	expect.Equal(t, b.shown(), "a")
	b.step(first, Reading)
	b.skew.Store(int64(18 * time.Minute))
	b.Sweep()
	expect.Equal(t, b.shown(), "a")
	b.skew.Store(int64(20 * time.Minute))
	b.Sweep()
	expect.Equal(t, b.shown(), "")
	expect.Equal(t, b.prompt(impatient(), newGoose("b")), nil)
}

func TestParallelToolCallsCanBothWait(t *testing.T) {
	b, first, second := newTable(t), newGoose("a"), newGoose("b")
	expect.NoError(t, b.prompt(patient, first))
	b.step(first, Running)
	expect.NoError(t, b.prompt(patient, second))
	var waiting sync.WaitGroup
	waiting.Go(func() { b.step(first, Delegating) })
	waiting.Go(func() { b.step(first, Delegating) })
	expect.Eventually(t, "both wait", func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		return len(b.queue) == 2
	})
	b.EndSession("b")
	waiting.Wait()
	b.step(first, Delegated)
	first.read.Store(true)
	expect.Equal(t, b.prompt(patient, second), ErrContended) // one subagent still runs
}

func TestTheBoardSharesNothingWithItsCallersWants(t *testing.T) {
	b, first := newTable(t), newGoose("a")
	wants := []Want{{Channel{Path: b.agents}, "of a\n"}}
	expect.NoError(t, b.Prompt(patient, first.Reader, wants)[0])
	b.Clear("")
	expect.Equal(t, wants[0].Body, "of a\n")

	expect.NoError(t, b.Prompt(patient, first.Reader, wants)[0])
	wants[0].Body = "of another\n"
	b.step(first, Reading)
	expect.Equal(t, b.shown(), "a")
}

func TestABlockThatIsClearedWhileItWaitsIsReportedAsNotWritten(t *testing.T) {
	b := newTable(t)
	expect.NoError(t, b.prompt(patient, newGoose("a")))
	var waiting sync.WaitGroup
	waiting.Go(func() { expect.Equal(t, b.prompt(patient, newGoose("b")), errCleared) })
	expect.Eventually(t, "it waits", b.Crowded)
	b.Clear("b")
	b.EndTurn("a")
	waiting.Wait()
	expect.Equal(t, b.shown(), "")
}
