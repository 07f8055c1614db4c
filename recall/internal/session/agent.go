package session

import "strings"

// The agents, as the settings name them.
const (
	Goose      = "goose"
	ClaudeCode = "claude-code"
	Codex      = "codex"
	Opencode   = "opencode"
	GeminiCLI  = "gemini-cli"
)

// Others are the agents whose history is read only if the user asks.
func Others() []string { return []string{ClaudeCode, Codex, Opencode, GeminiCLI} }

// ID is the id that gander gives to another agent's session.
func ID(agent, own string) string { return agent + ":" + own }

// SplitID returns an id's agent, and what that agent calls the session.
func SplitID(id string) (agent, own string) {
	agent, own, _ = strings.Cut(id, ":")
	switch agent {
	case ClaudeCode, Codex, Opencode, GeminiCLI:
		return agent, own
	}
	return Goose, id
}

// AgentOf is the agent that an id is of.
func AgentOf(id string) string {
	agent, _ := SplitID(id)
	return agent
}

// ShortID is as much of an id as is unique in practice. Codex's and opencode's begin with the time.
func ShortID(id string) string {
	const random, timed = 8, 16
	agent, own := SplitID(id)
	switch agent {
	case Goose:
		return id
	case Codex, Opencode:
		return ID(agent, own[:min(len(own), timed)])
	}
	return ID(agent, own[:min(len(own), random)])
}

// Abbreviates reports whether something typed is the start of another agent's id, with or
// without the agent's name. goose's ids are short, and one may be the start of the next.
func Abbreviates(typed, id string) bool {
	agent, own := SplitID(id)
	named, start := SplitID(strings.ToLower(typed))
	return agent != Goose && start != "" && (named == agent || named == Goose) && strings.HasPrefix(strings.ToLower(own), start)
}
