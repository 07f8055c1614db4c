package recall

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/history"
	"gander/recall/project"
	"gander/recall/store"
)

// Touch is a session's dealings with a file.
type Touch struct {
	Session
	Changed bool   `json:"changed"` // or else only discussed
	Asked   string `json:"asked"`
	Outcome string `json:"outcome"`
	Entry   int    `json:"entry"`
}

// file is a path that is asked about, with slashes.
type file struct {
	abs, project string
	// inCheckout is its path in its repository, if it is in one.
	inCheckout string
	// tail stands in for abs when that does not exist, as with a bare name.
	tail string
}

// Blame lists the sessions that changed a file, newest first, and then those
// that discussed it. The search's text is a path, which may be relative to dir.
func (m *Memory) Blame(s Search, dir string) []Touch {
	f := newFile(s.Text, dir, m.config.Home)
	name := path.Base(f.abs)
	q := parseQuery(name, m.config.Now())
	var changed, discussed []Touch
	for found := range m.mentions(s, rarest(m.shardsOf(s.Scope), tokenize(name)), false) {
		best, wrote := -1, false
		for _, i := range found.at {
			if names, writes := f.in(found.entries[i], found.record); writes || names && best < 0 {
				best, wrote = i, writes
			}
		}
		if best < 0 {
			continue
		}
		e := newExcerpt(found.record, found.entries, best)
		touch := Touch{describe(found.record, e.time), wrote, oneLine(pick(e.asked, q, excerptSize, true)), oneLine(pick(e.concluded, q, excerptSize, true)), best + 1}
		if !wrote {
			discussed = append(discussed, touch)
		} else if changed = append(changed, touch); len(changed) == s.Limit {
			break
		}
	}
	all := append(append([]Touch{}, changed...), discussed...)
	return all[:min(len(all), s.Limit)]
}

func newFile(typed, dir, home string) file {
	if before, line, ok := strings.Cut(filepath.Base(typed), ":"); ok && strings.Trim(line, "0123456789:") == "" {
		typed = filepath.Join(filepath.Dir(typed), before) // auth.go:42
	}
	abs := resolve(typed, dir)
	f := file{abs: abs, project: project.Of(filepath.Dir(abs), home)}
	if checkout := project.Checkout(filepath.Dir(abs)); checkout != "" {
		f.inCheckout = strings.TrimPrefix(abs, filepath.ToSlash(checkout))
	}
	if _, err := os.Stat(abs); err != nil && !filepath.IsAbs(typed) {
		f.tail = "/" + filepath.ToSlash(filepath.Clean(typed))
	}
	return f
}

func resolve(name, dir string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return strings.ReplaceAll(project.Real(name), `\`, "/")
}

// is reports whether a name that a session used is the file: here, or in the
// other worktree of the project that the session ran in.
func (f file) is(name string, r *store.Record) bool {
	abs := resolve(name, r.Dir)
	if abs == f.abs || f.tail != "" && strings.HasSuffix(abs, f.tail) {
		return true
	}
	worktree, samePlace := strings.CutSuffix(abs, f.inCheckout)
	return samePlace && f.inCheckout != "" && r.Project == f.project &&
		!project.Within(worktree, strings.TrimSuffix(f.abs, f.inCheckout)) && project.Within(project.Real(r.Dir), worktree)
}

// in reports whether an entry names the file, and whether it changed it.
func (f file) in(e history.Entry, r *store.Record) (names, writes bool) {
	if e.Kind == history.Edit {
		names = f.is(e.Text, r)
		return names, names && e.Status == history.Passed
	}
	isFile := func(word string) bool {
		word = strings.TrimRight(strings.TrimLeft(word, ">"), ".")
		return strings.HasSuffix(word, path.Base(f.abs)) && (f.is(word, r) || strings.HasSuffix(f.abs, "/"+word))
	}
	names = strings.Contains(e.Text, f.abs) ||
		slices.ContainsFunc(strings.FieldsFunc(e.Text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`()[]{},;:?!*=", r) }), isFile)
	return names, names && e.Kind == history.Command && e.Status == history.Passed &&
		slices.ContainsFunc(simpleCommands(e.Text), func(words []string) bool { return slices.ContainsFunc(targets(words), isFile) })
}

// targets lists the words of a simple command that name what it writes.
func targets(words []string) []string {
	if i := slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, ">") }); i >= 0 {
		return words[i:min(len(words), i+2)]
	}
	if words[0] == "git" && len(words) > 1 {
		words = words[1:]
	}
	if slices.Contains([]string{"mv", "rm", "tee", "patch"}, words[0]) || words[0] == "sed" && !looks(words) {
		return words[1:]
	}
	return nil
}

// Lines tells what the session did with the file, and why.
func (t Touch) Lines() []string {
	lines := []string{"discussed it when asked: " + t.Asked}
	if t.Changed {
		lines[0] = "changed it when asked: " + t.Asked
	}
	if t.Outcome != "" {
		lines = append(lines, "outcome: "+t.Outcome)
	}
	return lines
}
