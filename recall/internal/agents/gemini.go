package agents

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gander/recall/internal/session"
)

// gemini is Gemini CLI, which writes tmp/PROJECT/chats/session-TIME-ID.jsonl.
type gemini struct{ home, sandboxed string }

func (d gemini) roots() ([]string, int) {
	return []string{filepath.Join(d.home, "tmp"), filepath.Join(d.sandboxed, "tmp")}, 2
}

func (gemini) descends(dir string, depth int) bool {
	return depth == 1 || filepath.Base(dir) == "chats"
}
func (gemini) expires() bool { return true }

func (gemini) holds(path string) bool {
	return strings.HasPrefix(filepath.Base(path), "session-") && (isDocument(path) || strings.HasSuffix(path, ".jsonl"))
}

func (d gemini) open(f *file, o object, raw []byte) bool {
	if !f.opened && o.has("sessionId") {
		f.id, f.kin, f.began, f.ignored = o.text("sessionId"), o.text("projectHash"), o.millis("startTime"), o.text("kind") == "subagent"
		f.opened, f.familiar = true, true
		f.dir = d.projectOf(f)
	}
	if f.opened && f.dir == "" {
		f.dir = hashedIn(raw, f.kin)
		if match := workspace.FindSubmatch(raw); match != nil && f.dir == "" {
			f.dir = value(`"` + string(match[1]) + `"`).text()
		}
	}
	return f.dir == ""
}

func hashOf(dir string) string {
	sum := sha256.Sum256([]byte(dir))
	return hex.EncodeToString(sum[:])
}

// projectOf finds a file's project by the note beside it, or in the list of projects.
func (d gemini) projectOf(f *file) string {
	folder := filepath.Dir(filepath.Dir(f.path))
	if root, err := os.ReadFile(filepath.Join(folder, ".project_root")); err == nil && len(root) > 0 {
		return strings.TrimSpace(string(root))
	}
	list, _ := os.ReadFile(filepath.Join(d.home, "projects.json")) // older versions have none
	for _, project := range value(list).object().in("projects") {
		if project.value.text() == filepath.Base(folder) || hashOf(project.name) == f.kin {
			return project.name
		}
	}
	return ""
}

// workspace is the folder in the context that a session is given, still in JSON.
var workspace = regexp.MustCompile(`(?:Workspace Directories:\*\*\\n +- |I'm currently working in the directory: )((?:[^\\"]|\\\\)+)`)

var absolutePath = regexp.MustCompile(`(?:/[\w.@+-]+)+`)

// hashedIn finds a project of which only a hash was kept, among the paths that a session names.
func hashedIn(raw []byte, hash string) string {
	const looked, most = 1 << 20, 500
	for _, path := range absolutePath.FindAll(raw[:min(len(raw), looked)], most) {
		for dir := string(path); dir != ""; dir = dir[:strings.LastIndexByte(dir, '/')] {
			if hashOf(dir) == hash {
				return dir
			}
		}
	}
	return ""
}

// arrange takes one of each file's copies. An older version began a new file for the same
// session when it compacted.
func (gemini) arrange(all []*file) (conversations []*conversation) {
	for _, own := range grouped(all, byID) {
		var pieces []*file
		for _, copies := range grouped(own, func(f *file) string { return strconv.FormatInt(f.began, 10) }) {
			if twins := slices.DeleteFunc(slices.Clone(copies), func(f *file) bool { return isDocument(f.path) }); len(twins) > 0 {
				copies = twins
			}
			pieces = append(pieces, slices.MaxFunc(copies, func(a, b *file) int { return cmp.Compare(a.size, b.size) }))
		}
		slices.SortFunc(pieces, func(a, b *file) int { return cmp.Compare(a.began, b.began) })
		c := conversationOf(pieces...)
		for _, f := range own {
			c.head.Dir = cmp.Or(c.head.Dir, f.dir)
		}
		conversations = append(conversations, c)
	}
	return conversations
}

func (gemini) reader(_ *conversation, t *transcript) reader { return &geminiReader{transcript: t} }

// geminiReader marks each message with the entries before it.
type geminiReader struct {
	*transcript
	// latest is the last message that added an entry.
	latest string
	// compacted is when a compaction began to repeat the kept turns, in milliseconds, or 0.
	compacted int64
}

func (r *geminiReader) read(o object) {
	switch {
	case o.has("$rewindTo"):
		if at, known := r.marked(o.text("$rewindTo")); known {
			r.rewind(at)
			r.latest = ""
		}
	case o.has("$patch"):
		r.compacted = 0
	case o.has("$set"):
		// A later list is what the model now sees, and lacks all that was compacted.
		r.header(o.in("$set"), len(r.Entries) == 0)
		for _, item := range o.in("$set").get("messages").items() {
			if message := item.object(); message.text("type") == "user" {
				r.markCopy(message.text("id"), message.get("content").joined())
			}
		}
	case o.has("sessionId"):
		r.header(o, true)
	default:
		r.message(o)
	}
}

func (r *geminiReader) header(o object, withMessages bool) {
	if r.title = cmp.Or(o.text("summary"), r.title); withMessages {
		for _, message := range o.get("messages").items() {
			r.message(message.object())
		}
	}
}

