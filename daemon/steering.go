package daemon

import (
	"context"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
	"gander/recall/store"
)

// The operations that change what gander remembers.
const (
	NotesOp      hookshim.Op[Question, []store.Note]   = "notes"
	RememberOp   hookshim.Op[Question, store.Note]     = "remember"
	RemoveNoteOp hookshim.Op[int64, store.Note]        = "remove-note"
	ForgetOp     hookshim.Op[Forget, recall.Forgotten] = "forget"
)

// Forget names a session, or else a folder of a project.
type Forget struct {
	Ref string `json:"ref"`
	Dir string `json:"dir"`
}

func (d *daemon) notes(_ Question, s recall.Search, _ Caveats) ([]store.Note, error) {
	return d.memory.Notes(s.Scope), nil
}

func (d *daemon) remember(_ Question, s recall.Search, caveats Caveats) (store.Note, error) {
	return d.memory.Remember(caveats.Project, s.Text)
}

func (d *daemon) removeNote(_ context.Context, id int64) (store.Note, error) {
	return d.memory.RemoveNote(id)
}

func (d *daemon) forget(ctx context.Context, f Forget) (done recall.Forgotten, err error) {
	// A session that is not yet indexed would escape. A source that cannot be
	// read is no reason to keep what is.
	if _, err := d.index(ctx, Index{}); ctx.Err() != nil {
		return done, err
	}
	err = d.journal.rewrite(func() (err error) {
		if f.Ref != "" {
			done, err = d.memory.Forget(f.Ref)
		} else {
			done, err = d.memory.ForgetProject(project.Of(f.Dir, d.home))
		}
		return err
	})
	if len(done.Sessions)+done.Notes > 0 {
		d.board.Clear() // a block may quote them
	}
	return done, err
}
