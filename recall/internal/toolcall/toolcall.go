// Package toolcall reads any agent's call of a tool as a command, some edits or neither.
package toolcall

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/session"
)

// maxDepth bounds the nesting of JSON that is searched for text. Deeper values
// are skipped.
const maxDepth = 8

// Call is a tool's name and the arguments that say what it did.
type Call struct {
	name, command, path string
	kind                string   // what an ACP provider says that it is
	written             string   // the text that an edit put in
	replaced            string   // and that it took out
	patch               string   // or else both, for any number of files
	changed             []string // the files of an edit that lists them
	rest                []string
	checklist           string // in Markdown, of a call that replaces the agent's todo list
}

// Of reads a call's arguments, which are JSON. Of a patch that is plain text, they may be that.
func Of(name string, arguments []byte) *Call {
	c := &Call{name: name}
	_ = c.arguments(jsonscan.New(arguments)) // what was read before a fault still counts
	return c
}

// Field reads a field of a call as goose stores it.
func (c *Call) Field(d *jsonscan.Scanner, key []byte) error {
	switch string(key) {
	case "value":
		return d.Fields(c.Field)
	case "name":
		return d.String(&c.name)
	case "arguments":
		return c.arguments(d)
	}
	return d.Skip()
}

func (c *Call) arguments(d *jsonscan.Scanner) error {
	if d.Next() != jsonscan.String {
		return d.Fields(c.argument)
	}
	var encoded string // some providers encode the object twice
	err := d.String(&encoded)
	if inner := []byte(encoded); json.Valid(inner) {
		return jsonscan.New(inner).Fields(c.argument)
	}
	c.rest = append(c.rest, encoded)
	c.notePatch("", encoded)
	return err
}

// Meta reads a field of what goose notes beside a call.
func (c *Call) Meta(d *jsonscan.Scanner, key []byte) error {
	if string(key) == "goose.acp.kind" {
		return d.String(&c.kind)
	}
	return d.Skip()
}

func (c *Call) argument(d *jsonscan.Scanner, key []byte) error {
	switch name := string(key); {
	case (name == "command" || name == "cmd") && d.Next() == jsonscan.Array:
		return c.words(d)
	case (name == "todos" || name == "plan") && d.Next() == jsonscan.Array:
		return d.Items(c.todo)
	case name == "edits" && d.Next() == jsonscan.Array:
		return c.replacements(d, name)
	case name == "changes" && d.Next() == jsonscan.Object:
		return d.Fields(func(d *jsonscan.Scanner, path []byte) error {
			c.changed = append(c.changed, string(path))
			return c.collect(d, string(path), 0)
		})
	}
	switch string(key) {
	case "command", "cmd":
		return d.String(&c.command)
	case "path", "file_path", "absolute_path", "filePath", "notebook_path":
		return d.String(&c.path)
	}
	if side := c.side(string(key)); side == &c.written {
		err := d.String(side)
		c.notePatch(string(key), c.written)
		return err
	} else if side != nil {
		return c.replacement(d, key)
	}
	return c.collect(d, string(key), 0)
}

func (c *Call) todo(d *jsonscan.Scanner) error {
	var text, status string
	err := d.Fields(func(d *jsonscan.Scanner, key []byte) error {
		switch string(key) {
		case "content", "step", "description":
			return d.String(&text)
		case "status":
			return d.String(&status)
		}
		return d.Skip()
	})
	box := " "
	if status == "completed" || status == "cancelled" {
		box = "x"
	}
	c.checklist += "\n- [" + box + "] " + text
	return err
}

// words reads a command that is given as a program and its arguments.
func (c *Call) words(d *jsonscan.Scanner) error {
	var words []string
	err := d.Items(func(d *jsonscan.Scanner) error {
		words = append(words, "")
		return d.String(&words[len(words)-1])
	})
	if last := len(words) - 1; last >= 2 && (last == 2 && strings.HasSuffix(words[0], "sh") && strings.HasPrefix(words[1], "-") && strings.HasSuffix(words[1], "c") || words[last-1] == "-Command") {
		words = words[last:] // bash -lc LINE, or PowerShell's like
	}
	c.command = strings.Join(words, " ")
	return err
}

