package daemon

import (
	"context"
	"time"

	"gander/daemon/internal/api"
	"gander/daemon/internal/server"
	"gander/hookshim"
	"gander/recall"
)

// The operations that ask the history.
const (
	SearchOp   hookshim.Op[Question, SearchReply]       = "search"
	BlameOp    hookshim.Op[Question, BlameReply]        = "blame"
	HowOp      hookshim.Op[Question, HowReply]          = "how"
	FixOp      hookshim.Op[Question, FixReply]          = "fix"
	ShowOp     hookshim.Op[Question, recall.Transcript] = "show"
	DigestOp   hookshim.Op[Question, recall.Digest]     = "digest"
	SessionsOp hookshim.Op[Question, SessionsReply]     = "sessions"
	LastOp     hookshim.Op[Question, recall.Session]    = "last"
	// ShowPartOp is ShowOp, for only some messages.
	ShowPartOp hookshim.Op[ShowPart, recall.Transcript] = "show-part"
)

// MaxLimit is the most results that one question gets.
const MaxLimit = api.MaxLimit

// Question is put to the history of the project that Dir is in, or to all.
type Question struct {
	Text  string    `json:"text"`
	Dir   string    `json:"dir"`
	All   bool      `json:"all"`
	Since time.Time `json:"since,omitzero"`
	Limit int       `json:"limit"`
	// Model marks a question from the model, which learns nothing of other
	// projects. Session is then the id of its session, if known, and Goose
	// says which store that is in.
	Model   bool           `json:"model,omitempty"`
	Session string         `json:"session,omitempty"`
	Goose   hookshim.Goose `json:"goose,omitzero"`
	// Agent is the only one whose sessions are wanted, or "".
	Agent string `json:"agent,omitempty"`
}

// ShowPart names a session, of any project, and the part of it that is wanted.
type ShowPart struct {
	Ref string `json:"ref"`
	recall.Window
}

// Caveats says where a question was put, and why its answer may be incomplete.
type Caveats struct {
	Project  string           `json:"project,omitempty"` // empty for all
	Indexing *recall.Progress `json:"indexing,omitempty"`
	Error    string           `json:"error,omitempty"`
}

// SearchReply answers a search.
type SearchReply struct {
	recall.Results
	// Elsewhere lists other projects that match, when this one does not.
	Elsewhere []string `json:"elsewhere,omitempty"`
	Caveats
}

// SessionsReply lists sessions, newest first.
type SessionsReply struct {
	Sessions []recall.Listed `json:"sessions"`
	Caveats
}

// BlameReply lists the sessions that touched a file.
type BlameReply struct {
	Sessions []recall.Touch `json:"sessions"`
	Caveats
}

// HowReply lists command lines that worked.
type HowReply struct {
	Commands []recall.Invocation `json:"commands"`
	Caveats
}

// FixReply lists fixes.
type FixReply struct {
	Fixes []recall.Fix `json:"fixes"`
	Caveats
}

// answer registers an operation whose request is a Question.
func answer[Reply any](s *server.Server, service *api.Service, op hookshim.Op[Question, Reply], f func(api.Prepared) (Reply, error)) {
	server.Handle(s, op, func(ctx context.Context, q Question) (Reply, error) { return api.Ask(ctx, service, api.Question(q), f) })
}

func handleQuestions(s *server.Server, service *api.Service) {
	answer(s, service, SearchOp, func(q api.Prepared) (SearchReply, error) {
		results, elsewhere := q.Search()
		return SearchReply{results, elsewhere, Caveats(q.Caveats)}, nil
	})
	answer(s, service, BlameOp, func(q api.Prepared) (BlameReply, error) { return BlameReply{q.Blame(), Caveats(q.Caveats)}, nil })
	answer(s, service, HowOp, func(q api.Prepared) (HowReply, error) { return HowReply{q.How(), Caveats(q.Caveats)}, nil })
	answer(s, service, FixOp, func(q api.Prepared) (FixReply, error) { return FixReply{q.Fixes(), Caveats(q.Caveats)}, nil })
	answer(s, service, SessionsOp, func(q api.Prepared) (SessionsReply, error) {
		return SessionsReply{q.Sessions(), Caveats(q.Caveats)}, nil
	})
	answer(s, service, LastOp, api.Prepared.Last)
	answer(s, service, ShowOp, api.Prepared.Show)
	server.Handle(s, ShowPartOp, func(ctx context.Context, part ShowPart) (recall.Transcript, error) {
		return api.Ask(ctx, service, api.Question{Text: part.Ref, All: true}, func(q api.Prepared) (recall.Transcript, error) { return q.Within(part.Window) })
	})
	answer(s, service, DigestOp, api.Prepared.Digest)
}
