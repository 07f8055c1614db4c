package agents

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/toolcall"
)

// injected is what the agents wrap around text of their own, within a message or a result.
var injected = tags("system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics", "hook_context", "turn-context")

func tags(names ...string) (all []session.Wrapper) {
	for _, name := range names {
		all = append(all, session.Wrapper{Open: "<" + name + ">", Close: "</" + name + ">"})
	}
	return all
}

// transcript is a session that is being read. Without its Session it is small, and is what
// a later reading goes on from.
type transcript struct {
	session.Recorder
	dir, title string
	// marks is, by a record's id, how many entries there were at that record.
	marks map[uint64]int
	// understood says that some message was, even if it added nothing.
	understood bool
	// ofGoose says that goose held the conversation, with this agent as its provider.
	ofGoose bool
}

// undone stands among the marks for a record that a rewind has taken back.
const undone = -1

var seed = maphash.MakeSeed()

func newTranscript(head session.Head, dir string) *transcript {
	return &transcript{Recorder: session.Recorder{Session: &session.Session{Head: head}, Injected: injected}, dir: dir, marks: map[uint64]int{}}
}

func (t *transcript) mark(id string) { t.markAt(id, len(t.Entries)) }

func (t *transcript) markAt(id string, entries int) {
	if id != "" {
		t.marks[maphash.String(seed, id)] = entries
	}
}

func (t *transcript) marked(id string) (entries int, known bool) {
	entries, known = t.marks[maphash.String(seed, id)]
	return entries, known
}

// cut keeps only some leading entries.
func (t *transcript) cut(entries int) {
	t.Entries, t.Unchanged = t.Entries[:entries], min(t.Unchanged, entries)
	t.Sightings = slices.DeleteFunc(t.Sightings, func(s session.Sighting) bool { return s.Entry >= entries })
}

// rewind is cut, for turns that were undone.
func (t *transcript) rewind(entries int) {
	if entries == undone || entries >= len(t.Entries) {
		return
	}
	t.cut(entries)
	for id, at := range t.marks {
		if at > entries {
			t.marks[id] = undone
		}
	}
}

// prompts lists the entries that are the person's.
func (t *transcript) prompts() (at []int) {
	for i, e := range t.Entries {
		if e.Kind == session.User {
			at = append(at, i)
		}
	}
	return at
}

// prompt adds what the person typed in a folder, which may be unknown.
func (t *transcript) prompt(time int64, dir, text string) {
	t.understood = true
	if len(t.Entries) == 0 && isGooses(text) {
		t.ofGoose = true
	}
	if t.Talk(session.User, time, text) {
		t.dir = cmp.Or(dir, t.dir)
		t.Sight(t.dir)
	}
}

// isGooses reports whether a first prompt is as goose sends one to a provider.
func isGooses(text string) bool {
	text = strings.TrimSpace(text)
	framed := hasPrefix(text, "Human: ", "<turn-context>", "<info-msg>") || strings.HasSuffix(text, "</turn-context>")
	return framed && prose.ContainsAny(text, "<turn-context>\n<current-time>", "<info-msg>\n") || hasPrefix(text, "You are a general-purpose AI agent called goose")
}

func (t *transcript) answer(time int64, text string) {
	t.understood = true
	t.Talk(session.Assistant, time, text)
}

func (t *transcript) call(time int64, id, name string, arguments value) {
	t.understood = true
	toolcall.Of(name, arguments).AddTo(t.Recorder, time, id)
}

// byHand is the call of a command that the person ran themselves.
const byHand = "!"

func (t *transcript) ranByHand(time int64, command string) {
	if t.understood = true; !session.AsksGander(command) {
		t.Command(time, byHand, command)
	}
}

func exited(code int64) session.Status {
	if code != 0 {
		return session.Failed
	}
	return session.Passed
}

// withoutStartOf drops the turns that a fork has copied from another session.
func (t *transcript) withoutStartOf(original []session.Entry) {
	same := 0
	for same < min(len(t.Entries), len(original)) && t.Entries[same].Kind == original[same].Kind && t.Entries[same].Text == original[same].Text {
		same++
	}
	for same > 0 && same < len(t.Entries) && t.Entries[same].Kind != session.User {
		same--
	}
	t.Drop(same)
	for id, at := range t.marks {
		if at != undone {
			t.marks[id] = max(0, at-same)
		}
	}
}

// finish parts a transcript from its session.
func (t *transcript) finish() *session.Session {
	s := t.Session
	if t.ofGoose {
		t.cut(0)
	}
	if s.Dir, s.Messages = t.dir, len(s.Entries); t.title != "" {
		s.Title = session.CleanTitle(t.title)
	}
	t.Session = nil
	return s
}

func hasPrefix(text string, prefixes ...string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// between is what stands between two marks, or "".
func between(text, open, closing string) string {
	_, rest, _ := strings.Cut(text, open)
	inner, _, _ := strings.Cut(rest, closing)
	return inner
}
