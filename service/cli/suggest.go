package cli

import (
	"fmt"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

func (a *app) listSuggestions(q daemon.Question) error {
	reply, err := call(a, daemon.SuggestOp, q)
	if err != nil {
		return err
	}
	return a.answered(reply, len(reply.Suggestions), reply.Caveats, "No likely rules", func() {
		for _, s := range reply.Suggestions {
			when := fmt.Sprintf("%s in %s", phrase.Date(s.Time), s.Correction.ID)
			if s.Sessions > 1 {
				when = fmt.Sprintf("in %d sessions, last %s", s.Sessions, when)
			}
			if q.All {
				when += ", " + a.tilde(s.Project)
			}
			a.out.line("%s  %s\n   %s", a.out.paint(bold, s.ID), s.Said, a.out.paint(faint, "said "+when))
			if s.Guard != "" {
				a.out.line("   to enforce it: %s", guardCommand(s))
			}
		}
		if len(reply.Suggestions) > 0 {
			a.err.line("`gander remember --accept ID` saves one as a note, `--accept ID TEXT` in your own words, and `--dismiss ID` drops it for good.")
		}
	})
}

// guardCommand is what adds a suggestion's guard rule, in its project.
func guardCommand(s recall.Suggestion) string {
	return "gander guard add --command " + phrase.ShellWord(s.Guard) + " --reason " + phrase.ShellWord(s.Said)
}

func (a *app) acceptSuggestion(accept daemon.Accept) error {
	accepted, err := call(a, daemon.AcceptOp, accept)
	if err := a.reportNote(accepted.Note, "Saved", err); err != nil {
		return err
	}
	if s := accepted.Suggestion; s.Guard != "" {
		s.Said = accepted.Note.Text
		a.err.line("To enforce it as well, run this in %s: %s", a.tilde(s.Project), guardCommand(s))
	}
	a.warnOfFullBrief(daemon.Question{Dir: accepted.Suggestion.Project})
	return nil
}

func (a *app) dismissSuggestion(id string) error {
	s, err := call(a, daemon.DismissOp, id)
	if err != nil {
		return err
	}
	return a.report(s, func() { a.out.line("Dismissed %s: %s", s.ID, s.Said) })
}
