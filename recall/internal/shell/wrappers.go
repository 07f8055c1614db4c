package shell

import (
	"path"
	"strings"
)

// wrappers run the command that follows them, and their own flags.
var wrappers = set(`sudo doas time env timeout gtimeout nice nohup stdbuf command exec xargs caffeinate xvfb-run npx bunx uvx pnpx`)

// runners do so after one more word, as in `uv run pytest`.
var runners = map[string]string{
	"uv": "run", "poetry": "run", "pipenv": "run", "pdm": "run", "hatch": "run", "conda": "run", "pixi": "run",
	"bundle": "exec", "pnpm": "exec", "npm": "exec", "yarn": "dlx", "python": "-m", "py": "-m",
}

// programAt returns where the program that does the work is named.
func programAt(words []string) (at int) {
	wrapped := false
	for at < len(words)-1 {
		word := words[at]
		name, _, assigns := strings.Cut(word, "=")
		switch program := Unversioned(path.Base(word)); {
		case assigns && !strings.ContainsAny(name, "-/ "):
		case wrappers[program] && words[at+1] != "-v": // `command -v` only looks
			wrapped = true
		case runners[program] == words[at+1] && runners[program] != "" && at+2 < len(words):
			wrapped, at = true, at+1
		case wrapped && word == "-u": // a user or a variable follows
			at++
		case wrapped && word != "" && (word[0] == '-' || word[0] >= '0' && word[0] <= '9'):
		default:
			return at
		}
		at++
	}
	return len(words) - 1
}

// Unversioned makes python of python3.12.
func Unversioned(program string) string { return strings.TrimRight(program, "0123456789.") }

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}
