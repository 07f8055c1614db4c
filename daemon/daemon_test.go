package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"gander/hookshim"
	"gander/recall/history"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func newClient(t *testing.T) *hookshim.Client {
	client, err := hookshim.NewClient(hookshim.Env{"HOME=" + t.TempDir()})
	expect.NoError(t, err)
	return client
}

// The daemon runs in this process, so that the race detector sees it.
func TestEverythingAtOnce(t *testing.T) {
	client := newClient(t)
	home := client.Env.Get("HOME")
	store := goosetest.Open(t, history.LiveDatabase(client.Env.Get))
	var running, clients sync.WaitGroup
	running.Go(func() { expect.Equal(t, Run(context.Background(), client.Env, io.Discard, false), nil) })
	expect.Eventually(t, "it listens", func() bool {
		_, err := PingOp.Ask(client, time.Time{}, None{})
		return err == nil
	})
	var adding sync.Mutex
	for c := range 4 {
		clients.Go(func() {
			dir := filepath.Join(home, fmt.Sprint("p", c%2))
			for i := range 12 {
				id := fmt.Sprint(c, "_", i)
				adding.Lock()
				store.Add(goosetest.Session{ID: id, Dir: dir}, goosetest.QA("jwt refresh "+id, "rotate key"+id), goosetest.Shell("make", "error: no", 1))
				adding.Unlock()
				var errs []error
				for _, name := range []string{hookshim.UserPromptSubmit, hookshim.PostToolUse, hookshim.Stop} {
					_, err := hookshim.HookOp.Ask(client, time.Time{}, hookshim.Hook{Event: hookshim.Event{Name: name, SessionID: id, Message: "jwt refresh"}, Started: time.Now().UnixNano()})
					errs = append(errs, err)
				}
				_, err1 := SearchOp.Ask(client, time.Time{}, Question{Text: "jwt", Dir: dir, Limit: 3})
				_, err2 := StatusOp.Ask(client, time.Time{}, None{})
				_, err3 := IndexOp.Ask(client, time.Time{}, Index{Rebuild: i == 6})
				if i == 9 {
					_, err := ForgetOp.Ask(client, time.Time{}, Forget{Ref: id})
					errs = append(errs, err)
				}
				expect.Equal(t, errors.Join(append(errs, err1, err2, err3)...), nil)
			}
		})
	}
	clients.Wait()
	status, err := IndexOp.Ask(client, time.Time{}, Index{})
	expect.Equal(t, fmt.Sprint(status.Sessions, err), "44 <nil>")
	_, err = StopOp.Ask(client, time.Time{}, None{})
	expect.NoError(t, err)
	running.Wait()
	log, _ := os.ReadFile(client.Paths.Log())
	expect.Lacks(t, string(log), "jwt", "panic")
}
