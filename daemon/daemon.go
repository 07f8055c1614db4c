// Package daemon is gander's background service: it keeps the memory current,
// answers hooks and commands over a private socket, and delivers recall.
//
// One daemon runs for each goose root, held by a lock. This package starts it,
// joins its parts, which are under internal, and defines the operations on its
// socket. A panic costs one request or one round of a worker.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/gofrs/flock"
	"github.com/sourcegraph/conc"

	"gander/daemon/delivery"
	"gander/daemon/internal/api"
	"gander/daemon/internal/follow"
	"gander/daemon/internal/gooses"
	"gander/daemon/internal/hooks"
	"gander/daemon/internal/journal"
	"gander/daemon/internal/link"
	"gander/daemon/internal/logfile"
	"gander/daemon/internal/server"
	"gander/daemon/internal/worker"
	"gander/daemon/process"
	"gander/hookshim"
	"gander/hookshim/guard"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/project"
)

// ErrRunning means that another daemon holds the lock.
var ErrRunning = errors.New("another daemon is already running")

const (
	// lockWait outlasts a daemon that is just leaving.
	lockWait = 300 * time.Millisecond
	// tickEvery is the pace of everything that no event announces.
	tickEvery = 5 * time.Second
)

type daemon struct {
	env     hookshim.Env
	paths   hookshim.Paths
	log     *slog.Logger
	started time.Time
	program string // identifies the file that this process was started from
	stop    context.CancelFunc

	files    delivery.Files
	memory   *recall.Memory
	settings *currentSettings
	journal  *journal.Journal
	follower *follow.Follower
	board    *delivery.Board
	hooks    *hooks.Handler
	links    *link.Dialer
}

// Run runs the daemon until ctx ends or it is asked to stop. It logs to its
// own file, and to console.
func Run(ctx context.Context, env hookshim.Env, console io.Writer, colour bool) error {
	paths, err := env.Paths()
	if err != nil {
		return err
	}
	for _, dir := range []string{paths.State, paths.Data, paths.SocketDir()} {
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

	file := &logfile.File{Path: paths.Log(), Older: paths.OldLog()}
	defer file.Close()
	d := &daemon{
		env: env, paths: paths, started: time.Now(), program: ProgramStamp(), files: delivery.NewFiles(env, paths),
		log: slog.New(slog.NewMultiHandler(logfile.Handler(file, false), logfile.Handler(console, colour))),
	}
	if err = d.run(ctx); err != nil {
		slog.New(logfile.Handler(file, false)).Error("stopped", "error", err)
	}
	return err
}

func (d *daemon) run(ctx context.Context) (err error) {
	ctx, d.stop = context.WithCancel(ctx)
	defer d.stop()
	paceCollector()
	relaxTimers()
	runtime.GOMAXPROCS(runtime.NumCPU() + 2) // so that a hook never queues behind the indexers

	if err := d.files.Withdraw(); err != nil {
		d.log.Warn("removing old blocks", "error", err)
	}
	config := MemoryConfig(d.env, d.paths, d.log)
	d.memory, err = recall.Open(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.memory.Close()) }()
	socket := d.assemble()
	if err := socket.Listen(); err != nil {
		return err
	}
	_ = os.Remove(d.paths.Unanswered()) // there is usually none
	d.log.Info("listening", "version", hookshim.Version, "pid", os.Getpid(), "socket", d.paths.Socket())

	d.links.Dial(ctx) // before any hook is answered, so that it knows who else is about

	ticks, configTicks, gitTicks := make(chan struct{}, 1), make(chan struct{}, 1), make(chan struct{}, 1)
	storeChanged := func() {
		d.follower.Hint()
		d.hooks.Hint()
	}
	var workers conc.WaitGroup
	for name, work := range map[string]func(context.Context){
		"server":       socket.Serve,
		"follower":     d.follower.Run,
		"watcher":      func(ctx context.Context) { follow.Watch(ctx, config.Locations, ticks, storeChanged, d.log) },
		"file watcher": func(ctx context.Context) { follow.WatchFile(ctx, d.files.Layout.Agents(), configTicks, d.hooks.Hint) },
		"journal":      d.journal.Run,
		"sweeper":      d.hooks.Sweep,
		"housekeeping": func(ctx context.Context) { d.keepHouse(ctx, socket, gitTicks, ticks, configTicks) },
		"preparer":     func(ctx context.Context) { d.hooks.Prepare(ctx, gitTicks) },
	} {
		workers.Go(func() { worker.Supervise(ctx, d.log, name, work) })
	}
	workers.Wait()
	d.links.Wait()
	d.board.Clear("")
	d.log.Info("stopping")
	_ = d.journal.Flush() // it is logged
	return nil
}

// MemoryConfig is that of the memory of one goose root.
func MemoryConfig(env hookshim.Env, paths hookshim.Paths, log *slog.Logger) recall.Config {
	return recall.Config{
		Dir: paths.Data, Home: env.Get("HOME"), Locations: history.Locate(env.Get), LiveDatabase: history.LiveDatabase(env.Get), Getenv: env.Get, Log: log, Now: time.Now,
		Identify: func(root string) project.Identity { return project.Identity(guard.RepositoryAt(root)) },
	}
}

// assemble makes the daemon's parts around its memory, and returns their server.
func (d *daemon) assemble() *server.Server {
	home := d.env.Get("HOME")
	d.journal = journal.Open(d.memory.Journal(), d.log)
	d.settings = &currentSettings{paths: d.paths, home: home, log: d.log, memory: d.memory, journal: d.journal}
	d.follower = follow.New(d.memory, d.log, d.settings.eraseExcluded)
	d.settings.changed = d.follower.Hurry
	d.settings.get()
	d.memory.WatchProjects(d.followProjects)
	d.followProjects(nil)
	d.board = delivery.NewBoard(d.files, d.log, time.Now)
	d.follower.MidTurn = func() bool { return d.board.Working("") }
	d.memory.KnowWorking(func(id string) bool { return d.board.Working(gooses.NameStart(id)) })
	d.settings.erased = func() { d.board.Clear("") }
	finder := gooses.NewFinder(d.memory, d.env, d.paths)
	d.hooks = hooks.New(hooks.Config{
		Memory: d.memory, Follower: d.follower, Journal: d.journal, Board: d.board, Gooses: finder,
		Files: d.files, Paths: d.paths, Home: home, Settings: d.settings.get, Started: d.started, Log: d.log,
	})
	d.links = link.NewDialer(d.paths, d.log, d.hooks.Attach)
	service := &api.Service{
		Memory: d.memory, Follower: d.follower, Journal: d.journal, Board: d.board, Gooses: finder, Paths: d.paths, Home: home, Settings: d.settings.get,
		LookAt: d.hooks.LookAt,
	}

	socket := server.New(d.paths.SocketFile(), d.log, d.stop)
	server.Handle(socket, hookshim.HookOp, d.hooks.Handle)
	server.Handle(socket, link.DialOp, func(ctx context.Context, none struct{}) (struct{}, error) {
		d.links.Dial(ctx)
		return none, nil
	})
	server.Handle(socket, link.ListingOp, d.hooks.Listing)
	handleQuestions(socket, service)
	handleSteering(socket, service)
	d.handleManaging(socket, service)
	d.handleProjects(socket, service)
	d.handleUsage(socket, service)
	return socket
}
