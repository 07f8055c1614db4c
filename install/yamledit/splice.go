package yamledit

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// An entry goes first in its section, right under the section's own line, so
// that adding it needs no idea of where the others end.

// additions returns the edits to try, best first.
func (d *document) additions(p Place, fields []Field) []string {
	entry := p.Name + ": " + flowMapping(fields)
	section := "{" + entry + "}"
	if p.ListField != "" {
		entry = flowMapping(fields)
		section = "[" + entry + "]"
	}
	key, value := lookup(d.root, p.Section)
	switch {
	case key == nil && isFlow(d.root):
		return []string{d.prepend(d.root, p.Section+": "+section)}
	case key == nil:
		margin, top := "", 0
		if d.root != nil && len(d.root.Content) > 0 {
			margin, top = strings.Repeat(" ", d.root.Content[0].Column-1), d.lineStart(d.root.Content[0].Line)
		}
		lines := append([]string{margin + p.Section + ":"}, blockLines(p, fields, margin+d.step(), d.step())...)
		return []string{d.insertLines(len(d.text), lines), d.insertLines(top, lines)}
	case isFlow(value):
		return []string{d.prepend(value, entry)}
	case value.Tag == "!!null" && value.Value != "":
		at := d.offset(value)
		return []string{d.text[:at] + section + d.text[min(len(d.text), at+len(value.Value)):]}
	}
	margin := strings.Repeat(" ", key.Column-1) + d.step()
	if len(value.Content) > 0 {
		margin = strings.Repeat(" ", indentOf(d.text[d.entryLine(value.Content[0], value):]))
	}
	return []string{d.insertLines(d.lineStart(key.Line+1), blockLines(p, fields, margin, d.step()))}
}

// removals returns the edits to try, best first.
func (d *document) removals(p Place, origin Origin) []string {
	key, section := lookup(d.root, p.Section)
	start, _ := d.find(p)
	alone := len(section.Content) == 1 || len(section.Content) == 2 && section.Kind == yaml.MappingNode
	var edits []string
	switch {
	case alone && !origin.Present:
		edits = append(edits, d.without(key, d.root))
	case alone && origin.Null != "" && isFlow(section):
		at := d.offset(section)
		edits = append(edits, d.text[:at]+origin.Null+d.text[min(len(d.text), flowEnd(d.text, at+1)+1):])
	}
	return append(edits, d.without(start, section))
}

// without cuts out the entry of parent that starts at a node.
func (d *document) without(start, parent *yaml.Node) string {
	if !isFlow(parent) {
		from := d.entryLine(start, parent)
		return d.deleteLines(from, d.blockEnd(from, parent.Kind == yaml.MappingNode))
	}
	from := d.offset(start)
	to := flowEnd(d.text, from)
	if rest, more := strings.CutPrefix(d.text[to:], ","); more {
		return d.text[:from] + strings.TrimPrefix(rest, " ")
	}
	before := d.text[:from]
	if trimmed, last := strings.CutSuffix(strings.TrimRight(before, " \t\r\n"), ","); last {
		before = trimmed
	}
	return before + d.text[from+len(strings.TrimRight(d.text[from:to], " \t\r\n")):]
}

func isFlow(node *yaml.Node) bool { return node != nil && node.Style&yaml.FlowStyle != 0 }

func flowMapping(fields []Field) string {
	pairs := make([]string, len(fields))
	for i, f := range fields {
		pairs[i] = f.Key + ": " + f.Value
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// prepend makes an entry the first of a flow collection.
func (d *document) prepend(collection *yaml.Node, entry string) string {
	at := d.offset(collection)
	at += strings.IndexAny(d.text[at:], "{[") + 1 // past any anchor or tag
	if len(collection.Content) > 0 {
		entry += ", "
	}
	return d.text[:at] + entry + d.text[at:]
}

// flowEnd finds the comma or bracket that ends the flow entry at from.
func flowEnd(text string, from int) int {
	depth := 0
	for i := from; i < len(text); i++ {
		switch c := text[i]; {
		case (c == '"' || c == '\'') && (i == from || strings.IndexByte(" \t\n,[{:'", text[i-1]) >= 0):
			for i++; i < len(text) && text[i] != c; i++ {
				if c == '"' && text[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return i
		case c == '}' || c == ']':
			depth--
		}
	}
	return len(text)
}

func blockLines(p Place, fields []Field, margin, step string) []string {
	var lines []string
	lead := margin + "- "
	if p.ListField == "" {
		lines, lead = []string{margin + p.Name + ":"}, margin+step
	}
	for _, f := range fields {
		lines, lead = append(lines, lead+f.Key+": "+f.Value), strings.Repeat(" ", len(lead))
	}
	return lines
}

// step is the file's own indentation.
func (d *document) step() string {
	for i := 0; d.root != nil && i+1 < len(d.root.Content); i += 2 {
		key, value := d.root.Content[i], d.root.Content[i+1]
		if value.Kind == yaml.MappingNode && !isFlow(value) && len(value.Content) > 0 && value.Content[0].Column > key.Column {
			return strings.Repeat(" ", value.Content[0].Column-key.Column)
		}
	}
	return "  "
}

// insertLines and deleteLines both keep a missing final newline missing.
func (d *document) insertLines(at int, lines []string) string {
	text := strings.Join(lines, d.eol)
	if at == len(d.text) && at > 0 && !strings.HasSuffix(d.text, "\n") {
		return d.text + d.eol + text
	}
	return d.text[:at] + text + d.eol + d.text[at:]
}

func (d *document) deleteLines(from, to int) string {
	if to == len(d.text) && !strings.HasSuffix(d.text, "\n") {
		return strings.TrimSuffix(d.text[:from], d.eol)
	}
	return d.text[:from] + d.text[to:]
}

// entryLine is where an entry's first line starts: its key's, or its dash's.
func (d *document) entryLine(start, parent *yaml.Node) int {
	line := start.Line
	for parent.Kind == yaml.SequenceNode && line > parent.Line && !strings.HasPrefix(strings.TrimLeft(d.text[d.lineStart(line):], " "), "-") {
		line--
	}
	return d.lineStart(line)
}

// blockEnd is where the last line that belongs to an entry ends. A list may
// stand at the indentation of its key. Comments after the entry are not its own.
func (d *document) blockEnd(from int, keyed bool) int {
	indent, at, end := indentOf(d.text[from:]), from, from
	for line := range strings.Lines(d.text[from:]) {
		content := strings.TrimSpace(line)
		switch inList := keyed && indentOf(line) == indent && (content == "-" || strings.HasPrefix(content, "- ")); {
		case at > from && (content == "" || content[0] == '#'):
		case at == from || indentOf(line) > indent || inList:
			end = at + len(line)
		default:
			return end
		}
		at += len(line)
	}
	return end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// lineStart counts lines as the parser does.
func (d *document) lineStart(line int) int {
	at := 0
	for ; line > 1; line-- {
		next := strings.IndexAny(d.text[at:], "\r\n\u0085\u2028\u2029")
		if next < 0 {
			return len(d.text)
		}
		_, size := utf8.DecodeRuneInString(d.text[at+next:])
		if strings.HasPrefix(d.text[at+next:], "\r\n") {
			size++
		}
		at += next + size
	}
	return at
}

func (d *document) offset(node *yaml.Node) int {
	at := d.lineStart(node.Line)
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[at:])
		at += size
	}
	return at
}
