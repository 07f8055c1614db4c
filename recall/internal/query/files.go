package query

import (
	"regexp"
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// fileName finds a path, and the name that it ends in.
var fileName = regexp.MustCompile(`[\w./\\~:-]*?([\w-]+(?:\.[\w-]+)*\.[a-z][a-z0-9]{0,3})(?:[^\w/\\.-]|\.?(?:\s|$))`)

// OnlyFiles returns the names of the files that the query points at, in lower case, if
// nothing else in it tells what it is about.
func (q *Query) OnlyFiles() (names []string) {
	const longest = 300
	if len(q.text) > longest {
		return nil
	}
	paths := fileName.FindAllStringSubmatchIndex(q.text, -1)
	for _, w := range q.words {
		telling := slices.ContainsFunc(w.parts, func(i int) bool { return !q.Terms[i].Generic && !q.Terms[i].Optional })
		if telling && !slices.ContainsFunc(paths, func(at []int) bool { return w.start >= at[0] && w.start < at[1] }) {
			return nil
		}
	}
	for _, at := range paths {
		names = append(names, strings.ToLower(q.text[at[2]:at[3]]))
	}
	return names
}

// NamesFile reports whether text has one of those names, and not merely as the end of a longer one.
func NamesFile(text string, names []string) bool {
	text = strings.ToLower(text)
	return prose.ContainsAny(text, names...) &&
		slices.ContainsFunc(fileName.FindAllStringSubmatch(text, -1), func(found []string) bool { return slices.Contains(names, found[1]) })
}
