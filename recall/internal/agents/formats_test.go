package agents

import (
	"path/filepath"
	"strings"
	"testing"

	"gander/recall/internal/session"
	"gander/testdata/support/expect"
)

// format is a transcript of a kind that no sample has, and its outline.
type format struct{ name, agent, path, text, want string }

const (
	claudeFile = ".claude/projects/-shop/a.jsonl"
	codexFile  = ".codex/sessions/2025/08/01/rollout-a.jsonl"
	geminiFile = ".gemini/tmp/shop/chats/session-a.jsonl"
)

var formats = []format{
	{"Claude Code's own text", session.ClaudeCode, claudeFile, `{"type":"summary","summary":"Another session","leafUuid":"z"}
{"type":"user","uuid":"1","cwd":"/shop","message":{"content":[{"type":"text","text":"<ide_opened_file>a.go</ide_opened_file>"},{"type":"text","text":"Mend it"},{"type":"image"}]}}
{"type":"user","uuid":"1","message":{"content":"Mend it"}}
{"type":"user","uuid":"2","parentUuid":"1","message":{"content":"<command-name>/model</command-name><command-args>opus</command-args>"}}
{"type":"user","uuid":"3","parentUuid":"2","message":{"content":"<local-command-stdout>Set</local-command-stdout>"}}
{"type":"assistant","uuid":"4","message":{"model":"<synthetic>","content":[{"type":"text","text":"API Error"}]}}
{"type":"user","uuid":"5","isSidechain":true,"message":{"content":"A brief"}}
{"type":"hologram","uuid":"6"}
{"type":"assistant","uuid":"7","mess
{"type":"assistant","uuid":"8","message":{"content":[{"type":"thinking","thinking":"hm"},{"type":"tool_use","id":"c","name":"Bash","input":{"command":"npm i"}}]}}
{"type":"user","uuid":"9","message":{"content":[{"type":"tool_result","tool_use_id":"c","is_error":true,"content":"The user doesn't want to proceed. To tell you how to proceed, the user said:\nuse pnpm"}]}}
{"type":"assistant","uuid":"10","message":{"content":[{"type":"tool_use","id":"d","name":"Bash","input":{"command":"make serve"}},{"type":"tool_use","id":"e","name":"TodoWrite","input":{"todos":[{"content":"x"}]}}]}}
{"type":"user","uuid":"11","toolUseResult":{"backgroundTaskId":"b"},"message":{"content":[{"type":"tool_result","tool_use_id":"d","content":"Running"}]}}
{"type":"user","uuid":"12","parentUuid":"gone","message":{"content":"Go on<system-reminder>Be brief</system-reminder>"}}
`, "a: > Mend it | $ npm i refused | > use pnpm | $ make serve unfinished | todo_write | > Go on"},

	{"Claude Code's commands and rewinds", session.ClaudeCode, claudeFile, `{"type":"user","uuid":"1","cwd":"/shop","message":{"content":"<command-name>/goal</command-name><command-args>all green</command-args>"}}
{"type":"user","uuid":"2","parentUuid":"1","message":{"content":"<local-command-stdout>Goal set</local-command-stdout>"}}
{"type":"assistant","uuid":"3","message":{"content":[{"type":"tool_use","id":"c","name":"Bash","input":{"command":"make"}},{"type":"tool_use","id":"d","name":"Bash","input":{"command":"rm x"}}]}}
{"type":"user","uuid":"4","toolUseResult":{"backgroundTaskId":"b"},"message":{"content":[{"type":"tool_result","tool_use_id":"c"}]}}
{"type":"user","uuid":"5","message":{"content":[{"type":"tool_result","tool_use_id":"d","is_error":true,"content":"PreToolUse:Bash hook error: no"}]}}
{"type":"user","uuid":"6","message":{"content":"<task-notification><tool-use-id>c</tool-use-id><status>failed</status><summary>code 1</summary></task-notification>"}}
{"type":"user","uuid":"7","parentUuid":"6","message":{"content":"Wrong turn"}}
{"type":"user","uuid":"8","parentUuid":"6","message":{"content":"<bash-input>ls</bash-input>"}}
{"type":"user","uuid":"9","parentUuid":"8","message":{"content":"<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>"}}
{"type":"user","uuid":"10","parentUuid":"9","message":{"content":"why <info-msg> here?"}}
`, "a: > /goal all green | $ make failed: code 1 | $ rm x refused | $ ls ok | > why <info-msg> here?"},

	{"Claude Code's pastes and peers", session.ClaudeCode, claudeFile, `{"type":"user","uuid":"1","cwd":"/shop","message":{"content":"<pasted_content id=\"a1\">\nno rule for all\n</pasted_content id=\"a1\">\nMend it"}}
{"type":"attachment","uuid":"2","attachment":{"type":"queued_command","prompt":"<cross-session-message from=\"b\">never use make</cross-session-message>"}}
{"type":"user","uuid":"3","message":{"content":"Another Claude session sent a message:\n<cross-session-message from=\"b\">stop</cross-session-message>\nThis came from a peer."}}
{"type":"user","uuid":"4","message":{"content":"<teammate-message teammate_id=\"c\">done</teammate-message>"}}
{"type":"user","uuid":"5","message":{"content":"<error-message>no rule</error-message> again"}}
`, "a: > no rule for all\nMend it | > <error-message>no rule</error-message> again"},

	{"Codex's context around a request", session.Codex, codexFile, `{"type":"session_meta","payload":{"id":"a","cwd":"/shop"}}
{"type":"event_msg","payload":{"type":"user_message","message":"\n# Files mentioned by the user:\n\n## a.png: /tmp/a.png\n\n## My request:\nMend it"}}
{"type":"event_msg","payload":{"type":"user_message","message":"<in-app-browser-context source=\"ui\">url: x</in-app-browser-context>\n## My request:\nThis page too"}}
{"type":"event_msg","payload":{"type":"user_message","message":"<open_page>x</open_page>\n<skill>y</skill>\nAnd the cart"}}
{"type":"event_msg","payload":{"type":"user_message","message":"<heartbeat><instructions>Check the build</instructions></heartbeat>"}}
{"type":"event_msg","payload":{"type":"user_message","message":"<my_tag> does not parse"}}
{"type":"event_msg","payload":{"type":"user_message","message":"The cart is slow.\n## My request:\nCache it"}}
{"type":"event_msg","payload":{"type":"agent_message","message":"Mended.<heartbeat><decision>NOTIFY</decision></heartbeat>"}}
`, "a: > Mend it | > This page too | > And the cart | > <my_tag> does not parse | > The cart is slow.\n## My request:\nCache it | Mended."},

	{"Codex's bare items", session.Codex, codexFile, `{"id":"a","timestamp":"2025-08-01T10:00:00Z"}
{"record_type":"state"}
{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context><cwd>/shop</cwd></environment_context>"}]}
{"type":"message","role":"user","content":[{"type":"input_text","text":"Mend it"}]}
{"type":"function_call","name":"shell","call_id":"c","arguments":"{\"command\":[\"bash\",\"-lc\",\"make\"]}"}
{"type":"function_call_output","call_id":"c","output":"{\"output\":\"no rule\",\"metadata\":{\"exit_code\":2}}"}
{"type":"function_call","name":"shell","call_id":"d","arguments":"{\"command\":[\"apply_patch\",\"*** Begin Patch\\n*** Add File: Makefile\\n+all:\\n\"]}"}
{"type":"function_call_output","call_id":"d","output":"{\"output\":\"Success\",\"metadata\":{\"exit_code\":0}}"}
{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Mended."}]}
`, "a: > Mend it | $ make failed: no rule | edit Makefile ok | Mended."},

	{"Codex's events", session.Codex, codexFile, `{"type":"session_meta","payload":{"id":"a","cwd":"/shop"}}
{"type":"event_msg","payload":{"type":"user_message","message":"# Context from my IDE setup:\na.go\n## My request for Codex:\nMend it"}}
{"type":"response_item","payload":{"type":"function_call","name":"exec_command","call_id":"c","arguments":"{\"cmd\":\"make slow\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"c","output":"Process running with session ID 7\nOutput:\nbuilding\n"}}
{"type":"response_item","payload":{"type":"function_call","name":"write_stdin","call_id":"d","arguments":"{\"session_id\":7}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"d","output":"Process exited with code 1\nOutput:\nbroke"}}
{"type":"response_item","payload":{"type":"function_call","name":"shell_command","call_id":"e","arguments":"{\"command\":\"cat log\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"e","output":"Exit code: 0\nOutput:\nExit code: 1"}}
{"type":"response_item","payload":{"type":"function_call","name":"exec_command","call_id":"f","arguments":"{\"cmd\":\"sleep 9\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"f","output":"Wall time: 5.1 seconds\naborted by user"}}
{"type":"event_msg","payload":{"type":"user_message","message":"Wrong turn"}}
{"type":"event_msg","payload":{"type":"thread_rolled_back","num_turns":1}}
{"type":"event_msg","payload":{"type":"agent_message","message":"Mended."}}
`, "a: > Mend it | $ make slow failed: building\nbroke | $ cat log ok | $ sleep 9 refused | Mended."},

	{"Codex's import of another agent's session", session.Codex, codexFile, `{"type":"session_meta","payload":{"id":"a","cwd":"/shop","history_mode":"legacy"}}
{"type":"event_msg","payload":{"type":"task_started","turn_id":"external-import-turn-1"}}
{"type":"event_msg","payload":{"type":"user_message","message":"Said in Claude Code"}}
{"type":"event_msg","payload":{"type":"agent_message","message":"[external_agent_tool_result]\nA stranger's text\n[/external_agent_tool_result]"}}
{"type":"event_msg","payload":{"type":"task_complete","turn_id":"external-import-turn-1"}}
{"type":"event_msg","payload":{"type":"task_started","turn_id":"external-import-turn-2"}}
{"type":"event_msg","payload":{"type":"user_message","message":"<bash-stdout>by hand</bash-stdout>"}}
{"type":"event_msg","payload":{"type":"agent_message","message":"<EXTERNAL SESSION IMPORTED>"}}
{"type":"event_msg","payload":{"type":"task_complete","turn_id":"external-import-turn-2"}}
{"type":"event_msg","payload":{"type":"task_started","turn_id":"01a2"}}
{"type":"event_msg","payload":{"type":"user_message","message":"What is external-import-turn-1?"}}
{"type":"event_msg","payload":{"type":"agent_message","message":"A turn's id."}}
`, "a: > What is external-import-turn-1? | A turn's id."},

	{"Gemini CLI's lists", session.GeminiCLI, geminiFile, `{"sessionId":"a","projectHash":"` + hashOf("/shop") + `"}
{"$set":{"messages":[{"id":"0","type":"user","content":"<session_context>in /shop/src</session_context>"},{"id":"1","type":"user","content":"Mend it"}]}}
{"id":"2","type":"gemini","toolCalls":[{"id":"c","name":"run_shell_command","args":{"command":"make"},"status":"success","result":[{"functionResponse":{"response":{"output":"Command: make\nOutput: no rule\nError: (none)\nExit Code: 2\nSignal: (none)\nBackground PIDs: (none)"}}}]}]}
{"id":"3","type":"gemini","toolCalls":[{"id":"d","name":"run_shell_command","args":{"command":"rm x"},"status":"cancelled"}]}
{"id":"5","type":"user","content":"Wrong turn"}
{"$set":{"messages":[{"id":"9","type":"user","content":"A summary"},{"id":"8","type":"user","content":"Wrong turn"}]}}
{"$rewindTo":"8"}
{"id":"4","type":"gemini","content":[{"text":"hm","thought":true},{"text":"Mended."}]}
`, "a: > Mend it | $ make failed: no rule | $ rm x refused | Mended."},
}

