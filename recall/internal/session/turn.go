package session

import (
	"strings"
)

// Turn is a request and all that was done and said about it, up to the next
// request. Which entries open one is the caller's to say: "that didn't work"
// and "yes, go on" only continue a turn.
type Turn []Entry

// TurnAround returns the turn that an entry is in, and where that starts.
func TurnAround(entries []Entry, at int, opens func(entry int) bool) (t Turn, start int) {
	start, end := at, at+1
	for start > 0 && !opens(start) {
		start--
	}
	for end < len(entries) && !opens(end) {
		end++
	}
	return entries[start:end], start
}

// Turns splits a session's entries.
func Turns(entries []Entry, opens func(entry int) bool) (all []Turn) {
	for start, i := 0, 1; i <= len(entries); i++ {
		if i == len(entries) || opens(i) {
			all, start = append(all, entries[start:i]), i
		}
	}
	return all
}

// Asked is the request.
func (t Turn) Asked() string {
	for _, e := range t {
		if e.Kind == User {
			return e.Text
		}
	}
	return ""
}

// Relative shortens a path that a session in dir used, on whichever system it ran.
func Relative(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, dir); ok && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return strings.TrimPrefix(path, "./")
}
