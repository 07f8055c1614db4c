package daemon

import (
	"cmp"
	"context"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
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

// notes judges a note for all projects by the brief of the one that is asking.
func (d *daemon) notes(q Question, s recall.Search, caveats Caveats) ([]ListedNote, error) {
	listed, settings := []ListedNote{}, d.settings()
	for _, note := range d.memory.Notes(s.Scope) {
		name := cmp.Or(caveats.Project, note.Project, q.Dir)
		listed = append(listed, ListedNote{note, d.memory.InBrief(note, name, settings.Scope(name))})
	}
	return listed, nil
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
		d.board.Clear("") // a block may quote them
	}
	return done, err
}

// eraseExcluded removes what the settings have come to exclude.
func (d *daemon) eraseExcluded() error {
	if !d.excluding.Swap(false) || !d.memory.HoldsExcluded() {
		return nil
	}
	err := d.journal.rewrite(d.memory.EraseExcluded)
	if err != nil {
		d.excluding.Store(true)
	}
	return err
}
