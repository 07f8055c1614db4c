package ingest

import (
	"errors"
	"slices"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

// Forget removes the sessions that choose returns from all of gander's files, for
// good, and a project's lines of the log if one is named. Nothing changes between
// the choice and the removal.
//
// It bans first: if it is cut short, the next CatchUp drops the sessions.
func (in *Ingester) Forget(project string, choose func() ([]catalogue.Readable, error)) ([]session.Key, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	sessions, err := choose()
	if err != nil {
		return nil, err
	}
	var bans []storage.Ban
	for _, r := range sessions {
		bans = append(bans, catalogue.BansToForget(r.Record)...)
		in.pending[r.ID] = true
	}
	if err := in.config.Catalogue.Ban(bans); err != nil {
		return nil, err
	}
	keys := catalogue.Keys(sessions)
	_, err = in.config.UserData.EraseFromJournal(keys, project)
	if err = errors.Join(err, in.config.UserData.Unarchive(keys)); err != nil {
		return keys, err
	}
	return keys, in.config.Catalogue.Erase(sessions)
}

// Exclude says which projects and folders to keep out. Queries obey at once,
// a CatchUp reads no more of them, and EraseExcluded removes what was stored.
func (in *Ingester) Exclude(excluded catalogue.Exclusion) {
	in.config.Catalogue.Exclude(excluded)
	in.reconsider.Store(true)
}

// EraseExcluded removes the sessions that are now excluded, and whatever quotes
// them. They are read again when they are let back in. Those that their agent has
// deleted could not be, so their archive is left to expire.
func (in *Ingester) EraseExcluded() ([]session.Key, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	c := in.config.Catalogue
	sessions, err := c.Select(c.Excludes)
	if err != nil || len(sessions) == 0 {
		return nil, err
	}
	keys := catalogue.Keys(sessions)
	quotes, err := in.config.UserData.EraseFromJournal(keys, "")
	indexed := slices.DeleteFunc(sessions, func(r catalogue.Readable) bool { return r.Archived })
	if err != nil || quotes == 0 && len(indexed) == 0 {
		return keys, err
	}
	return keys, c.Erase(indexed)
}
