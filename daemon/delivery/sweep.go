package delivery

import (
	"context"
	"time"
)

const (
	// quiet is how long after its last sign of life a goose has surely read its
	// files. A provider's 401 or 402 may leave no other trace of the turn's end.
	quiet = 5 * time.Second
	// settled is how long a session must end in the same row for that to count.
	// goose writes a reply as several rows.
	settled = 200 * time.Millisecond
	// abandoned is how long a turn lasts with no sign of life. One with a
	// subagent, which fires no hooks, gets longer.
	abandoned         = 10 * time.Minute
	abandonedSubagent = time.Hour
)

// Stage is what a session's last row shows of its turn.
type Stage int

const (
	// Working is a turn that goes on, for all that can be told.
	Working Stage = iota
	// Calling is a tool call with no result yet. If the person denies it, goose
	// reads its files again, and fires no hook first.
	Calling
	// Over is a turn that has ended with no Stop.
	Over
)

// lastRow is what the sweeps have seen of a session since its last hook.
type lastRow struct {
	id    int64
	stage Stage
	since time.Time
	over  bool // it has been Over for long enough to be believed
}

// Sweep does what no hook announces: it takes out the blocks of turns that have
// ended or gone quiet, and brings back that of one which goes on after all. It
// reports whether it should be run again soon.
func (b *Board) Sweep() (soon bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := b.now()
	for id, t := range b.turns {
		moved := t.look(now)
		if t.abandoned(now) {
			delete(b.turns, id)
			continue
		}
		if moved && t.resting && t.mayRead() && t.lastRow.stage != Over {
			b.resume(context.Background(), t)
		}
		t.resting = t.resting || t.needsNoBlock(now)
		soon = soon || t.lastRow.stage == Over && !t.lastRow.over || !t.resting && (t.lastRow.stage == Working || t.stepped) && now.Sub(t.seen) <= quiet
	}
	b.tidy()
	b.scrub()
	return soon
}

// look asks goose's store, and reports whether the session has new rows.
func (t *turn) look(now time.Time) (moved bool) {
	if t.Stage == nil {
		return false
	}
	id, stage := t.Stage()
	if last := t.lastRow; id != last.id || last.since.IsZero() {
		if moved = !last.since.IsZero(); moved {
			t.seen = now
		}
		t.lastRow = lastRow{id: id, stage: stage, since: now}
		t.dropStored()
	}
	t.lastRow.over = stage == Over && now.Sub(t.lastRow.since) >= settled
	return moved
}

// abandoned spares a goose that is known to be there and may yet go on: a person
// can take any time over an approval.
func (t *turn) abandoned(now time.Time) bool {
	if now.Sub(t.background) > abandonedSubagent {
		t.background = time.Time{}
	}
	switch idle := now.Sub(t.seen); {
	case idle > quiet && t.gone():
		return true
	case t.lastRow.stage == Calling && (t.link != nil || t.PID != 0):
		return false
	case t.delegating():
		return idle > abandonedSubagent
	default:
		return idle > abandoned
	}
}

// needsNoBlock reports whether goose has read all that it will before it next
// fires a hook or writes a row.
func (t *turn) needsNoBlock(now time.Time) bool {
	switch idle := now.Sub(t.seen); {
	case idle > abandoned || t.lastRow.over:
		return true
	case idle <= quiet || t.delegating():
		return false
	case t.lastRow.stage == Calling:
		return t.running || t.stepped && t.HasRead != nil // a cancel in mid-tool leaves no trace
	case t.HasRead != nil:
		return t.stepped || !t.mayRead()
	}
	return t.link == nil || t.link.Listed()
}
