package view

import (
	"strings"

	"gander/recall"
)

// card is a session in a list.
type card struct {
	recall.Session
	// Entry is the message that it leads to, or 0.
	Entry int
	Marks []string
	Lines []line
	// Search is the words to mark.
	Search      string
	WithProject bool
}

// line is one fact of a card.
type line struct{ Label, Text string }

// Tone is what colours its label.
func (l line) Tone() string {
	switch l.Label {
	case "todo", "question", "interrupted", "since":
		return "warn"
	case "failing", "rejected", "error", "failed":
		return "bad"
	case "worked", "passed":
		return "good"
	}
	return ""
}

// card takes lines as the command line prints them, each with a label and a colon first.
func (v *visit) card(s recall.Session, entry int, search string, lines []string) card {
	c := card{Session: s, Entry: entry, Search: search, WithProject: s.Project != v.Scope.Name}
	for _, text := range lines {
		label, rest, labelled := strings.Cut(text, ": ")
		if !labelled {
			label, rest = "", text
		}
		c.Lines = append(c.Lines, line{label, rest})
	}
	return c
}

func (v *visit) listed(sessions ...recall.Listed) (cards []card) {
	for _, s := range sessions {
		c := v.card(s.Session, 0, "", s.Lines())
		if standing := s.Standing(); standing != "" {
			c.Marks = strings.Split(standing, ", ")
		}
		cards = append(cards, c)
	}
	return cards
}
