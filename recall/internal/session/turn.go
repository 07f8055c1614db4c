package session

import (
	"slices"
	"strings"
)

// Turn is a request and all that was done and said about it, up to the next
// request. Which prompts are requests is the caller's to say: "that didn't work"
// and "yes, go on" only continue a turn.
type Turn []Entry

// TurnAround returns the turn that an entry is in, and where that starts.
func TurnAround(entries []Entry, at int, isRequest func(prompt string) bool) (t Turn, start int) {
	opens := func(i int) bool { return entries[i].Kind == User && isRequest(entries[i].Text) }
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
func Turns(entries []Entry, isRequest func(prompt string) bool) []Turn {
	var all []Turn
	for len(entries) > 0 {
		t, _ := TurnAround(entries, 0, isRequest)
		all, entries = append(all, t), entries[len(t):]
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

// Answered reports whether the model replied, if only with "Done."
func (t Turn) Answered() bool {
	return slices.ContainsFunc(t, func(e Entry) bool { return e.Kind == Assistant })
}

// Edited returns the files that were written, relative to dir where they can be.
func (t Turn) Edited(dir string) []string {
	var files []string
	for _, e := range t {
		if path := Relative(e.Text, dir); e.Kind == Edit && e.Status == Passed && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	return files
}

// Relative shortens a path that a session in dir used, on whichever system it ran.
func Relative(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, dir); ok && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return strings.TrimPrefix(path, "./")
}
