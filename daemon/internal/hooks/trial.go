package hooks

import (
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
)

// Trial is daemon.Trial, which documents it.
type Trial struct {
	Project    string
	Text       string
	Hits       []store.Given
	Silence    string
	NearMisses []recall.NearMiss
}

// Try works out what the first prompt of a new session in dir would be given. It
// delivers nothing, and records nothing.
func (h *Handler) Try(dir, prompt string) Trial {
	r := &request{Hook: hookshim.Hook{Event: hookshim.Event{Name: hookshim.UserPromptSubmit, Message: prompt, WorkingDir: dir}}}
	h.place(r)
	trial, command := Trial{Project: r.project, Silence: r.off, Hits: []store.Given{}, NearMisses: []recall.NearMiss{}}, slashCommand(prompt)
	if r.off == "" && (history.IsHousekeeping(command) || history.AsksGoose(prompt)) {
		trial.Silence = "goose runs " + command + " itself"
	}
	if trial.Silence != "" {
		return trial
	}
	o := h.compose(r, ways{agents: true}, command, func([]store.Line) {})
	trial.Text, trial.Silence = recall.Block(r.project, o.standing), o.silence
	trial.Hits = given(o.hits)
	if command == "" {
		trial.NearMisses = append(trial.NearMisses, h.Memory.NearMisses(h.asked(r, history.Key{}, nil), o.hits)...)
	}
	return trial
}
