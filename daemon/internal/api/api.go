// Package api does what commands and the model's tools ask of the daemon.
//
// It decides what each may see: a person, any project; the model, only its own.
// Package daemon names the operations, and defines what crosses the socket.
package api

import (
	"cmp"
	"context"
	"errors"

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
	// Settings returns those in force now.
	Settings func() settings.Loaded
}

// Index waits until the index is current, however long that takes.
func (s *Service) Index(ctx context.Context, effort recall.Effort) (recall.Status, error) {
	s.Settings() // a change to exclude applies to this catch-up
	err := s.Follower.Request(effort).Wait(ctx)
	if err != nil && ctx.Err() != nil {
		return recall.Status{}, errors.New("the daemon was stopped: run the command again")
	}
	return s.Memory.Status(), err
}

// Settle is Index, for what can do without a source that cannot be read.
func (s *Service) Settle(ctx context.Context) error {
	if _, err := s.Index(ctx, recall.Look); ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	return nil
}

// Log lists the latest recalls, newest first.
func (s *Service) Log(limit int) ([]store.Recall, error) {
	_ = s.Journal.Flush() // status reports it
	return s.Memory.Journal().Recalls(limit, false)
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
