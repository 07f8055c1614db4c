package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"gander/testdata/support/goosetest"
)

// script is a model that runs some commands and then answers, in any provider's protocol.
type script struct {
	commands []string
	last     string
	answer   func(step) string

	mu    sync.Mutex
	given int
}

// step is a command, or else a text. Both are in JSON.
type step struct {
	serial        int
	command, text string
}

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Tools []json.RawMessage }
	if r.Method != http.MethodPost || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	next := step{serial: s.given, text: goosetest.JSON(s.last)}
	if len(request.Tools) > 0 && s.given < len(s.commands) { // one with none is for a title or the like
		next.command = goosetest.JSON(s.commands[s.given])
		s.given++
	}
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(w, s.answer(next))
}

// events sends each object as an event of its own type, which is its first field.
func events(objects ...string) (stream string) {
	for _, object := range objects {
		stream += "event: " + strings.Split(object, `"`)[3] + "\ndata: " + object + "\n\n"
	}
	return stream
}

// asMessages is Anthropic's protocol.
func asMessages(s step) string {
	block, delta, stop := `{"type":"text","text":""}`, `{"type":"text_delta","text":`+s.text+`}`, "end_turn"
	if s.command != "" {
		block, stop = fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":"Bash","input":{}}`, s.serial), "tool_use"
		delta = `{"type":"input_json_delta","partial_json":` + goosetest.JSON(`{"command":`+s.command+`}`) + `}`
	}
	return events(
		fmt.Sprintf(`{"type":"message_start","message":{"id":"msg_%d","type":"message","role":"assistant","model":"stand","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}`, s.serial),
		`{"type":"content_block_start","index":0,"content_block":`+block+`}`, `{"type":"content_block_delta","index":0,"delta":`+delta+`}`, `{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"`+stop+`"},"usage":{"output_tokens":5}}`, `{"type":"message_stop"}`)
}

// asResponses is OpenAI's newer protocol.
func asResponses(s step) string {
	item := `{"type":"message","role":"assistant","id":"msg_1","content":[{"type":"output_text","text":` + s.text + `}]}`
	if s.command != "" {
		item = fmt.Sprintf(`{"type":"function_call","call_id":"call_%d","name":"exec_command","arguments":%s}`, s.serial, goosetest.JSON(`{"cmd":`+s.command+`}`))
	}
	response := fmt.Sprintf(`"response":{"id":"resp_%d"}}`, s.serial)
	return events(`{"type":"response.created",`+response, `{"type":"response.output_item.done","item":`+item+`}`, `{"type":"response.completed",`+response)
}

// asCompletions is OpenAI's older one.
func asCompletions(s step) string {
	if s.command == "" {
		return completion(s.serial, Say(strings.Trim(s.text, `"`)))
	}
	return completion(s.serial, Reply{Tool: "bash", Arguments: `{"description":"Run it","command":` + s.command + `}`})
}

// asContents is Google's.
func asContents(s step) string {
	part := `{"text":` + s.text + `}`
	if s.command != "" {
		part = `{"functionCall":{"name":"run_shell_command","args":{"command":` + s.command + `}}}`
	}
	return `data: {"candidates":[{"content":{"role":"model","parts":[` + part + `]},"finishReason":"STOP"}]}` + "\n\n"
}
