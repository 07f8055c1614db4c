package ingest

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/index"
	"gander/recall/internal/places"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/testdata/support/expect"
)

// fixture is an Ingester of some sources into a catalogue of its own.
type fixture struct {
	*Ingester
	t         *testing.T
	catalogue *catalogue.Catalogue
}

func newFixture(t *testing.T, sources ...session.Source) *fixture {
	dir := t.TempDir()
	data, _, err := storage.OpenUserData(dir)
	expect.NoError(t, err)
	list := session.NewSources(sources...)
	known, err := places.Open(places.Config{UserData: data, Now: time.Now})
	expect.NoError(t, err)
	c, err := catalogue.Open(catalogue.Config{Dir: dir, UserData: data, Places: known, Sources: list, Log: slog.New(slog.DiscardHandler), Now: time.Now})
	expect.NoError(t, err)
	f := &fixture{New(Config{Sources: list, Catalogue: c, Places: known, Now: time.Now}), t, c}
	t.Cleanup(func() { expect.NoError(t, errors.Join(f.Close(), c.Close(), data.Close())) })
	return f
}

func (f *fixture) sync() *fixture {
	f.t.Helper()
	expect.NoError(f.t, f.CatchUp(context.Background(), Look))
	return f
}

// ids lists the sessions that hold a word and may be quoted.
func (f *fixture) ids(word string) string {
	var ids []string
	found := index.Rarest(f.catalogue.Shards(catalogue.Everywhere), query.NewAnalyzer().Tokens(word))
	for m := range f.catalogue.Mentions(catalogue.Filter{}, found, false) {
		ids = append(ids, m.Record.ID)
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}
