// Package keyed lets work on different things go on side by side, while work on one thing waits its turn.
package keyed

import "sync"

// Mutex is a lock for each number. Some numbers share one, so nobody may hold two.
type Mutex [64]sync.Mutex

// Lock returns what unlocks.
func (m *Mutex) Lock(key uint64) (unlock func()) {
	own := &m[key%uint64(len(m))]
	own.Lock()
	return own.Unlock
}
