package recall

import (
	"context"
	"slices"

	"gander/recall/internal/brief"
	"gander/recall/internal/catalogue"
)

// Prepare reads ahead what a session in a folder will need. It may take long, so no hook
// should wait for it.
func (m *Memory) Prepare(ctx context.Context, scope Scope, dir string) {
	m.corrections.Warm(catalogue.Scope(scope))
	seen := 0
	for s := range m.overviews.Latest(m.overview(scope, dir, brief.Depth)) {
		if !s.Throwaway {
			seen++
		}
		if ctx.Err() != nil || seen > brief.OpenDepth && !s.Branched {
			return
		}
	}
}

// Unread is a place of which a hook could not wait to read all. It is for Prepare.
type Unread struct {
	Scope Scope
	Dir   string
}

// LeftUnread tells of each such place, unless many are waiting.
func (m *Memory) LeftUnread() <-chan Unread { return m.unread }

func (m *Memory) leaveUnread(scope Scope, dir string) {
	select {
	case m.unread <- Unread{scope, dir}:
	default:
	}
}

// LookAtCheckouts runs git in each checkout that has been asked about, or that one of some
// folders is in, if it has changed.
func (m *Memory) LookAtCheckouts(ctx context.Context, dirs ...string) {
	for _, dir := range dirs {
		m.aftermath.Checkouts.At(dir)
	}
	m.aftermath.Checkouts.Refresh(ctx)
}

// CheckoutChanged reports whether git has anything new to say of a folder's checkout.
func (m *Memory) CheckoutChanged(dir string) bool { return m.aftermath.Checkouts.At(dir).Changed() }

// LatestFolders lists the few where work was last done, the latest last.
func (m *Memory) LatestFolders() (dirs []string) {
	const looked, most = 64, 8
	for _, doc := range m.overviews.Docs(catalogue.Everywhere, looked) {
		if r := m.catalogue.Revision(doc); r != nil && len(dirs) < most && !slices.Contains(dirs, m.catalogue.Project(r)) {
			dirs = slices.Insert(dirs, 0, m.catalogue.Project(r))
		}
	}
	return dirs
}

// Tidy lets go of what was read from sessions that have changed or gone, or that were not the last asked about.
func (m *Memory) Tidy() {
	m.corrections.Prune()
	m.overviews.Prune()
}
