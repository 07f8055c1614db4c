package install

import (
	"path/filepath"
	"regexp"
	"runtime"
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
// command is silent, unless it must fail closed.
//
// On Windows sh only imitates a fork, slowly, and under Wine not at all. So there it becomes
// the shim, which keeps its own panics from goose.
func (h shim) command(failClosed bool) string {
	if runtime.GOOS == "windows" {
		return h.execCommand(failClosed)
	}
	return h.find(failClosed) + hookshim.ParentVariable + "=$PPID " + quickStart + " " + h.call() + ending(failClosed)
}

// ending keeps the shim's exit status from goose. Go exits 2 when it crashes, and
// to goose 2 is a refusal.
func ending(failClosed bool) string {
	if failClosed {
		return " " + hookshim.FailClosedFlag + " || exit 1"
	}
	return " 2>/dev/null; exit 0"
}

// execCommand is the command as the first release wrote it on every system. It lets the runtime's own crash through.
func (h shim) execCommand(failClosed bool) string {
	command := h.find(failClosed) + quickStart + " exec " + h.call()
	if failClosed {
		command += " " + hookshim.FailClosedFlag
	}
	return command
}

func (h shim) find(failClosed bool) string {
	missing := "exit 0"
	if failClosed {
		missing = "exit 1"
	}
	return "h=" + shellQuote(filepath.ToSlash(h.program)) + `; [ -x "$h" ] || h=$(command -v gander-hook) || ` + missing + "; "
}

func (h shim) call() string {
	call := `"$h"`
	for _, arg := range h.env.Args() {
		call += " " + shellQuote(arg)
	}
	return call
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
