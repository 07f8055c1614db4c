// Package shell says what a command line does.
package shell

import (
	"path"
	"slices"
	"strings"
)

// Commands splits a shell line into its simple commands, each as words with any
// leading variable settings dropped. It honours quotes, and no more of the shell.
func Commands(line string) [][]string {
	var all [][]string
	var words []string
	var word strings.Builder
	endWord := func() {
		if w := word.String(); w != "" && (len(words) > 0 || !onlyIntroduces(w)) {
			words = append(words, w)
		}
		word.Reset()
	}
	var quote rune
	for _, r := range strings.ReplaceAll(line, "2>&1", "") + "\n" {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '\'' || r == '"':
			quote = r
		case r == ' ' || r == '\t':
			endWord()
		case r == '>' && !slices.Contains([]string{">", "2", "2>"}, word.String()):
			endWord()
			word.WriteRune(r)
		case strings.ContainsRune(";|&\n()", r):
			if endWord(); len(words) > 0 {
				all, words = append(all, words), nil
			}
		default:
			word.WriteRune(r)
		}
	}
	if endWord(); len(words) > 0 { // a quote was never closed
		all = append(all, words)
	}
	return all
}

// onlyIntroduces is true of a word that stands before the program's name.
func onlyIntroduces(word string) bool {
	return strings.Contains(word, "=") || slices.Contains([]string{"sudo", "time", "env"}, word)
}

// OnlyLooks reports whether a command line changes and builds nothing.
func OnlyLooks(line string) bool {
	return !slices.ContainsFunc(Commands(line), func(words []string) bool { return !Looks(words) })
}

// Looks is OnlyLooks, for one simple command.
func Looks(words []string) bool {
	for i, w := range words {
		if strings.HasPrefix(w, ">") && !strings.Contains(strings.Join(words[i:min(len(words), i+2)], ""), "/dev/null") {
			return false
		}
	}
	switch path.Base(words[0]) {
	case "ls", "cat", "head", "tail", "grep", "egrep", "rg", "ag", "fd", "wc", "pwd", "cd", "echo", "printf", "which", "type", "file",
		"stat", "tree", "less", "diff", "cmp", "test", "[", "true", "false", "sort", "uniq", "cut", "awk", "jq", "nl", "printenv",
		"ps", "pgrep", "lsof", "du", "df", "date", "whoami", "sleep":
		return true
	case "sed":
		return !slices.ContainsFunc(words, editsInPlace)
	case "find":
		return !slices.Contains(words, "-delete") && !slices.Contains(words, "-exec")
	case "git":
		return len(words) < 2 || slices.Contains([]string{"status", "diff", "log", "show", "blame", "grep", "ls-files", "rev-parse"}, words[1])
	}
	return len(words) == 2 && (words[1] == "--version" || words[1] == "--help")
}

// editsInPlace is true of sed's -i, alone, among other flags or spelled out.
func editsInPlace(word string) bool {
	flags, isFlag := strings.CutPrefix(word, "-")
	return isFlag && strings.HasPrefix(strings.TrimLeft(flags, "nErsuz"), "i") || strings.HasPrefix(word, "--in-place")
}

// IsBookkeeping reports whether a command line only records work in git.
func IsBookkeeping(line string) bool {
	return !slices.ContainsFunc(Commands(line), func(words []string) bool {
		return !Looks(words) && (words[0] != "git" || !slices.Contains([]string{"add", "commit", "push"}, words[1]))
	})
}

// Targets lists the words of a simple command that name what it writes.
func Targets(words []string) []string {
	if i := slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, ">") }); i >= 0 {
		return words[i:min(len(words), i+2)]
	}
	if words[0] == "git" && len(words) > 1 {
		words = words[1:]
	}
	if slices.Contains([]string{"mv", "rm", "tee", "patch"}, words[0]) || words[0] == "sed" && !Looks(words) {
		return words[1:]
	}
	return nil
}
