package recall

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"time"

	"gander/recall/history"
	"gander/recall/store"
)

// Progress is how far a CatchUp has come, in sessions.
type Progress struct {
	Done  int   `json:"done"`
	Total int   `json:"total"`
	rows  int64 // to be read, roughly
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
}

// SourceStatus describes a source that holds sessions or cannot be read.
type SourceStatus struct {
	Path   string `json:"path"`
	Legacy bool   `json:"legacy"`
	store.Totals
	Error string `json:"error,omitempty"`
}

// Status describes the index as it is now.
func (m *Memory) Status() Status {
	m.mu.RLock()
	defer m.mu.RUnlock()
	status := Summarise(maps.Values(m.revisions))
	for _, s := range m.sources {
		if s.err != nil {
			status.source(s.Path()).Error = s.err.Error()
		}
	}
	status.Checked = m.checked
	status.Indexing, status.Error = m.health()
	return status
}

// Health returns the CatchUp that is running, and the last one's failure.
func (m *Memory) Health() (indexing *Progress, failure string) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.health()
}

func (m *Memory) health() (indexing *Progress, failure string) {
	if progress := m.progress; progress.Total > 0 {
		indexing = &progress
	}
	if m.failure != nil {
		failure = m.failure.Error()
	}
	return indexing, failure
}

// Summarise counts records.
func Summarise(records iter.Seq[*store.Record]) Status {
	status := Status{Sources: []SourceStatus{}}
	projects := map[string]bool{}
	for r := range records {
		status.Add(r)
		source := status.source(r.Source)
		source.Legacy = r.Legacy
		source.Add(r)
		if r.Entries > 0 {
			projects[r.Project] = true
		}
		if r.Ended > status.Newest.Unix() && r.Ended > 0 {
			status.Newest = time.Unix(r.Ended, 0)
		}
	}
	status.Projects = len(projects)
	slices.SortFunc(status.Sources, func(a, b SourceStatus) int { return cmp.Or(b.Sessions-a.Sessions, cmp.Compare(a.Path, b.Path)) })
	return status
}

func (s *Status) source(path string) *SourceStatus {
	i := slices.IndexFunc(s.Sources, func(source SourceStatus) bool { return source.Path == path })
	if i < 0 {
		i, s.Sources = len(s.Sources), append(s.Sources, SourceStatus{Path: path})
	}
	return &s.Sources[i]
}

// Behind reports whether the index lacks a database's latest rows, and is only
// a short CatchUp from having them.
func (m *Memory) Behind(database *history.Database, lastRow int64) bool {
	s := m.source(database.Path())
	m.mu.RLock()
	defer m.mu.RUnlock()
	return s != nil && s.lastRow != lastRow && !m.checked.IsZero() && m.failure == nil && m.progress.Total < bulkSessions
}

// Busy reports whether a CatchUp too long to wait for is running, and has
// already indexed the newest sessions.
func (m *Memory) Busy() bool {
	const longJob = 20_000 // rows; about half a second's work
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.progress.rows > longJob && m.progress.Done >= min(firstWave, m.progress.Total/2)
}

// Unsettled reports whether a source changed too lately for the last CatchUp
// to be sure of having seen it all.
func (m *Memory) Unsettled() bool {
	m.writing.Lock()
	defer m.writing.Unlock()
	return slices.ContainsFunc(m.sources, func(s *source) bool { return s.listed && !s.settled })
}
