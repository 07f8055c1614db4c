package view

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"sync"

	"gander/daemon"
)

// scope is the project that a page is about, or all.
type scope struct {
	// Slug stands for it in an address, and is the same at every run.
	Slug string
	// Name is "" for all.
	Name string
	// dir is the folder that questions are asked from.
	dir string
}

var everywhere = scope{Slug: "all"}

// All reports whether it is all projects.
func (s scope) All() bool { return s.Name == "" }

// Label is a short name.
func (s scope) Label() string {
	if s.All() {
		return "All projects"
	}
	return filepath.Base(s.Name)
}

func (s scope) question(text string, limit int) daemon.Question {
	return daemon.Question{Text: text, Dir: s.dir, All: s.All(), Limit: limit}
}

// scopes are those that have been listed in this run. One stays, so that its pages
// still open when its last session has been forgotten, or the daemon is down.
type scopes struct {
	mu     sync.Mutex
	bySlug map[string]scope
}

var unfitForSlug = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// add returns a project's scope. dir is "" for its root.
func (all *scopes) add(name, dir string) scope {
	sum := sha256.Sum256([]byte(name))
	slug := fmt.Sprintf("%.40s-%x", unfitForSlug.ReplaceAllString(filepath.Base(name), "-"), sum[:4])
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.bySlug == nil {
		all.bySlug = map[string]scope{everywhere.Slug: everywhere}
	}
	if _, known := all.bySlug[slug]; !known {
		all.bySlug[slug] = scope{slug, name, cmp.Or(dir, name)}
	}
	return all.bySlug[slug]
}

func (all *scopes) find(slug string) (scope, bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	s, ok := all.bySlug[slug]
	return s, ok
}
