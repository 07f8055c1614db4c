package eval

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/daemon"
	"gander/hookshim"
	"gander/recall"
	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

// outcome is how one prompt fared.
type outcome struct {
	goosetest.Line
	found []string // by search, best first
	hits  []string // by the hook
	text  string   // as the model received them
}

// hitID finds the session of each hit.
var hitID = regexp.MustCompile(`(?m)^- (\S+) \(`)

// replay goes through a set in order, and tries each prompt as the first of a
// new session.
func replay(t *testing.T, set goosetest.Set) (all outcomes) {
	h := rig.New(t)
	client := h.Install().Client()
	moim := filepath.Join(client.Paths.MOIMDir(), "1.md") // as under the wrapper, so that it holds only hits
	for i, line := range set.Lines {
		dir := h.Project(line.Project)
		if line.Session != "" {
			h.Store().AddLine(line, dir)
			continue
		}
		_, err := daemon.IndexOp.Call(client, time.Time{}, daemon.Index{})
		expect.NoError(t, err)
		reply, err := daemon.SearchOp.Call(client, time.Time{}, daemon.Question{Text: line.Prompt, Dir: dir, Limit: 5})
		expect.NoError(t, err)
		o := outcome{Line: line}
		for _, hit := range reply.Hits {
			o.found = append(o.found, hit.ID)
		}

		session := h.Open(fmt.Sprint("prompt_", i), dir, "GOOSE_MOIM_MESSAGE_FILE="+moim)
		session.Prompt(line.Prompt)
		o.text = h.Read(moim)
		session.Fire(hookshim.SessionEnd)
		for _, match := range hitID.FindAllStringSubmatch(o.text, -1) {
			o.hits = append(o.hits, match[1])
		}
		if len(o.text) > 1500 || len(o.hits) > recall.MaxHits {
			t.Errorf("over the budget:\n%s", o.text)
		}
		all = append(all, o)
	}
	return all
}

type outcomes []outcome

func (all outcomes) where(holds func(outcome) bool) outcomes {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !holds(o) })
}

func (all outcomes) of(kind string) outcomes {
	return all.where(func(o outcome) bool { return o.Kind == kind })
}

// share counts the prompts of which something holds.
func (all outcomes) share(holds func(outcome) bool) share {
	return share{len(all.where(holds)), len(all)}
}

// hitsOnSubject counts hits rather than prompts.
func (all outcomes) hitsOnSubject() (s share) {
	for _, o := range all {
		for _, id := range o.hits {
			if s.of++; o.OnSubject(id) {
				s.got++
			}
		}
	}
	return s
}

func (o outcome) anyRelevant(ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(o.Relevant, id) })
}

func (o outcome) first() bool    { return o.anyRelevant(o.found[:min(1, len(o.found))]) }
func (o outcome) topFive() bool  { return o.anyRelevant(o.found) }
func (o outcome) injected() bool { return o.anyRelevant(o.hits) }
func (o outcome) spoke() bool    { return o.text != "" }

// save writes each prompt and its recall into the folder named by
// GANDER_EVAL_RECALLS, to be read as the model would.
func (all outcomes) save(t *testing.T, name string) {
	dir := os.Getenv("GANDER_EVAL_RECALLS")
	if dir == "" {
		return
	}
	var text strings.Builder
	for _, o := range all {
		fmt.Fprintf(&text, "=== %s, relevant %v: %.200q\n%s\n", o.Kind, o.Relevant, o.Prompt, o.text)
	}
	expect.NoError(t, os.WriteFile(filepath.Join(dir, name+".txt"), []byte(text.String()), 0o600))
}
