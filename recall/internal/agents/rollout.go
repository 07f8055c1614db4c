package agents

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// codexReader reads the lines of a rollout.
type codexReader struct {
	*transcript
	style style
	// folder is that of the latest turn.
	folder string
	// imported says that the latest turn is a copy of another agent's. It has the time of its import,
	// and gives tools' output as the assistant's words.
	imported bool
	// running is the commands that outlasted their calls, by Codex's number for each, and
	// polls has that number for each later call that asks after one.
	running map[string]running
	polls   map[string]string
}

type running struct{ call, output string }

func (r *codexReader) read(o object) {
	payload, time := o.in("payload"), o.time("timestamp")
	switch kind := o.text("type"); {
	case kind == "event_msg" && payload.text("type") == "task_started":
		r.imported = strings.HasPrefix(payload.text("turn_id"), "external-import-turn-")
	case r.imported:
		r.understood = true
	case kind == "turn_context":
		r.folder = payload.text("cwd")
	case kind == "event_msg":
		r.event(time, payload)
	case r.style == byItems && payload.text("name") != "update_plan" && !strings.HasSuffix(payload.text("type"), "_output"):
	case kind == "response_item":
		r.response(time, payload)
	case payload == nil:
		r.response(time, o)
	}
}

var (
	// codexTag opens an element that Codex injects, such as <environment_context>.
	codexTag = regexp.MustCompile(`\A\s*<([a-z]+(?:_[a-z]+)+|skill)[ >]`)
	// codexContext is what an editor or the desktop app puts before the person's words.
	codexContext = regexp.MustCompile(`(?s)\A(?:.*?## My request for Codex:|\s*(?:[#<].*?)??## My request:)`)
)

func (r *codexReader) ask(time int64, text string) {
	if strings.Contains(text, "## My request") { // which spares the regexp megabytes
		text = text[len(codexContext.FindString(text)):]
	}
	for tag := codexTag.FindStringSubmatch(text); tag != nil; tag = codexTag.FindStringSubmatch(text) {
		_, rest, closed := strings.Cut(text, "</"+tag[1]+">")
		if !closed {
			break
		}
		text = rest
	}
	if r.understood = true; !hasPrefix(text, "# AGENTS.md instructions") {
		r.prompt(time, r.folder, text)
	}
}

func (r *codexReader) event(time int64, event object) {
	switch kind := event.text("type"); {
	case kind == "thread_rolled_back":
		if prompts, turns := r.prompts(), int(event.number("num_turns")); turns > 0 && len(prompts) > 0 {
			r.rewind(prompts[max(0, len(prompts)-turns)])
		}
	case kind == "item_completed" && r.style == byItems:
		r.item(time, event.in("item"))
	case r.style != byEvents:
	case kind == "user_message":
		r.ask(time, event.text("message"))
	case kind == "agent_message":
		r.answer(time, event.text("message"))
	case kind == "exec_command_end":
		r.ran(time, event.text("call_id"), event)
	case kind == "patch_apply_end":
		r.patched(time, event.text("call_id"), event, event.flag("success"))
	}
}

func (r *codexReader) item(time int64, item object) {
	switch item.text("type") {
	case "UserMessage":
		r.ask(time, item.get("content").joined())
	case "AgentMessage":
		r.answer(time, item.get("content").joined())
	case "Plan":
		r.answer(time, item.text("text"))
	case "CommandExecution":
		r.ran(time, item.text("id"), item)
	case "FileChange":
		r.patched(time, item.text("id"), item, item.text("status") == "completed")
	}
}

// isNew reports whether a call has not been met before, and notes that it now has.
func (r *codexReader) isNew(id string) bool {
	_, met := r.marked(id)
	r.mark(id)
	return !met
}

// ran adds a command that has ended, or only its outcome if its call came first.
func (r *codexReader) ran(time int64, id string, o object) {
	if r.isNew(id) {
		r.call(time, id, "shell", value(`{"command":`+string(o.get("command"))+`}`))
	}
	if o.text("status") == "declined" {
		r.Result(id, session.Refused, "")
	} else if o.has("exit_code") {
		r.Result(id, exited(o.number("exit_code")), o.text("aggregated_output"))
	}
}

