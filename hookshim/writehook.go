package hookshim

import "strconv"

// What a hook sends is spelled out for the same reason as what it reads, in readevent.go, and
// the same test holds it to the struct tags.

// line is JSON being written.
type line []byte

func hookLines(header Header, hook *Hook) []byte {
	const frame = 1 << 10
	event, input, goose := &hook.Event, &hook.Event.ToolInput, &hook.Goose
	l := append(make(line, 0, frame+len(event.Message)+len(input.Command)), '{')
	l = l.text("op", header.Op).text("version", header.Version).number("deadline", header.Deadline).end()
	l = append(l, "\n{"...).begin("event").text("event", event.Name).text("session_id", event.SessionID).text("message", event.Message)
	l = l.text("tool_name", event.ToolName).text("working_dir", event.WorkingDir)
	l = l.begin("tool_input").text("command", input.Command).text("path", input.Path).flag("async", input.Async).end().end()
	l = l.begin("goose").number("pid", int64(goose.PID)).text("dir", goose.Dir).text("moim_file", goose.MOIMFile).text("user_moim_file", goose.UserMOIMFile)
	l = l.text("context_files", goose.ContextFiles).text("context_limit", goose.ContextLimit).flag("state_machine", goose.StateMachine)
	l = l.text("variables", goose.Variables).end()
	return append(l.flag("cut", hook.Cut).text("refusal", hook.Refusal).number("started", hook.Started).end(), '\n')
}

func (l line) name(name string) line {
	if l[len(l)-1] != '{' {
		l = append(l, ',')
	}
	return append(append(append(l, '"'), name...), '"', ':')
}

func (l line) begin(name string) line { return append(l.name(name), '{') }

func (l line) end() line { return append(l, '}') }

func (l line) number(name string, n int64) line { return strconv.AppendInt(l.name(name), n, 10) }

func (l line) flag(name string, set bool) line { return strconv.AppendBool(l.name(name), set) }

// text leaves bytes that are not UTF-8 for the reader to replace.
func (l line) text(name, text string) line {
	if text == "" {
		return l
	}
	const hex = "0123456789abcdef"
	l = append(l.name(name), '"')
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' {
			l = append(l, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		} else {
			l = append(l, c)
		}
	}
	return append(l, '"')
}
