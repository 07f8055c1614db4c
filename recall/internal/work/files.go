package work

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
)

// Resolve names a file, which a command in dir named, from the session's folder
// if it is in it.
func (l *Log) Resolve(dir, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); !isAbsolute(name) {
		name = path.Join(dir, name)
	}
	return session.Relative(path.Clean(name), strings.ReplaceAll(l.Dir, `\`, "/"))
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~") || strings.HasPrefix(name, "$") || len(name) > 2 && name[1] == ':'
}

// Outside reports whether a resolved name is not in the project.
func (l *Log) Outside(name string) bool {
	if strings.HasPrefix(name, "..") {
		name = path.Join(strings.ReplaceAll(l.Dir, `\`, "/"), name)
	} else if !isAbsolute(name) {
		return false
	}
	return !strings.HasPrefix(name+"/", strings.ReplaceAll(l.Project, `\`, "/")+"/") && name != l.Dir
}

// Standing is how much a file is part of the project. The lesser is more.
type Standing int

// The standings.
const (
	Source Standing = iota
	Test
	Document
	Elsewhere // outside the project, or in a folder of output
	Scratch
)

var (
	temporaryFolder = regexp.MustCompile(`(?i)(?:^|/)(?:te?mp|scratch|\$\{?te?mp(?:dir)?\}?|var/folders)(?:/|$)`)
	scratchName     = regexp.MustCompile(`(?i)^(?:repro|scratch|te?mp[_.-]|throwaway|playground)|\.(?:tmp|bak|orig|log|patch|diff)$`)
	// trialName is that of a scratch file only if it is run by hand, or lies at the
	// top of a project whose code is further down.
	trialName    = regexp.MustCompile(`(?i)^(?:test|try|debug|verify|check|demo|analy[sz]e|quick|simple|minimal)[\d_.-]|[_-](?:debug|demo|repro)\.`)
	testName     = regexp.MustCompile(`(?i)(?:^|[/_.-])(?:tests?|testing|specs?|testdata|fixtures)(?:[/_.-]|$)`)
	outputFolder = regexp.MustCompile(`(?:^|/)(?:out|outputs?|dist|logs|node_modules)/`)
)

// Standing judges a resolved name by where it is, and what the session did with it.
func (l *Log) Standing(name string) Standing {
	base, outside := path.Base(name), l.Outside(name)
	switch {
	case temporaryFolder.MatchString(path.Dir(name)) && (outside || !isAbsolute(name)), scratchName.MatchString(base) && (outside || strings.Count(name, "/") == 0 || path.Ext(base) == ".log"):
		return Scratch
	case (outside || trialName.MatchString(base) && !testName.MatchString(path.Dir(name))) && l.ranByHand(base),
		name == base && trialName.MatchString(base) && l.editsDeeper():
		return Scratch
	case outside || outputFolder.MatchString(name):
		return Elsewhere
	case testName.MatchString(name), name == base && trialName.MatchString(base):
		return Test
	case slices.Contains([]string{".md", ".rst", ".txt", ".adoc"}, path.Ext(name)) && !prose.ContainsAny(base, "requirements", "CMakeLists"):
		return Document
	}
	return Source
}

func (l *Log) editsDeeper() bool {
	return slices.ContainsFunc(l.Entries, func(e session.Entry) bool {
		if e.Kind != session.Edit {
			return false
		}
		name := l.Resolve("", e.Text)
		return !l.Outside(name) && strings.Count(name, "/") > 1
	})
}

func (l *Log) ranByHand(base string) bool {
	for i := range l.Entries {
		if slices.ContainsFunc(l.lineWith(i, base), func(s shell.Step) bool { return path.Base(s.Script()) == base }) {
			return true
		}
	}
	return false
}

// IsScratchStep reports whether a step runs something that the session wrote
// only to try things out.
func (l *Log) IsScratchStep(s shell.Step) bool {
	if s.Inline() || isAbsolute(s.Words[0]) && l.Outside(s.Words[0]) && temporaryFolder.MatchString(path.Dir(s.Words[0])) && !strings.Contains(s.Words[0], "/bin/") || s.Dir != "" && l.Standing(l.Resolve(s.Dir, "file")) == Scratch {
		return true
	}
	for i := range l.Entries {
		for _, name := range l.Edits(i) {
			if slices.ContainsFunc(s.Words, func(word string) bool { return path.Base(word) == path.Base(name) }) && l.Standing(name) == Scratch {
				return true
			}
		}
	}
	return false
}

// File is one that was written.
type File struct {
	Name     string
	Standing Standing
	// Last is the entry of its last edit.
	Last int
	// UndoneAt is the entry, at any later point in the session, that threw that
	// edit away. It is 0 if none did.
	UndoneAt int
}

// IsAmong reports whether some files have one of its name.
func (f File) IsAmong(files []File) bool {
	return slices.ContainsFunc(files, func(other File) bool { return other.Name == f.Name })
}

// UndoneBetween reports whether it was put back after one entry and before another.
func (f File) UndoneBetween(from, to int) bool { return f.UndoneAt > from && f.UndoneAt < to }

// Files lists what some entries wrote, the project's own first.
func (l *Log) Files(from, to int) (files []File) {
	const most = 64
	for i := from; i < to; i++ {
		for _, name := range l.Edits(i) {
			if at := slices.IndexFunc(files, func(f File) bool { return f.Name == name }); at >= 0 {
				files[at].Last = i
			} else if len(files) < most {
				files = append(files, File{Name: name, Last: i})
			}
		}
	}
	for i := range files {
		files[i].Standing, files[i].UndoneAt = l.Standing(files[i].Name), l.UndoneAt(files[i].Name, files[i].Last)
	}
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(a.Standing, b.Standing) })
	return files
}

// UndoneAt finds the entry that threw an edit away, or returns 0. Once the edit
// is committed, only taking back that very commit does.
func (l *Log) UndoneAt(name string, edited int) int {
	commits, stashed := 0, false
	for i := edited + 1; i < len(l.Entries); i++ {
		if l.Entries[i].Status != session.Passed {
			continue
		}
		for _, s := range l.lineWith(i, "commit", "restore", "checkout", "--hard", "revert", "rm ", "stash") {
			covers := func(target string) bool {
				target = l.Resolve(s.Dir, target)
				return target == name || strings.HasSuffix(target, "/"+name) || s.Git() == shell.Discards && (target == "." || strings.HasPrefix(name, target+"/"))
			}
			switch effect := s.Git(); {
			case s.Program() == "git" && s.Verb() == "commit":
				commits++
			case effect == shell.Stashes || effect == shell.Unstashes:
				stashed = effect == shell.Stashes
			case commits == 0 && stashed && s.Verb() == "stash" && slices.Contains(s.Words, "drop"):
				return i
			case commits == 1 && effect == shell.Reverts,
				commits == 0 && effect == shell.Discards && (len(s.Discarded()) == 0 || slices.ContainsFunc(s.Discarded(), covers)),
				commits == 0 && slices.ContainsFunc(s.Removes(), covers):
				return i
			}
		}
	}
	return 0
}
