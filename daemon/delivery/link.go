package delivery

import (
	"context"
	"slices"
)

// LinkName is what the log and status call a Link.
const LinkName = "MCP"

// Link is a session's own MCP connection, which no other session can read.
type Link interface {
	// Give makes it hold a text in place of the last. It does not wait.
	Give(text string) Arrival
	// Relist has goose list the same tools again. It does not wait.
	Relist() Arrival
	// Problem says why it can take no text now, or "".
	Problem() string
	// Used reports whether it has ever held a text.
	Used() bool
	// Listed reports whether goose has asked it for its tools, which goose does
	// just before it first reads its files.
	Listed() bool
}

// Arrival waits until goose knows of a text that a Link was given.
type Arrival func(context.Context) error

// attached is a session that is open.
type attached struct {
	Link
	session, project string
	pid              int
	reads            []string
	// hooked says that it announces its turns. One that does not, such as a
	// subagent or a goose with the plugin off, may read at any moment.
	hooked bool
}

// Attach says that a session is open, and which files it reads. detach says that
// it has ended.
func (b *Board) Attach(ctx context.Context, r Reader, reads []Want, link Link) (detach func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	l := &attached{Link: link, session: r.Session, project: r.Project, pid: r.PID}
	b.links = append(b.links, l)
	if t := b.turns[r.Session]; t != nil && t.link == nil {
		t.link, l.hooked, l.project = l, true, t.Project
	}
	for _, w := range reads {
		l.reads = append(l.reads, w.Path)
		if p := b.posted[w.Path]; p != nil && p.project != l.project {
			b.moveOwners(ctx, p, nil)
			b.empty(p)
		}
	}
	b.tidy()
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.links = slices.DeleteFunc(b.links, func(other *attached) bool { return other == l })
		if t := b.turns[l.session]; t != nil && t.link == l {
			b.close(t)
		}
	}
}

// linkOf returns a session's link, or nil. One that is open in two gooses has two.
func (b *Board) linkOf(r Reader) (newest *attached) {
	for _, l := range b.links {
		if l.session == r.Session && (newest == nil || newest.pid != r.PID) {
			newest = l
		}
	}
	return newest
}

// OpenSessions lists the project of each session that has a link.
func (b *Board) OpenSessions() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	projects := []string{}
	for _, l := range b.links {
		projects = append(projects, l.project)
	}
	return projects
}
