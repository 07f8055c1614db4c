package goose

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"gander/recall/internal/session"
)

// Locations are the places to read, the one that goose writes to first.
type Locations struct {
	Databases []string
	Folders   []string // of legacy files
	// Required are the paths that the user named, which ought to exist.
	Required []string
}

// Locate finds goose's history from the path variables.
func Locate(getenv func(string) string) Locations {
	var found Locations
	root := cmp.Or(getenv("GANDER_GOOSE_ROOT"), getenv("DEJA_GOOSE_ROOT"))
	database := cmp.Or(getenv("GANDER_GOOSE_DB"), getenv("DEJA_GOOSE_DB"))
	roots := defaultRoots(getenv, runtime.GOOS)
	if root != "" {
		found.Required = append(found.Required, root)
		roots = []string{root}
		if _, err := os.Stat(filepath.Join(root, "data", "sessions")); err == nil {
			roots[0] = filepath.Join(root, "data") // given as GOOSE_PATH_ROOT would be
		}
	}
	for _, root := range roots {
		found.Folders = append(found.Folders, filepath.Join(root, "sessions"))
		found.Databases = append(found.Databases, filepath.Join(root, "sessions", "sessions.db"))
	}
	if database != "" {
		found.Required = append(found.Required, database)
		found.Databases = []string{database}
	}
	return found
}

// LiveDatabase is the store that a goose with these variables writes to. The
// overrides do not move it.
func LiveDatabase(getenv func(string) string) string {
	return filepath.Join(defaultRoots(getenv, runtime.GOOS)[0], "sessions", "sessions.db")
}

func defaultRoots(getenv func(string) string, goos string) []string {
	if root := getenv("GOOSE_PATH_ROOT"); root != "" {
		return []string{filepath.Join(root, "data")}
	}
	home := getenv("HOME")
	if goos == "windows" {
		return []string{filepath.Join(cmp.Or(getenv("APPDATA"), filepath.Join(home, "AppData", "Roaming")), "Block", "goose", "data")}
	}
	share := filepath.Join(home, ".local", "share")
	data := cmp.Or(getenv("XDG_DATA_HOME"), share)
	support := filepath.Join(home, "Library", "Application Support")
	roots := []string{filepath.Join(data, "goose"), filepath.Join(share, "Block", "goose"), filepath.Join(support, "Block", "goose"), filepath.Join(support, "goose")}
	if data != share {
		roots = append(roots, filepath.Join(data, "Block", "goose"))
	}
	return roots
}

// Sources returns the locations in order of precedence: where two hold one
// session, the first wins.
func (l Locations) Sources() []session.Source {
	var sources []session.Source
	for _, path := range l.Databases {
		sources = append(sources, NewDatabase(path))
	}
	for _, path := range l.Folders {
		sources = append(sources, NewFolder(path))
	}
	return sources
}
