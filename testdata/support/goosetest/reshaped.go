package goosetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Reshaped guards against a gate that suits only the shapes of the labelled sets.
// It asks the Hadoop set's prompts of a new user's two sessions and of long ones,
// and asks LoCoMo's questions of a history that knows nothing about them.
func Reshaped(t testing.TB) Set {
	hadoop, chat := ReadSet(t, Shared(t, "data/recall/hadoop.jsonl")), ReadSet(t, Shared(t, "data/recall/locomo-30.jsonl"))
	reports := hadoop.Sessions()
	history, prompts := slices.Clone(reports), []Line(nil)
	ask := func(p Line, kind, project string, relevant ...string) {
		prompts = append(prompts, Line{Kind: kind, Prompt: p.Prompt, Project: project, Relevant: relevant})
	}
	for _, p := range chat.Prompts()[:100] {
		ask(p, "foreign", "hadoop")
	}
	titles := slices.DeleteFunc(hadoop.Prompts(), func(p Line) bool { return p.Kind != "title" })
	for i, p := range titles {
		project := fmt.Sprint("small", i)
		for j, s := range reports {
			if s.Session == p.Relevant[0] || j == 37*i {
				s.Session, s.Project = s.Session+project, project
				history = append(history, s)
			}
		}
		ask(p, "two", project, p.Relevant[0]+project)
		ask(titles[(i+len(titles)/2)%len(titles)], "two, other", project)
	}

	// Twelve reports make one long session: each title a prompt, its body the answer.
	long := map[string]string{}
	const turns = 12
	sessions := make([]Line, len(reports)/turns)
	for i, s := range reports {
		into := &sessions[i%len(sessions)]
		into.Session, into.Project, into.Time = fmt.Sprint("long", i%len(sessions)), "long", s.Time
		title, body, _ := strings.Cut(s.Messages[0].Text, "\n")
		into.Messages = append(into.Messages, Said{Role: "user", Text: title}, Said{Role: "assistant", Text: body})
		long[s.Session] = into.Session
	}
	history = append(history, sessions...)
	for _, p := range hadoop.Prompts() {
		if p.Kind == "title" {
			ask(p, "long", "long", long[p.Relevant[0]])
		} else if len(p.Relevant) == 0 {
			ask(p, "long, off-topic", "long")
		}
	}

	return Set{Lines: slices.Concat(history, prompts)}
}
