package recall

import (
	"slices"
	"strings"
	"unicode"

	"gander/recall/history"
	"gander/recall/store"
	"gander/recall/token"
)

// quotePieces splits text at its quotes. In a pasted log they are not the user's.
func quotePieces(text string) []string {
	if strings.Contains(strings.TrimSpace(text), "\n") {
		return nil
	}
	return strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(text), `"`)
}

func quoted(text string) []string {
	var phrases []string
	pieces := quotePieces(text)
	for i := 1; i < len(pieces)-1; i += 2 {
		if phrase := normalPhrase(pieces[i]); phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// normalPhrase ignores case, accents and the punctuation between words.
func normalPhrase(text string) string {
	return strings.Join(strings.FieldsFunc(token.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }), " ")
}

func holdsAll(text string, phrases []string) bool {
	if len(phrases) > 0 {
		text = normalPhrase(text)
	}
	return !slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(text, phrase) })
}

// locate checks that a session holds every phrase, and returns an entry with
// the first: the best match if that has it.
func locate(r *store.Record, entries []history.Entry, phrases []string, best int) (int, bool) {
	for _, phrase := range slices.Backward(phrases) {
		holds := func(e history.Entry) bool { return holdsAll(e.Text+"\n"+e.Output, []string{phrase}) }
		if holds(entries[best]) || holdsAll(r.Title, []string{phrase}) {
			continue
		}
		if best = slices.IndexFunc(entries, holds); best < 0 {
			return 0, false
		}
	}
	return best, true
}
