// Package server answers requests on the daemon's private socket, one a
// connection. A panic costs only its own request.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"

	"gander/daemon/internal/socket"
	"gander/daemon/internal/worker"
	"gander/hookshim"
)

const (
	// ioLimit is how long a client gets to send its request or take its reply.
	ioLimit = 5 * time.Second
	// maxClients bounds the requests in progress. Others wait in the backlog.
	maxClients = 256
)

type handler func(ctx context.Context, body []byte) (any, error)

// Handle registers the function behind an operation.
func Handle[Request, Reply any](s *Server, op hookshim.Op[Request, Reply], f func(context.Context, Request) (Reply, error)) {
	s.handlers[string(op)] = func(ctx context.Context, body []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(body, &request); err != nil {
			return nil, fmt.Errorf("bad %s request: %w", op, err)
		}
		return f(ctx, request)
	}
}

// Server is safe for concurrent use once its operations are registered.
type Server struct {
	path     string
	log      *slog.Logger
	handlers map[string]handler
	leave    func()
	served   atomic.Int64

	mu       sync.Mutex
	listener net.Listener
}

// New returns a Server for the socket at path. It calls leave when the daemon
// should end, as when one of another version is wanted.
func New(path string, log *slog.Logger, leave func()) *Server {
	return &Server{path: path, log: log, leave: leave, handlers: map[string]handler{}}
}

// Served counts the connections so far.
func (s *Server) Served() int64 { return s.served.Load() }

// Listen binds the socket. The daemon's lock must be held.
func (s *Server) Listen() error {
	listener, err := socket.Listen(s.path)
	if err == nil {
		s.listener = listener
	}
	return err
}

// Mend binds the socket again if a cleaner of temporary files took it.
func (s *Server) Mend() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := os.Lstat(s.path); err == nil || s.listener == nil {
		return
	}
	_ = s.listener.Close()
	if err := s.Listen(); err != nil {
		s.log.Error("the socket is gone", "error", err)
		s.leave()
	}
}

// Serve answers until ctx ends.
func (s *Server) Serve(ctx context.Context) {
	context.AfterFunc(ctx, s.close)
	// A pool's goroutines keep the deep stacks that SQLite has made them grow. One with a
	// limit of its own would fill up with new ones while others were idle.
	clients, places := pool.New(), make(chan struct{}, maxClients)
	defer clients.Wait()
	for {
		s.mu.Lock()
		listener := s.listener
		s.mu.Unlock()
		if listener == nil {
			return
		}
		conn, err := listener.Accept()
		if err != nil {
			worker.Sleep(ctx, 10*time.Millisecond) // closed, mended, or out of descriptors
			continue
		}
		s.served.Add(1)
		places <- struct{}{}
		clients.Go(func() {
			defer func() { <-places }()
			s.answer(ctx, conn)
		})
	}
}

func (s *Server) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listener != nil {
		_ = s.listener.Close()
		s.listener = nil
	}
	if dir := filepath.Dir(s.path); strings.HasPrefix(filepath.Base(dir), "gander-") {
		_ = os.Remove(dir) // a stand-in for a long path; any other is not empty
	}
}

func (s *Server) answer(ctx context.Context, conn net.Conn) {
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(ioLimit))
	cancelRead := context.AfterFunc(ctx, func() { _ = conn.SetReadDeadline(time.Now()) })
	header, body, err := hookshim.ReadRequest(conn)
	cancelRead()
	var outcome hookshim.Outcome
	var reply any
	switch {
	case ctx.Err() != nil:
		outcome.Leaving = true
	case err != nil:
	case header.Version != "" && header.Version != hookshim.Version:
		s.log.Info("making way for another version", "version", header.Version)
		s.leave()
		outcome.Leaving = true
	default:
		reply, err = s.dispatch(ctx, header, body)
	}
	if err != nil {
		outcome.Error, reply = err.Error(), nil
	}
	_ = conn.SetDeadline(time.Now().Add(ioLimit))
	_ = hookshim.WriteReply(conn, outcome, reply) // the client may have given up
}

func (s *Server) dispatch(ctx context.Context, header hookshim.Header, body []byte) (reply any, err error) {
	h := s.handlers[header.Op]
	if h == nil {
		return nil, fmt.Errorf("this daemon does not know %.40q: run `gander service restart`", header.Op)
	}
	// A daemon that was frozen wakes to requests whose gooses have moved on.
	if header.Deadline != 0 && time.Now().UnixNano() > header.Deadline {
		return nil, errors.New("the request came too late")
	}
	if panicked := panics.Try(func() { reply, err = h(ctx, body) }); panicked != nil {
		s.log.Error("panic", "op", header.Op, "value", panicked.Value, "stack", string(panicked.Stack))
		return nil, errors.New("gander hit a bug, which its log describes")
	}
	return reply, err
}
