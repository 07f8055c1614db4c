package daemon

import (
	"context"

	"gander/daemon/internal/api"
	"gander/daemon/internal/server"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

// The operations that show what recall does.
const (
	// UsageOp sums up the log. Its question's text is not used.
	UsageOp hookshim.Op[Question, recall.Usage] = "usage"
	// TryOp takes its question's text for the first prompt of a new session.
	TryOp hookshim.Op[Question, Trial] = "try"
)

// Trial is what a prompt would be given.
type Trial struct {
	Project string `json:"project"`
	// Text is the brief and the hits, as the model would read them.
	Text string        `json:"text"`
	Hits []store.Given `json:"hits"`
	// Silence says why there is no hit.
	Silence    string            `json:"silence,omitempty"`
	NearMisses []recall.NearMiss `json:"near_misses"`
}

func (d *daemon) handleUsage(s *server.Server, service *api.Service) {
	server.Handle(s, UsageOp, func(ctx context.Context, q Question) (recall.Usage, error) {
		return service.Usage(ctx, api.Question(q))
	})
	server.Handle(s, TryOp, func(ctx context.Context, q Question) (Trial, error) {
		q.All = false
		return api.Ask(ctx, service, api.Question(q), func(p api.Prepared) (Trial, error) {
			p.AskGit()
			return Trial(d.hooks.Try(q.Dir, q.Text)), nil
		})
	})
}
