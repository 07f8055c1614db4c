package agents

import (
	"os"
	"strings"
	"testing"

	"gander/recall/internal/session"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func TestWhatTheRealAgentsWrote(t *testing.T) {
	const (
		passes, fails = "$ echo passing ok", "$ echo 'boom: missing semicolon' >&2; exit 3 failed: boom: missing semicolon"
		tried         = passes + " | " + fails
		fixed, forked = "Fixed the typo in greet.sh.", "> In the fork, say hi | Forked answer."
		helped        = " | > Now ask a helper to count | "
		opencode      = "ses_d51b3d36affe: > Fix the greeting | I will check first. | " + tried + " | read | edit greet.sh ok | edit greet.sh failed | edit new.txt ok | " + fixed +
			helped + "task | The subagent says one line. | > Fill the context | $ echo big ok | ok"
	)
	for _, c := range []struct {
		agent, folder string
		want          []string
	}{
		{session.ClaudeCode, "claude-code", []string{
			"11111111: > Fix the greeting, see @notes.txt | I will check first. | " + tried + " | Read | edit greet.sh ok | edit new.txt ok | $ grep zzz greet.sh failed:  | " + fixed +
				helped + "Agent | The subagent says one line. | ok | > After compaction, go on | $ seq 1 9000 ok | Still here. | > From another folder | ok",
			"22222222: > Typed one | Answer one. | $ echo by-hand ok | ok | > /tidy the readme | ok | > Typed slow | $ sleep 4 ok | > Said while busy | Slept. | " +
				"> Typed stop | $ sleep 9 refused | > Typed error | ok | > Typed three | Answer three.",
			"bbc87738: " + forked, "ec3afb70: > After clear | ok",
		}},
		{session.Codex, "codex", []string{
			"01a2ae4b-5609-72: > Fix the greeting | I will check first. | " + tried + " | edit greet.sh ok | " + fixed + " | > Second prompt | Second answer.",
			"01a2ae4c-e373-73: " + forked,
			"01a2ae4c-fd62-7d: > Code mode: fix the greeting | " + tried + " | edit greet.sh ok | $ sleep 2 ok | Fixed in code mode.",
			"01a2ae4d-43b0-70: $ echo by-hand ok | > Typed three | Answer three.",
			"01a2ae4f-79c8-75: > Fix the greeting | " + tried + " | " + fails + " | edit greet.sh ok | " + fixed + " | > Second prompt | Second answer.",
		}},
		{session.GeminiCLI, "gemini-cli", []string{
			"2a7f5ce6: > Fix the greeting, see @notes.txt | I will check first. | " + tried + " | edit greet.sh ok | edit new.txt ok | " + fixed + helped + "invoke_agent | The subagent says one line. | " +
				"> Typed one | Answer one. | $ echo by-hand ok | > Typed three | Answer three. | > After compress | Still here. | > Fill the context | $ echo big ok | Compressed and done.",
			"7ac94cec: > Fix the greeting | " + tried + " | edit greet.sh ok | " + fixed + " | > Second prompt | ok",
		}},
		{session.Opencode, "opencode/1.1", []string{"ses_d51ad90bdffe: > Fix the greeting | " + tried + " | read | edit greet.sh ok | " + fixed}},
		{session.Opencode, "opencode/1.19", []string{"ses_d51b2957cffe: " + forked, opencode}},
		{session.Opencode, "opencode/2.2", []string{
			"ses_d51ae7f0fffe: > In the fork, say hi | Peeking. | $ PEEK ok | Forked answer.",
			"ses_d51b04877ffe: > Version two: fix the greeting | " + tried + " | edit greet.sh ok | subagent | " + fixed,
			"ses_d51b2957cffe: " + forked, opencode + " | > Resumed under two | Second answer.",
		}},
		{session.ClaudeCode, "goose-overlap", nil},
		{session.Codex, "goose-overlap", nil},
	} {
		home := t.TempDir()
		expect.NoError(t, os.CopyFS(home, os.DirFS(goosetest.Shared(t, "data/agents/"+c.folder))))
		before, source := expect.Tree(t, home), sourceIn(t, c.agent, home)
		all := catchUp(t, source, nil)
		got := outline(all)
		if peek := between(got, "$ sleep 1; sqlite3", " ok"); peek != "" {
			got = strings.Replace(got, "sleep 1; sqlite3"+peek, "PEEK", 1)
		}
		expect.Equal(t, got, strings.Join(c.want, "\n"))
		expect.Equal(t, len(source.Unreadable()), 0)
		expect.Equal(t, expect.Tree(t, home) == before, true)
		for _, s := range all {
			expect.Equal(t, s == nil || s.Skipped == 0 && strings.HasPrefix(s.Dir, "/home/dev"), true)
		}
	}
}
