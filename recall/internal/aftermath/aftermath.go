// Package aftermath says what has become of a session's work, as seen from the folder
// that somebody is in now.
package aftermath

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/checkout"
	"gander/recall/internal/excerpt"
	"gander/recall/internal/session"
	"gander/recall/internal/work"
	"gander/recall/project"
)

// maxTrails bounds the cache.
const maxTrails = 1024

// Finder is safe for concurrent use.
type Finder struct {
	catalogue *catalogue.Catalogue
	Checkouts *checkout.Follower

	mu     sync.Mutex
	trails map[int64]checkout.Trail // by revision
}

// NewFinder returns a Finder for a catalogue's sessions.
func NewFinder(c *catalogue.Catalogue, home string) *Finder {
	return &Finder{catalogue: c, Checkouts: checkout.NewFollower(home), trails: map[int64]checkout.Trail{}}
}

// View is from one folder, at one moment. It is for one goroutine.
type View struct {
	finder    *Finder
	dir       string
	project   func() string                 // that of dir
	checkouts map[string]*checkout.Checkout // by folder
}

// From looks from a folder. With "", each session is seen from its own.
func (f *Finder) From(dir string) View {
	return View{f, dir, sync.OnceValue(func() string { return f.catalogue.ProjectOf(dir) }), map[string]*checkout.Checkout{}}
}

// State changes whenever the view's own checkout does, or what is known of it.
func (v View) State() checkout.State { return v.at(v.dir).State() }

func (v View) at(dir string) *checkout.Checkout {
	c, known := v.checkouts[dir]
	if !known {
		c = v.finder.Checkouts.At(dir)
		v.checkouts[dir] = c
	}
	return c
}

// Present is the checkout that a session's work is held against, or nil.
func (v View) Present(r *session.Record) *checkout.Checkout {
	project := v.finder.catalogue.Project(r)
	if v.dir != "" && (v.dir == project || v.project() == project) {
		return v.at(v.dir)
	}
	return cmp.Or(v.own(r), v.at(project))
}

// folder is where a session's folder is now, if its project has moved.
func (v View) folder(r *session.Record) string {
	if r.Worked == 0 && r.Root != "" && project.Within(r.Dir, r.Root) {
		return filepath.Join(v.finder.catalogue.Project(r), strings.TrimPrefix(r.Dir, r.Root))
	}
	return r.Dir
}

// own is the checkout that a session worked in, or nil if that has gone.
func (v View) own(r *session.Record) *checkout.Checkout {
	if r.Worked != 0 {
		return v.at(v.finder.catalogue.Project(r))
	}
	return v.at(v.folder(r))
}

// fromTop names one of a session's files from the top of its checkout, or returns "".
func (v View) fromTop(r *session.Record, name string) string {
	dir := project.Real(v.folder(r))
	top := dir // of a worktree that has been removed
	if own := v.own(r); own != nil {
		top = own.Top
	} else if root := v.finder.catalogue.Project(r); project.Within(dir, root) && v.at(root) != nil && !strings.Contains(dir[len(root):], "worktree") {
		top = root
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	if name, err := filepath.Rel(top, name); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return ""
}

// Stretch is a session up to an entry, and the files that are of interest there.
type Stretch struct {
	Record *session.Record
	Trail  checkout.Trail
	Entry  int
	Time   int64
	Files  []string
}

func (v View) work(s Stretch) checkout.Work {
	r := s.Record
	w := checkout.Work{Trail: s.Trail, Where: v.own(r), Entry: s.Entry, Moment: checkout.Moment{Time: cmp.Or(s.Time, r.Ended), Created: r.Whole().Created}}
	for _, name := range s.Files {
		if name = v.fromTop(r, name); name != "" {
			w.Files = append(w.Files, name)
		}
	}
	return w
}

// Fate judges some of a session.
func (v View) Fate(s Stretch) checkout.Fate { return v.Present(s.Record).Fate(v.work(s)) }

// Told is what is worth telling of a fate.
func Told(fate checkout.Fate) excerpt.Since {
	since := excerpt.Since{Unmerged: fate.Standing == checkout.Unmerged, Reverted: fate.Reverted}
	if fate.Standing >= checkout.Elsewhere {
		since.Branch = fate.Branch
	}
	return since
}

// Since looks at a turn's branch, its commit and the files that it names.
func (v View) Since(e excerpt.Excerpt) excerpt.Since {
	last := e.End() - 1
	for i := last; i >= e.Turn && len(e.Files) > 0; i-- { // the turn may go on to merge, or to leave the branch
		if len(e.Log().Edits(i)) > 0 {
			last = i
			break
		}
	}
	w, present := v.work(Stretch{e.Record, v.finder.trail(e), last, e.Log().Entries[last].Time, e.Files}), v.Present(e.Record)
	fate := present.Fate(w)
	since := Told(fate)
	if fate.Standing < checkout.Elsewhere && fate.Reverted == 0 { // else the files differ for that reason
		since.Files = v.drift(e, w, present)
	}
	return since
}

// pathLike finds the files that an answer names.
var pathLike = regexp.MustCompile(`[\w.-]+(?:/[\w.-]+)*\.[A-Za-z]\w{0,9}\b`)

func (v View) drift(e excerpt.Excerpt, w checkout.Work, present *checkout.Checkout) (all []excerpt.Drift) {
	const mostChanged, mostNamed, looked = 4, 8, 2 << 10
	names := slices.Clone(e.Files[:min(len(e.Files), mostChanged)])
	if present.HasHistory() {
		said := strings.Join(slices.Concat(e.Asked, excerpt.Texts(e.Findings)), " ")
		for _, name := range pathLike.FindAllString(said[:min(len(said), looked)], mostNamed) {
			if !slices.Contains(names, name) && present.Knows(v.fromTop(e.Record, name)) {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		file := v.fromTop(e.Record, name)
		switch {
		case file == "":
		case present != nil:
			if d := present.Drift(w, file); d != (checkout.Drift{}) {
				all = append(all, excerpt.Drift{Name: name, To: d.To, Deleted: d.Deleted, Gone: d.Gone})
			}
		case filepath.IsAbs(e.Record.Dir) && checkout.Missing(filepath.Join(v.folder(e.Record), file)):
			all = append(all, excerpt.Drift{Name: name, Gone: true})
		}
	}
	return all
}

// trail reads what a turn's session saw of git, which takes its outputs.
func (f *Finder) trail(e excerpt.Excerpt) checkout.Trail {
	if !slices.ContainsFunc(e.Log().Entries, checkout.MayShowBranch) {
		return checkout.Trail{}
	}
	f.mu.Lock()
	trail, known := f.trails[e.Record.Revision]
	f.mu.Unlock()
	if known {
		return trail
	}
	entries, err := f.catalogue.Entries(e.Record, true)
	if err != nil {
		return trail
	}
	trail = checkout.TrailOf(work.NewLog(e.Record, entries))
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.trails) == maxTrails {
		clear(f.trails)
	}
	f.trails[e.Record.Revision] = trail
	return trail
}