func (r *geminiReader) message(o object) {
	const copying = 250 // milliseconds
	id, kind := o.text("id"), o.text("type")
	if kind != "user" && kind != "gemini" {
		return
	}
	r.understood = true
	before, repeated := r.marked(id)
	switch {
	case repeated && (before == undone || id != r.latest && before != len(r.Entries)):
		r.results(o)
		return
	case repeated:
		r.cut(before)
	case r.compacted > 0 && o.millis("timestamp") <= r.compacted+copying:
		r.markCopy(id, o.get("content").joined())
		return
	}
	r.mark(id)
	before = len(r.Entries)
	if kind == "user" {
		r.user(o)
	} else {
		r.model(o)
	}
	if len(r.Entries) > before {
		r.latest = id
	}
}

// markCopy lets a rewind to the copy of a prompt find the prompt.
func (r *geminiReader) markCopy(id, text string) {
	if _, known := r.marked(id); known {
		return
	}
	for _, at := range slices.Backward(r.prompts()) {
		if own := r.Entries[at].Text; strings.HasSuffix(strings.TrimSpace(text), own) || strings.HasPrefix(text, own+"\n") {
			r.markAt(id, at)
			return
		}
	}
}

const ranByHand = "I ran the following shell command:"

func (r *geminiReader) user(o object) {
	texts := o.get("content").texts()
	if o.has("displayContent") {
		texts = o.get("displayContent").texts()
	}
	var own []string
	for _, text := range texts {
		if hasPrefix(text, "--- Content from referenced files ---") {
			break
		}
		if hasPrefix(text, ranByHand) {
			r.byHand(o.time("timestamp"), text)
		} else if !hasPrefix(text, "<session_context>", "<state_snapshot>", "This is the Gemini CLI. We are setting up", "System: Please continue", "System: Potential loop detected") {
			own = append(own, text)
		}
	}
	r.prompt(o.time("timestamp"), "", strings.Join(own, "\n"))
}

func (r *geminiReader) byHand(time int64, text string) {
	r.ranByHand(time, between(text, "```sh\n", "\n```"))
	output, status := between(text, "result:\n```\n", "\n```"), session.Passed
	if hasPrefix(output, "Command exited with code", "Command terminated by signal") {
		status = session.Failed
	}
	r.Result(byHand, status, output)
}

func (r *geminiReader) model(o object) {
	switch text := o.get("content").joined(); text {
	case "Got it. Thanks for the context!":
	case "Got it. Thanks for the additional context!": // which answers a compaction's summary
		if last := len(r.Entries) - 1; last >= 0 && r.Entries[last].Kind == session.User && r.Entries[last].Time >= o.time("timestamp")-1 {
			r.rewind(last)
		}
		r.compacted, r.latest = o.millis("timestamp"), ""
	default:
		r.answer(o.time("timestamp"), text)
	}
	for _, item := range o.get("toolCalls").items() {
		call := item.object()
		r.call(o.time("timestamp"), call.text("id"), call.text("name"), call.get("args"))
	}
	r.results(o)
}

// shellFooter is a line of what Gemini CLI puts after a command's output.
var shellFooter = regexp.MustCompile(`^(?:Exit Code: (-?\d+|\(none\))|Signal: (.*)|Error: \(none\)|Background PIDs: .*|Process Group PGID: .*|</untrusted_context>|)$`)

func (r *geminiReader) results(o object) {
	for _, item := range o.get("toolCalls").items() {
		call := item.object()
		var output string
		for _, part := range call.get("result").items() {
			response := part.object().in("functionResponse").in("response")
			output += cmp.Or(response.text("output"), response.text("error"))
		}
		output = strings.TrimPrefix(output, "<untrusted_context>\n")
		switch status := session.Passed; call.text("status") {
		case "success":
			if call.text("name") == "run_shell_command" {
				status, output = shellOutcome(output)
			}
			if status == session.Pending {
				continue
			}
			r.Result(call.text("id"), status, strings.TrimSuffix(output, "</untrusted_context>"))
		case "error":
			_, output = shellOutcome(output)
			r.Result(call.text("id"), session.Failed, output)
		case "cancelled":
			r.Result(call.text("id"), session.Refused, "")
		}
	}
}

func shellOutcome(text string) (session.Status, string) {
	status := session.Passed
	switch {
	case hasPrefix(text, "Command was cancelled"):
		return session.Refused, ""
	case hasPrefix(text, "Command was automatically cancelled"):
		return session.Failed, text
	case hasPrefix(text, "Command moved to background", "Command is running in background"):
		return session.Pending, ""
	case hasPrefix(text, "Command: "):
		_, text, _ = strings.Cut(text, "\nOutput: ")
	}
	for {
		at := strings.LastIndexByte(text, '\n')
		match := shellFooter.FindStringSubmatch(text[at+1:])
		if at < 0 || match == nil {
			return status, strings.TrimPrefix(strings.TrimPrefix(text, "Output: "), "(empty)")
		}
		if text = text[:at]; !slices.Contains([]string{"", "0", "(none)"}, match[1]+match[2]) {
			status = session.Failed
		}
	}
}
