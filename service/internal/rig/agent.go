package rig

import (
	"encoding/json"
	"fmt"
	"os"

	"gander/testdata/support/expect"
)

// agentVariable makes a test program act as the agent, and names its record.
const agentVariable = "GANDER_TEST_AGENT"

// UseAgent makes goose's provider another agent, driven over ACP. At each prompt it
// reports that it ran `make walrus` and edited notes/walrus.md. The function
// returns all that goose has sent it.
func (g *Goose) UseAgent() (sent func() string) {
	self, err := os.Executable()
	expect.NoError(g.T, err)
	record := g.Path("agent/record")
	g.Write("agent/claude-agent-acp", fmt.Sprintf("#!/bin/sh\n%s=%q exec %q\n", agentVariable, record, self))
	g.OnPath(g.Path("agent"))
	g.Env = append(g.Env, "GOOSE_PROVIDER=claude-acp", "GOOSE_MODEL=default")
	return func() string {
		defer g.Write(record, "")
		return g.Read(record)
	}
}

func actAsAgent(record string) error {
	file, err := os.OpenFile(record, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	for lines := json.NewDecoder(os.Stdin); ; {
		var request struct {
			ID, Params json.RawMessage
			Method     string
		}
		if lines.Decode(&request) != nil {
			return file.Close()
		}
		if _, err := fmt.Fprintf(file, "%s\n", request.Params); err != nil {
			return err
		}
		if request.Method == "session/prompt" {
			work()
		}
		if request.ID != nil { // one answer does for every method
			fmt.Printf(`{"jsonrpc":"2.0","id":%s,"result":{"protocolVersion":1,"agentCapabilities":{},"sessionId":"s","configOptions":[],"stopReason":"end_turn"}}`+"\n", request.ID)
		}
	}
}

func work() {
	for _, update := range []string{
		`"tool_call","toolCallId":"1","title":"Build it","kind":"execute","status":"pending","rawInput":{"command":"make walrus"}`,
		`"tool_call_update","toolCallId":"1","status":"completed","content":[{"type":"content","content":{"type":"text","text":"built"}}]`,
		`"tool_call","toolCallId":"2","title":"Edit the notes","kind":"edit","status":"pending","rawInput":{"file_path":"notes/walrus.md","new_string":"x"}`,
		`"tool_call_update","toolCallId":"2","status":"completed"`,
		`"agent_message_chunk","content":{"type":"text","text":"Done."}`,
	} {
		fmt.Printf(`{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":%s}}}`+"\n", update)
	}
}
