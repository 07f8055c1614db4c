package hookshim

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
)

// fill gives every field, however deep, a value of its own.
func fill(v reflect.Value, name string) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), name+v.Type().Field(i).Name)
		}
	case reflect.String:
		v.SetString(name + " \"é\\\n\x00")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(-int64(len(name)))
	}
}

func TestEveryFieldOfAHookIsReadAndSent(t *testing.T) {
	var sent, got struct {
		Header Header
		Hook   Hook
	}
	fill(reflect.ValueOf(&sent).Elem(), "")
	sent.Hook.Event.ToolInput.Code = "" // which is read, but not sent
	input, _ := json.Marshal(sent.Hook.Event)
	if event, err := readEvent(bytes.NewReader(input)); err != nil || event != sent.Hook.Event {
		t.Errorf("%s was read as %+v, %v", input, event, err)
	}

	var wire bytes.Buffer
	if err := WriteRequest(&wire, sent.Header, sent.Hook); err != nil {
		t.Fatal(err)
	}
	header, body, err := ReadRequest(&wire)
	got.Header = header
	if err != nil || json.Unmarshal(body, &got.Hook) != nil || got != sent {
		t.Errorf("sent %+v\n got %+v, %v", sent, got, err)
	}
}
