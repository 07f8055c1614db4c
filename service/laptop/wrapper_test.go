//go:build unix

package laptop

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// withProbe puts a goose on PATH that reports what it was started with.
func withProbe(t *testing.T, script string) *rig.Home {
	h := rig.New(t)
	h.Write("real/goose", "#!/bin/sh\n"+script+"\n")
	h.OnPath(h.Path("real"))
	h.OnPath(h.Bin)
	return h
}

const printArguments = `printf '[%s]' "$@"; echo "${GOOSE_MOIM_MESSAGE_FILE##*.}"; exit 7`

func TestTheWrapperPassesEverythingThrough(t *testing.T) {
	h := withProbe(t, `cat; `+printArguments)
	cmd := h.Command("", "gander", "goose", "--help", "a b", "", "--", "--env=x", "--json")
	cmd.Stdin = strings.NewReader("piped")
	expect.Equal(t, rig.Finish(cmd), rig.Result{Stdout: "piped[--help][a b][][--][--env=x][--json]md\n", Status: 7})

	h = withProbe(t, `trap 'echo caught; exit 3' INT; [ -t 0 ] && [ -t 1 ] && echo ready; while :; do sleep 0.05; done`)
	cmd = h.Command("", "gander", "goose")
	terminal := h.Terminal(cmd)
	terminal.Await("ready")
	terminal.Type("\x03")
	terminal.Await("caught")
	terminal.Wait()
	expect.Equal(t, cmd.ProcessState.ExitCode(), 3)
}

func TestTheWrapperNeverCallsItself(t *testing.T) {
	for name, alias := range map[string]string{"link": "", "script": "#!/bin/sh\nexec gander goose \"$@\"\n", "disguised": "#!/bin/sh\ng=gander; exec $g goose \"$@\"\n"} {
		h := withProbe(t, printArguments)
		if alias == "" {
			expect.NoError(t, os.Symlink(h.Bin+"/gander", h.Project("alias")+"/goose"))
		} else {
			h.Write("alias/goose", alias)
		}
		h.OnPath(h.Path("alias"))
		expect.Equal(t, name+rig.Finish(h.Command("", "sh", "-c", "goose run")).Output(), name+"[run]md\n")
		expect.NoError(t, os.Remove(h.Path("real/goose")))
		expect.Holds(t, h.Try("", "goose").Stderr, "goose is not on PATH")
	}
}

func TestAKilledWrapperLeavesNoFileForGood(t *testing.T) {
	h := withProbe(t, `kill -9 $$`).Install()
	cmd := h.Command("", "gander", "goose")
	rig.Finish(cmd)
	status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
	expect.Equal(t, status.Signal(), syscall.SIGKILL)
	expect.Eventually(t, "the file is gone", func() bool {
		left, err := os.ReadDir(h.Client().Paths.MOIMDir())
		return err == nil && len(left) == 0
	})
}

func TestTheShellFunctionsAndCompletion(t *testing.T) {
	for shell, script := range map[string]string{
		"bash": `eval "$(gander init bash)"; source <(gander completion bash); complete -p gander >/dev/null && goose 'a b'`,
		"zsh":  `alias goose=false; eval "$(gander init zsh)"; \goose 'a b'`,
		"fish": `gander init fish | source; gander completion fish | source; complete -C 'gander doc' | grep -q doctor; and goose 'a b'`,
	} {
		t.Run(shell, func(t *testing.T) {
			need.Program(t, shell)
			r := rig.Finish(withProbe(t, printArguments).Command("", shell, "-c", script))
			expect.Equal(t, r.Stdout, "[a b]md\n")
			expect.Equal(t, r.Status, 7)
		})
	}
}

func TestATerminalGetsColourAndAPagerButNoEscapeFromHistory(t *testing.T) {
	h, dir := installed(t)
	const evil = "\x1b]0;owned\a\x1b[2J\u009b31m\u202e\r\b"
	h.Store().Add(goosetest.Session{ID: "evil", Dir: dir, Name: evil}, goosetest.QA("otter a.go"+evil, "otter"+evil),
		goosetest.Shell("otter"+evil, "error: otter"+evil, 1), goosetest.Edit("a.go", evil), goosetest.Shell("otter"+evil, "", 0))
	h.Open("asking"+evil, dir).Turn("tell me about the otter" + evil)
	h.Setenv("PAGER", h.Write("pager", "#!/bin/sh\necho paged; cat\n"))
	screen := func(args ...string) string { return h.Terminal(h.Command(dir, "gander", args...)).Wait() }
	expect.Holds(t, screen("search", "otter"), "\x1b[1;33motter\x1b[0m")
	expect.Holds(t, screen("show", "evil"), "paged")
	h.Setenv("NO_COLOR", "1")
	for _, command := range []string{"search otter", "search otter --json", "show evil", "show evil --markdown", "show evil --json", "blame a.go", "how otter", "fix otter", "handoff evil --print", "log"} {
		shown := strings.ReplaceAll(screen(strings.Fields(command)...), "\r\n", "\n")
		expect.Holds(t, shown, "otter")
		expect.Lacks(t, shown, "\x1b", "\a", "\u009b", "\u202e", "\r", "\b")
	}
}
