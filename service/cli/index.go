package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

func (a *app) index() *cobra.Command {
	var request daemon.Index
	cmd := a.reports(&cobra.Command{
		Use: "index", Short: "Wait until the index is current", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			status, err := a.catchUp(request)
			if err != nil {
				return err
			}
			return a.report(status, func() { a.out.line("Indexed %s.", summary(status)) })
		},
	})
	cmd.Flags().BoolVar(&request.Rebuild, "rebuild", false, "read all of goose's history again; notes and the forget list stay")
	return cmd
}

func summary(s recall.Status) string {
	text := fmt.Sprintf("%s with %s in %s", phrase.Count(s.Sessions, "session"), phrase.Count(s.Messages, "message"), phrase.Count(s.Projects, "project"))
	if s.Skipped > 0 {
		text += fmt.Sprintf("; skipped %d unreadable (torn lines, bad rows, unknown blocks)", s.Skipped)
	}
	return text
}

// ready starts the daemon if need be. It explains what the daemon cannot: that
// it will not start on a newer store, or that it reads another history than
// this shell names.
func (a *app) ready() error {
	if err := daemon.CheckStore(a.client.Paths); err != nil {
		return err
	}
	running, err := daemon.PingOp.Call(a.client, soon(), daemon.None{})
	if named := a.client.Env.Overrides(); err == nil && len(named) > 0 && !slices.Equal(named, running.Env.Overrides()) {
		return fmt.Errorf("the running daemon was not started with %s: run `gander install` to switch to that history, or set GANDER_HOME to index it apart", strings.Join(named, " "))
	}
	return err
}

// catchUp shows a progress bar while it waits, on a terminal.
func (a *app) catchUp(request daemon.Index) (status recall.Status, err error) {
	if err := a.ready(); err != nil {
		return status, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		status, err = daemon.IndexOp.Call(a.client, time.Time{}, request)
	}()
	if a.err.terminal {
		a.showProgress(done)
	}
	<-done
	return status, err
}

func (a *app) showProgress(done <-chan struct{}) {
	const every = 80 * time.Millisecond
	progress := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40), mpb.WithRefreshRate(every))
	bar := progress.AddBar(0, mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name("Indexing ")), mpb.AppendDecorators(decor.CountersNoUnit("%d / %d sessions")))
	for {
		select {
		case <-done:
			bar.SetTotal(-1, true)
			progress.Wait()
			return
		case <-time.After(every):
		}
		if p, err := daemon.PingOp.Ask(a.client, soon(), daemon.None{}); err == nil && p.Indexing != nil {
			bar.SetTotal(int64(p.Indexing.Total), false)
			bar.SetCurrent(int64(p.Indexing.Done))
		}
	}
}
