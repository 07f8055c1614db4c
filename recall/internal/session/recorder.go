package session

import "strings"

// ResultWindow is how far back a result looks for its call.
const ResultWindow = 256

// Recorder adds entries to a session, redacted and bounded. The session holds
// all the state there is, so a first reading and a continued one give the same.
type Recorder struct {
	*Session
	// Injected is what the agent itself wraps around text that is not the user's.
	Injected []Wrapper
}

// Talk adds what the User or the Assistant said, and reports whether anything
// was left of it.
func (r Recorder) Talk(kind Kind, time int64, text string) bool {
	if text = r.clean(text, maxTalk); text != "" {
		r.Entries = append(r.Entries, Entry{Kind: kind, Status: Passed, Time: time, Text: text})
	}
	return text != ""
}

// Sight notes the folder of a prompt that has just been added.
func (r Recorder) Sight(dir string) {
	if last := len(r.Entries) - 1; last >= 0 && r.Entries[last].Kind == User && dir != "" {
		r.Sightings = append(r.Sightings, Sighting{last, dir})
	}
}

// Command adds a shell command. call is the id that its result will have.
func (r Recorder) Command(time int64, call, command string) {
	r.Entries = append(r.Entries, Entry{Kind: Command, Time: time, Call: call, Text: r.clean(command, maxCommand)})
}

// Edit adds a write to a file.
func (r Recorder) Edit(time int64, call, path, written string, change Change) {
	change = Change{r.unwrap(change.Before), r.unwrap(change.After)}.bounded()
	r.Entries = append(r.Entries, Entry{Kind: Edit, Time: time, Call: call, Text: r.clean(path, maxCommand), Output: r.clean(written, maxWritten), Change: change})
}

// TodoTool opens the description of a call that replaces the agent's own todo list. The list follows.
const TodoTool = "todo_write"

// Tool adds any other call, as its name and arguments.
func (r Recorder) Tool(time int64, call, description string) {
	limit := maxArguments
	if strings.HasPrefix(description, TodoTool) {
		limit = maxCommand
	}
	r.Entries = append(r.Entries, Entry{Kind: Tool, Time: time, Call: call, Text: r.clean(description, limit)})
}

// Result gives a call its outcome, and reports whether there was such a call. A
// command that exited 0 has Failed all the same if a pipe hid that.
func (r Recorder) Result(call string, status Status, output string) bool {
	for i := len(r.Entries) - 1; i >= max(0, len(r.Entries)-ResultWindow); i-- {
		entry := &r.Entries[i]
		if entry.Status != Pending || entry.Call != call {
			continue
		}
		r.Unchanged = min(r.Unchanged, i)
		if status == Passed && entry.Kind == Command && hidesFailure(entry.Text, output) {
			status = Failed
		}
		entry.Call, entry.Status = "", status
		switch {
		case status == Failed:
			entry.Output = r.cleanFailure(output)
		case status == Passed && entry.Kind != Edit: // a refusal's text is gander's own
			entry.Output = r.clean(output, maxOutput)
		}
		if entry.Kind == Edit && call != "" {
			r.Result(call, status, output) // one call may change several files
		}
		return true
	}
	return false
}

func (r Recorder) unwrap(text string) string {
	if strings.IndexByte(text, '<') < 0 {
		return text // every Wrapper opens with a tag
	}
	return without(without(text, ownText), r.Injected)
}

func (r Recorder) clean(text string, limit int) string {
	text = strings.TrimSpace(r.unwrap(text))
	if len(text) > limit {
		r.Cut++
	}
	return Clean(text, limit)
}

// cleanFailure also keeps the error lines from the middle of a long output.
func (r Recorder) cleanFailure(text string) string {
	const scanned, most = 1 << 20, 5
	cleaned := r.clean(text, maxFailure)
	head, tail, wasCut := strings.Cut(cleaned, gap)
	if !wasCut {
		return cleaned
	}
	found := 0
	for line := range strings.Lines(r.unwrap(text[:min(len(text), scanned)])) {
		if !LooksLikeError(line) {
			continue
		}
		if line = Clean(strings.TrimSpace(line), maxWritten); !strings.Contains(head, line) && !strings.Contains(tail, line) {
			head += "\n" + line
			if found++; found == most {
				break
			}
		}
	}
	return head + gap + tail
}
