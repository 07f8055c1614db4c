package daemon

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

// statusDays is the length of the sparkline.
const statusDays = 14

// Status is what a daemon says of itself.
type Status struct {
	Daemon  Process       `json:"daemon"`
	Index   recall.Status `json:"index"`
	Recalls Recalls       `json:"recalls"`
	// Open has the project of each session that has gander's MCP server running.
	Open []string `json:"open_sessions,omitempty"`
}

// Process describes the daemon.
type Process struct {
	Running bool      `json:"running"`
	PID     int       `json:"pid"`
	Version string    `json:"version,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Socket  string    `json:"socket"`
	Error   string    `json:"error,omitempty"`
}

// Recalls describes recent prompts.
type Recalls struct {
	Last   *store.Recall `json:"last"`    // the last prompt that got a hit
	PerDay []int         `json:"per_day"` // such prompts, oldest day first
	// The time from a prompt hook's start to the daemon's answer.
	Prompts      int     `json:"prompts_timed"`
	MedianMillis float64 `json:"hook_median_ms"`
	P95Millis    float64 `json:"hook_p95_ms"`
}

// Ping is what a daemon can say of itself at no cost.
type Ping struct {
	Program  string           `json:"program"` // its ProgramStamp when it started
	Env      hookshim.Env     `json:"env"`
	Indexing *recall.Progress `json:"indexing"`
}

func (d *daemon) ping(context.Context, None) (Ping, error) {
	indexing, _ := d.memory.Health()
	return Ping{d.program, d.env, indexing}, nil
}

func (d *daemon) status(context.Context, None) (Status, error) {
	status := Status{
		Daemon: Process{
			Running: true, PID: os.Getpid(), Version: hookshim.Version, Started: d.started,
			Socket: d.paths.Socket(),
		},
		Index: d.memory.Status(), Open: d.board.OpenSessions(),
	}
	unwritten := d.journal.Flush()
	last, err1 := d.memory.Journal().Recalls(1, true)
	perDay, err2 := d.memory.Journal().RecallsPerDay(time.Now(), statusDays)
	if err := cmp.Or(err1, err2, unwritten); err != nil {
		status.Daemon.Error = err.Error()
	}
	if len(last) > 0 && err1 == nil {
		status.Recalls.Last = &last[0]
	}
	status.Recalls.PerDay = perDay
	status.Recalls.Prompts, status.Recalls.MedianMillis, status.Recalls.P95Millis = d.hooks.Latencies.Summary()
	return status, nil
}

// ProgramStamp changes when this program's file is replaced, even by a build
// of the same version.
func ProgramStamp() string {
	path, _ := os.Executable() // Stat reports the failure
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d-%d", info.Size(), info.ModTime().UnixNano())
}
