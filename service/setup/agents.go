package setup

import (
	"fmt"
	"slices"
	"strings"

	"gander/daemon/settings"
	"gander/daemon/userfile"
	"gander/install"
	"gander/recall"
)

// AgentNotes says which other agents' history is there, and how to have it read.
func (s Setup) AgentNotes() (notes []string) {
	var unread []string
	for _, agent := range recall.OtherAgents() {
		folder, found := recall.AgentFolder(agent, s.Client.Env.Get)
		switch on := slices.Contains(s.Settings().Sources, agent); {
		case on && found:
			notes = append(notes, fmt.Sprintf("The history of %s, in %s, is read too.", agent, folder))
		case on:
			notes = append(notes, fmt.Sprintf("%s is among the sources, but has no history in %s. If a variable moves that, set it and run `gander install`.", agent, folder))
		case found:
			unread, notes = append(unread, agent), append(notes, fmt.Sprintf("Found history of %s in %s, which is not read.", agent, folder))
		}
	}
	if len(unread) > 0 {
		notes = append(notes, "`gander install --sources "+strings.Join(unread, ",")+"` has it recalled too. What is recalled goes to goose's provider.")
	}
	return notes
}

// AddSources has some more agents read. With dryRun it only says what would change.
func (s Setup) AddSources(agents []string, dryRun bool) (changes []install.Change, err error) {
	path := s.Client.Paths.Settings()
	err = userfile.Edit(path, func(before userfile.Content) (after userfile.Content, err error) {
		if after = before; !after.Exists {
			after = userfile.Content{Text: settings.Starter, Exists: true}
		}
		if after.Text, err = settings.WithSources(after.Text, s.Client.Env.Get("HOME"), agents); err != nil {
			return before, err
		}
		if changes = nil; after != before {
			changes = []install.Change{install.Preview(path, "sources", before, after)}
		}
		if dryRun {
			return before, nil
		}
		return after, nil
	})
	return changes, err
}

// unreadableFindings reports a few of the transcripts that yield nothing.
func unreadableFindings(files []string) (findings []install.Finding) {
	const most = 3
	for i, file := range files[:min(len(files), most)] {
		problem := file + " seems to hold a session, but gander finds nothing in it"
		if i == most-1 && len(files) > most {
			problem += fmt.Sprintf(", nor in %d more", len(files)-most)
		}
		findings = append(findings, install.Finding{Check: "sources", Problem: problem, Fix: "if the agent's format has changed, upgrade gander; if the file is damaged, move it away"})
	}
	return findings
}
