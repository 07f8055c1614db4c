package hookshim

import (
	"encoding/json"
	"errors"
	"io"
)

// The first time that encoding/json meets a struct, it spends a tenth of a
// millisecond studying it, and for the shim every time is the first. So what a
// hook reads is spelled out here. A test holds it to the struct tags.

// object is decoded JSON. A field of an unexpected type reads as absent, since
// other tools give the argument names that gander knows other meanings.
type object = map[string]any

func field[T any](o object, name string) T {
	value, _ := o[name].(T)
	return value
}

func readEvent(stdin io.Reader) (Event, error) {
	var document any
	decoder := json.NewDecoder(io.LimitReader(stdin, maxEvent))
	decoder.UseNumber() // so that no number is out of range
	if err := decoder.Decode(&document); err != nil {
		return Event{}, err
	}
	event, _ := document.(object)
	if field[string](event, "event") == "" {
		return Event{}, errors.New("the input names no event")
	}
	input := field[object](event, "tool_input")
	return Event{
		Name:       field[string](event, "event"),
		SessionID:  field[string](event, "session_id"),
		Message:    field[string](event, "message"),
		ToolName:   field[string](event, "tool_name"),
		ToolInput:  ToolInput{field[string](input, "command"), field[string](input, "path"), field[bool](input, "async"), field[string](input, "code")},
		WorkingDir: field[string](event, "working_dir"),
	}, nil
}
