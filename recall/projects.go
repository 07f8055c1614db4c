package recall

import (
	"cmp"
	"slices"
	"time"

	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/recall/internal/convert"
	"gander/recall/internal/places"
	"gander/recall/internal/session"
	"gander/recall/project"
)

// Whereabouts says which project a folder is in.
type Whereabouts struct {
	// Project is its name: the root of its repository, wherever that is now, or else the folder.
	Project string
	// Root is that of the folder's own clone.
	Root string
	// Excluded is the path by which it is kept out, or "". It may be one that it has moved from.
	Excluded string

	place session.Place
}

// Names lists those that the project may have been paused under.
func (w Whereabouts) Names() []string { return slices.Compact([]string{w.Project, w.Root}) }

// Locate finds a folder's project, and notices if that has moved. It also takes a project's name.
func (m *Memory) Locate(dir string) Whereabouts {
	var id session.Place
	if project.IsFolder(dir) {
		id = m.places.Locate(dir)
	} else {
		id = m.places.Named(dir)
	}
	return m.LocateAgain(dir, Whereabouts{place: id})
}

// LocateAgain is Locate with no look at the disk, for a folder that was located a moment ago.
func (m *Memory) LocateAgain(dir string, was Whereabouts) Whereabouts {
	place := m.places.Get(was.place)
	excluded, _ := m.catalogue.ExcludedAs(was.place, dir)
	return Whereabouts{place.Project, place.Path, excluded, was.place}
}

// Witness ties a running session to the repository that its folder has just been found in,
// which may have moved by the time the session is indexed.
func (m *Memory) Witness(live history.Live, here Whereabouts) {
	m.places.Witness(session.Key(live.Key), live.Dir, here.place)
}

// Recognise notices if the repository at a root is one that has moved there.
func (m *Memory) Recognise(root string) { m.places.Recognise(root) }

// Rename is a project's change of name.
type Rename struct{ From, To string }

// WatchProjects has a function called whenever the projects change, before any
// answer shows that.
func (m *Memory) WatchProjects(changed func([]Rename)) {
	m.places.Watch(func(renames []places.Rename) {
		changed(convert.Each(renames, func(r places.Rename) Rename { return Rename(r) }))
	})
}

// Clone is a repository's main checkout, as it was last seen.
type Clone struct {
	project.Identity // with no Dir
	Project          string
}

// Clones lists every repository that has been seen.
func (m *Memory) Clones() (clones []Clone) {
	for _, p := range m.places.All() {
		if p.File != 0 && !p.Absorbed {
			clones = append(clones, Clone{project.Identity{File: p.File, Made: p.Made, Origin: p.Origin}, p.Own})
		}
	}
	return clones
}

// Project describes one to people.
type Project struct {
	Name    string   `json:"project"`
	Origin  string   `json:"origin,omitempty"`
	Folders []Folder `json:"folders"`
	// Gone says that none of its folders is there.
	Gone     bool      `json:"gone"`
	Sessions int       `json:"sessions"`
	Messages int       `json:"messages"`
	Notes    int       `json:"notes"`
	Last     time.Time `json:"last,omitzero"`
	// Withheld says that its sessions are kept out, in case it was an excluded repository's worktree.
	Withheld bool `json:"withheld,omitempty"`
}

// Folder is somewhere that a project is, or has been.
type Folder struct {
	Path string `json:"path"`
	// Gone says that the project is not there now. Something else may be.
	Gone bool `json:"gone"`
}

// Projects lists those that have sessions or notes, the last used first.
func (m *Memory) Projects() []Project {
	m.places.Review()
	byName := map[string]*Project{}
	for _, place := range m.places.All() {
		p := byName[place.Project]
		if p == nil {
			p = &Project{Name: place.Project, Gone: true}
			byName[p.Name] = p
		}
		there := !place.Gone && !place.Absorbed
		p.Gone, p.Withheld = p.Gone && !there, p.Withheld || m.catalogue.Doubted(place.ID)
		if p.Origin == "" && place.Own == p.Name && !place.Absorbed {
			p.Origin = place.Origin
		}
		if !place.Absorbed || !project.Within(place.Path, p.Name) {
			p.addFolder(place.Path, there)
		}
		for _, path := range place.Worktrees {
			p.addFolder(path, project.IsFolder(path))
		}
		for _, path := range place.Former {
			p.addFolder(path, false)
		}
	}
	m.count(byName)
	listed := []Project{}
	for _, p := range byName {
		if p.Sessions+p.Notes > 0 || p.Withheld {
			listed = append(listed, *p)
		}
	}
	slices.SortFunc(listed, func(a, b Project) int { return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(a.Name, b.Name)) })
	return listed
}

func (p *Project) addFolder(path string, there bool) {
	if i := slices.IndexFunc(p.Folders, func(f Folder) bool { return f.Path == path }); i >= 0 {
		p.Folders[i].Gone = p.Folders[i].Gone && !there
	} else {
		p.Folders = append(p.Folders, Folder{path, !there})
	}
}

func (m *Memory) count(byName map[string]*Project) {
	type visit struct {
		*Project
		session.Key
	}
	counted := map[visit]bool{}
	for _, r := range m.catalogue.Records() {
		p := byName[m.catalogue.Project(r)]
		if p == nil || r.Entries == 0 {
			continue
		}
		if v := (visit{p, r.Whole()}); !counted[v] {
			counted[v], p.Sessions = true, p.Sessions+1
		}
		if p.Messages += r.Messages; r.Ended > p.Last.Unix() {
			p.Last = time.Unix(r.Ended, 0)
		}
	}
	for _, note := range m.notes.For(catalogue.Everywhere.Holds) {
		if p := byName[note.Project]; p != nil && note.Project != "" {
			p.Notes++
		}
	}
}

// Moved is what MoveProject did.
type Moved struct {
	// From are the names that the projects had, and To the one that they are now part of.
	From     []string `json:"from"`
	To       string   `json:"to"`
	Sessions int      `json:"sessions"`
	Notes    int      `json:"notes"`
}

// MoveProject gives the sessions and notes of an old path, or a project's name, to the
// project of a folder.
func (m *Memory) MoveProject(old, dir string) (Moved, error) {
	before := m.Projects()
	from, to, err := m.places.Move(old, dir)
	moved := Moved{From: append([]string{}, from...), To: to}
	for _, p := range before {
		if slices.Contains(from, p.Name) {
			moved.Sessions, moved.Notes = moved.Sessions+p.Sessions, moved.Notes+p.Notes
		}
	}
	return moved, err
}
