package link

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/internal/worker"
	"gander/hookshim"
)

const (
	// helloLimit is how long Dial waits for a new link. One whose goose has been
	// suspended joins when it wakes.
	helloLimit = 400 * time.Millisecond
	// stale is the age at which a socket that nobody listens on is removed.
	stale = time.Second
)

// Dialer holds the daemon's end of every link.
type Dialer struct {
	paths     hookshim.Paths
	attach    func(context.Context, Hello, delivery.Link) (detach func())
	log       *slog.Logger
	following sync.WaitGroup

	mu     sync.Mutex
	joined map[string]<-chan struct{} // by socket; closed when it has attached, failed to, or is late
}

// NewDialer returns a Dialer that calls attach for each link, and detach at its end.
func NewDialer(paths hookshim.Paths, log *slog.Logger, attach func(context.Context, Hello, delivery.Link) (detach func())) *Dialer {
	return &Dialer{paths: paths, log: log, attach: attach, joined: map[string]<-chan struct{}{}}
}

// Dial connects to each link that is new, until ctx ends, and waits for all to attach.
func (d *Dialer) Dial(ctx context.Context) {
	d.mu.Lock()
	for _, path := range d.paths.Links() {
		if d.joined[path] == nil {
			joining, joined := context.WithTimeout(ctx, helloLimit)
			d.joined[path] = joining.Done()
			d.following.Go(func() { worker.Try(d.log, "link", func() { d.follow(ctx, path, joined) }) })
		}
	}
	awaited := slices.Collect(maps.Values(d.joined))
	d.mu.Unlock()
	for _, joined := range awaited {
		<-joined
	}
}

// Wait returns when every link has detached. No Dial may be running.
func (d *Dialer) Wait() { d.following.Wait() }

func (d *Dialer) follow(ctx context.Context, path string, joined func()) {
	defer func() {
		joined()
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.joined, path)
	}()
	conn, err := hookshim.Dial(path, time.Now().Add(helloLimit))
	if dead := errors.Is(err, hookshim.ErrDown); err != nil {
		if info, err := os.Lstat(path); err == nil && dead && time.Since(info.ModTime()) > stale {
			_ = os.Remove(path) // its server was killed
		}
		return
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	var hello Hello
	end := &dialed{conn: conn, changed: make(chan struct{})}
	lines := json.NewDecoder(conn)
	if lines.Decode(&hello) != nil || !end.read(lines) {
		return
	}
	defer d.attach(ctx, hello, end)()
	for joined(); end.read(lines); {
	}
}
