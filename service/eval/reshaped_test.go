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
	reports := hadoop.Sessions()
	chat := goosetest.ReadSet(t, goosetest.Shared(t, "data/recall/locomo-30.jsonl"))
	history, prompts := slices.Clone(reports), []goosetest.Line(nil)
	ask := func(p goosetest.Line, kind, project string, relevant ...string) {
		prompts = append(prompts, goosetest.Line{Kind: kind, Prompt: p.Prompt, Project: project, Relevant: relevant})
	}
	for _, p := range chat.Prompts()[:100] {
		ask(p, "foreign", "hadoop")
	}
	titles := slices.DeleteFunc(hadoop.Prompts(), func(p goosetest.Line) bool { return p.Kind != "title" })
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
	sessions := make([]goosetest.Line, len(reports)/turns)
	for i, s := range reports {
		into := &sessions[i%len(sessions)]
		into.Session, into.Project, into.Time = fmt.Sprint("long", i%len(sessions)), "long", s.Time
		title, body, _ := strings.Cut(s.Messages[0].Text, "\n")
		into.Messages = append(into.Messages, goosetest.Said{Role: "user", Text: title}, goosetest.Said{Role: "assistant", Text: body})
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

	all := replay(t, goosetest.Set{Lines: slices.Concat(history, prompts)})
	report(t,
		figure{"two sessions, right one injected", all.of("two").share(outcome.injected), atLeast(47)},
		figure{"two sessions, another bug's title injected", all.of("two, other").share(outcome.spoke), atMost(0)},
		figure{"long sessions, right one injected", all.of("long").share(outcome.injected), atLeast(32)},
		figure{"long sessions, off-topic or small talk injected", all.of("long, off-topic").share(outcome.spoke), atMost(5)},
		figure{"LoCoMo's questions of Hadoop, anything injected", all.of("foreign").share(outcome.spoke), atMost(0)},
	)
}