// collect keeps other string arguments with their names, which is what lets
// redaction recognise a password among them.
func (c *Call) collect(d *jsonscan.Scanner, name string, depth int) error {
	switch next := d.Next(); {
	case next == jsonscan.String:
		var value string
		err := d.String(&value)
		c.rest = append(c.rest, name+`="`+value+`"`)
		c.notePatch(name, value)
		return err
	case next == jsonscan.Array && depth < maxDepth:
		return d.Items(func(d *jsonscan.Scanner) error { return c.collect(d, name, depth+1) })
	case next == jsonscan.Object && depth < maxDepth:
		return d.Fields(func(d *jsonscan.Scanner, key []byte) error { return c.collect(d, string(key), depth+1) })
	}
	return d.Skip()
}

// AddTo adds the call to a session, and reports whether it is to be kept.
func (c *Call) AddTo(s session.Recorder, time int64, id string) bool {
	tool := c.name
	if i := strings.LastIndex(tool, "__"); i >= 0 {
		tool = tool[i+2:]
	}
	if c.kind == "execute" && c.command == "" {
		c.command = strings.Trim(c.name, "`") // an ACP call's name is its title
	}
	if c.name == "" || c.recallsHistory(tool) {
		return false // and its result will find no call
	}
	if c.checklist != "" {
		s.Tool(time, id, session.TodoTool+c.checklist)
		return true
	}
	if strings.HasPrefix(c.command, "apply_patch") && patched.MatchString(c.command) { // which Codex catches before any shell
		tool, c.command, c.patch, c.rest = "apply_patch", "", c.command, []string{c.command}
	}
	if c.command != "" && c.runs(tool) {
		s.Command(time, id, c.command)
		return true
	}
	files := c.files(tool)
	if c.written == "" && len(files) == 1 {
		c.written = added(c.rest)
	}
	for _, path := range files {
		s.Edit(time, id, path, c.written, c.change(path))
	}
	if len(files) == 0 {
		parts := slices.DeleteFunc(append([]string{tool, c.command, c.path, c.written}, c.rest...), func(s string) bool { return s == "" })
		s.Tool(time, id, strings.Join(parts, " "))
	}
	return true
}

// scriptRecalls finds a call that asks for history in a script of Code Mode's,
// where each extension is an object.
var scriptRecalls = regexp.MustCompile("(?i)\\b(?:gander|deja|chatrecall)\\s*(?:\\.\\s*\\w+\\s*\\(|\\[)|\\.loadSkill\\s*\\(|[\"'`]gander\\s+[a-z]")

// recallsHistory reports whether a call's result is history told again.
func (c *Call) recallsHistory(tool string) bool {
	if tool == "execute_typescript" || tool == "execute_javascript" {
		return slices.ContainsFunc(c.rest, scriptRecalls.MatchString)
	}
	name := strings.TrimPrefix(c.name, "mcp__") // as Claude Code has it
	return strings.HasPrefix(name, "gander__") || strings.Contains(name, "chatrecall") || strings.HasPrefix(name, "deja__") ||
		strings.HasSuffix(name, "load_skill") || session.AsksGander(c.command)
}

// runs reports whether the call's command is one for a shell.
func (c *Call) runs(tool string) bool {
	switch strings.ToLower(tool) {
	case "shell", "bash", "exec_command", "shell_command", "run_shell_command", "execute_bash", "powershell":
		return true
	}
	return c.kind == "execute"
}

var patched = regexp.MustCompile(`(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$`)

// files lists those that the call changes.
func (c *Call) files(tool string) []string {
	switch strings.ToLower(tool) {
	case "write", "edit", "write_file", "edit_file", "multiedit", "notebookedit", "replace", "apply_patch", "patch":
	default:
		if c.kind != "edit" && (tool != "text_editor" || c.command == "view") {
			return nil
		}
	}
	if c.path != "" {
		return []string{c.path}
	}
	files := c.changed
	for _, match := range patched.FindAllStringSubmatch(strings.Join(c.rest, "\n"), -1) {
		files = append(files, strings.TrimSpace(match[1]))
	}
	return files
}

// added is the first lines that a patch puts in.
func added(patches []string) string {
	const enough = 1 << 10
	var text strings.Builder
	for _, patch := range patches {
		for line := range strings.Lines(patch) {
			if rest, ok := strings.CutPrefix(line, "+"); ok && !strings.HasPrefix(rest, "++ ") && text.Len() < enough {
				text.WriteString(rest)
			}
		}
	}
	return strings.TrimSuffix(text.String(), `"`)
}
