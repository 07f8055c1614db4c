package redact

import "strings"

// isNoValue recognises unquoted text that is code, or another field.
func (w *walk) isNoValue(v value, l link) bool {
	text, next := v.in(w.text), byteAt(w.text, v.after)
	switch {
	case v.start == w.name.end && !w.name.isUnspaced(w.text), w.signed && strings.HasPrefix(w.text[v.after:], " = "): // the name's own ending, or its type
		return true
	case l == strict && w.name.variable: // the shell's, where brackets and dots mean little
		return isCode(text) && (quotes[next] || strings.HasSuffix(text, "()") || strings.Contains(text, ".") && mentionsSecret(text))
	case isCode(text):
		return true
	case l == strict:
		return w.isKeywordArgument(v)
	case startsWithField(text, l), isUpperCase(text) && strings.Contains(text, "_") && mentionsSecret(text):
		return true
	case w.name.variable || w.words == 0 && !w.signed && !w.call:
		return false
	}
	inExpression := next == ',' || next == ';' || next == ')' || mentionsSecret(text) && w.text[w.name.end] != ':'
	isVariable := identifiers.all(text) && inExpression && l != stated
	return (isVariable || next == ':' && l < assigned) && lookOf(text) < chosen
}

// isKeywordArgument recognises the variable in f(password=password).
func (w *walk) isKeywordArgument(v value) bool {
	text, next, before := v.in(w.text), byteAt(w.text, v.after), byteAt(w.text, w.name.start-1)
	inList := (next == ',' || next == ')') && (before == '(' || spaces[before]) || byteAt(w.text, w.name.start-2) == ',' && mentionsSecret(text)
	return inList && identifiers.all(text) && lookOf(text) < chosen
}

// startsWithField recognises user=bob2, which has a name of its own, or a time.
func startsWithField(text string, l link) bool {
	const padding = len("==")
	end := fieldBytes.skip(text, 0)
	if end == 0 || end >= len(text)-padding || strings.IndexByte("=:,", text[end]) < 0 {
		return false
	}
	m := measure(text[:end])
	return m.letters == 0 || !m.isGenerated() && m.odd*2 < m.letters && (l < assigned || text[end] == ',')
}

// isProse recognises a quoted label or message, or a command in backticks.
func (w *walk) isProse(v value, l link) bool {
	const mostSpaces = 5
	text := v.in(w.text)
	switch {
	case !strings.Contains(text, " "):
		text = strings.TrimSuffix(text, ":")
		return l >= beside && mentions.of(text) && isUpper(text[0]) && lowerLetters.all(text[1:])
	case l < stated || text[0] == ' ':
		return true
	case l == strict:
		return v.quote == "`"
	}
	return mentionsSecret(text) || strings.Count(text, " ") > mostSpaces || w.name.kind < credential
}
