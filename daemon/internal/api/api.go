// Package api does what commands and the model's tools ask of the daemon.
//
// It decides what each may see: a person, any project; the model, only its own.
// Package daemon names the operations, and defines what crosses the socket.
package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gander/daemon/delivery"
	"gander/daemon/internal/follow"
	"gander/daemon/internal/gooses"
	"gander/daemon/internal/journal"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

// Service is safe for concurrent use.
type Service struct {
	Memory   *recall.Memory
	Follower *follow.Follower
	Journal  *journal.Journal
	Board    *delivery.Board
	Gooses   *gooses.Finder
	Paths    hookshim.Paths
	Home     string
	// LookAt has git asked about some folders in the background, and says when it has been.
	LookAt func(dirs []string) <-chan struct{}
	// Settings returns those in force now.
	Settings func() settings.Loaded
}

// Index waits until the index is current, however long that takes.
func (s *Service) Index(ctx context.Context, effort recall.Effort) (recall.Status, error) {
	err := s.catchUp(ctx, effort)
	return s.Memory.Status(), err
}

func (s *Service) catchUp(ctx context.Context, effort recall.Effort) error {
	s.Settings() // a change to exclude applies to this catch-up
	err := s.Follower.Request(effort).Wait(ctx)
	if err != nil && ctx.Err() != nil {
		return errors.New("the daemon was stopped: run the command again")
	}
	return err
}

// Settle is Index, for what can do without a source that cannot be read.
func (s *Service) Settle(ctx context.Context) error {
	if err := s.catchUp(ctx, recall.Look); ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	return nil
}

// LogQuestion is daemon.LogQuestion, which documents it.
type LogQuestion struct {
	Dir, Session string
	Since        time.Time
	Spoke        bool
	Limit        int
	Recalled     string
}

// Log lists the latest recalls, newest first.
func (s *Service) Log(q LogQuestion) ([]store.Recall, error) {
	_ = s.Journal.Flush() // status reports it
	if q == (LogQuestion{Limit: q.Limit}) {
		return s.Memory.Journal().Recalls(q.Limit, false)
	}
	all, err := s.Memory.Journal().Recalls(store.MaxRecalls, false)
	wanted := s.wanted(q)
	all = slices.DeleteFunc(all, func(r store.Recall) bool { return !wanted(r) })
	return all[:min(len(all), q.Limit)], err
}

func (s *Service) wanted(q LogQuestion) func(store.Recall) bool {
	var names []string
	if q.Dir != "" {
		names = s.Memory.Locate(q.Dir).Names()
	}
	isRecalled := func(ref string) bool {
		id, _, _ := strings.Cut(ref, "@")
		return ref == q.Recalled || id == q.Recalled || recall.ShortID(id) == q.Recalled
	}
	return func(r store.Recall) bool {
		inProject := q.Dir == "" || slices.Contains(names, r.Project)
		inSession := q.Session == "" || r.SessionID == q.Session || len(r.Refs) > 0 && r.Refs[0] == q.Session
		recalls := q.Recalled == "" || len(r.Injected) > 0 && slices.ContainsFunc(r.Quoted(), isRecalled)
		return inProject && inSession && recalls && !r.Time.Before(q.Since) && (!q.Spoke || len(r.Injected) > 0)
	}
}

// Usage sums up the log of a question's project, or of all.
func (s *Service) Usage(ctx context.Context, q Question) (recall.Usage, error) {
	_ = s.Journal.Flush() // status reports it
	return Ask(ctx, s, q, func(p Prepared) (recall.Usage, error) {
		if q.All {
			q.Dir = ""
		}
		return s.Memory.Usage(p.search.Scope, s.wanted(LogQuestion{Dir: q.Dir}))
	})
}

// Mute keeps a session from being recalled unasked, from the next request on.
func (s *Service) Mute(ctx context.Context, ref string) (recall.Session, error) {
	s.Follower.Await(ctx, s.Follower.Request(recall.Look), questionWait)
	muted, err := s.Memory.Mute(ref)
	if err == nil {
		s.Board.Clear(muted.Project)
	}
	return muted, err
}

// Forget erases a session, or with no ref the project that dir is in.
func (s *Service) Forget(ctx context.Context, ref, dir string) (recall.Forgotten, error) {
	if err := s.Settle(ctx); err != nil { // a session that is not yet indexed would escape
		return recall.Forgotten{}, err
	}
	done, err := s.Journal.Erase(func() (recall.Forgotten, error) {
		if ref != "" {
			return s.Memory.Forget(ref)
		}
		return s.Memory.ForgetProject(s.Memory.Locate(dir).Project)
	})
	if len(done.Sessions)+done.Notes > 0 {
		s.Board.Clear("") // a block may quote them
	}
	return done, err
}

// WouldForget says what Forget would erase.
func (s *Service) WouldForget(ctx context.Context, ref, dir string) (recall.Loss, error) {
	s.Follower.Await(ctx, s.Follower.Request(recall.Look), questionWait)
	_ = s.Journal.Flush() // status reports it
	if ref != "" {
		return s.Memory.WouldForget(ref)
	}
	return s.Memory.WouldForgetProject(s.Memory.Locate(dir).Project)
}
