package agents

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gander/recall/internal/session"
)

// style is which of a rollout's records say what happened. Most things are there twice.
type style uint8

const (
	byResponses style = iota // what the model saw, for want of any event
	byEvents                 // events for the talk, and what the model saw for the calls
	byItems                  // completed items alone
)

// codex is Codex, which writes sessions/YYYY/MM/DD/rollout-TIME-ID.jsonl.
type codex struct {
	home string
	// titles are by id, as of the index's size.
	titles    map[string]string
	indexSize int64
}

const (
	archiveFolder = "archived_sessions"
	titleIndex    = "session_index.jsonl"
)

func (d *codex) roots() ([]string, int) {
	return []string{filepath.Join(d.home, "sessions"), filepath.Join(d.home, archiveFolder)}, 3
}

func (*codex) descends(string, int) bool { return true }
func (*codex) expires() bool             { return false }

func (*codex) holds(path string) bool {
	return strings.HasPrefix(filepath.Base(path), "rollout-") && strings.HasSuffix(strings.TrimSuffix(path, ".zst"), ".jsonl")
}

func (*codex) open(f *file, o object, _ []byte) bool {
	payload := o.in("payload")
	switch kind := o.text("type"); {
	case !f.opened && (kind == "session_meta" || kind == "" && o.has("id") && o.has("timestamp")):
		if kind == "" {
			payload = o
		}
		f.id, f.dir, f.began = payload.text("id"), payload.text("cwd"), cmp.Or(payload.millis("timestamp"), o.millis("timestamp"))
		f.opened, f.familiar = f.id != "", true
		f.ignored = payload.has("parent_thread_id") || payload.in("source").has("subagent") || payload.in("source").has("internal")
		if base := payload.in("history_base"); base != nil {
			f.base, f.until = base.text("thread_id"), base.number("end_ordinal_exclusive")
		} else {
			f.kin = payload.text("forked_from_id")
		}
		if payload.text("history_mode") == "paginated" {
			f.style = byItems
		}
	case kind == "session_meta":
		f.kin = cmp.Or(f.kin, payload.text("id"))
	case kind == "event_msg" && payload.text("type") == "user_message":
		f.style = byEvents
	case kind == "message" && f.dir == "":
		text := o.get("content").joined()
		f.dir = cmp.Or(between(text, "<cwd>", "</cwd>"), between(text, "Current working directory: ", "\n"))
	}
	return f.style == byResponses && !f.ignored
}

// lastID is the one that a file is known by as a base.
func lastID(f *file) string {
	const length = 36
	name, _, _ := strings.Cut(filepath.Base(f.path), ".")
	return name[max(0, len(name)-length):]
}

// arrange follows a session's latest file back through those that it goes on from.
func (d *codex) arrange(all []*file) (conversations []*conversation) {
	d.readTitles()
	known := map[string]*conversation{}
	for _, own := range grouped(all, byID) {
		pieces := []*file{slices.MaxFunc(own, func(a, b *file) int {
			return cmp.Or(cmp.Compare(a.began, b.began), cmp.Compare(a.modified, b.modified))
		})}
		for {
			i := slices.IndexFunc(own, func(f *file) bool { return lastID(f) == pieces[0].base && !slices.Contains(pieces, f) })
			if i < 0 {
				break
			}
			pieces = slices.Insert(pieces, 0, own[i])
		}
		c := conversationOf(pieces...)
		c.head.Created = slices.MinFunc(own, func(a, b *file) int { return cmp.Compare(a.began, b.began) }).began / perSecond
		c.head.Title, c.head.Archived = session.CleanTitle(d.titles[c.head.ID]), filepath.Base(filepath.Dir(c.last().path)) == archiveFolder
		known[c.head.ID], conversations = c, append(conversations, c)
	}
	const mostOriginals = 4
	for _, c := range conversations {
		for fork := c; len(c.originals) < mostOriginals; {
			original := known[fork.pieces[0].kin]
			if original == nil || original.pieces[0].began >= fork.pieces[0].began {
				break
			}
			c.originals, fork = slices.Insert(c.originals, 0, original), original
		}
	}
	return conversations
}

func (d *codex) readTitles() {
	path := filepath.Join(d.home, titleIndex)
	var size int64
	if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	if size == d.indexSize {
		return
	}
	d.titles, d.indexSize = map[string]string{}, size
	_, _ = eachRecord(context.Background(), path, 0, size, func(o object, _ []byte) bool { // a session does without a title
		d.titles[o.text("id")] = o.text("thread_name")
		return true
	})
}

// codexInjected adds what wraps a scheduled prompt, and the model's note to the scheduler.
var codexInjected = append(tags("heartbeat"), injected...)

func (*codex) reader(c *conversation, t *transcript) reader {
	t.Injected = codexInjected
	return &codexReader{transcript: t, style: c.last().style, running: map[string]running{}, polls: map[string]string{}}
}
