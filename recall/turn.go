package recall

import (
	"slices"
	"strings"

	"gander/recall/history"
)

// turn is a request and all that followed from it, up to the next request that
// is about something. "That didn't work" and "yes, go on" continue a turn.
type turn []history.Entry

// turnAround returns the turn that an entry is in, and where that starts.
func turnAround(entries []history.Entry, at int) (t turn, start int) {
	opens := func(i int) bool { return entries[i].Kind == history.User && substantial(entries[i].Text) }
	start, end := at, at+1
	for start > 0 && !opens(start) {
		start--
	}
	for end < len(entries) && !opens(end) {
		end++
	}
	return entries[start:end], start
}

// turns splits a session.
func turns(entries []history.Entry) []turn {
	var all []turn
	for len(entries) > 0 {
		t, _ := turnAround(entries, 0)
		all, entries = append(all, t), entries[len(t):]
	}
	return all
}

func (t turn) asked() string {
	for _, e := range t {
		if e.Kind == history.User {
			return e.Text
		}
	}
	return ""
}

// concluded returns the sentences of the turn's last answer that says
// something. An answer to a mere "thanks" or "commit it" yields to a longer
// one before it, unless the user had said that that one failed.
func (t turn) concluded() []string {
	var best []string
	for i, e := range slices.Backward(t) {
		if e.Kind == history.User && best != nil && (i == 0 || complains(e.Text)) {
			break
		}
		if e.Kind != history.Assistant {
			continue
		}
		said := findings(e.Text)
		closesExchange := i+1 == len(t) || t[i+1].Kind == history.User
		if len(said) > 0 && (best == nil || (closesExchange || !substantial(strings.Join(best, " "))) && joinedLength(said) > joinedLength(best)) {
			best = said
		}
	}
	return best
}

func joinedLength(sentences []string) int { return len(strings.Join(sentences, " ")) }

func complains(text string) bool {
	return containsAny(" "+strings.ToLower(text), " no ", " no,", " no.", "n't", "n’t", " not ", " still", " wrong", " revert", " undo", " instead", " fail", " broke")
}

func containsAny(text string, pieces ...string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}

// findings drops the sentences that only announce work, or offer more.
func findings(text string) []string {
	return slices.DeleteFunc(sentences(text), func(sentence string) bool {
		s := strings.ToLower(strings.ReplaceAll(sentence[:min(len(sentence), 60)], "’", "'"))
		for _, opener := range []string{"okay", "ok", "sure", "alright", "great", "perfect", "good", "now", "first", "next", "then", "so"} {
			if rest, ok := strings.CutPrefix(s, opener); ok && (rest == "" || !isWordByte(rest[0])) {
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

// worked returns the last commands, at most limit, that did something and
// passed.
func (t turn) worked(limit int) []string {
	var commands []string
	for _, e := range t {
		if e.Kind == history.Command && e.Status == history.Passed && !onlyLooks(e.Text) {
			commands = append(slices.DeleteFunc(commands, func(c string) bool { return c == e.Text }), e.Text)
		}
	}
	if doing := slices.DeleteFunc(slices.Clone(commands), isBookkeeping); len(doing) > 0 {
		commands = doing
	}
	return commands[max(0, len(commands)-limit):]
}

// changed returns the files that were written, relative to dir where they can be.
func (t turn) changed(dir string) []string {
	var files []string
	for _, e := range t {
		if path := relative(e.Text, dir); e.Kind == history.Edit && e.Status == history.Passed && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	return files
}

func relative(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, dir); ok && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return strings.TrimPrefix(path, "./")
}
