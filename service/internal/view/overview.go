package view

import (
	"cmp"
	"time"

	"gander/daemon"
	"gander/recall"
	"gander/recall/project"
	"gander/service/setup"
)

const (
	// What is open is taken from more sessions than are listed.
	recentSessions, sessionsWithOpen = 6, 16
	doctorWait                       = 2 * time.Second
)

type overview struct {
	Open, Recent []card
	Usage        recall.Usage
	Charts       []chart
	// Diagnosis is nil while it is not known.
	Diagnosis *setup.Diagnosis
}

func loadOverview(v *visit) (o overview, err error) {
	var checking *examination
	if dir := v.Scope.dir; !v.Sample && v.Indexing == nil {
		if !project.IsFolder(dir) {
			dir = v.server.first.dir
		}
		checking = v.server.doctor.begin(v.server.setup, dir)
	}
	recent, err1 := ask(v, daemon.SessionsOp, v.Scope.question("", sessionsWithOpen))
	usage, err2 := ask(v, daemon.UsageOp, v.Scope.question("", 1))
	o = overview{Usage: usage, Charts: []chart{
		chartOf("Sessions by day", "session", usage.Days, func(d recall.Day) *int { return &d.Sessions }),
		chartOf("Recalls by day", "recall", usage.Days, func(d recall.Day) *int { return d.Recalls }),
	}}
	for i, s := range recent.Sessions {
		open := s
		if open.Files, s.Open = nil, nil; len(open.Open) > 0 {
			o.Open = append(o.Open, v.listed(open)...)
		}
		if i < recentSessions {
			o.Recent = append(o.Recent, v.listed(s)...)
		}
	}
	if checking != nil {
		o.Diagnosis = checking.result(doctorWait)
	}
	return o, cmp.Or(err1, err2)
}
