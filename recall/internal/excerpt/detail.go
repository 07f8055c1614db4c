package excerpt

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
	"gander/recall/token"
)

var (
	// forbidding opens an objection to something that it names.
	forbidding = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+,? ){0,2}?(?:(?:don't|dont|do not|never|stop) \w+|(?:undo|revert) (?:the|your)) `)
	})
	// pronoun shows that an objection is to the whole.
	pronoun = sync.OnceValue(func() *prose.Pattern { return prose.MustCompile(`\b(?:it|that|this|all|everything|whole)\b`) })
	// place has a pronoun that does not.
	place = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:in|for|on) this (?:repo|repository|project|codebase|team|machine|solution)\b`)
	})
)

// isAboutADetail reports whether an objection leaves the work before it standing.
func (t teller) isAboutADetail(prompt, end int, answer Outcome, edited bool) bool {
	objection, told := place().ReplaceAllString(meant(t.Entries[prompt].Text), ""), strings.Join(Texts(answer.Findings), " ")
	if t.undoesAPart(objection, prompt, end) {
		return true
	} else if t.undoesTheLast(prompt) || t.PutsBack(t.previousPrompt(prompt), prompt, end) || !t.Substantial(told) {
		return false
	}
	return t.changesATool(objection, prompt, end) || edited && t.forbidsLittleOf(objection, told)
}

// undoesAPart reports whether an objection names the files that were then put back, and some of the code stayed changed.
func (t teller) undoesAPart(objection string, prompt, end int) bool {
	var undone, kept bool
	for _, f := range t.Files(t.previousPrompt(prompt), prompt) {
		stem, _, _ := strings.Cut(lower(path.Base(f.Name)), ".")
		switch {
		case !f.UndoneBetween(prompt, end):
			kept = kept || f.Standing == work.Source
		case !strings.Contains(objection, cmp.Or(stem, f.Name)) && !strings.Contains(objection, " part"):
			return false
		default:
			undone = true
		}
	}
	return undone && kept
}

// changesATool reports whether an objection names a program, and all that came of it was to run that.
func (t teller) changesATool(objection string, prompt, end int) bool {
	words := strings.FieldsFunc(objection, func(r rune) bool { return strings.ContainsRune(" ,.;:!`/", r) })
	named := false
	for i := prompt; i < end; i++ {
		named = named || slices.ContainsFunc(t.Line(i), func(s shell.Step) bool {
			return !s.Looks() && s.Program() != "git" && slices.ContainsFunc(words, func(w string) bool { return w == s.Program() || slices.Contains(s.Prefix, w) })
		})
	}
	return named && len(t.Files(prompt, end)) == 0 && !complaint().MatchString(objection)
}

// forbidsLittleOf reports whether an objection forbids or takes out something that an answer hardly spoke of.
func (t teller) forbidsLittleOf(objection, answer string) bool {
	opening := forbidding().FindString(objection)
	if opening == "" {
		return false
	}
	if end := strings.IndexAny(objection[len(opening):], ",;—"); end >= 0 && !complaint().MatchString(objection) {
		objection = objection[:len(opening)+end] // the rest says what to do instead
	}
	said, negations := t.Terms(answer), t.Terms("don't dont never")
	own := slices.DeleteFunc(t.Terms(objection), func(term token.Term) bool { return query.IsGeneric(term) || slices.Contains(negations, term) })
	unspoken := slices.DeleteFunc(slices.Clone(own), func(term token.Term) bool { return slices.Contains(said, term) })
	return !pronoun().MatchString(objection) && 2*len(unspoken) > len(own)
}
