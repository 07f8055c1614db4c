package install

import (
	"path/filepath"
	"regexp"
	"strings"

	"gander/hookshim"
)

// shim is gander-hook as a hook runs it.
type shim struct {
	program string
	env     hookshim.Env
}

// quickStart spares the Go runtime its other processors and its heap profile.
const quickStart = "GOMAXPROCS=1 GODEBUG=memprofilerate=0"

// command falls back on PATH when the shim has moved. When it is gone the
// command is silent, unless it must fail closed. exec makes goose the shim's parent.
func (h shim) command(failClosed bool) string {
	missing := "exit 0"
	if failClosed {
		missing = "exit 1"
	}
	command := "h=" + shellQuote(filepath.ToSlash(h.program)) + `; [ -x "$h" ] || h=$(command -v gander-hook) || ` + missing + `; ` + quickStart + ` exec "$h"`
	for _, arg := range h.env.Args() {
		command += " " + shellQuote(arg)
	}
	return command
}

// parseShim is the inverse of command.
func parseShim(command string) (h shim) {
	for i, quoted := range regexp.MustCompile(`'((?:'\\''|[^'])*)'`).FindAllStringSubmatch(command, -1) {
		word := strings.ReplaceAll(quoted[1], `'\''`, "'")
		if pair, ok := strings.CutPrefix(word, hookshim.EnvFlag); ok {
			h.env = append(h.env, pair)
		} else if i == 0 {
			h.program = word
		}
	}
	return h
}

// shellQuote makes text one word for sh.
func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
