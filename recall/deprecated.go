package recall

import (
	"iter"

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
	return summarise(models)
}

// EraseExcluded erases the sessions that are now excluded.
//
// Deprecated: use RemoveExcluded, which also lists them.
func (m *Memory) EraseExcluded() error {
	_, err := m.RemoveExcluded()
	return err
}
