package recall

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// worded is a line of testdata/corrections.jsonl. A model wrote and labelled these without
// seeing the code. They are for judging a change, and not for tuning one.
type worded struct {
	// Kind is "back" for a correction, "none" for a reply that is none, and "changed" or
	// "kept" for a correction that a second session ends or only touches on.
	Kind, Prompt string
	Sessions     []struct {
		Request, Reply, Said, Ack string
		Work, Redo                deeds
	}
}

type deeds []struct{ Run, Edit, Text string }

func (all deeds) messages() (messages []gt.Message) {
	for _, d := range all {
		if d.Run != "" {
			messages = append(messages, ran(d.Run)...)
		} else {
			messages = append(messages, gt.Edit(d.Edit, d.Text)...)
		}
	}
	return messages
}

// addWorded gives each case a project of its own, named by its index.
func (f *fixture) addWorded() (cases []worded) {
	data, err := os.ReadFile("testdata/corrections.jsonl")
	expect.NoError(f.t, err)
	for line := range strings.Lines(string(data)) {
		var c worded
		expect.NoError(f.t, json.Unmarshal([]byte(line), &c))
		for i, s := range c.Sessions {
			messages := slices.Concat(gt.User(s.Request), s.Work.messages(), gt.Assistant(s.Reply))
			if s.Said != "" {
				messages = slices.Concat(messages, gt.User(s.Said), s.Redo.messages(), gt.Assistant(s.Ack))
			}
			f.goose.Add(gt.Session{ID: fmt.Sprint(i, "_", len(cases)), Dir: fmt.Sprint(len(cases)), Time: f.now.AddDate(0, 2*i-3, 0)}, messages)
		}
		cases = append(cases, c)
	}
	return cases
}

func TestFreelyWordedCorrections(t *testing.T) {
	f := newFixture(t)
	cases := f.addWorded()
	f.sync()
	counts := map[string]int{}
	for n, c := range cases {
		scope := Scope{Projects: []string{fmt.Sprint(n)}}
		// told has a digit for each correction given: 0 for the first session's, 1 for the second's.
		told := func(prompt string) (sessions string) {
			hits, _ := f.Recall(Prompt{Text: prompt, Scope: scope, Strictness: Normal, Budget: 1250})
			for _, hit := range hits {
				if strings.Contains(hit.Text, "): Correction: ") {
					sessions += hit.Key.ID[:1]
				}
			}
			return sessions
		}
		counts[c.Kind+" "+told(c.Prompt)]++
		suggested, err := f.Suggestions(scope, 0)
		expect.NoError(t, err)
		counts[c.Kind+" suggested"] += min(1, len(suggested.Suggestions))
		counts[c.Kind+" recognised"] += min(1, len(told(c.Sessions[0].Said)))
		for other := 1; c.Kind == "back" && other <= 10; other++ {
			counts["unasked"] += len(told(cases[(n+7*other)%len(cases)].Prompt))
		}
	}
	for _, figure := range []struct {
		name        string
		n           int
		least, most int
	}{
		{"recognised, of 80", counts["back recognised"], 68, 80},
		{"suggested, of 80", counts["back suggested"], 35, 80},
		{"came back, of 80", counts["back 0"], 21, 80},
		{"came with another case's prompt, of 800", counts["unasked"], 0, 9},
		{"no rule, but recognised, of 60", counts["none recognised"], 0, 8},
		{"no rule, but came back, of 60", counts["none 0"], 0, 3},
		{"no rule, but suggested, of 60", counts["none suggested"], 0, 2},
		{"changed, and the new rule came alone, of 40", counts["changed 1"], 13, 40},
		{"changed, and the new rule came alone or first, of 40", counts["changed 1"] + counts["changed 10"], 24, 40},
		{"changed, and the old rule came alone or first, of 40", counts["changed 0"] + counts["changed 01"], 0, 3},
		{"kept, and the rule came, of 25", counts["kept 0"] + counts["kept 01"] + counts["kept 10"], 6, 25},
		{"kept, and only the later words came, of 25", counts["kept 1"], 0, 1},
	} {
		if t.Log(figure.name+":", figure.n); figure.n < figure.least || figure.n > figure.most {
			t.Errorf("%s should be from %d to %d", figure.name, figure.least, figure.most)
		}
	}
}
