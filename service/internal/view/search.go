package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"gander/daemon"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

const searchStep = 10

// option is one of a list to choose from.
type option struct{ Value, Label string }

// lookup is a way to ask the history, named for its command.
type lookup struct {
	option
	Hint string
	run  func(*visit, daemon.Question, *results) error
}

var lookups = []lookup{
	{option{"search", "Sessions"}, `Words, or a "phrase"`, findSessions},
	{option{"blame", "Files"}, "A file's path, such as auth/refresh.go", findFile},
	{option{"how", "Commands"}, "Words of a command, such as docker", findCommands},
	{option{"fix", "Errors"}, "An error message, or words from one", findFixes},
}

type results struct {
	Lookups []lookup
	Lookup  lookup
	Agents  []string
	Periods []option

	Search      string
	Corrected   string
	Notes       []store.Note
	Corrections []recall.Correction
	Cards       []card
	Commands    []recall.Invocation
	Elsewhere   []scope
	Caveats     daemon.Caveats
	// Refusal says why the search could not be run.
	Refusal string
	// More is the next limit, if there may be more.
	More int
}

// Found is how many results there are.
func (r results) Found() int {
	return len(r.Notes) + len(r.Corrections) + len(r.Cards) + len(r.Commands)
}

func loadSearch(v *visit) (r results, err error) {
	r = results{
		Lookups: lookups, Agents: append([]string{recall.Goose}, recall.OtherAgents()...), Search: strings.TrimSpace(v.Asked("q")),
		Lookup:  lookups[max(0, slices.IndexFunc(lookups, func(l lookup) bool { return l.Value == v.Asked("kind") }))],
		Periods: []option{{"", "Any time"}, {"24h", "Last 24 hours"}, {"7d", "Last 7 days"}, {"30d", "Last 30 days"}, {"6mo", "Last 6 months"}},
	}
	q := v.Scope.question(r.Search[:min(len(r.Search), hookshim.MaxPrompt)], min(v.number("n", searchStep), daemon.MaxLimit))
	q.Agent = v.Asked("agent")
	if since := v.Asked("since"); since != "" {
		if !slices.ContainsFunc(r.Periods, func(o option) bool { return o.Value == since }) {
			r.Periods = append(r.Periods, option{since, "Since " + since})
		}
		if q.Since, err = recall.ParseSince(since, time.Now()); err != nil {
			r.Refusal = err.Error()
			return r, nil //nolint:nilerr // the page says so, under the form
		}
	}
	if q.Text != "" {
		err = r.Lookup.run(v, q, &r)
	} else if r.Lookup.Value == lookups[0].Value {
		err = listSessions(v, q, &r)
	}
	if len(r.Cards)+len(r.Commands) == q.Limit && q.Limit < daemon.MaxLimit {
		r.More = min(3*q.Limit, daemon.MaxLimit)
	}
	return r, err
}

func listSessions(v *visit, q daemon.Question, r *results) error {
	reply, err := ask(v, daemon.SessionsOp, q)
	r.Cards, r.Caveats = v.listed(reply.Sessions...), reply.Caveats
	return err
}

func findSessions(v *visit, q daemon.Question, r *results) error {
	if strings.HasSuffix(v.Asked("q"), q.Text) { // no space has ended its last word
		q.Text += "*"
	}
	reply, err := ask(v, daemon.SearchOp, q)
	r.Corrected, r.Notes, r.Corrections, r.Caveats = reply.Corrected, reply.Notes, reply.Corrections, reply.Caveats
	r.Search = cmp.Or(reply.Corrected, r.Search)
	for _, hit := range reply.Hits {
		if len(hit.Words) > 0 && len(recall.Spans(r.Search, hit.Title+" "+strings.Join(hit.Excerpts, " "))) == 0 {
			hit.Excerpts = append(hit.Excerpts, "has: "+strings.Join(hit.Words, ", "))
		}
		r.Cards = append(r.Cards, v.card(hit.Session, hit.Entry, r.Search, hit.Excerpts))
	}
	for _, name := range reply.Elsewhere {
		r.Elsewhere = append(r.Elsewhere, v.server.scopes.add(name, ""))
	}
	return err
}

func findFile(v *visit, q daemon.Question, r *results) error {
	reply, err := ask(v, daemon.BlameOp, q)
	for _, touch := range reply.Sessions {
		r.Cards = append(r.Cards, v.card(touch.Session, touch.Entry, q.Text, touch.Lines()))
	}
	r.Caveats = reply.Caveats
	return err
}

func findCommands(v *visit, q daemon.Question, r *results) error {
	reply, err := ask(v, daemon.HowOp, q)
	r.Commands, r.Caveats = reply.Commands, reply.Caveats
	return err
}

func findFixes(v *visit, q daemon.Question, r *results) error {
	reply, err := ask(v, daemon.FixOp, q)
	for _, fix := range reply.Fixes {
		r.Cards = append(r.Cards, v.card(fix.Session, fix.Entry, q.Text, fix.Lines()))
	}
	r.Caveats = reply.Caveats
	return err
}
