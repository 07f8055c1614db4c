package daemon

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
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

func TestAPanicCostsOneRequest(t *testing.T) {
	const op hookshim.Op[int, int] = "divide"
	client, all := newClient(t), handlers{}
	handle(all, op, func(_ context.Context, n int) (int, error) { return 12 / n, nil })
	var log bytes.Buffer
	s := &server{path: client.Paths.Socket(), log: slog.New(newHandler(&log, false)), handlers: all}
	expect.NoError(t, s.listen())
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.serve(ctx) })

	_, err := op.Ask(client, time.Time{}, 0)
	expect.Holds(t, fmt.Sprint(err), "hit a bug")
	for garbage, want := range map[string]string{"GET / HTTP/1.1\n": "not gander's protocol", "{}\n{}\n": "does not know", `{"op":"divide"}` + "\n" + strings.Repeat("[", 20000) + "\n": "bad divide request"} {
		conn, err := net.Dial("unix", s.path)
		expect.NoError(t, err)
		_, _ = io.WriteString(conn, garbage)
		reply, _ := io.ReadAll(conn)
		expect.Holds(t, string(reply), want)
		expect.NoError(t, conn.Close())
	}
	got, err := op.Ask(client, time.Time{}, 4)
	expect.Equal(t, fmt.Sprint(got, err), "3 <nil>")
	cancel()
	serving.Wait()
	expect.Holds(t, log.String(), "panic", "divide by zero")
}

func TestAWorkerThatPanicsIsLoggedAndStartedAgain(t *testing.T) {
	var log bytes.Buffer
	runs := 0
	supervise(context.Background(), slog.New(newHandler(&log, false)), "juggler", func(context.Context) {
		if runs++; runs == 1 {
			panic("dropped it")
		}
	})
	expect.Equal(t, runs, 2)
	expect.Holds(t, log.String(), "juggler", "dropped it")
}

func TestTheLogIsBounded(t *testing.T) {
	paths := hookshim.Paths{State: t.TempDir()}
	log := &rotatingFile{path: paths.Log(), older: paths.OldLog()}
	defer log.close()
	for range 100 {
		_, err := log.Write(make([]byte, maxLog/10))
		expect.NoError(t, err)
	}
	files, _ := filepath.Glob(log.path + "*")
	expect.Equal(t, len(files), 2)
	for _, path := range files {
		if info, _ := os.Stat(path); info.Size() > maxLog*11/10 {
			t.Errorf("%s is %d bytes", path, info.Size())
		}
	}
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
