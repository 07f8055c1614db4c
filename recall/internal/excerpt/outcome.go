package excerpt

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
)

// Concluded returns the sentences of the turn's last answer that says
// something. An answer to a mere "thanks" or "commit it" yields to a longer
// one before it, unless the user had said that that one failed.
func Concluded(a *query.Analyzer, t session.Turn) []string {
	var best []string
	for i, e := range slices.Backward(t) {
		if e.Kind == session.User && best != nil && (i == 0 || complains(e.Text)) {
			break
		}
		if e.Kind != session.Assistant {
			continue
		}
		said := findings(e.Text)
		closesExchange := i+1 == len(t) || t[i+1].Kind == session.User
		if len(said) > 0 && (best == nil || (closesExchange || !a.Substantial(strings.Join(best, " "))) && prose.JoinedLength(said) > prose.JoinedLength(best)) {
			best = said
		}
	}
	return best
}

func complains(text string) bool {
	return prose.ContainsAny(" "+strings.ToLower(text), " no ", " no,", " no.", "n't", "n’t", " not ", " still", " wrong", " revert", " undo", " instead", " fail", " broke")
}

// findings drops the sentences that only announce work, or offer more.
func findings(text string) []string {
	return slices.DeleteFunc(prose.Sentences(text), func(sentence string) bool {
		s := strings.ToLower(strings.ReplaceAll(sentence[:min(len(sentence), 60)], "’", "'"))
		for _, opener := range []string{"okay", "ok", "sure", "alright", "great", "perfect", "good", "now", "first", "next", "then", "so"} {
			if rest, ok := strings.CutPrefix(s, opener); ok && (rest == "" || !prose.IsWordByte(rest[0])) {
				s = strings.TrimLeft(rest, " ,.!:—-")
			}
		}
		return s == "" || slices.ContainsFunc([]string{
			"let me ", "let's ", "i'll ", "i will ", "i'm going to ", "i am going to ", "i need to ", "i can help", "i'd be happy",
			"looking into", "one moment", "would you like", "do you want", "want me to", "shall i ", "feel free", "you're welcome",
			"is there anything", "anything else", "happy to help", "glad ",
		}, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
	})
}

// Worked returns the last commands, at most limit, that did something and
// passed.
func Worked(t session.Turn, limit int) []string {
	var commands []string
	for _, e := range t {
		if e.Kind == session.Command && e.Status == session.Passed && !shell.OnlyLooks(e.Text) {
			commands = append(slices.DeleteFunc(commands, func(c string) bool { return c == e.Text }), e.Text)
		}
	}
	if doing := slices.DeleteFunc(slices.Clone(commands), shell.IsBookkeeping); len(doing) > 0 {
		commands = doing
	}
	return commands[max(0, len(commands)-limit):]
}
