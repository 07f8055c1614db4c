package recall

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/checkout"
	"gander/recall/internal/convert"
	"gander/recall/internal/overview"
	"gander/recall/internal/session"
	"gander/recall/internal/unfinished"
)

// Last stands for the latest session wherever an id is asked for.
const Last = "last"

// Listed is a session, and where it stands now. Its time is when it ended.
type Listed struct {
	Session
	// Branch is "" if it is not known.
	Branch string `json:"branch"`
	// Unmerged says that its branch is not the present one, and is known not to be merged.
	Unmerged bool       `json:"unmerged"`
	Reverted bool       `json:"reverted"`
	Muted    bool       `json:"muted"`
	Files    []string   `json:"files"`
	Open     []OpenItem `json:"open"`
}

// OpenItem is something unfinished. Its kind is todo, failing, question or interrupted.
type OpenItem struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Lines tells the session's files, and then what is open, an item a line.
func (l Listed) Lines() (lines []string) {
	const mostFiles = 6
	if len(l.Files) > mostFiles {
		lines = append(lines, fmt.Sprintf("changed: %s, and %d more", strings.Join(l.Files[:mostFiles], ", "), len(l.Files)-mostFiles))
	} else if len(l.Files) > 0 {
		lines = append(lines, "changed: "+strings.Join(l.Files, ", "))
	}
	for _, item := range l.Open {
		lines = append(lines, item.Kind+": "+item.Text)
	}
	return lines
}

// Standing tells its branch and what became of it, or is "".
func (l Listed) Standing() string {
	var marks []string
	for _, mark := range []struct {
		holds bool
		text  string
	}{{l.Branch != "", "branch " + l.Branch}, {l.Unmerged, "not merged"}, {l.Reverted, "reverted"}, {l.Muted, "muted"}} {
		if mark.holds {
			marks = append(marks, mark.text)
		}
	}
	return strings.Join(marks, ", ")
}

// Sessions lists those that a search may see, newest first. Its text is not used.
func (m *Memory) Sessions(s Search) []Listed {
	const passedOver = 8 // the asking session, and any that have just been deleted
	listed := []Listed{}
	request := m.overview(s.Scope, s.Dir, s.Limit+passedOver)
	if request.Agent = s.Agent; s.Agent != "" {
		request.Most = math.MaxInt
	}
	for one := range m.overviews.Latest(request) {
		if len(listed) == s.Limit || one.Record.Ended < s.Since.Unix() {
			break
		}
		if s.filter().Wants(one.Record) {
			listed = append(listed, Listed{
				Session: m.describe(one.Record, 0), Branch: one.Branch, Unmerged: one.Standing == checkout.Unmerged, Reverted: one.Reverted > 0, Muted: m.catalogue.Muted(one.Record),
				Files: append([]string{}, one.Files...),
				Open:  append([]OpenItem{}, convert.Each(one.Open, func(i unfinished.Item) OpenItem { return OpenItem{Kind: i.Kind.String(), Text: i.Text} })...),
			})
		}
	}
	return listed
}

func (m *Memory) overview(scope Scope, dir string, most int) overview.Request {
	return overview.Request{Scope: catalogue.Scope(scope), View: m.aftermath.From(dir), Most: most, Working: func(key session.Key) bool {
		working := m.working.Load()
		return working != nil && (*working)(key.Untagged().ID)
	}}
}

// KnowWorking gives the Memory a way to tell a session that is in mid-turn from one that was interrupted.
func (m *Memory) KnowWorking(working func(id string) bool) { m.working.Store(&working) }

// Last returns the latest session that a search may see, or else one that has Last for its id.
func (m *Memory) Last(s Search) (Session, error) {
	const looked = 16
	scope := catalogue.Scope(s.Scope)
	if named, err := m.catalogue.LookUp(Last, scope); err == nil && named[0].ID == Last {
		return m.describe(named[0].Record, 0), nil
	}
	for _, doc := range m.overviews.Docs(scope, looked) {
		if r := m.catalogue.Current(doc); s.filter().Wants(r) {
			return m.describe(r, 0), nil
		}
	}
	return Session{}, errors.New("this project has no earlier session: `gander sessions --all` lists those of others")
}
