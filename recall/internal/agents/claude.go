package agents

import (
	"bytes"
	"cmp"
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/djherbis/times"

	"gander/recall/internal/session"
)

// claude is Claude Code, which writes projects/FOLDER/ID.jsonl.
type claude struct{ home string }

func (d claude) roots() ([]string, int)  { return []string{filepath.Join(d.home, "projects")}, 1 }
func (claude) descends(string, int) bool { return true }
func (claude) expires() bool             { return true }

func (claude) holds(path string) bool {
	return strings.HasSuffix(path, ".jsonl") && !strings.HasPrefix(filepath.Base(path), "agent-")
}

func (claude) open(f *file, o object, _ []byte) bool {
	kind := o.text("type")
	f.familiar = f.familiar || o.has("sessionId") || kind == "summary" || kind == "file-history-snapshot"
	f.began = cmp.Or(f.began, o.millis("timestamp"))
	if kind != "user" && kind != "assistant" || !o.has("message") {
		return true
	}
	if f.ignored = o.flag("isSidechain"); f.ignored {
		return true
	}
	f.id, f.dir, f.kin, f.opened = strings.TrimSuffix(filepath.Base(f.path), ".jsonl"), o.text("cwd"), o.text("uuid"), true
	return false
}

// arrange takes files that begin with the same record for one session and its forks.
func (claude) arrange(all []*file) (conversations []*conversation) {
	const mostOriginals = 4
	var distinct []*file
	for _, copies := range grouped(all, byID) {
		distinct = append(distinct, slices.MaxFunc(copies, func(a, b *file) int { return cmp.Compare(a.size, b.size) }))
	}
	for _, family := range grouped(distinct, func(f *file) string { return cmp.Or(f.kin, f.id) }) {
		slices.SortStableFunc(family, func(a, b *file) int {
			if a.began != b.began {
				return cmp.Compare(a.began, b.began)
			}
			return cmp.Compare(born(a.path), born(b.path))
		})
		first := len(conversations)
		for i, f := range family {
			c := conversationOf(f)
			c.originals = slices.Clone(conversations[first : first+min(i, mostOriginals)])
			conversations = append(conversations, c)
		}
	}
	return conversations
}

// born is when a file was made, or 0 if its file system does not say.
func born(path string) int64 {
	if known, err := times.Stat(path); err == nil && known.HasBirthTime() {
		return known.BirthTime().UnixNano()
	}
	return 0
}

func (claude) reader(_ *conversation, t *transcript) reader { return &claudeReader{transcript: t} }

type claudeReader struct {
	*transcript
	named bool // the title is the person's own
	// local says that the next slash command is Claude Code's own, and slash that the last entry is one.
	local, slash bool
	// unheard is the last slash command, which counts after all if the model goes on to answer it.
	unheard   said
	summaries []summary
}

type said struct {
	time      int64
	dir, text string
}

// summary is an older version's title, for the session that has some record.
type summary struct{ text, of string }

func (r *claudeReader) read(o object) {
	id := o.text("uuid")
	if _, repeated := r.marked(id); repeated || o.flag("isSidechain") {
		return
	}
	switch o.text("type") {
	case "user":
		r.user(o)
	case "assistant":
		r.assistant(o)
	case "attachment":
		if queued := o.in("attachment"); queued.text("type") == "queued_command" && cmp.Or(queued.text("commandMode"), "prompt") == "prompt" && isHuman(queued) {
			r.prompt(o.time("timestamp"), o.text("cwd"), typed(queued.get("prompt").texts()))
		}
	case "system":
		if o.text("subtype") == "local_command" {
			r.branch(o)
		}
	case "custom-title":
		r.title, r.named = o.text("customTitle"), true
	case "ai-title":
		if !r.named {
			r.title = o.text("aiTitle")
		}
	case "summary":
		r.summaries = append(r.summaries, summary{o.text("summary"), o.text("leafUuid")})
	}
	r.mark(id)
	for _, s := range r.summaries {
		if _, own := r.marked(s.of); own && r.title == "" {
			r.title = s.text
		}
	}
}

func isHuman(o object) bool {
	return !o.flag("isMeta") && cmp.Or(o.in("origin").text("kind"), "human") == "human"
}

var (
	// fromPeer opens what another agent has sent, in an element that says which.
	fromPeer = regexp.MustCompile(`\A\s*(?:Another Claude session sent a message|<\\?[a-z-]+-message [\w-]+=)`)
	// pasteTag stands on each side of what the person pasted.
	pasteTag = regexp.MustCompile(`</?pasted_content\b[^>\n]*>\n?`)
)

// typed joins the blocks of a message that are the person's.
func typed(texts []string) string {
	return pasteTag.ReplaceAllString(strings.Join(slices.DeleteFunc(texts, func(text string) bool {
		return fromPeer.MatchString(text) || hasPrefix(text,
			"<task-notification>", "<local-command-", "<bash-stdout>", "<bash-stderr>", "<bash-notification>", "<teammate-message", "<user-prompt-submit-hook>",
			"[Request interrupted by user", "Unknown slash command: ", "Unknown skill: ", "Stop hook feedback:",
			"Caveat: The messages below were generated", "This session is being continued from a previous conversation")
	}), "\n"), "")
}

