package eval

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/goosetest"
)

// TestReshapedHadoop guards against a gate that suits only the shapes of the
// labelled sets. It asks the same prompts of a new user's two sessions, and
// asks LoCoMo's questions of a history that knows nothing about them.
func TestReshapedHadoop(t *testing.T) {
	hadoop := goosetest.ReadSet(t, goosetest.Shared(t, "data/recall/hadoop.jsonl"))
	chat := goosetest.ReadSet(t, goosetest.Shared(t, "data/recall/locomo-30.jsonl"))
	set := goosetest.Set{Sessions: hadoop.Sessions}
	ask := func(p goosetest.Line, kind, project string, relevant ...string) {
		set.Prompts = append(set.Prompts, goosetest.Line{Kind: kind, Prompt: p.Prompt, Project: project, Relevant: relevant})
	}
	for _, p := range chat.Prompts[:100] {
		ask(p, "foreign", "hadoop")
	}
	titles := slices.DeleteFunc(slices.Clone(hadoop.Prompts), func(p goosetest.Line) bool { return p.Kind != "title" })
	for i, p := range titles {
		project := fmt.Sprint("small", i)
		for j, s := range hadoop.Sessions {
			if s.Session == p.Relevant[0] || j == 37*i {
				s.Session, s.Project = s.Session+project, project
				set.Sessions = append(set.Sessions, s)
			}
		}
		ask(p, "two", project, p.Relevant[0]+project)
		ask(titles[(i+len(titles)/2)%len(titles)], "two, other", project)
	}

	// Twelve reports make one long session: each title a prompt, its body the answer.
	long := map[string]string{}
	const turns = 12
	sessions := make([]goosetest.Line, len(hadoop.Sessions)/turns)
	for i, s := range hadoop.Sessions {
		into := &sessions[i%len(sessions)]
		into.Session, into.Project, into.Time = fmt.Sprint("long", i%len(sessions)), "long", s.Time
		title, body, _ := strings.Cut(s.Messages[0].Text, "\n")
		into.Messages = append(into.Messages, goosetest.Said{Role: "user", Text: title}, goosetest.Said{Role: "assistant", Text: body})
		long[s.Session] = into.Session
	}
	set.Sessions = append(set.Sessions, sessions...)
	for _, p := range hadoop.Prompts {
		if p.Kind == "title" {
			ask(p, "long", "long", long[p.Relevant[0]])
		} else if len(p.Relevant) == 0 {
			ask(p, "long, off-topic", "long")
		}
	}

	tallies := map[string]*tally{}
	run(t, set, tallies)
	row := func(name, kind string, floor int, fewerIsBetter bool) figure {
		return figure{name, tallies[kind].injected, tallies[kind].prompts, -1, floor, fewerIsBetter}
	}
	report(t,
		row("two sessions, right one injected", "two", 47, false),
		row("two sessions, another bug's title injected", "two, other", 0, true),
		row("long sessions, right one injected", "long", 32, false),
		row("long sessions, off-topic or small talk injected", "long, off-topic", 5, true),
		row("LoCoMo's questions of Hadoop, anything injected", "foreign", 0, true),
	)
}
