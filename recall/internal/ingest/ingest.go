// Package ingest keeps the catalogue equal to the sources, less what the user has
// forgotten or excluded. It knows sources only as session.Source.
//
// CatchUp is the only way in, and is idempotent: the first indexing is a CatchUp
// from nothing. It lists each source, plans what differs, reads and indexes that,
// and drops what has gone. Erasing is here too, since it must not run beside that.
package ingest

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/places"
	"gander/recall/internal/session"
)

// Effort is how hard CatchUp looks for changes.
type Effort int

const (
	// IfChanged skips a source whose files look the same.
	IfChanged Effort = iota
	// Look asks every source.
	Look
	// Rebuild reads every session again.
	Rebuild
)

// Config says what an Ingester reads and fills.
type Config struct {
	Sources   *session.Sources
	Catalogue *catalogue.Catalogue
	Places    *places.Map
	Now       func() time.Time
	// Check, if there is one, ends each CatchUp. Its error is that of the CatchUp.
	Check func() error
}

// Ingester is safe for concurrent use, and does one thing at a time.
type Ingester struct {
	config Config
	// Health can be read while a CatchUp runs.
	Health Health
	Demand Demand
	// reconsider asks the next CatchUp to look at every session again.
	reconsider atomic.Bool

	mu      sync.Mutex // held for a whole CatchUp, or an erasure
	sources []*source
	pending map[string]bool // ids that may differ from their sources
	upkeep  upkeep
	loaded  bool // the index has every stored session
}

// New returns an Ingester. Nothing can be recalled until its first CatchUp has begun.
func New(config Config) *Ingester {
	in := &Ingester{config: config, pending: map[string]bool{}}
	in.Health.errs, in.Health.positions = map[session.Origin]error{}, map[session.Origin]int64{}
	in.reset()
	return in
}

// meetSources takes up the sources that are new since it was last called.
func (in *Ingester) meetSources() {
	for _, s := range in.config.Sources.All()[len(in.sources):] {
		met := &source{Source: s, precedence: len(in.sources), heads: map[string]session.Head{}}
		_, met.partial = s.(session.Partial)
		if expiring, ok := s.(session.Expiring); ok && expiring.Expires() {
			met.keeping = &keeping{Source: s, catalogue: in.config.Catalogue}
			met.Source = met.keeping
		}
		in.sources = append(in.sources, met)
	}
}

// reset takes up a catalogue that has just been opened.
func (in *Ingester) reset() {
	in.meetSources()
	in.loaded = false
	in.markAll()
}

// markAll makes every session pending.
func (in *Ingester) markAll() {
	for _, s := range in.sources {
		for id := range s.heads {
			in.pending[id] = true
		}
	}
	for _, r := range in.config.Catalogue.Records() {
		in.pending[r.ID] = true
	}
}

// source returns nil for an origin that is no longer read.
func (in *Ingester) source(origin session.Origin) *source {
	for _, s := range in.sources {
		if s.Origin() == origin {
			return s
		}
	}
	return nil
}

// Unsettled reports whether a source changed too lately for the last CatchUp
// to be sure of having seen it all.
func (in *Ingester) Unsettled() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return slices.ContainsFunc(in.sources, func(s *source) bool { return s.listed && !s.settled })
}

// Close waits for a CatchUp to end, and closes the sources.
func (in *Ingester) Close() (err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	for _, s := range in.config.Sources.All() {
		err = errors.Join(err, s.Close())
	}
	return err
}
