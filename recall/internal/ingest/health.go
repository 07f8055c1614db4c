package ingest

import (
	"sync"
	"time"

	"gander/recall/internal/session"
)

// Health is how ingesting is going. It is safe for concurrent use.
type Health struct {
	mu        sync.RWMutex
	report    Report
	messages  int64 // to be read by the running CatchUp, roughly
	errs      map[session.Origin]error
	positions map[session.Origin]int64
}

// Report is the state of the CatchUp that is running, and of the last.
type Report struct {
	// Done and Total count sessions. Total is 0 if none is being read.
	Done, Total int
	// Checked is when the catalogue last equalled the sources.
	Checked time.Time
	Failure error
}

// Report says how things stand.
func (h *Health) Report() Report {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.report
}

// SourceError is what went wrong when a source was last read.
func (h *Health) SourceError(origin session.Origin) error {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.errs[origin]
}

// Behind reports whether the catalogue lacks what a source has at a position,
// and is only a short CatchUp from having it.
func (h *Health) Behind(origin session.Origin, position int64) bool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	reached, isRead := h.positions[origin]
	return isRead && reached != position && !h.report.Checked.IsZero() && h.report.Failure == nil && h.report.Total < bulkSessions
}

// Busy reports whether a CatchUp too long to wait for is running, and has
// already indexed the newest sessions.
func (h *Health) Busy() bool {
	const longJob = 20_000 // messages; about half a second's work
	h.mu.RLock()
	defer h.mu.RUnlock()
	return h.messages > longJob && h.report.Done >= min(firstWave, h.report.Total/2)
}

func (h *Health) setSourceError(origin session.Origin, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.errs[origin] = err
}

func (h *Health) setPosition(origin session.Origin, position int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.positions[origin] = position
}

func (h *Health) start(reads []read) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.report.Done, h.report.Total, h.messages = 0, len(reads), 0
	for _, r := range reads {
		h.messages += r.messages()
	}
}

func (h *Health) advance(sessions int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.report.Done += sessions
}

func (h *Health) finish(began time.Time, failure error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.report, h.messages = Report{Checked: h.report.Checked, Failure: failure}, 0
	if failure == nil {
		h.report.Checked = began
	}
}
