package recall

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"gander/recall/history"
	"gander/recall/index"
	"gander/recall/store"
)

const (
	// BriefBudget bounds the brief together with the block around it.
	BriefBudget = 1200
	// briefSessions is how many recent sessions the brief mentions, each in at
	// most endingSize bytes.
	briefSessions = 3
	endingSize    = 270
)

// Brief returns the notes that apply in a scope, then where its latest
// sessions left off, in at most budget bytes.
func (m *Memory) Brief(scope Scope, self history.Key, budget int) []store.Line {
	lines, budget := m.noteLines(scope, budget)
	own, told := order(self), 0
	for _, doc := range latest(m.shardsOf(scope), 2*briefSessions+1) {
		if doc.Order == own {
			continue
		}
		line, ok := m.ending(doc)
		if !ok || slices.ContainsFunc(lines, func(l store.Line) bool { return sameAfterLabel(l.Text, line.Text) }) {
			continue
		}
		if told++; told > briefSessions || len(line.Text) >= budget {
			break
		}
		lines, budget = append(lines, line), budget-len(line.Text)-1
	}
	return lines
}

func sameAfterLabel(a, b string) bool {
	_, a, _ = strings.Cut(a, "):")
	_, b, _ = strings.Cut(b, "):")
	return a == b
}

// latest returns the n documents that ended last, newest first.
func latest(shards []index.Shard, n int) []index.Doc {
	var docs []index.Doc
	for _, shard := range shards {
		for doc := range shard.Docs {
			if len(docs) == n && doc.Ended < docs[n-1].Ended {
				continue
			}
			at, _ := slices.BinarySearchFunc(docs, doc, index.Newer)
			docs = slices.Insert(docs, at, doc)
			docs = docs[:min(n, len(docs))]
		}
	}
	return docs
}

// endings remembers how recent sessions ended, by revision, since every new
// session in a project asks about the same few.
type endings struct {
	sync.Mutex
	texts map[uint64]string
}

const maxEndings = 512

func (m *Memory) ending(doc index.Doc) (store.Line, bool) {
	r := m.recordOf(doc)
	if r == nil || !m.current(r.Head) {
		return store.Line{}, false
	}
	m.endings.Lock()
	defer m.endings.Unlock()
	text, known := m.endings.texts[doc.ID]
	if !known {
		entries, err := m.entries(r, false)
		if err != nil || len(entries) == 0 {
			return store.Line{}, false
		}
		if m.endings.texts == nil || len(m.endings.texts) == maxEndings {
			m.endings.texts = map[uint64]string{}
		}
		text = leftOff(r, entries)
		m.endings.texts[doc.ID] = text
	}
	return lineOf(r, text), text != ""
}

// leftOff tells a session's last turn, or nothing if it was only small talk.
func leftOff(r *store.Record, entries []history.Entry) string {
	e := newExcerpt(r, entries, len(entries)-1)
	if !substantial(strings.Join(e.asked, " ")) && len(e.files)+len(e.commands) == 0 && !substantial(r.Title) {
		return ""
	}
	e.time = cmp.Or(r.Ended, e.time)
	return layOut("- Recently, "+e.label()+":", &query{}, endingSize,
		field{"Asked", e.asked, 2}, field{"Left off", e.concluded, 3}, field{"Changed", sentences(strings.Join(e.files, ", ")), 1})
}
