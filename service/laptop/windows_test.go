//go:build windows

package laptop

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/Microsoft/go-winio"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sys/windows/registry"

	"gander/daemon"
	"gander/hookshim"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { rig.Main(m) }

// files lists all that is in a home, but for goose's store, which the test itself writes to.
func files(h *rig.Home) string {
	var all strings.Builder
	expect.NoError(h.T, filepath.WalkDir(h.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !strings.HasPrefix(path, h.StorePath()) {
			if fmt.Fprintln(&all, path); !entry.IsDir() {
				fmt.Fprintf(&all, "%q\n", h.Read(path))
			}
		}
		return err
	}))
	return all.String()
}

func TestOnWindowsFromInstallToUninstall(t *testing.T) {
	need.Program(t, "sh")
	h := rig.New(t)
	api, private := h.Project(`Src\API`), h.Project(`Src\Private`)
	h.Write(h.Layout().Agents(), "Be brief.\r\n")
	h.Write(h.Layout().YAML(), "GOOSE_PROVIDER: openai\r\n")
	h.Store().Add(gt.Session{ID: "old", Dir: strings.ToLower(filepath.ToSlash(api))}, gt.QA("why does the zeppelin webhook time out?", "The zeppelin webhook waits on a lock in retry.go."))
	h.Store().Add(gt.Session{ID: "hidden", Dir: private}, gt.QA("what is the walrus budget?", "The walrus budget is nine."))
	h.Project(`AppData\Local`)
	before := files(h)

	h.Write(h.Client().Paths.Settings(), fmt.Sprintf("exclude: ['%s']\r\n", `\\?\`+strings.ToUpper(private)))
	h.Install().Gander("index")
	expect.Equal(t, h.Status().Index.Sessions, 1)
	expect.Holds(t, h.Status().Daemon.Socket, `\\.\pipe\gander-`)

	session := h.Open("new", `\\?\`+api)
	expect.Holds(t, session.Prompt("the zeppelin webhook times out again"), "Be brief.", "waits on a lock in retry.go")
	session.Fire(hookshim.Stop)
	expect.Equal(t, h.Agents(), "Be brief.\r\n")

	h.Must(api, "gander", "guard", "add", "--path", "secrets/**", "--reason", "keys are made by hand")
	for path, refused := range map[string]bool{`secrets\key.pem`: true, `SECRETS\key.pem`: true, strings.ToLower(api) + `/secrets/a`: true, `src\key.pem`: false} {
		said := session.Send(hookshim.Event{Name: hookshim.PreToolUse, ToolName: "write", ToolInput: hookshim.ToolInput{Path: path}, WorkingDir: strings.ToUpper(api)})
		expect.Equal(t, fmt.Sprint(path, strings.Contains(said, "keys are made by hand")), fmt.Sprint(path, refused))
	}

	h.Gander("uninstall", "--purge")
	expect.Equal(t, files(h), before)
}

func TestRecallReachesTheMCPServerOverItsOwnPipe(t *testing.T) {
	need.Program(t, "sh")
	h := rig.New(t)
	h.Store().Add(gt.Session{ID: "old", Dir: h.Project("api")}, gt.QA("why does the zeppelin webhook time out?", "The zeppelin webhook waits on a lock in retry.go."))
	h.Setenv("CONTEXT_FILE_NAMES", `["OTHER.md"]`) // so that no file reaches the model
	h.Try("", "install", "--no-service")
	h.Gander("index")
	session, server := h.Open("new", h.Path("api")), h.Command("api", "gander", "mcp")
	server.Env = append(server.Env, "AGENT_SESSION_ID=new")
	goose, err := mcp.NewClient(&mcp.Implementation{Name: "goose", Version: "1.52.0"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	expect.NoError(t, err)
	listed := func() (descriptions string) {
		for tool, err := range goose.Tools(t.Context(), nil) {
			expect.NoError(t, err)
			descriptions += tool.Description
		}
		return descriptions
	}
	expect.Lacks(t, listed(), "retry.go")
	expect.Equal(t, session.Prompt("the zeppelin webhook times out again"), "")
	expect.Holds(t, listed(), "waits on a lock in retry.go")
	expect.NoError(t, goose.Close())
	expect.Equal(t, len(h.Client().Paths.Links()), 0)
}

func TestAPipeThatIsTakenIsNamedByDoctor(t *testing.T) {
	h := rig.New(t).Install()
	h.Gander("service", "stop")
	taken, err := winio.ListenPipe(h.Client().Paths.Socket(), nil)
	expect.NoError(t, err)
	defer func() { expect.NoError(t, taken.Close()) }()
	expect.Holds(t, h.Try("", "doctor").Stdout, "the daemon cannot listen", h.Client().Paths.Socket())
}

func TestNothingIsSentToAPipeOfAnotherOwner(t *testing.T) {
	h := rig.New(t)
	theirs, err := winio.ListenPipe(h.Client().Paths.Socket(), &winio.PipeConfig{SecurityDescriptor: "O:BAD:(A;;GA;;;WD)"})
	if err != nil {
		need.Skip(t, "only an administrator can make a pipe that is not their own")
	}
	defer func() { expect.NoError(t, theirs.Close()) }()
	if first, err := os.OpenFile(h.Client().Paths.Socket(), os.O_RDWR, 0); err == nil { // which Wine lets a client have
		expect.NoError(t, first.Close())
	}
	h.Write(h.Client().Paths.SocketFile(), "")
	heard := make(chan []byte)
	go func() {
		var text []byte
		if conn, err := theirs.Accept(); err == nil {
			text, _ = io.ReadAll(conn)
		}
		heard <- text
	}()
	_, err = daemon.PingOp.Ask(h.Client(), time.Now().Add(5*time.Second), daemon.None{})
	expect.Holds(t, fmt.Sprint(err), hookshim.ErrUntrusted.Error())
	go func() { time.Sleep(time.Second); _ = theirs.Close() }()
	expect.Equal(t, string(<-heard), "")
}

func TestDoctorNamesTheFolderOfGitsShell(t *testing.T) {
	h := rig.New(t)
	h.Setenv("PATH", h.Bin)
	h.Setenv("ProgramFiles", h.Path("Programs"))
	bin := filepath.Dir(h.Write(`Programs\Git\bin\sh.exe`, ""))
	for _, args := range [][]string{{"install", "--no-service"}, {"doctor"}} {
		r := h.Try("", args...)
		expect.Holds(t, r.Stdout+r.Stderr, "add "+bin+" to your PATH")
	}
}

func TestTheLogonEntryStartsTheDaemon(t *testing.T) {
	if os.Getenv("GANDER_TEST_SPARE_PROFILE") == "" {
		need.Skip(t, "it writes to this user's registry, and GANDER_TEST_SPARE_PROFILE does not allow that")
	}
	h := rig.New(t)
	h.Setenv("GOOSE_PATH_ROOT", h.Path("goose"))
	h.Setenv("GANDER_HOME", h.Path("gander"))
	for _, name := range []string{"HOME", "USERPROFILE"} {
		h.Setenv(name, os.Getenv("USERPROFILE"))
	}
	entry := func() string {
		key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Run`, registry.QUERY_VALUE)
		expect.NoError(t, err)
		defer func() { _ = key.Close() }()
		text, _, _ := key.GetStringValue("gander-" + h.Client().Paths.Instance)
		return text
	}
	h.Gander("install")
	h.Gander("service", "stop")
	logon := exec.Command(filepath.Join(h.Bin, "gander.exe"))
	logon.SysProcAttr = &syscall.SysProcAttr{CmdLine: entry()}
	expect.NoError(t, logon.Start())
	expect.Eventually(t, "the daemon", func() bool { return daemon.Locked(h.Client().Paths) })
	h.Gander("uninstall")
	expect.NoError(t, logon.Wait())
	expect.Equal(t, entry(), "")
}
