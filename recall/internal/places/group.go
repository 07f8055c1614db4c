package places

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"gander/recall/internal/session"
)

// group works out which places form each project.
func (m *Map) group() *view {
	m.joinClones()
	names, leaders := m.names(), map[*place]*place{} // by the end of each chain
	for _, p := range m.all {
		if end := m.end(p); leaders[end] == nil || leads(p, leaders[end]) {
			leaders[end] = p
		}
	}
	inherited := map[*place][]string{} // by leader: its own paths, and those of the checkouts that it took over from
	for _, p := range m.all {
		if leader := leaders[m.end(p)]; p == leader || !p.Absorbed && p.Gone && (leader.Gone || byAge(p, leader) < 0) {
			inherited[leader] = slices.Concat(inherited[leader], []string{p.Path}, p.Former)
		}
	}
	v := &view{byID: make(map[session.Place]*Located, len(m.all))}
	if before := m.view.Load(); before != nil {
		v.serial = before.serial + 1
	}
	for _, p := range m.all {
		own := leaders[m.end(p)]
		// A nested checkout that has been removed is part of the one that it was in.
		leader := own
		for n := 0; leader.Gone && m.byID[leader.Parent] != nil && n < len(m.all); n++ {
			leader = leaders[m.end(m.byID[leader.Parent])]
		}
		l := &Located{Place: *p, Project: names[leader], Own: names[own], leads: own == p, Paths: slices.Concat(inherited[own], inherited[leader])}
		for q := p; q != nil; q = m.byID[q.Joined] {
			l.Paths = slices.Concat(l.Paths, []string{q.Path}, q.Former)
		}
		if filepath.IsAbs(p.Origin) {
			l.Paths = append(l.Paths, p.Origin)
		}
		l.Paths = slices.DeleteFunc(l.Paths, func(path string) bool {
			return slices.Contains(p.Allowed, path) || slices.Contains(own.Allowed, path)
		})
		slices.Sort(l.Paths)
		l.Paths = slices.Compact(l.Paths)
		v.byID[p.ID], v.all = l, append(v.all, l)
	}
	return v
}

// leads reports whether a project is named for a sooner than for b: for the oldest
// of its checkouts that is there, or else for the one last used.
func leads(a, b *place) bool {
	switch {
	case a.Absorbed != b.Absorbed:
		return b.Absorbed
	case a.Gone != b.Gone:
		return b.Gone
	case a.Gone:
		return a.Used > b.Used
	}
	return byAge(a, b) < 0
}

func byAge(a, b *place) int { return cmp.Or(cmp.Compare(a.Made, b.Made), cmp.Compare(a.ID, b.ID)) }

// names gives each place its path, with an ending if something else is there now.
func (m *Map) names() map[*place]string {
	names, earlier := make(map[*place]string, len(m.all)), map[string]int{}
	for _, p := range m.all {
		if names[p] = p.Path; !p.Retired {
			continue
		}
		if earlier[p.Path]++; earlier[p.Path] == 1 {
			names[p] += " (earlier)"
		} else {
			names[p] += fmt.Sprintf(" (earlier %d)", earlier[p.Path])
		}
	}
	return names
}

// end follows a place to the one that has joined no other.
func (m *Map) end(p *place) *place {
	for m.byID[p.Joined] != nil {
		p = m.byID[p.Joined]
	}
	return p
}

func (m *Map) leadsTo(from, to *place) bool {
	for ; from != nil; from = m.byID[from.Joined] {
		if from == to {
			return true
		}
	}
	return false
}

// joinClones makes one project of the clones of one repository, for as long as they
// are that. The heir of a checkout that is gone stays its heir, whatever it does later.
func (m *Map) joinClones() {
	repositories := slices.DeleteFunc(slices.Clone(m.all), func(p *place) bool { return !isRepository(p) || p.Absorbed })
	slices.SortFunc(repositories, byAge)
	sources, clones := map[*place]string{}, map[string][]*place{}
	claimed := map[*place]bool{} // ends of chains that have a checkout that is there
	for i, p := range repositories {
		source := cmp.Or(p.Origin, fmt.Sprint(p.ID))
		for j := 0; j < i && filepath.IsAbs(p.Origin); j++ {
			if older := repositories[j]; older.Path == p.Origin || slices.Contains(older.Former, p.Origin) {
				source = sources[older]
			}
		}
		sources[p] = source
		candidates := slices.DeleteFunc(slices.Clone(clones[source]), func(q *place) bool { return diverged(p, q) || m.leadsTo(q, p) })
		isFree := func(q *place) bool { return q.Gone && !claimed[m.end(q)] }
		var joined session.Place
		if at := slices.IndexFunc(candidates, func(q *place) bool { return !q.Gone }); at >= 0 {
			joined = candidates[at].ID
		} else if now := m.byID[p.Joined]; now != nil && (p.Gone || now.Absorbed || isFree(now)) {
			joined = now.ID
		} else if at := slices.IndexFunc(candidates, isFree); at >= 0 {
			joined = candidates[at].ID
		}
		set(m, p, &p.Joined, joined)
		if joined == 0 || m.byID[joined].Gone { // or else the one that it has joined speaks for it
			clones[source] = append(clones[source], p)
		}
		if !p.Gone {
			claimed[m.end(p)] = true
		}
	}
}
