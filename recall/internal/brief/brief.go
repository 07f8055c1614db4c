// Package brief makes what a session is told at its start: what is unfinished, the
// project's notes, and where its latest sessions left off.
package brief

import (
	"iter"
	"slices"
	"strings"
	"time"

	"gander/recall/internal/checkout"
	"gander/recall/internal/overview"
	"gander/recall/internal/prose"
	"gander/recall/internal/render"
	"gander/recall/internal/session"
	"gander/recall/internal/storage"
)

const (
	// maxSessions is how many sessions a brief mentions, and maxUnfinished how many of those for what they left open.
	maxSessions, maxUnfinished = 4, 3
	// maxEndings is how many for where they left off.
	maxEndings = 3
	// Depth is how many of the latest sessions are looked at, and OpenDepth how many real ones
	// of a branch for what is open. Older to-dos were mostly done in words that no rule matches.
	Depth, OpenDepth = 40, 8
	// The bounds of a line for what is open.
	shortestUnfinished, longestUnfinished = 180, 420
)

// Line is a line of the brief, and the note or else the session that it tells.
type Line struct {
	Text   string
	Note   int64
	Record *session.Record
	// Open is how many unfinished things it is for.
	Open int
}

// Write returns a brief of at most budget bytes. Notes have the first claim on that, and
// work on other branches the last. The sessions come newest first.
func Write(notes []storage.Note, sessions iter.Seq[overview.Session], now time.Time, budget int) []Line {
	noted, budget := Notes(notes, budget)
	w := writer{now: now, room: budget}
	near, far := byBranch(sessions)
	open := slices.DeleteFunc(slices.Clone(near[:min(len(near), OpenDepth)]), func(s overview.Session) bool { return len(s.Open) == 0 })
	open = open[:min(len(open), maxUnfinished)]
	spared := 0 // for the latest session, if that has nothing open
	if len(near) > 0 && len(near[0].Open) == 0 && budget >= render.EndingSize+shortestUnfinished {
		spared = len(w.ending(near[0])) + len("\n")
	}
	for i, s := range open {
		w.addUnfinished(s, min(w.room-spared, max(shortestUnfinished+render.EndingSize/3, (w.room-spared)/(len(open)-i))))
	}
	lead, endings := len(w.lines), 0
	if len(far) > 0 && len(near) > 1 && far[0].Record.Ended > near[1].Record.Ended {
		endings++ // it is recent enough to have a place
	}
	for _, s := range near {
		if w.tells(s) {
			continue
		}
		text := w.ending(s)
		if endings == maxEndings || len(text) >= w.room { // rather than pass on to an older one that is shorter
			break
		}
		if w.add(Line{Text: text, Record: s.Record}) {
			if endings++; len(far) > 0 && w.room < 2*render.EndingSize && far[0].Record.Ended > s.Record.Ended {
				break
			}
		}
	}
	for _, s := range far[:min(len(far), max(1, maxEndings-len(near)))] {
		if len(s.Open) == 0 || !w.addUnfinished(s, min(w.room, render.EndingSize)) {
			w.add(Line{Text: w.ending(s), Record: s.Record})
		}
	}
	return slices.Concat(w.lines[:lead], noted, w.lines[lead:])
}

// byBranch parts the real sessions into those whose work is in the checkout, its own
// branch's first, and the others. On a trunk, what was merged is its own too.
func byBranch(sessions iter.Seq[overview.Session]) (near, far []overview.Session) {
	var landed []overview.Session
	for s := range sessions {
		switch {
		case s.Throwaway || s.Record.Archived || s.Ending == nil && len(s.Open) == 0:
		case s.Far:
			far = append(far, s)
		case s.Standing == checkout.Here && !s.OnTrunk:
			near = append(near, s)
		default:
			landed = append(landed, s)
		}
		if len(near)+len(landed) >= OpenDepth && (len(near) > 0 || !s.Branched) {
			break
		}
	}
	return append(near, landed...), far
}

type writer struct {
	now   time.Time
	room  int
	lines []Line
}

func (w *writer) tells(s overview.Session) bool {
	return slices.ContainsFunc(w.lines, func(l Line) bool { return l.Record == s.Record })
}

func (w *writer) add(line Line) bool {
	if line.Text == "" || len(line.Text) >= w.room || len(w.lines) == maxSessions || slices.ContainsFunc(w.lines, func(l Line) bool { return sameAfterLabel(l.Text, line.Text) }) {
		return false
	}
	w.lines, w.room = append(w.lines, line), w.room-len(line.Text)-len("\n")
	return true
}

func (w *writer) addUnfinished(s overview.Session, room int) bool {
	return room >= shortestUnfinished && w.add(Line{Text: render.Unfinished(s.Told(), s.Open, min(room-len("\n"), longestUnfinished)), Record: s.Record, Open: len(s.Open)})
}

func (w *writer) ending(s overview.Session) string {
	if s.Ending == nil {
		return ""
	}
	return render.Ending(s.Told(), w.now.Sub(time.Unix(s.Record.Ended, 0)) <= overview.Recent, w.room-len("\n"))
}

// Notes tells the newest notes that fit, and returns the room that is left.
// Half a note could mean its opposite, so only one that is alone is ever cut.
func Notes(notes []storage.Note, budget int) (lines []Line, left int) {
	for _, note := range notes {
		text := render.Note(note.Text)
		if len(lines) == 0 {
			text = prose.Clip(text, budget-len("\n"))
		}
		if len(text) < budget {
			lines, budget = append(lines, Line{Text: text, Note: note.ID}), budget-len(text)-len("\n")
		}
	}
	return lines, budget
}

func sameAfterLabel(a, b string) bool {
	_, a, _ = strings.Cut(a, "):")
	_, b, _ = strings.Cut(b, "):")
	return a == b
}
