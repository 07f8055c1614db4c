package server

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"gander/daemon/internal/logfile"
	"gander/hookshim"
	"gander/testdata/support/expect"
)

func TestAPanicCostsOneRequest(t *testing.T) {
	const op hookshim.Op[int, int] = "divide"
	client, err := hookshim.NewClient(hookshim.Env{"HOME=" + t.TempDir()})
	expect.NoError(t, err)
	var log bytes.Buffer
	s := New(client.Paths.SocketFile(), slog.New(logfile.Handler(&log, false)), nil)
	Handle(s, op, func(_ context.Context, n int) (int, error) { return 12 / n, nil })
	expect.NoError(t, s.Listen())
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx) })

	_, err = op.Ask(client, time.Time{}, 0)
	expect.Holds(t, fmt.Sprint(err), "hit a bug")
	for garbage, want := range map[string]string{"GET / HTTP/1.1\n": "not gander's protocol", "{}\n{}\n": "does not know", `{"op":"divide"}` + "\n" + strings.Repeat("[", 20000) + "\n": "bad divide request"} {
		conn, err := hookshim.Dial(s.path, time.Time{})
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

func TestRequestsInTurnReuseTheirGoroutines(t *testing.T) {
	const op hookshim.Op[int, int] = "count"
	client, err := hookshim.NewClient(hookshim.Env{"HOME=" + t.TempDir()})
	expect.NoError(t, err)
	s := New(client.Paths.SocketFile(), slog.New(slog.DiscardHandler), nil)
	Handle(s, op, func(context.Context, int) (int, error) { return runtime.NumGoroutine(), nil })
	expect.NoError(t, s.Listen())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(t.Context()) })
	t.Cleanup(serving.Wait)

	var running int
	for range 2 * maxClients {
		running, err = op.Ask(client, time.Time{}, 0)
		expect.NoError(t, err)
	}
	if running > maxClients/2 {
		t.Errorf("%d goroutines are left by requests that came one at a time", running)
	}
}