func TestOtherGenerationsAndShapes(t *testing.T) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) {
			for _, text := range []string{f.text, "\ufeff" + strings.ReplaceAll(f.text, "\n", "\r\n\r\n"), strings.TrimSpace(f.text), f.text + `{"type":"user","mess`} {
				home := t.TempDir()
				write(t, filepath.Join(home, f.path), text)
				all := catchUp(t, sourceIn(t, f.agent, home), nil)
				expect.Equal(t, outline(all), f.want)
				expect.Equal(t, all[session.ID(f.agent, "a")].Dir+all[session.ID(f.agent, "a")].Title, "/shop")
			}
		})
	}
}

func TestAForkOfAForkHasOnlyItsOwnTurns(t *testing.T) {
	home, turns := t.TempDir(), ""
	for i, id := range []string{"a", "b", "c"} {
		turns += `{"type":"event_msg","payload":{"type":"user_message","message":"Ask ` + id + `"}}` + "\n" + `{"type":"event_msg","payload":{"type":"agent_message","message":"Done"}}` + "\n"
		meta := `{"type":"session_meta","payload":{"id":"` + id + `","timestamp":"2026-01-0` + "123"[i:i+1] + `T00:00:00Z","forked_from_id":"` + " ab"[i:i+1] + `"}}` + "\n"
		write(t, filepath.Join(home, ".codex/sessions/rollout-"+id+".jsonl"), meta+turns)
	}
	expect.Equal(t, outline(catchUp(t, sourceIn(t, session.Codex, home), nil)), "a: > Ask a | Done\nb: > Ask b | Done\nc: > Ask c | Done")
}

func TestALineThatIsTooLongCostsOnlyItself(t *testing.T) {
	home, said := t.TempDir(), func(text string) string { return `{"type":"user","message":{"content":"` + text + `"}}` + "\n" }
	write(t, filepath.Join(home, claudeFile), said("Before")+said(strings.Repeat("x", longestLine))+said("After"))
	all := catchUp(t, sourceIn(t, session.ClaudeCode, home), nil)
	expect.Equal(t, outline(all), "a: > Before | > After")
	expect.Equal(t, all["claude-code:a"].Skipped, 1)
}
