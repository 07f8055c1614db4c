package goose

import (
	"errors"
	"strings"

	"gander/recall/history/jsonscan"
	"gander/recall/internal/toolcall"
)

// block is one element of a message's content.
type block struct {
	kind, id string
	text     string // of a text block, or a tool's result
	call     toolcall.Call
	failed   bool
	// streamsOnly says that text came from structuredContent.
	streamsOnly bool
}

// parseBlocks reads an array of blocks in one pass. On an error it still
// returns those before it.
func parseBlocks(d *jsonscan.Scanner, blocks []block) ([]block, error) {
	if d.Next() == jsonscan.String { // the oldest history has plain text here
		b := block{kind: "text"}
		err := d.String(&b.text)
		return append(blocks, b), err
	}
	if d.Next() != jsonscan.Array {
		return blocks, errors.New("not a list of blocks")
	}
	err := d.Items(func(d *jsonscan.Scanner) error {
		blocks = append(blocks, block{})
		b := &blocks[len(blocks)-1]
		err := d.Fields(b.field)
		if err != nil || b.kind == "thinking" {
			blocks = blocks[:len(blocks)-1]
		}
		return err
	})
	return blocks, err
}

func (b *block) field(d *jsonscan.Scanner, key []byte) error {
	switch string(key) {
	case "type":
		return d.String(&b.kind)
	case "id":
		return d.String(&b.id)
	case "text":
		return d.String(&b.text)
	case "toolCall":
		return d.Fields(b.call.Field)
	case "_meta":
		return d.Fields(b.call.Meta)
	case "toolResult":
		return d.Fields(b.resultField)
	case "Text": // before goose 1.0, {"Text": {"text": …}}
		b.kind = "text"
		return d.Fields(b.field)
	}
	return d.Skip()
}

func (b *block) resultField(d *jsonscan.Scanner, key []byte) error {
	switch string(key) {
	case "error":
		b.failed = b.failed || d.Next() != jsonscan.Null
		return stringOrField(d, &b.text, "message")
	case "status":
		var status string
		err := d.String(&status)
		b.failed = b.failed || status == "error"
		return err
	case "value", "content":
		if d.Next() == jsonscan.Array {
			return d.Items(b.resultItem)
		}
		return d.Fields(b.resultField)
	case "isError":
		var failed bool
		err := d.Bool(&failed)
		b.failed = b.failed || failed
		return err
	case "structuredContent":
		return d.Fields(b.structuredField)
	}
	return d.Skip()
}

// resultItem adds an item's text, unless it repeats what another audience got.
func (b *block) resultItem(d *jsonscan.Scanner) error {
	var text string
	err := d.Fields(func(d *jsonscan.Scanner, key []byte) error {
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
func (b *block) structuredField(d *jsonscan.Scanner, key []byte) error {
	switch {
	case string(key) == "exit_code":
		var code float64
		err := d.Number(&code)
		b.failed = b.failed || code != 0
		return err
	case string(key) == "stdout" && b.text == "":
		b.streamsOnly = true
		return d.String(&b.text)
	case string(key) == "stderr" && (b.text == "" || b.streamsOnly):
		var stderr string
		err := d.String(&stderr)
		b.text = strings.TrimLeft(b.text+"\n"+stderr, "\n")
		return err
	}
	return d.Skip()
}

// stringOrField reads a string, or an object's string field.
func stringOrField(d *jsonscan.Scanner, into *string, name string) error {
	if d.Next() == jsonscan.String {
		return d.String(into)
	}
	return d.Fields(func(d *jsonscan.Scanner, key []byte) error {
		if string(key) == name {
			return d.String(into)
		}
		return d.Skip()
	})
}
