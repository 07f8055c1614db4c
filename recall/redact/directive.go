package redact

import "strings"

var (
	setters = wordsOf("env setenv setx set arg")
	// afterFlag are words that a sentence goes on with after naming a flag.
	afterFlag = wordsOf(`flag flags option options argument arg parameter switch instead when if so but then that which it this can cannot must may
		does do did only also too again without via before after because unless into by like vs`)
)

// isDirective recognises a space that stands for =, as in --password X,
// ENV API_TOKEN X or a line of .netrc.
func (w *walk) isDirective(v value) bool {
	const farthest = 80
	n := w.name
	if w.signed || w.listed || n.kind == hint || !blanks[byteAt(w.text, n.end)] {
		return false
	}
	if n.isFlag(w.text) {
		return w.isFlagsValue(v)
	}
	line := w.text[lineStart(w.text, n.start, farthest):n.start]
	before := lastWord(line, max(0, len(line)-1))
	switch {
	case setters.of(before) && n.variable && !n.plain, strings.HasSuffix(line, "#define "):
		return v.quoted() || before != "set" && endsLine(w.text, v.after)
	case n.kind != password:
		return false
	case strings.Contains(line, "machine ") && strings.Contains(line, " login "):
		return true
	}
	// A line of its own, such as requirepass X.
	return !n.plain && lowerLetters.all(n.in(w.text)) && blanks.all(line) && endsLine(w.text, v.after)
}

// isFlagsValue tells a flag in use from one that help lists or a sentence names.
func (w *walk) isFlagsValue(v value) bool {
	text := v.in(w.text)
	if v.quoted() && v.quote != "`" {
		return true
	}
	inHelp := v.start > w.name.end+2 || strings.HasPrefix(w.text[v.after:], "  ") || isUpperCase(text) && mentionsSecret(text)
	inProse := isFunctionWord(text) || letters.all(text) && letters[byteAt(w.text, v.after+1)] && endsLikeAWord(text)
	isOption := byteAt(text, letters.skip(text, 0)) == '=' && lookOf(text) < generated // --secret id=npm
	return !inHelp && !inProse && !isOption
}

func isFunctionWord(text string) bool { return roles.of(text) != 0 || afterFlag.of(text) }
