package daemon

import (
	"context"

	"gander/daemon/internal/api"
	"gander/daemon/internal/server"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/store"
)

// The operations that change what gander remembers.
const (
	NotesOp      hookshim.Op[Question, []ListedNote]     = "notes"
	RememberOp   hookshim.Op[Question, store.Note]       = "remember"
	RemoveNoteOp hookshim.Op[int64, store.Note]          = "remove-note"
	ForgetOp     hookshim.Op[Forget, recall.Forgotten]   = "forget"
	MuteOp       hookshim.Op[Mute, recall.Session]       = "mute"
	MutedOp      hookshim.Op[Question, []recall.Session] = "muted"
	SuggestOp    hookshim.Op[Question, SuggestReply]     = "suggest"
	AcceptOp     hookshim.Op[Accept, Accepted]           = "accept"
	DismissOp    hookshim.Op[string, recall.Suggestion]  = "dismiss"
	EditNoteOp   hookshim.Op[EditNote, store.Note]       = "edit-note"
	// WouldForgetOp says what ForgetOp would remove, and removes nothing.
	WouldForgetOp hookshim.Op[Forget, recall.Loss] = "would-forget"
)

// Forget names a session, or else a folder of a project.
type Forget struct {
	Ref string `json:"ref"`
	Dir string `json:"dir"`
}

// EditNote gives a note other words.
type EditNote struct {
	ID   int64  `json:"id"`
	Text string `json:"text"`
}

// Mute names a session to mute, or with Undo to recall again.
type Mute struct {
	Ref  string `json:"ref"`
	Undo bool   `json:"undo"`
}

// SuggestReply lists the likely rules.
type SuggestReply struct {
	recall.Suggested
	Caveats
}

// Accept makes a note of a suggestion, in other words if there is Text, and with All for every project.
type Accept struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	All  bool   `json:"all"`
}

// Accepted is a suggestion, and the note that it has become.
type Accepted struct {
	Suggestion recall.Suggestion `json:"suggestion"`
	Note       store.Note        `json:"note"`
}

// ListedNote is a note, and whether new sessions are told it.
type ListedNote struct {
	store.Note
	InBrief bool `json:"in_brief"`
}

func handleSteering(s *server.Server, service *api.Service) {
	answer(s, service, NotesOp, func(q api.Prepared) ([]ListedNote, error) {
		listed := []ListedNote{}
		for _, note := range q.Notes() {
			listed = append(listed, ListedNote{note, q.InBrief(note)})
		}
		return listed, nil
	})
	answer(s, service, RememberOp, api.Prepared.Remember)
	server.Handle(s, RemoveNoteOp, func(_ context.Context, id int64) (store.Note, error) { return service.Memory.RemoveNote(id) })
	server.Handle(s, EditNoteOp, func(_ context.Context, e EditNote) (store.Note, error) { return service.Memory.EditNote(e.ID, e.Text) })
	answer(s, service, MutedOp, api.Prepared.Muted)
	server.Handle(s, MuteOp, func(ctx context.Context, m Mute) (recall.Session, error) {
		if m.Undo {
			return service.Memory.Unmute(m.Ref)
		}
		return service.Mute(ctx, m.Ref)
	})
	answer(s, service, SuggestOp, func(q api.Prepared) (SuggestReply, error) {
		suggestions, err := q.Suggestions()
		return SuggestReply{suggestions, Caveats(q.Caveats)}, err
	})
	server.Handle(s, AcceptOp, func(_ context.Context, a Accept) (Accepted, error) {
		suggestion, note, err := service.Memory.Accept(a.ID, a.Text, a.All)
		return Accepted{suggestion, note}, err
	})
	server.Handle(s, DismissOp, func(_ context.Context, id string) (recall.Suggestion, error) { return service.Memory.Dismiss(id) })
	server.Handle(s, WouldForgetOp, func(ctx context.Context, f Forget) (recall.Loss, error) {
		return service.WouldForget(ctx, f.Ref, f.Dir)
	})
	server.Handle(s, ForgetOp, func(ctx context.Context, f Forget) (recall.Forgotten, error) {
		return service.Forget(ctx, f.Ref, f.Dir)
	})
}
