package view

import (
	"sync"
	"time"

	"gander/service/setup"
)

// doctor runs `gander doctor` for the overview. That waits for the index and for goose,
// so a page waits for it only a little, and never starts a second beside the first.
type doctor struct {
	mu      sync.Mutex
	running map[string]*examination // by folder
}

type examination struct {
	done      chan struct{}
	diagnosis setup.Diagnosis
}

func (d *doctor) begin(s setup.Setup, dir string) *examination {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.running[dir]; e != nil {
		return e
	}
	if d.running == nil {
		d.running = map[string]*examination{}
	}
	e := &examination{done: make(chan struct{})}
	d.running[dir] = e
	go func() {
		e.diagnosis = s.Diagnose(dir)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.running, dir)
		close(e.done)
	}()
	return e
}

// result is nil if there is none in time.
func (e *examination) result(wait time.Duration) *setup.Diagnosis {
	select {
	case <-e.done:
		return &e.diagnosis
	case <-time.After(wait):
		return nil
	}
}
