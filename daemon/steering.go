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
	NotesOp      hookshim.Op[Question, []ListedNote]   = "notes"
	RememberOp   hookshim.Op[Question, store.Note]     = "remember"
	RemoveNoteOp hookshim.Op[int64, store.Note]        = "remove-note"
	ForgetOp     hookshim.Op[Forget, recall.Forgotten] = "forget"
)

// Forget names a session, or else a folder of a project.
type Forget struct {
	Ref string `json:"ref"`
	Dir string `json:"dir"`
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
	server.Handle(s, ForgetOp, func(ctx context.Context, f Forget) (recall.Forgotten, error) {
		return service.Forget(ctx, f.Ref, f.Dir)
	})
}
