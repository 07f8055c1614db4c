// Package view serves gander's memory as web pages on loopback.
//
// It decides nothing: each page and each change is an operation that the command
// line has too. An address is /TOKEN/PROJECT/PAGE, and every link is relative, so
// the token and the project follow from page to page and no cookie is needed.
// access.go says who is let in, and markdown.go how history is kept to text.
package view

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"gander/daemon"
	"gander/hookshim"
	"gander/service/setup"
)

// callLimit is how long a page waits for the daemon.
const callLimit = 30 * time.Second

//go:embed static templates
var files embed.FS

// Config says whose memory is shown.
type Config struct {
	// Client's daemon must be running at first.
	Client *hookshim.Client
	// Dir is a folder of the project to start in.
	Dir string
	// Port is 0 for any that is free.
	Port int
	// Sample marks the demo's history, which has no goose to check.
	Sample bool
}

// Server is one run's pages.
type Server struct {
	config   Config
	setup    setup.Setup
	listener net.Listener
	token    string
	first    scope

	scopes  scopes
	notices notices
	doctor  doctor
}

// Listen takes the port. Nothing is answered until Serve.
func Listen(config Config) (*Server, error) {
	here, err := daemon.LocateOp.Call(config.Client, time.Now().Add(callLimit), config.Dir)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp4", fmt.Sprint("127.0.0.1:", config.Port))
	if err != nil {
		return nil, fmt.Errorf("%w: give another --port, or leave it out to take a free one", err)
	}
	client := *config.Client
	client.AnyVersion = true // a page may stay open through an upgrade
	s := &Server{config: config, setup: setup.New(&client), listener: listener, token: rand.Text()}
	s.first = s.scopes.add(here.Project, config.Dir)
	return s, nil
}

// Address is that of the first page. Whoever has it can read and change everything.
func (s *Server) Address() string {
	return fmt.Sprintf("http://%s/%s/%s/", s.listener.Addr(), s.token, s.first.Slug)
}

// Serve answers until ctx ends, and lets a change that has begun finish.
func (s *Server) Serve(ctx context.Context) error {
	const lastRequests = 2 * time.Second
	server := &http.Server{Handler: s.admit(s.routes()), ReadHeaderTimeout: callLimit, ErrorLog: log.New(io.Discard, "", 0)}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	leaving, cancel := context.WithTimeout(context.Background(), lastRequests)
	defer cancel()
	if err := server.Shutdown(leaving); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	get := func(path string, h http.Handler) { mux.Handle("GET /"+s.token+path, h) }
	get("/{$}", http.RedirectHandler(s.first.Slug+"/", http.StatusSeeOther))
	get("/static/{file}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "private, max-age=86400") // another run has another address
		http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
	}))
	pages := map[string]http.Handler{
		"":        page(s, "overview", "Overview", loadOverview),
		"search":  page(s, "search", "Search", loadSearch),
		"session": page(s, "session", "Session", loadSession),
		"forget":  page(s, "forget", "Forget a session", loadForget),
		"recalls": page(s, "recalls", "Recalls", loadRecalls),
		"rules":   page(s, "rules", "Notes and rules", loadRules),
	}
	missing := page(s, "problem", "", func(*visit) (none struct{}, err error) { return none, errNoPage })
	show := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if p, ok := pages[r.PathValue("page")]; ok {
			p.ServeHTTP(w, r)
		} else {
			missing.ServeHTTP(w, r)
		}
	})
	get("/{project}/{$}", show)
	get("/{project}/{page}", show)
	for name, apply := range changes {
		mux.Handle("POST /"+s.token+"/{project}/"+name, s.change(name, apply))
	}
	return mux
}

// ask runs an operation. It starts no daemon, so that one that was stopped stays so.
func ask[Request, Reply any](v *visit, op hookshim.Op[Request, Reply], request Request) (Reply, error) {
	return op.Ask(v.server.setup.Client, time.Now().Add(callLimit), request)
}
