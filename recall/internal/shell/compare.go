package shell

import (
	"path"
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// MainStep is what a command line sets out to do: its last step that is not a
// mere look.
func MainStep(line string) (main []string) {
	for _, words := range Commands(line) {
		if !Looks(words) {
			main = words
		}
	}
	return main
}

// Reruns reports whether a command line does a step again, perhaps with more
// flags or under a sibling of the program, such as python3.
func Reruns(main []string, line string) bool {
	if main == nil || slices.ContainsFunc(main[1:], func(word string) bool { return !strings.Contains(line, word) && !strings.ContainsAny(word, " =") }) {
		return false // the usual answer, without parsing the line
	}
	return slices.ContainsFunc(Commands(line), func(words []string) bool {
		program := func(words []string) string { return strings.TrimRight(path.Base(words[0]), "0123456789.") }
		if program(words) != program(main) || prose.ContainsAny(strings.Join(words, " ")+" ", " --help ", " --version ", " --dry-run ") {
			return false
		}
		rest, afterFlag := main[1:], false
		for _, word := range words[1:] {
			if len(rest) > 0 && word == rest[0] {
				rest, afterFlag = rest[1:], false
			} else if isFlag := strings.HasPrefix(word, "-"); isFlag || afterFlag {
				afterFlag = isFlag
			} else {
				return false
			}
		}
		return len(rest) == 0
	})
}

// SameProgram reports whether two command lines do something with one program.
func SameProgram(a, b string) bool {
	return slices.ContainsFunc(Commands(a), func(x []string) bool {
		return !Looks(x) && slices.ContainsFunc(Commands(b), func(y []string) bool { return path.Base(x[0]) == path.Base(y[0]) })
	})
}
