package recall

import (
	"fmt"
	"os"

	"gander/recall/history"
	"gander/recall/internal/goose"
	"gander/recall/internal/session"
)

// sources lists every place that goose's history is read from. Where two hold one
// session, the first wins.
func sources(locations history.Locations) []session.Source {
	return goose.Locations(locations).Sources()
}

// checkRequired reports a place that the user has named, and that is not there.
func checkRequired(locations history.Locations) error {
	for _, path := range locations.Required {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("cannot read the history that GANDER_GOOSE_* or DEJA_GOOSE_* names: %w", err)
		}
	}
	return nil
}

// liveDatabases are where to look for a running session: the store that goose
// writes to, and then one that overrides it. They share the sources' connections.
func liveDatabases(path string, sources []session.Source) []*history.Database {
	live := []*history.Database{history.NewDatabase(path)}
	for i, s := range sources {
		if database, ok := s.(*goose.Database); ok && s.Origin().Path == path {
			live[0] = history.DatabaseOf(database)
		} else if ok && i == 0 {
			live = append(live, history.DatabaseOf(database))
		}
	}
	return live
}

// Live looks up a running session in goose's store.
func (m *Memory) Live(id string) (*history.Database, history.Live, error) {
	for _, database := range m.live {
		if live, found, err := database.Live(id); found || err != nil {
			return database, live, err
		}
	}
	return nil, history.Live{Key: history.Key{ID: id}}, nil
}

// Behind reports whether the index lacks a database's latest rows, and is only
// a short CatchUp from having them.
func (m *Memory) Behind(database *history.Database, lastRow int64) bool {
	return m.ingester.Health.Behind(session.Origin{Agent: goose.Agent, Format: goose.DatabaseFormat, Path: database.Path()}, lastRow)
}
