package goose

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

// call is a tool's name and the arguments that say what it did. The tool may be
// another agent's: in an imported session, or where that agent is the provider.
type call struct {
	name, command, path string
	kind                string   // what an ACP provider says that it is
	written             string   // the text that an edit put in
	changed             []string // the files of an edit that lists them
	rest                []string
}

func (c *call) field(d *jsonscan.Scanner, key []byte) error {
	switch string(key) {
	case "value":
		return d.Fields(c.field)
	case "name":
		return d.String(&c.name)
	case "arguments":
		if d.Next() != jsonscan.String {
			return d.Fields(c.argument)
		}
		var encoded string // some providers encode the object twice
		err := d.String(&encoded)
		if inner := []byte(encoded); json.Valid(inner) {
			return jsonscan.New(inner).Fields(c.argument)
		}
		c.rest = append(c.rest, encoded)
		return err
	}
	return d.Skip()
}

func (c *call) meta(d *jsonscan.Scanner, key []byte) error {
	if string(key) == "goose.acp.kind" {
		return d.String(&c.kind)
	}
	return d.Skip()
}

func (c *call) argument(d *jsonscan.Scanner, key []byte) error {
	switch name := string(key); {
	case (name == "command" || name == "cmd") && d.Next() == jsonscan.Array:
		return c.words(d)
	case name == "changes" && d.Next() == jsonscan.Object:
		return d.Fields(func(d *jsonscan.Scanner, path []byte) error {
			c.changed = append(c.changed, string(path))
			return c.collect(d, string(path), 0)
		})
	}
	switch string(key) {
	case "command", "cmd":
		return d.String(&c.command)
	case "path", "file_path", "filePath", "notebook_path":
		return d.String(&c.path)
	case "content", "after", "file_text", "new_str", "diff", "new_string", "newString", "newText", "new_source":
		return d.String(&c.written)
	case "before", "old_str", "old_string", "oldString", "oldText":
		return d.Skip()
	}
	return c.collect(d, string(key), 0)
}

// words reads a command that is given as a program and its arguments.
func (c *call) words(d *jsonscan.Scanner) error {
	var words []string
	err := d.Items(func(d *jsonscan.Scanner) error {
		words = append(words, "")
		return d.String(&words[len(words)-1])
	})
	if len(words) == 3 && strings.HasSuffix(words[0], "sh") && strings.HasPrefix(words[1], "-") && strings.HasSuffix(words[1], "c") {
		words = words[2:] // bash -lc LINE
	}
	c.command = strings.Join(words, " ")
	return err
}

// collect keeps other string arguments with their names, which is what lets
// redaction recognise a password among them.
func (c *call) collect(d *jsonscan.Scanner, name string, depth int) error {
	switch next := d.Next(); {
	case next == jsonscan.String:
		var value string
		err := d.String(&value)
		c.rest = append(c.rest, name+`="`+value+`"`)
		return err
	case next == jsonscan.Array && depth < maxDepth:
		return d.Items(func(d *jsonscan.Scanner) error { return c.collect(d, name, depth+1) })
	case next == jsonscan.Object && depth < maxDepth:
		return d.Fields(func(d *jsonscan.Scanner, key []byte) error { return c.collect(d, string(key), depth+1) })
	}
	return d.Skip()
}

// addTo adds the call to a session, and reports whether it is to be kept.
func (c *call) addTo(s session.Recorder, time int64, id string) bool {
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
	if c.command != "" && c.runs(tool) {
		s.Command(time, id, c.command)
		return true
	}
	files := c.files(tool)
	for _, path := range files {
		s.Edit(time, id, path, c.written)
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
func (c *call) recallsHistory(tool string) bool {
	if tool == "execute_typescript" || tool == "execute_javascript" {
		return slices.ContainsFunc(c.rest, scriptRecalls.MatchString)
	}
	name := strings.TrimPrefix(c.name, "mcp__") // as Claude Code has it
	return strings.HasPrefix(name, "gander__") || strings.Contains(name, "chatrecall") || strings.HasPrefix(name, "deja__") ||
		strings.HasSuffix(name, "load_skill") || session.AsksGander(c.command)
}

// runs reports whether the call's command is one for a shell.
func (c *call) runs(tool string) bool {
	switch strings.ToLower(tool) {
	case "shell", "bash", "exec_command", "shell_command", "run_shell_command", "execute_bash":
		return true
	}
	return c.kind == "execute"
}

var patched = regexp.MustCompile(`(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$`)

// files lists those that the call changes.
func (c *call) files(tool string) []string {
	switch strings.ToLower(tool) {
	case "write", "edit", "write_file", "edit_file", "multiedit", "notebookedit", "replace", "apply_patch":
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
		files = append(files, match[1])
	}
	return files
}
