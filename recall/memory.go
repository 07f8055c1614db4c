// Package recall is gander's memory: it follows goose's history, and answers
// questions about it.
//
// Data flows one way: sources → sessions → the catalogue → matches → excerpts →
// text. Each step is a package under internal, with its own state and lock. This
// package only joins them, and defines the types that cross the socket.
//
// It opens no socket and writes none of goose's files.
package recall

import (
	"errors"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"gander/recall/history"
	"gander/recall/internal/aftermath"
	"gander/recall/internal/agents"
	"gander/recall/internal/brief"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/correction"
	"gander/recall/internal/fixes"
	"gander/recall/internal/ingest"
	"gander/recall/internal/notes"
	"gander/recall/internal/overview"
	"gander/recall/internal/places"
	"gander/recall/internal/query"
	"gander/recall/internal/search"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/project"
	"gander/recall/store"
)

// Config says where a Memory reads and writes.
type Config struct {
	Dir       string // gander's data folder
	Home      string
	Locations history.Locations
	// LiveDatabase is the store that running gooses write to.
	LiveDatabase string
	// Getenv gives the variables that move other agents' folders. It may be nil.
	Getenv func(name string) string
	Log    *slog.Logger
	Now    func() time.Time
	// Identify describes the repository at a root. Without it, a project is not followed
	// when it moves.
	Identify func(root string) project.Identity
}

// Memory is safe for concurrent use.
type Memory struct {
	// Deprecated: use Journal, and the Memory's own methods.
	Kept *store.Kept

	config      Config
	sources     *session.Sources
	agents      []agents.Source
	chosen      atomic.Bool // as in ReadAgents
	others      otherStores
	live        []*history.Database
	userData    *storage.UserData
	places      *places.Map
	catalogue   *catalogue.Catalogue
	ingester    *ingest.Ingester
	notes       *notes.Book
	analyzer    *query.Analyzer
	searcher    search.Searcher
	fixes       fixes.Finder
	corrections *correction.Book
	overviews   *overview.Reader
	aftermath   *aftermath.Finder
	briefs      brief.Cache
	unread      chan Unread
	working     atomic.Pointer[func(id string) bool]
}

// Open opens the store, and upgrades it if it is of an older format. Nothing can
// be recalled until the first CatchUp has begun.
func Open(config Config) (*Memory, error) {
	data, err := openUserData(config)
	if err != nil {
		return nil, err
	}
	m := &Memory{config: config, sources: session.NewSources(sources(config.Locations)...), userData: data, analyzer: query.NewAnalyzer()}
	const waitingPlaces = 32
	m.agents, m.unread = agentSources(config), make(chan Unread, waitingPlaces)
	for _, source := range m.agents {
		m.sources.Add(source)
	}
	if err := m.openParts(); err != nil {
		return nil, errors.Join(err, data.Close())
	}
	m.live = liveDatabases(config.LiveDatabase, m.sources.All())
	m.followRemembered()
	m.ingester = ingest.New(ingest.Config{
		Sources: m.sources, Catalogue: m.catalogue, Places: m.places, Now: config.Now,
		Check: func() error { return checkRequired(config.Locations) },
	})
	m.searcher = search.Searcher{Catalogue: m.catalogue, Analyzer: m.analyzer, Now: config.Now}
	m.fixes = fixes.Finder{Catalogue: m.catalogue, Analyzer: m.analyzer}
	m.corrections = correction.NewBook(m.catalogue, m.analyzer)
	m.overviews = overview.NewReader(m.catalogue, m.analyzer, config.Now)
	m.aftermath = aftermath.NewFinder(m.catalogue, config.Home)
	m.Kept = m.Journal().Kept()
	return m, nil
}

func (m *Memory) openParts() (err error) {
	config, data := m.config, m.userData
	if err := data.RedactAgain(); err != nil {
		return err
	}
	if m.places, err = places.Open(places.Config{UserData: data, Home: config.Home, Identify: config.Identify, Now: config.Now}); err != nil {
		return err
	}
	if m.notes, err = notes.Open(data, m.places, config.Now); err != nil {
		return err
	}
	m.catalogue, err = catalogue.Open(catalogue.Config{Dir: config.Dir, UserData: data, Places: m.places, Sources: m.sources, Log: config.Log, Now: config.Now})
	return err
}

func openUserData(config Config) (*storage.UserData, error) {
	if err := storage.CheckVersion(config.Dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return nil, err
	}
	data, repaired, err := storage.OpenUserData(config.Dir)
	if repaired {
		config.Log.Error("the store was damaged; notes and the forget list were restored from their spare copy")
	}
	return data, err
}

// Journal is where the daemon keeps what each session was given.
func (m *Memory) Journal() *store.Journal { return store.JournalOf(m.userData) }

// Close waits for a CatchUp to end, and closes every file.
func (m *Memory) Close() error {
	stopped := m.ingester.Close()
	_ = m.places.Save() // what it lacks is seen again at the next start
	return errors.Join(stopped, m.live[0].Close(), m.others.close(), m.catalogue.Close(), m.userData.Close())
}
