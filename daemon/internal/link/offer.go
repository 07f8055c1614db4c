package link

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"gander/daemon/internal/socket"
	"gander/hookshim"
)

const (
	// introduceLimit is how long a session's start waits for the daemon, and
	// dialLimit how long the daemon may go on trying after that.
	introduceLimit = 500 * time.Millisecond
	dialLimit      = 5 * time.Second
	// listingLimit is how long a list of tools waits for the daemon.
	listingLimit = 500 * time.Millisecond
	// nameLength makes a link's name as long as the daemon's socket's.
	nameLength = 7
)

// Holder is what the MCP server does for its link.
type Holder interface {
	// Hold makes the tools carry a text, and returns once goose has heard of it.
	Hold(ctx context.Context, text string)
	// Relist says that the tools have changed though they have not, and returns once goose has heard.
	Relist(ctx context.Context)
	// Orphaned says that the daemon has gone.
	Orphaned()
}

// Offered is the MCP server's end of a link.
type Offered struct {
	client   *hookshim.Client
	hello    Hello
	holder   Holder
	listener net.Listener
	summoned atomic.Bool // the daemon wants to know of the next listing

	mu     sync.Mutex
	state  state
	daemon *json.Encoder // nil while none is connected
}

// Offer opens a link, and introduces it to the daemon if one is running.
func Offer(ctx context.Context, client *hookshim.Client, hello Hello, holder Holder) (*Offered, error) {
	if client.Uninstalled() {
		return nil, hookshim.ErrUninstalled
	}
	listener, err := socket.Listen(filepath.Join(client.Paths.SocketDir(), hookshim.LinkPrefix+rand.Text()[:nameLength]))
	if err != nil {
		return nil, err
	}
	o := &Offered{client: client, hello: hello, holder: holder, listener: listener}
	go o.serve(ctx)

	introduced := make(chan struct{})
	go func() {
		defer close(introduced)
		_, _ = DialOp.Ask(client, time.Now().Add(dialLimit), struct{}{}) // one that starts later dials by itself
	}()
	if _, err := os.Stat(client.Paths.Unanswered()); err == nil {
		return o, nil // it has already kept a hook waiting
	}
	select {
	case <-introduced:
	case <-time.After(introduceLimit):
	}
	return o, nil
}

// Close removes the socket.
func (o *Offered) Close() error { return o.listener.Close() }

// Listed notes that goose is listing the tools, and whether for the only time. If the
// daemon asked for that, it may change them before Listed returns.
func (o *Offered) Listed(once bool) {
	o.update(func(s *state) { s.Listed, s.Fixed = true, once })
	if o.summoned.Swap(false) {
		_, _ = ListingOp.Ask(o.client, time.Now().Add(listingLimit), o.hello) // or the tools stay as they are
	}
}

func (o *Offered) update(change func(*state)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if change(&o.state); o.daemon != nil {
		_ = o.daemon.Encode(o.state) // follow notices a daemon that has gone
	}
}

// serve follows one daemon after another. No text outlasts the daemon that gave
// it, which alone could take it back.
func (o *Offered) serve(ctx context.Context) {
	for {
		conn, err := o.listener.Accept()
		if err != nil {
			return
		}
		o.follow(ctx, conn)
		go o.holder.Orphaned()
		o.holder.Hold(ctx, "")
	}
}

func (o *Offered) follow(ctx context.Context, conn net.Conn) {
	defer func() { _ = conn.Close() }()
	daemon := json.NewEncoder(conn)
	if daemon.Encode(o.hello) != nil {
		return
	}
	o.update(func(s *state) { o.daemon, s.Taken = daemon, 0 })
	defer o.update(func(*state) { o.daemon = nil })
	for texts := json.NewDecoder(conn); ; {
		var text *string
		if texts.Decode(&text) != nil {
			return
		}
		if text == nil {
			o.summoned.Store(true)
			o.holder.Relist(ctx)
		} else {
			o.holder.Hold(ctx, *text)
		}
		o.update(func(s *state) { s.Taken, s.Used = s.Taken+1, s.Used || text != nil && *text != "" })
	}
}
