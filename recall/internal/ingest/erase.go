package ingest

import (
	"errors"
	"fmt"

	"gander/recall/internal/catalogue"
)

// Erase carries out the erasure that choose returns. Nothing changes between the choice
// and the removal. It is all or nothing: it returns the erasure if that was decided, and
// an error with it then only means that a later CatchUp has to finish scrubbing.
//
// committed runs as soon as it is decided.
func (in *Ingester) Erase(choose func() (catalogue.Erasure, error), committed func() error) (catalogue.Erasure, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	e, err := choose()
	if err != nil || len(e.Sessions)+len(e.Notes) == 0 {
		return catalogue.Erasure{}, err
	}
	if err := in.config.Catalogue.Commit(e); err != nil {
		return catalogue.Erasure{}, fmt.Errorf("nothing was erased: %w", err)
	}
	for _, r := range e.Sessions {
		in.pending[r.ID] = true
	}
	for _, s := range in.sources {
		if s.keeping != nil {
			s.keeping.erased()
			s.settled = false
		}
	}
	if err := errors.Join(committed(), in.config.Catalogue.Scrub()); err != nil {
		return e, fmt.Errorf("it will not be given out again, but its text is still in gander's files, and gander will go on trying to wipe it: %w", err)
	}
	return e, nil
}

// Exclude says which projects and folders to keep out. Queries obey at once, and
// a CatchUp reads no more of them. What was stored is left for Erase.
func (in *Ingester) Exclude(excluded catalogue.Exclusion, doubts catalogue.Doubts) {
	in.config.Catalogue.Exclude(excluded, doubts)
	in.reconsider.Store(true)
}
