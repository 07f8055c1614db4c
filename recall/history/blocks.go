package history

import (
	"bytes"
	"errors"
	"strings"
	"sync"

	"github.com/go-faster/jx"
)

// maxDepth bounds the nesting of JSON that is searched for text. Deeper values
// are skipped, up to the parser's own limit of 10,000 levels.
const maxDepth = 8

// block is one element of a message's content.
type block struct {
	kind, id string
	text     string // of a text block, or a tool's result
	call     call
	failed   bool
	// streamsOnly says that text came from structuredContent.
	streamsOnly bool
}

// call is a tool's name and the arguments that say what it did.
type call struct {
	name, command, path string
	written             string // the text that an edit put in
	rest                []string
}

// parseBlocks reads an array of blocks in one pass. On an error it still
// returns those before it.
func parseBlocks(d *jx.Decoder, blocks []block) ([]block, error) {
	if d.Next() == jx.String { // the oldest history has plain text here
		text, err := d.Str()
		return append(blocks, block{kind: "text", text: text}), err
	}
	err := d.Arr(func(d *jx.Decoder) error {
		var b block
		err := object(d, b.field)
		if err == nil && b.kind != "thinking" {
			blocks = append(blocks, b)
		}
		return err
	})
	return blocks, err
}

func (b *block) field(d *jx.Decoder, key []byte) error {
	switch string(key) {
	case "type":
		return str(d, &b.kind)
	case "id":
		return str(d, &b.id)
	case "text":
		return str(d, &b.text)
	case "toolCall":
		return object(d, b.call.field)
	case "toolResult":
		return object(d, b.resultField)
	case "Text": // before goose 1.0, {"Text": {"text": …}}
		b.kind = "text"
		return object(d, b.field)
	}
	return d.Skip()
}

func (c *call) field(d *jx.Decoder, key []byte) error {
	switch string(key) {
	case "value":
		return object(d, c.field)
	case "name":
		return str(d, &c.name)
	case "arguments":
		if d.Next() != jx.String {
			return object(d, c.argument)
		}
		encoded, err := d.StrBytes() // some providers encode the object twice
		if err == nil && jx.Valid(encoded) {
			return object(jx.DecodeBytes(encoded), c.argument)
		}
		c.rest = append(c.rest, string(encoded))
		return err
	}
	return d.Skip()
}

func (c *call) argument(d *jx.Decoder, key []byte) error {
	switch string(key) {
	case "command":
		return str(d, &c.command)
	case "path", "file_path":
		return str(d, &c.path)
	case "content", "after", "file_text", "new_str", "diff":
		return str(d, &c.written)
	case "before", "old_str":
		return d.Skip()
	}
	return c.collect(d, string(key), 0)
}

// collect keeps other string arguments with their names, which is what lets
// redaction recognise a password among them.
func (c *call) collect(d *jx.Decoder, name string, depth int) error {
	switch next := d.Next(); {
	case next == jx.String:
		value, err := d.Str()
		c.rest = append(c.rest, name+`="`+value+`"`)
		return err
	case next == jx.Array && depth < maxDepth:
		return d.Arr(func(d *jx.Decoder) error { return c.collect(d, name, depth+1) })
	case next == jx.Object && depth < maxDepth:
		return d.Obj(func(d *jx.Decoder, key string) error { return c.collect(d, key, depth+1) })
	}
	return d.Skip()
}

func (b *block) resultField(d *jx.Decoder, key []byte) error {
	switch string(key) {
	case "error":
		b.failed = b.failed || d.Next() != jx.Null
		return stringOrField(d, &b.text, "message")
	case "status":
		var status string
		err := str(d, &status)
		b.failed = b.failed || status == "error"
		return err
	case "value", "content":
		if d.Next() == jx.Array {
			return d.Arr(b.resultItem)
		}
		return object(d, b.resultField)
	case "isError":
		if d.Next() == jx.Bool {
			failed, err := d.Bool()
			b.failed = b.failed || failed
			return err
		}
	case "structuredContent":
		return object(d, b.structuredField)
	}
	return d.Skip()
}

// resultItem adds an item's text, unless it repeats what another audience got.
func (b *block) resultItem(d *jx.Decoder) error {
	var text string
	err := object(d, func(d *jx.Decoder, key []byte) error {
		if string(key) == "text" || string(key) == "resource" {
			return stringOrField(d, &text, "text")
		}
		return d.Skip()
	})
	if b.text == "" {
		b.text = text
	} else if !strings.Contains(b.text, text) {
		b.text += "\n" + text
	}
	return err
}

// structuredField takes the exit code. The streams repeat the content's text.
func (b *block) structuredField(d *jx.Decoder, key []byte) error {
	switch {
	case string(key) == "exit_code" && d.Next() == jx.Number:
		code, err := d.Float64()
		b.failed = b.failed || code != 0
		return err
	case string(key) == "stdout" && b.text == "":
		b.streamsOnly = true
		return str(d, &b.text)
	case string(key) == "stderr" && (b.text == "" || b.streamsOnly):
		var stderr string
		err := str(d, &stderr)
		b.text = strings.TrimLeft(b.text+"\n"+stderr, "\n")
		return err
	}
	return d.Skip()
}

// object visits an object's fields, and skips any other value.
func object(d *jx.Decoder, field func(*jx.Decoder, []byte) error) error {
	if d.Next() != jx.Object {
		return d.Skip()
	}
	return d.ObjBytes(field)
}

// str reads a string, and skips any other value.
func str(d *jx.Decoder, into *string) (err error) {
	if d.Next() != jx.String {
		return d.Skip()
	}
	// Left to itself, the decoder grows a new buffer for each string with an escape.
	buffer, _ := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer, err = d.StrAppend((*buffer)[:0])
	*into = string(*buffer)
	return err
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// stringOrField reads a string, or an object's string field.
func stringOrField(d *jx.Decoder, into *string, name string) error {
	if d.Next() == jx.String {
		return str(d, into)
	}
	return object(d, func(d *jx.Decoder, key []byte) error {
		if string(key) == name {
			return str(d, into)
		}
		return d.Skip()
	})
}

// closeJSON makes the start of a document that was cut inside a string whole
// again, so that the head of an oversized message is still read.
func closeJSON(start []byte) ([]byte, error) {
	const longestEscape = len(`\ud83d\ude00`)
	if i := bytes.IndexByte(start[max(0, len(start)-longestEscape):], '\\'); i >= 0 {
		start = bytes.TrimRight(start[:max(0, len(start)-longestEscape)+i], `\`)
	}
	var open []byte
	inString := false
	for i := 0; i < len(start); i++ {
		switch c := start[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{' || c == '[':
			open = append(open, c+2) // the closing bracket
		case (c == '}' || c == ']') && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	if !inString {
		return nil, errors.New("cut outside a string")
	}
	whole := append(bytes.Clone(start), '"')
	for i := len(open) - 1; i >= 0; i-- {
		whole = append(whole, open[i])
	}
	return whole, nil
}
