package recall

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gander/recall/history"
	"gander/recall/internal/goose"
)

const (
	// storesFile lists the other stores that are followed, one path a line.
	storesFile = "other-stores"
	// maxStores bounds the other stores that one daemon has open.
	maxStores = 32
)

var errManyStores = errors.New("too many gooses with folders of their own have been seen: run `gander service restart`")

// otherStores are those of gooses with other folders than the installed one's.
type otherStores struct {
	mu       sync.Mutex
	byPath   map[string]*goose.Database
	followed []string
}

// get needs the lock.
func (o *otherStores) get(path string) *goose.Database {
	if o.byPath == nil {
		o.byPath = map[string]*goose.Database{}
	}
	if o.byPath[path] == nil && len(o.byPath) < maxStores {
		o.byPath[path] = goose.NewOtherDatabase(path)
	}
	return o.byPath[path]
}

func (o *otherStores) close() (err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, database := range o.byPath {
		err = errors.Join(err, database.Close())
	}
	return err
}

// LiveIn is Live, for the goose that writes to the store at path. In any store
// but the installed goose's, a session's id ends in a tag.
func (m *Memory) LiveIn(path, id string) (*history.Database, history.Live, error) {
	if path == m.config.LiveDatabase {
		return m.Live(id)
	}
	database, usual := m.sources.Of(goose.NewDatabase(path).Origin()).(*goose.Database)
	if !usual {
		m.others.mu.Lock()
		database = m.others.get(path)
		m.others.mu.Unlock()
	}
	if database == nil {
		return nil, history.Live{Key: history.Key{ID: id}}, errManyStores
	}
	live, found, err := history.DatabaseOf(database).Live(id)
	if !found && err == nil {
		return nil, live, nil
	}
	return history.DatabaseOf(database), live, err
}

// Follow makes a store that LiveIn returned a source from now on, unless the user
// has named the history to read. It reports whether that is new.
func (m *Memory) Follow(store *history.Database) bool {
	o := &m.others
	o.mu.Lock()
	defer o.mu.Unlock()
	if !m.follow(o.byPath[store.Path()]) {
		return false
	}
	if err := os.WriteFile(filepath.Join(m.config.Dir, storesFile), []byte(strings.Join(o.followed, "\n")), 0o600); err != nil {
		m.config.Log.Warn("noting another store", "error", err) // its next prompt will, after a restart
	}
	return true
}

func (m *Memory) follow(database *goose.Database) bool {
	if database == nil || len(m.config.Locations.Required) > 0 || slices.Contains(m.others.followed, database.Origin().Path) {
		return false
	}
	m.others.followed = append(m.others.followed, database.Origin().Path)
	m.sources.Add(database)
	return true
}

// followRemembered follows the stores that an earlier daemon did, if they are still there.
func (m *Memory) followRemembered() {
	listed, _ := os.ReadFile(filepath.Join(m.config.Dir, storesFile)) // most users have none
	for path := range strings.SplitSeq(string(listed), "\n") {
		if _, err := os.Stat(path); err == nil && m.sources.Of(goose.NewDatabase(path).Origin()) == nil {
			m.follow(m.others.get(path))
		}
	}
}
