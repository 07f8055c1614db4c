package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"gander/daemon"
	"gander/hookshim"
	"gander/recall/history"
	"gander/recall/project"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { rig.Main(m) }

// Each script starts in $HOME/shop, with the history that seed writes.
func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		need.Skip(t, "the scripts spell paths with slashes")
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("..", "..", "testdata", "script"),
		Setup: func(env *testscript.Env) error {
			home := project.Real(env.WorkDir)
			client, err := hookshim.NewClient(hookshim.Env{"HOME=" + home})
			env.Setenv("HOME", home)
			env.Setenv("TZ", "UTC")
			env.Setenv("PATH", rig.Programs(t)+":/usr/bin:/bin")
			env.Cd = filepath.Join(home, "shop")
			env.Defer(func() {
				_, err := daemon.Stop(client)
				expect.Equal(t, err, nil)
			})
			seed(gt.Open(t, history.LiveDatabase(client.Env.Get)), home)
			return errors.Join(err, os.MkdirAll(env.Cd, 0o700), os.MkdirAll(filepath.Join(home, "blog"), 0o700))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS PROGRAM ARGS…
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if exit, _ := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); exit == nil || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("ended with %v, want exit status %s", exit, args[0])
				}
			},
			// reuse ID deletes a session, and gives its id to a new one.
			"reuse": func(ts *testscript.TestScript, _ bool, args []string) {
				store := gt.Open(t, history.LiveDatabase(hookshim.Env{"HOME=" + ts.Getenv("HOME")}.Get))
				store.Delete(args[0])
				store.Add(gt.Session{ID: args[0], Dir: ts.MkAbs(".")}, gt.QA("Plan the herb garden", "Basil first."))
			},
		},
	})
}

func seed(store *gt.Store, home string) {
	defer store.Close()
	shop, at := filepath.Join(home, "shop"), time.Date(2026, 1, 8, 12, 0, 0, 0, time.UTC)
	store.Add(gt.Session{ID: "20260108_1", Dir: shop, Name: "Logged out hourly", Time: at},
		gt.User("Why does the jwt refresh fail? My TOKEN=hunter2"), gt.Shell("go test ./auth", "auth_test.go:41: error: retired key", 1),
		gt.Edit("auth/refresh.go", "keys.Current()"), gt.Shell("go test ./auth", "ok", 0), gt.Assistant("It cached the signing key."))
	store.Add(gt.Session{ID: "20260208_1", Dir: shop, Time: at.AddDate(0, 1, 0)},
		gt.QA("Is refresh.go safe for a jwt with no expiry?", "Yes, it rejects those."), gt.Shell("go test ./auth", "ok", 0), gt.Shell("go test -race ./...", "ok", 0), gt.Shell("go test ./cart", "FAIL", 1))
	store.Add(gt.Session{ID: "20260308_1", Dir: filepath.Join(home, "blog"), Time: at.AddDate(0, 2, 0)}, gt.QA("Why is every feed post new?", "The pubDate was the build time."))
	store.Add(gt.Session{ID: "20260408_1", Dir: filepath.Join(home, "gone"), Time: at.AddDate(0, 3, 0)}, gt.QA("Sort the seeds", "Sorted."))
}
