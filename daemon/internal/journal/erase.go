package journal

import (
	"maps"
	"slices"
	"strings"
	"time"

	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
)

// erasureLife far outlasts any hook that was running during an erasure.
const erasureLife = time.Minute

// erasure is sessions that must no longer be quoted, and perhaps a whole project.
type erasure struct {
	refs    map[string]bool
	project string
	notes   bool // some of its notes went too
	ended   time.Time
}

// Erase runs something that erases sessions from the stored journal, and then
// erases the same from memory. Hooks go on meanwhile, and all that they add is
// kept unless it quotes one of those sessions.
func (j *Journal) Erase(erase func() (recall.Forgotten, error)) (recall.Forgotten, error) {
	_ = j.Flush() // erase will meet the same failure
	j.writing.Lock()
	defer j.writing.Unlock()
	done, err := erase()
	e := erasure{refs: map[string]bool{}, project: done.Project, notes: done.Notes > 0}
	for _, ref := range slices.Concat(done.Sessions, done.Parts) {
		e.refs[ref] = true
	}

	j.mu.Lock()
	defer j.mu.Unlock()
	e.ended = time.Now()
	j.erasures = append(slices.DeleteFunc(j.erasures, erasure.expired), e)
	j.recalls = slices.DeleteFunc(j.recalls, e.coversRecall)
	maps.DeleteFunc(j.conversations, func(_ history.Key, c store.Conversation) bool { return e.coversConversation(c) })
	j.order = slices.DeleteFunc(j.order, func(key history.Key) bool {
		_, ok := j.conversations[key]
		return !ok
	})
	return done, err
}

func (e erasure) expired() bool { return time.Since(e.ended) > erasureLife }

// overtook reports whether a hook that began at some time may have read what was erased.
func (e erasure) overtook(began time.Time) bool { return !began.After(e.ended) && !e.expired() }

func (e erasure) covers(ref string) bool {
	if i := strings.LastIndexByte(ref, '#'); i > strings.LastIndexByte(ref, '@') {
		ref = ref[:i] // it names one of the session's turns
	}
	return e.refs[ref]
}

func (e erasure) coversProject(name string) bool { return name != "" && name == e.project }

// coversRecall errs towards dropping: a line of the log does not name the notes in it.
func (e erasure) coversRecall(r store.Recall) bool {
	return e.coversProject(r.Project) || e.notes && len(r.Injected) > 0 || slices.ContainsFunc(r.Refs, e.covers)
}

func (e erasure) coversConversation(c store.Conversation) bool {
	quotes := func(line store.Line) bool { return e.covers(line.Ref) }
	return e.coversProject(c.Project) || e.covers(c.Ref()) ||
		slices.ContainsFunc(c.Sent, e.covers) || slices.ContainsFunc(c.Brief, quotes) || slices.ContainsFunc(c.Block, quotes)
}
