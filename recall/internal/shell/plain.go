package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"gander/recall/internal/prose"
)

// ownSyntax are the programs whose arguments the parser reads in a way of their own.
var ownSyntax = set(`declare export let local nameref readonly typeset elif`)

// plainWords splits a line that is one command, with no syntax but single quotes. Many are, and the
// parser's buffers would be a fifth of all that a first index allocates. It returns nil for any other.
func plainWords(line string) []string {
	words := make([]string, 0, strings.Count(line, " ")+1)
	from, quoted := 0, false
	for i := range len(line) + 1 {
		switch {
		case i == len(line) || line[i] == ' ' && !quoted:
			if i == from || quoted {
				return nil
			}
			words, from = append(words, strings.ReplaceAll(line[from:i], "'", "")), i+1
		case line[i] == '\'':
			quoted = !quoted
		case quoted && (line[i] < ' ' || line[i] > '~'), !quoted && !prose.IsWordByte(line[i]) && strings.IndexByte("-./:,+=", line[i]) < 0:
			return nil
		}
	}
	if program := words[0]; syntax.IsKeyword(program) || ownSyntax[program] || strings.Contains(program, "=") {
		return nil
	}
	return words
}
