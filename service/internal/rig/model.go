package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"gander/testdata/support/goosetest"
)

// Request is what reached the model.
type Request struct {
	Messages []Message
	Tools    []json.RawMessage
}

// Message is one message of a Request.
type Message struct {
	Role    string
	Content content
}

// content is a string, or a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, part := range parts {
		*c += content(part.Text + "\n")
	}
	return nil
}

// Of joins the messages that have a role.
func (r Request) Of(roles ...string) string {
	var text strings.Builder
	for _, m := range r.Messages {
		if slices.Contains(roles, m.Role) {
			text.WriteString(string(m.Content) + "\n")
		}
	}
	return text.String()
}

// System is the system prompt.
func (r Request) System() string { return r.Of("system", "developer") }

// User is the prompts and their turn contexts.
func (r Request) User() string { return r.Of("user") }

// Linked is the recall that came through the session's MCP connection.
func (r Request) Linked() (text string) {
	for _, definition := range r.Tools {
		var tool struct {
			Function struct{ Name, Description string }
		}
		if json.Unmarshal(definition, &tool) == nil && strings.HasPrefix(tool.Function.Name, "gander__earlier_work") {
			text += tool.Function.Description + "\n"
		}
	}
	return text
}

// All is every message, and any recall among the tools.
func (r Request) All() string {
	return r.Linked() + r.Of("system", "developer", "user", "assistant", "tool")
}

// Last is the newest message.
func (r Request) Last() string { return string(r.Messages[len(r.Messages)-1].Content) }

// Reply is one answer of the model's: text, a tool call, or an HTTP error.
type Reply struct {
	Text, Tool, Arguments string
	Status                int
	// Before runs while goose waits for the reply.
	Before func()
}

// Say is a text reply.
func Say(text string) Reply { return Reply{Text: text} }

// Call is a tool call, whose arguments are given as name, value, name, value.
func Call(tool string, arguments ...string) Reply {
	var fields []string
	for pair := range slices.Chunk(arguments, 2) {
		fields = append(fields, goosetest.JSON(pair[0])+":"+goosetest.JSON(pair[1]))
	}
	return Reply{Tool: tool, Arguments: "{" + strings.Join(fields, ",") + "}"}
}

// Shell runs a command.
func Shell(command string) Reply { return Call("shell", "command", command) }

// Model is a loopback server that speaks OpenAI's streamed chat completions.
type Model struct {
	url      string
	mu       sync.Mutex
	requests []Request
	scripts  map[string][]Reply
}

func newModel(t testing.TB) *Model {
	m := &Model{scripts: map[string][]Reply{}}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// Script sets the replies, in order, to a conversation in which the user says
// prompt. To anything else the model says "Done."
func (m *Model) Script(prompt string, replies ...Reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[prompt] = replies
}

// Requests lists every request so far.
func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

func (m *Model) reply(r Request) (Reply, int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, r)
	given := 0
	for _, message := range slices.Backward(r.Messages) {
		if message.Role == "assistant" {
			given++
		}
		for line := range strings.Lines(string(message.Content)) {
			if replies := m.scripts[strings.TrimSpace(line)]; message.Role == "user" && given < len(replies) {
				return replies[given], len(m.requests)
			}
		}
	}
	return Say("Done."), len(m.requests)
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request Request
	if r.Method != http.MethodPost || json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	reply, serial := m.reply(request)
	if reply.Before != nil {
		reply.Before()
	}
	if reply.Status != 0 {
		http.Error(w, `{"error":{"message":"refused"}}`, reply.Status)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(w, completion(serial, reply))
}

// completion streams a reply as a chat completion.
func completion(serial int, reply Reply) string {
	delta, finish := `"content":`+goosetest.JSON(reply.Text), "stop"
	if reply.Tool != "" {
		finish = "tool_calls"
		delta = fmt.Sprintf(`"tool_calls":[{"index":0,"id":"call_%d","type":"function","function":{"name":%q,"arguments":%s}}]`, serial, reply.Tool, goosetest.JSON(reply.Arguments))
	}
	return fmt.Sprintf(`data: {"id":"reply_%d","object":"chat.completion.chunk","created":1,"model":"gpt-4o","choices":[{"index":0,"delta":{"role":"assistant",%s},"finish_reason":%q}]}`+"\n\ndata: [DONE]\n\n", serial, delta, finish)
}
