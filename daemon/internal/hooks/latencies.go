package hooks

import (
	"slices"
	"sync"
	"time"
)

// Latencies are how long the latest prompt hooks took.
type Latencies struct {
	mu    sync.Mutex
	times []time.Duration
}

const maxLatencies = 200

func (l *Latencies) add(took time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.times = append(l.times[max(0, len(l.times)-maxLatencies+1):], took)
}

// Summary is in milliseconds.
func (l *Latencies) Summary() (count int, median, p95 float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	times := slices.Sorted(slices.Values(l.times))
	if len(times) == 0 {
		return 0, 0, 0
	}
	return len(times), millis(times[len(times)/2]), millis(times[len(times)*95/100])
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
