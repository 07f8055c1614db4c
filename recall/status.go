package recall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gander/recall/history"
	"gander/recall/internal/convert"
	"gander/recall/internal/goose"
	"gander/recall/internal/ingest"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
	"gander/recall/store"
)

// Progress is how far a CatchUp has come, in sessions.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// Status describes the index.
type Status struct {
	store.Totals
	Projects int            `json:"projects"`
	Sources  []SourceStatus `json:"sources"`
	// Indexing is the CatchUp that is running, if one is.
	Indexing *Progress `json:"indexing,omitempty"`
	Checked  time.Time `json:"checked,omitzero"` // when the index last equalled goose's history
	Newest   time.Time `json:"newest,omitzero"`  // its latest message
	Error    string    `json:"error,omitempty"`
	// Withheld says what is not being stored because it may be excluded, and what settles that.
	Withheld []string `json:"withheld,omitempty"`
	// Unreadable are other agents' files that seem to hold a session, and yield none.
	Unreadable []string `json:"unreadable,omitempty"`
}

// SourceStatus describes a source that holds sessions or cannot be read.
type SourceStatus struct {
	Path   string `json:"path"`
	Agent  string `json:"agent"`
	Legacy bool   `json:"legacy"`
	store.Totals
	Error string `json:"error,omitempty"`
}

// Status describes the index as it is now.
func (m *Memory) Status() Status {
	records := m.catalogue.Records()
	status := summarise(records, m.catalogue.Project)
	status.Withheld, status.Unreadable = m.withheld(), m.unreadable(records)
	for _, s := range m.sources.All() {
		if err := m.ingester.Health.SourceError(s.Origin()); err != nil {
			status.source(s.Origin()).Error = err.Error()
		}
	}
	report := m.ingester.Health.Report()
	status.Checked = report.Checked
	status.Indexing, status.Error = health(report)
	return status
}

// StatusAtRest describes the index in a data folder without opening it for use,
// and says if any of the locations cannot be read.
func StatusAtRest(dir string, locations history.Locations) Status {
	records, err := storage.PeekRecords(dir)
	status := summarise(convert.Each(records, func(r session.Record) *session.Record { return &r }), rootOf)
	for _, source := range sources(locations) {
		if _, failure := source.List(context.Background(), true); failure != nil {
			err = errors.Join(err, fmt.Errorf("cannot read %s: %w", source.Origin().Path, failure))
		}
		_ = source.Close() // it was only read
	}
	if err != nil {
		status.Error = err.Error()
	}
	return status
}

// Health returns the CatchUp that is running, and the last one's failure.
func (m *Memory) Health() (indexing *Progress, failure string) {
	return health(m.ingester.Health.Report())
}

func health(report ingest.Report) (indexing *Progress, failure string) {
	if report.Total > 0 {
		indexing = &Progress{report.Done, report.Total}
	}
	if report.Failure != nil {
		failure = report.Failure.Error()
	}
	return indexing, failure
}

// rootOf stands in for a session's project where no Memory is open.
func rootOf(r *session.Record) string { return r.Root }

func summarise(records []*session.Record, projectOf func(*session.Record) string) Status {
	status := Status{Sources: []SourceStatus{}}
	projects, counted := map[string]bool{}, map[session.Key]bool{} // of the few sessions that are in parts
	for _, r := range records {
		if r.Part {
			counted[r.Whole()] = false
		}
	}
	for _, r := range records {
		source := status.source(r.Origin)
		again, inParts := counted[r.Whole()]
		source.Legacy = r.Origin.Format == goose.LegacyFormat
		(*session.Totals)(&source.Totals).Add(r, again)
		(*session.Totals)(&status.Totals).Add(r, again)
		if r.Entries > 0 {
			if projects[projectOf(r)] = true; inParts {
				counted[r.Whole()] = true
			}
		}
		if r.Ended > status.Newest.Unix() && r.Ended > 0 {
			status.Newest = time.Unix(r.Ended, 0)
		}
	}
	status.Projects = len(projects)
	slices.SortFunc(status.Sources, func(a, b SourceStatus) int { return cmp.Or(b.Sessions-a.Sessions, cmp.Compare(a.Path, b.Path)) })
	return status
}

func (s *Status) source(origin session.Origin) *SourceStatus {
	i := slices.IndexFunc(s.Sources, func(source SourceStatus) bool { return source.Path == origin.Path })
	if i < 0 {
		i, s.Sources = len(s.Sources), append(s.Sources, SourceStatus{Path: origin.Path, Agent: origin.Agent})
	}
	return &s.Sources[i]
}
