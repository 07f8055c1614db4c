package hookshim

import (
	"encoding/json"
	"errors"
	"io"
	"strconv"
)

// The first time that encoding/json meets a struct, it spends a tenth of a
// millisecond studying it, and for the shim every time is the first. So what a
// hook reads and sends is spelled out here. A test holds it to the struct tags.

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
		ToolInput:  ToolInput{field[string](input, "command"), field[string](input, "path"), field[bool](input, "async")},
		WorkingDir: field[string](event, "working_dir"),
	}, nil
}

// writer appends JSON, a piece of punctuation and then a value at a time.
type writer []byte

func (w writer) text(before, value string) writer {
	const hex = "0123456789abcdef"
	w = append(append(w, before...), '"')
	for i := range len(value) {
		if c := value[i]; c < ' ' || c == '"' || c == '\\' {
			w = append(w, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		} else {
			w = append(w, c)
		}
	}
	return append(w, '"')
}

func (w writer) number(before string, value int64) writer {
	return strconv.AppendInt(append(w, before...), value, 10)
}

func (w writer) flag(before string, value bool) writer {
	return strconv.AppendBool(append(w, before...), value)
}

func (h Header) appendJSON(w writer) writer {
	return append(w.text(`{"op":`, h.Op).text(`,"version":`, h.Version).number(`,"deadline":`, h.Deadline), '}')
}

func (h Hook) appendJSON(w writer) writer {
	e, g := h.Event, h.Goose
	return append(w.
		text(`{"event":{"event":`, e.Name).
		text(`,"session_id":`, e.SessionID).
		text(`,"message":`, e.Message).
		text(`,"working_dir":`, e.WorkingDir).
		text(`,"tool_name":`, e.ToolName).
		text(`,"tool_input":{"command":`, e.ToolInput.Command).
		text(`,"path":`, e.ToolInput.Path).
		flag(`,"async":`, e.ToolInput.Async).
		number(`}},"goose":{"pid":`, int64(g.PID)).
		text(`,"dir":`, g.Dir).
		text(`,"moim_file":`, g.MOIMFile).
		text(`,"user_moim_file":`, g.UserMOIMFile).
		text(`,"context_files":`, g.ContextFiles).
		text(`,"context_limit":`, g.ContextLimit).
		flag(`,"state_machine":`, g.StateMachine).
		flag(`},"cut":`, h.Cut).
		text(`,"refusal":`, h.Refusal).
		number(`,"started":`, h.Started), '}')
}