func (r *codexReader) patched(time int64, id string, o object, applied bool) {
	if r.isNew(id) {
		for _, change := range o.in("changes") {
			// A name is a key, which holds no escape by now.
			r.call(time, id, "edit", value(`{"path":`+strconv.Quote(change.name)+`,"change":`+string(change.value)+`,"content":`+cmp.Or(string(change.value.object().get("content")), "null")+`}`))
		}
	}
	switch {
	case applied:
		r.Result(id, session.Passed, "")
	case o.text("status") == "declined":
		r.Result(id, session.Refused, "")
	default:
		r.Result(id, session.Failed, o.text("stderr"))
	}
}

func (r *codexReader) response(time int64, item object) {
	id := item.text("call_id")
	switch item.text("type") {
	case "message":
		switch role, text := item.text("role"), item.get("content").joined(); {
		case role == "user" && hasPrefix(text, "<user_shell_command>"):
			r.byHand(time, text)
		case r.style != byResponses:
		case role == "assistant":
			r.answer(time, text)
		case role == "user":
			r.ask(time, text)
		}
	case "function_call", "custom_tool_call":
		switch name := item.text("name"); {
		case name == "write_stdin":
			r.polls[id] = string(value(item.text("arguments")).object().get("session_id"))
		case name != "exec" && r.isNew(id): // which is a script, whose commands come as events
			r.call(time, id, item.text("namespace")+name, value(string(item.get("arguments"))+string(item.get("input"))))
		}
	case "local_shell_call":
		if r.isNew(id) {
			r.call(time, id, "shell", item.get("action"))
		}
	case "function_call_output", "custom_tool_call_output":
		if r.style != byItems || r.awaits(id) {
			r.output(id, cmp.Or(item.get("output").joined(), item.in("output").text("content")))
		}
	}
}

// byHand adds a command of the person's, unless an event has just done so.
func (r *codexReader) byHand(time int64, text string) {
	command := strings.TrimSpace(between(text, "<command>", "</command>"))
	if last := len(r.Entries) - 1; last < 0 || r.Entries[last].Kind != session.Command || r.Entries[last].Text != command {
		r.ranByHand(time, command)
		r.output(byHand, strings.TrimSpace(between(text, "<result>", "</result>")))
	}
}

// isCommand reports whether a call that awaits its result is one.
func (r *codexReader) isCommand(call string) bool {
	const looked = 256
	return slices.ContainsFunc(r.Entries[max(0, len(r.Entries)-looked):], func(e session.Entry) bool { return e.Call == call && e.Kind == session.Command })
}

func (r *codexReader) awaits(call string) bool {
	return len(r.Entries) > 0 && r.Entries[len(r.Entries)-1].Call == call && r.Entries[len(r.Entries)-1].Kind == session.Tool
}

// outcome is a line of what stands before a command's output.
var outcome = regexp.MustCompile(`(?m)^(?:(?:Process exited with code|Exit code:) (-?\d+)|Process running with session ID (\d+))\r?$`)

func (r *codexReader) output(call, text string) {
	const longestHeading, keptWhileRunning = 300, 8 << 10
	var before string
	if number, polled := r.polls[call]; polled {
		delete(r.polls, call)
		call, before = r.running[number].call, r.running[number].output
		if !outcome.MatchString(text[:min(len(text), longestHeading)]) {
			return // the poll itself went wrong
		}
		delete(r.running, number)
	}
	if wrapped := value(text[:min(len(text), 1)]); string(wrapped) == "{" {
		if o := value(text).object(); o.in("metadata").has("exit_code") {
			r.Result(call, exited(o.in("metadata").number("exit_code")), o.text("output"))
			return
		}
	}
	heading, output, _ := strings.Cut(text, "Output:\n")
	switch match := outcome.FindStringSubmatch(heading[:min(len(heading), longestHeading)]); {
	case match != nil && match[2] != "":
		r.running[match[2]] = running{call, strings.Clone(session.Clean(before+output, keptWhileRunning))}
	case match != nil:
		code, _ := strconv.ParseInt(match[1], 10, 64) // it is digits
		r.Result(call, exited(code), before+output)
	case len(text) < longestHeading && prose.ContainsAny(text, "aborted", "rejected by user", "patch rejected", "reject command"):
		r.Result(call, session.Refused, "")
	case r.isCommand(call): // which with no exit code is never taken to have passed
		if session.LooksLikeError(text) {
			r.Result(call, session.Failed, text)
		}
	case session.LooksLikeError(text[:min(len(text), len("apply_patch verification failed"))]):
		r.Result(call, session.Failed, text)
	default:
		r.Result(call, session.Passed, text)
	}
}
