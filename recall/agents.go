package recall

import (
	"context"
	"slices"

	"gander/recall/internal/agents"
	"gander/recall/internal/session"
)

// Goose is the agent that gander serves.
const Goose = session.Goose

// OtherAgents are those whose history can be read too, as the settings name them.
func OtherAgents() []string { return session.Others() }

// SplitID returns the agent that a session's id is of, and what that agent calls the session.
func SplitID(id string) (agent, own string) { return session.SplitID(id) }

// ShortID is how a session is named where room is short. It can be typed in place of the id.
func ShortID(id string) string { return session.ShortID(id) }

// AgentFolder is where another agent keeps its history, and whether it has any.
func AgentFolder(agent string, getenv func(string) string) (folder string, found bool) {
	return agents.Folder(agent, getenv), agents.Found(agent, getenv)
}

// agentSources are those of the other agents, turned off.
func agentSources(config Config) (all []agents.Source) {
	getenv := func(name string) string {
		if name == "HOME" {
			return config.Home
		} else if config.Getenv == nil {
			return ""
		}
		return config.Getenv(name)
	}
	for _, agent := range session.Others() {
		all = append(all, agents.New(agent, getenv))
	}
	return all
}

// ReadAgents says which other agents' history is to be read. Queries obey at once, and what
// is stored of the rest is left for RemoveExcluded. Unless the user has chosen these, as against
// their settings being missing or broken, that spares what gander has the only copy of.
func (m *Memory) ReadAgents(names []string, chosen bool) {
	m.chosen.Store(false)
	defer m.chosen.Store(chosen)
	m.catalogue.ReadAgents(slices.Clone(names))
	for _, source := range m.agents {
		source.Turn(slices.Contains(names, source.Origin().Agent))
	}
}

// HoldsOtherAgents reports whether any session of an agent besides goose may be stored.
func (m *Memory) HoldsOtherAgents() bool {
	archived, err := m.userData.Deleted(m.config.Now())
	return err != nil || slices.ContainsFunc(archived, func(r session.Record) bool { return session.AgentOf(r.ID) != Goose }) ||
		slices.ContainsFunc(m.catalogue.Records(), func(r *session.Record) bool { return r.Origin.Agent != Goose })
}

// AgentsBehind reports whether another agent's history has changed since the last CatchUp began.
func (m *Memory) AgentsBehind() bool {
	return slices.ContainsFunc(m.agents, func(source agents.Source) bool { return source.On() && source.Stale() })
}

// agentOf returns a session's source, or nil if that is goose's.
func (m *Memory) agentOf(id string) agents.Source {
	for _, source := range m.agents {
		if source.Origin().Agent == session.AgentOf(id) {
			return source
		}
	}
	return nil
}

// expired reports whether gander has the only copy of a session, which nobody meant to delete.
func (m *Memory) expired(r *session.Record) bool {
	source := m.agentOf(r.ID)
	return source != nil && source.Expires() && source.File(r.ID) == ""
}

// unreadable lists the files of other agents that seem to hold a conversation, and yield none.
func (m *Memory) unreadable(records []*session.Record) (files []string) {
	for _, source := range m.agents {
		files = append(files, source.Unreadable()...)
	}
	for _, r := range records {
		if r.Entries > 0 || r.Skipped == 0 {
			continue
		}
		if source := m.agentOf(r.ID); source != nil && source.File(r.ID) != "" {
			files = append(files, source.File(r.ID))
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// listAgentsOf has a Memory that has only been opened look at the agents that it has sessions of.
func (m *Memory) listAgentsOf(records []*session.Record) {
	var names []string
	for _, source := range m.agents {
		if slices.ContainsFunc(records, func(r *session.Record) bool { return r.Origin == source.Origin() }) {
			names = append(names, source.Origin().Agent)
		}
	}
	m.ReadAgents(names, false)
	for _, source := range m.agents {
		_, _ = source.List(context.Background(), true) // or all of it counts as gone, and is kept
	}
}
