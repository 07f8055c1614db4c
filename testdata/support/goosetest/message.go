package goosetest

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
)

// Message is one row.
type Message struct{ Role, Content, Metadata string }

// Who sees a row.
const (
	visible     = `{"userVisible":true,"agentVisible":true}`
	forTheModel = `{"userVisible":false,"agentVisible":true}`
	forTheUser  = `{"userVisible":true,"agentVisible":false}`
)

var serial atomic.Int64

func newID(prefix string) string { return fmt.Sprintf("%s_%d_%d", prefix, os.Getpid(), serial.Add(1)) }

// JSON quotes a string as goose does.
func JSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSpace(out.String())
}

func text(role, text, metadata string) []Message {
	return []Message{{role, `[{"type":"text","text":` + JSON(text) + `}]`, metadata}}
}

// User is a prompt.
func User(said string) []Message { return text("user", said, visible) }

// Assistant is an answer.
func Assistant(said string) []Message { return text("assistant", said, visible) }

// QA is a prompt and its answer.
func QA(question, answer string) []Message { return append(User(question), Assistant(answer)...) }

// Hidden is a row that the user never saw.
func Hidden(said string) []Message { return text("user", said, forTheModel) }

// TurnContext is the row that goose stores once it has read both files.
func TurnContext() []Message { return text("user", "<turn-context></turn-context>", turnContext) }

const turnContext = `{"userVisible":false,"agentVisible":true,"turnContext":true}`

// Turn is a prompt, the turn context that names its folder, and the answer.
func Turn(dir, question, answer string) []Message {
	context := "<turn-context>\n<current-time>now</current-time>\n<working-directory>" + dir + "</working-directory>\n</turn-context>"
	return slices.Concat(User(question), text("user", context, turnContext), Assistant(answer))
}

// Raw is a visible row with any content.
func Raw(role, content string) []Message { return []Message{{role, content, visible}} }

// Tool is a call and its result. arguments and value are JSON.
func Tool(name, arguments, value string) []Message {
	id := newID("call")
	return []Message{
		{"assistant", `[{"type":"toolRequest","id":"` + id + `","toolCall":{"status":"success","value":{"name":"` + name + `","arguments":` + arguments + `}},"_meta":{"goose_extension":"developer"}}]`, visible},
		{"user", `[{"type":"toolResponse","id":"` + id + `","toolResult":{"status":"success","value":` + value + `}}]`, visible},
	}
}

// Shell is a command and its result.
func Shell(command, output string, exit int) []Message {
	shown := output
	if exit != 0 {
		shown += fmt.Sprintf("\n\nCommand exited with code %d", exit)
	}
	return Tool("shell", `{"command":`+JSON(command)+`}`, fmt.Sprintf(
		`{"resultType":"complete","content":[{"type":"text","text":%s,"annotations":{"priority":0.0}}],"structuredContent":{"stdout":%s,"stderr":"","exit_code":%d},"isError":%t}`,
		JSON(shown), JSON(output), exit, exit != 0))
}

// Edit is a change to a file.
func Edit(path, after string) []Message {
	return Tool("edit", `{"path":`+JSON(path)+`,"before":"old","after":`+JSON(after)+`}`,
		`{"resultType":"complete","content":[{"type":"text","text":`+JSON("Edited "+path+" (1 lines -> 1 lines)")+`,"annotations":{"priority":0.0}}],"isError":false}`)
}
