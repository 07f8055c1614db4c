package rig

import (
	"fmt"
	"net/http/httptest"
	"os/exec"
	"path/filepath"

	"gander/testdata/support/expect"
	"gander/testdata/support/need"
)

// other is how to get an agent besides goose, and run it against a model on loopback with its
// telemetry and updates off.
type other struct {
	npm, program string
	// prepare writes its settings, and returns its variables and its arguments before the prompt.
	prepare func(h *Home, model string) (env, args []string)
	answer  func(step) string
}

var others = map[string]other{
	"claude-code": {"@anthropic-ai/claude-code-" + platform + "@2.1.358", "claude", prepareClaude, asMessages},
	"codex":       {"@openai/codex@0.177.3-" + platform, "vendor/*/bin/codex", prepareCodex, asResponses},
	"opencode":    {"opencode-" + platform + "@1.19.5", "bin/opencode", prepareOpencode, asCompletions},
	"gemini-cli":  {"@google/gemini-cli@0.72.0", "bundle/gemini.js", prepareGemini, asContents},
}

// SolveIn has a real agent, named as in gander's settings, run some commands and then answer.
func (h *Home) SolveIn(agent, dir, prompt string, commands []string, answer string) {
	h.T.Helper()
	need.FullRun(h.T, "the other agents")
	o := others[agent]
	program, err := fetch(agent+"-"+filepath.Base(o.npm), o.npm, o.program)
	if err != nil {
		need.Missing(h.T, "%s could not be fetched with npm: %v", o.npm, err)
	}
	model := httptest.NewServer(&script{commands: commands, last: answer, answer: o.answer})
	defer model.Close()
	env, args := o.prepare(h, model.URL)
	if filepath.Ext(program) == ".js" {
		args = append([]string{program}, args...)
		program, err = exec.LookPath("node")
		expect.NoError(h.T, err)
	}
	cmd := h.Command(dir, program, append(args, prompt)...)
	cmd.Env = append(append(cmd.Env, "PWD="+cmd.Dir), env...)
	if r := Finish(cmd); r.Status != 0 {
		h.T.Fatalf("%s exited %d:\n%s", agent, r.Status, r.Output())
	}
}

func prepareClaude(h *Home, model string) (env, args []string) {
	return []string{
		"ANTHROPIC_BASE_URL=" + model, "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
		"CLAUDE_CODE_TMPDIR=" + h.Project("scratch"), "SHELL=/bin/bash",
	}, []string{"--allowedTools", "Bash", "--permission-mode", "acceptEdits", "-p"}
}

func prepareCodex(h *Home, model string) (env, args []string) {
	h.Write(".codex/config.toml", fmt.Sprintf(`model = "gpt-5.5"
model_provider = "stand"
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
web_search = "disabled"
model_providers.stand = { name = "stand", base_url = "%s/v1", env_key = "STAND_KEY", wire_api = "responses" }
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }
`, model))
	return []string{"STAND_KEY=none"}, []string{"exec"}
}

func prepareOpencode(h *Home, model string) (env, args []string) {
	h.Write(".config/opencode/opencode.json", fmt.Sprintf(`{"model":"stand/m","share":"disabled","permission":"allow","enabled_providers":["stand"],"provider":{"stand":
		{"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"%s/v1","apiKey":"none"},"models":{"m":{"limit":{"context":100000,"output":4000}}}}}}`, model))
	env = []string{"npm_config_offline=true", "OPENCODE_PURE=1"}
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "CLAUDE_CODE", "FREE_MODELS"} {
		env = append(env, "OPENCODE_DISABLE_"+feature+"=1")
	}
	return env, []string{"run"}
}

func prepareGemini(h *Home, model string) (env, args []string) {
	h.Write(".gemini/settings.json", `{"model":{"name":"gemini-2.5-pro"},"security":{"auth":{"selectedType":"gemini-api-key"}},"privacy":{"usageStatisticsEnabled":false},
		"telemetry":{"enabled":false},"general":{"enableAutoUpdate":false,"enableAutoUpdateNotification":false}}`)
	return []string{"GEMINI_API_KEY=none", "GOOGLE_GEMINI_BASE_URL=" + model, "GEMINI_CLI_TRUST_WORKSPACE=true"}, []string{"--yolo", "-p"}
}