func (r *claudeReader) user(o object) {
	content, time := o.in("message").get("content"), o.time("timestamp")
	r.understood = true
	for _, block := range content.items() {
		if result := block.object(); result.text("type") == "tool_result" {
			r.result(o, result)
		}
	}
	texts := content.texts()
	if len(texts) == 0 {
		return
	}
	local, slash := r.local, r.slash
	r.local, r.slash = hasPrefix(texts[0], "<local-command-caveat>", "Caveat: The messages below"), false
	if r.local || hasPrefix(texts[0], "<bash-input>") {
		r.branch(o)
	}
	switch first := texts[0]; {
	case hasPrefix(first, "<task-notification>"):
		r.unheard = said{}
		r.notified(first)
	case hasPrefix(first, "<local-command-std") && slash && len(r.Entries) > 0 && r.Entries[len(r.Entries)-1].Kind == session.User:
		r.rewind(len(r.Entries) - 1)
	case hasPrefix(first, "<bash-input>"):
		r.unheard = said{}
		r.ranByHand(time, between(first, "<bash-input>", "</bash-input>"))
	case hasPrefix(first, "<bash-stdout>"): // with no exit code
		out, complaint := between(first, "<bash-stdout>", "</bash-stdout>"), between(first, "<bash-stderr>", "</bash-stderr>")
		status := cmp.Or(session.Verdict(out+"\n"+complaint), session.Passed)
		if session.LooksLikeError(complaint) {
			status = session.Failed
		}
		r.Result(byHand, status, html.UnescapeString(out+"\n"+complaint))
	case !isHuman(o) || o.flag("isCompactSummary") || o.flag("isVisibleInTranscriptOnly"):
	case hasPrefix(first, "<command-name>", "<command-message>"):
		name, arguments := strings.TrimPrefix(between(first, "<command-name>", "</command-name>"), "/"), between(first, "<command-args>", "</command-args>")
		if r.slash = !local || o.has("origin"); r.slash {
			r.ask(o, "/"+name+" "+arguments)
		}
		if r.unheard = (said{}); arguments != "" && name != "compact" {
			r.unheard = said{time, o.text("cwd"), "/" + name + " " + arguments}
		}
	default:
		r.ask(o, typed(texts))
	}
}

func (r *claudeReader) ask(o object, text string) {
	if text != "" {
		r.branch(o)
		r.unheard = said{}
		r.prompt(o.time("timestamp"), o.text("cwd"), text)
	}
}

// branch is for a record of the person's. One that follows an earlier record than the last
// prompt has undone that. Older versions also began a new root for other reasons.
func (r *claudeReader) branch(o object) {
	at, known := r.marked(o.text("parentUuid"))
	if isRoot := len(o.get("parentUuid")) > 0 && !o.has("parentUuid"); isRoot && (o.has("promptId") || len(r.prompts()) == 1) {
		at, known = 0, true
	}
	if known && at != undone && at < len(r.Entries) && slices.ContainsFunc(r.Entries[at:], func(e session.Entry) bool { return e.Kind == session.User }) {
		r.rewind(at)
	}
}

// notified gives a command that ran in the background its outcome.
func (r *claudeReader) notified(text string) {
	call, summary := between(text, "<tool-use-id>", "</tool-use-id>"), between(text, "<summary>", "</summary>")
	switch between(text, "<status>", "</status>") {
	case "completed":
		r.Result(call, session.Passed, "")
	case "failed":
		r.Result(call, session.Failed, summary)
	}
}

var claudeNoise = regexp.MustCompile(`\A(?:Exit code \d+\n?|<persisted-output>\n(?:.*\n){0,8}?.*?Preview .*\n|<tool_use_error>|\(Bash completed with no output\))`)

func neverRan(result string) bool {
	return hasPrefix(strings.TrimPrefix(result, "<tool_use_error>"), "The user doesn't want to", "[Request interrupted", "Permission to use", "Permission for this", "Claude requested permissions",
		"PreToolUse:", "Sibling tool call errored", "Cancelled", "This command requires approval", "This Bash command contains", "InputValidationError", "Blocked")
}

func (r *claudeReader) result(line, block object) {
	text, status, more := block.get("content").joined(), session.Passed, line.in("toolUseResult")
	switch failed := block.flag("is_error"); {
	case more.has("backgroundTaskId"):
		return // a later notice may say how it ended
	case more.flag("interrupted"), failed && (line.has("toolDenialKind") || neverRan(text)):
		status = session.Refused
	case failed, more.has("returnCodeInterpretation"): // as when grep finds nothing
		status = session.Failed
	}
	output := strings.TrimSuffix(strings.TrimSuffix(text[len(claudeNoise.FindString(text)):], "</persisted-output>"), "</tool_use_error>")
	r.Result(block.text("tool_use_id"), status, output)
	if _, reason, given := strings.Cut(text, "the user said:\n"); given && status == session.Refused {
		reason, _, _ = strings.Cut(reason, "\n\nNote: The user")
		r.prompt(line.time("timestamp"), "", reason)
	}
	for _, answer := range more.in("answers") { // one that was typed, and not picked
		if !bytes.Contains(more.get("questions"), answer.value) {
			r.prompt(line.time("timestamp"), "", answer.value.text())
		}
	}
}

func (r *claudeReader) assistant(o object) {
	message, time := o.in("message"), o.time("timestamp")
	if message.text("model") == "<synthetic>" || o.flag("isApiErrorMessage") {
		r.understood = true
		return
	}
	if last := len(r.Entries) - 1; r.unheard.text != "" && (last < 0 || r.Entries[last].Kind != session.User) {
		r.prompt(r.unheard.time, r.unheard.dir, r.unheard.text)
	}
	r.unheard = said{}
	content := message.get("content")
	blocks := content.items()
	if len(blocks) == 0 {
		r.answer(time, content.text())
	}
	for _, item := range blocks {
		switch block := item.object(); block.text("type") {
		case "text":
			r.answer(time, block.text("text"))
		case "tool_use":
			r.call(time, block.text("id"), block.text("name"), block.get("input"))
		}
	}
}
