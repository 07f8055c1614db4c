package recall

import (
	"iter"

	"gander/recall/history"
	"gander/recall/internal/session"
	"gander/recall/store"
)

// Summarise counts records.
//
// Deprecated: use StatusAtRest.
func Summarise(records iter.Seq[*store.Record]) Status {
	var models []*session.Record
	for r := range records {
		models = append(models, r.Model())
	}
	return summarise(models, rootOf)
}

// EraseExcluded erases the sessions that are now excluded.
//
// Deprecated: use RemoveExcluded, which also lists them.
func (m *Memory) EraseExcluded() error {
	_, err := m.RemoveExcluded()
	return err
}

// Advise finds a fix for the failure that a turn has not resolved.
//
// Deprecated: use AdviseWithin, which can heed guard rules.
func (m *Memory) Advise(scope Scope, self string, turn []history.Entry, next string) (Advice, bool) {
	return m.AdviseWithin(Search{Scope: scope, Except: self}, turn, next)
}
