package server

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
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
	s := New(client.Paths.Socket(), slog.New(logfile.Handler(&log, false)), nil)
	Handle(s, op, func(_ context.Context, n int) (int, error) { return 12 / n, nil })
	expect.NoError(t, s.Listen())
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(ctx) })

	_, err = op.Ask(client, time.Time{}, 0)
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
