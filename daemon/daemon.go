// Package daemon is gander's background service: it keeps the memory current,
// answers hooks and commands over a private socket, and delivers recall.
//
// One daemon runs for each goose root, held by a lock. Every event is only a
// hint for one idempotent catch-up. A panic costs one request or one round of a
// worker. The log holds no prompt and no history.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	"github.com/sourcegraph/conc"

	"gander/daemon/delivery"
	"gander/daemon/process"
	"gander/daemon/settings"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
)

// ErrRunning means that another daemon holds the lock.
var ErrRunning = errors.New("another daemon is already running")

const (
	// lockWait outlasts a daemon that is just leaving.
	lockWait = 300 * time.Millisecond
	// tickEvery is the pace of everything that no event announces.
	tickEvery = 5 * time.Second
	// gcPercent trades a little time for memory. The index holds no pointers,
	// so collecting around it is cheap.
	gcPercent = 40
)

type daemon struct {
	env       hookshim.Env
	paths     hookshim.Paths
	home      string
	log       *slog.Logger
	started   time.Time
	program   string // identifies the file that this process was started from
	stop      context.CancelFunc
	memory    *recall.Memory
	follower  *follower
	files     delivery.Files
	board     *delivery.Board
	inspector *delivery.Inspector
	journal   *journal
	advising  sync.Mutex
	sweeps    chan struct{}
	latencies latencies
	// excluding says that the settings may exclude something that is still stored.
	excluding atomic.Bool
	loaded    userfile.Cache[settings.Loaded]
}

// Run runs the daemon until ctx ends or it is asked to stop. It logs to its
// own file, and to console.
func Run(ctx context.Context, env hookshim.Env, console io.Writer, colour bool) error {
	paths, err := env.Paths()
	if err != nil {
		return err
	}
	for _, dir := range []string{paths.State, paths.Data, filepath.Dir(paths.Socket())} {
		if err := process.MakePrivate(dir); err != nil {
			return err
		}
	}
	lock := flock.New(paths.Lock(), flock.SetPermissions(0o600))
	waiting, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if locked, err := lock.TryLockContext(waiting, lockWait/20); !locked {
		if waiting.Err() != nil {
			return ErrRunning
		}
		return fmt.Errorf("locking %s: %w", paths.Lock(), err)
	}
	defer func() { _ = lock.Close() }()
	_ = os.WriteFile(paths.PID(), []byte(strconv.Itoa(os.Getpid())), 0o600) // only needed to end a frozen daemon
	defer func() { _ = os.Remove(paths.PID()) }()

	logFile := &rotatingFile{path: paths.Log(), older: paths.OldLog()}
	defer logFile.close()
	d := &daemon{
		env: env, paths: paths, home: env.Get("HOME"), log: newLogger(logFile, console, colour), started: time.Now(),
		files: delivery.NewFiles(env, paths), sweeps: make(chan struct{}, 1), program: ProgramStamp(),
	}
	if err = d.run(ctx); err != nil {
		slog.New(newHandler(logFile, false)).Error("stopped", "error", err)
	}
	return err
}

func (d *daemon) run(ctx context.Context) (err error) {
	ctx, d.stop = context.WithCancel(ctx)
	defer d.stop()
	debug.SetGCPercent(gcPercent)
	runtime.GOMAXPROCS(runtime.NumCPU() + 2) // so that a hook never queues behind the indexers

	if err := d.files.Withdraw(); err != nil {
		d.log.Warn("removing old blocks", "error", err)
	}
	locations := history.Locate(d.env.Get)
	d.memory, err = recall.Open(recall.Config{
		Dir: d.paths.Data, Home: d.home, Locations: locations, LiveDatabase: history.LiveDatabase(d.env.Get), Log: d.log, Now: time.Now,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.memory.Close()) }()
	d.follower = newFollower(d.memory, d.log, d.eraseExcluded)
	d.board, d.inspector = delivery.NewBoard(d.files, d.log, time.Now), delivery.NewInspector(d.env, d.paths)
	d.journal = newJournal(d.memory.Kept, d.log)
	d.settings()

	server := &server{path: d.paths.Socket(), log: d.log, handlers: d.handlers(), leave: d.stop}
	if err := server.listen(); err != nil {
		return err
	}
	d.log.Info("listening", "version", hookshim.Version, "pid", os.Getpid(), "socket", server.path)

	ticks := make(chan struct{}, 1)
	var workers conc.WaitGroup
	for name, work := range map[string]func(context.Context){
		"server":       server.serve,
		"follower":     d.follower.run,
		"watcher":      func(ctx context.Context) { watch(ctx, locations, ticks, d.follower.hint, d.log) },
		"journal":      d.journal.run,
		"sweeper":      d.sweep,
		"housekeeping": func(ctx context.Context) { d.keepHouse(ctx, server, ticks) },
	} {
		workers.Go(func() { supervise(ctx, d.log, name, work) })
	}
	workers.Wait()
	d.board.Clear("")
	d.log.Info("stopping")
	_ = d.journal.flush() // it is logged
	return nil
}

// settings returns the settings in force, reading the file again if it changed.
func (d *daemon) settings() settings.Loaded {
	return d.loaded.Get(d.paths.Settings(), func() settings.Loaded {
		loaded := settings.Load(d.paths, d.home)
		if err := loaded.Keep(d.paths); err != nil {
			d.log.Warn("keeping the last good settings", "error", err)
		}
		d.memory.Exclude(loaded.Excludes)
		d.excluding.Store(len(loaded.Exclude) > 0)
		d.follower.hint()
		return loaded
	})
}
