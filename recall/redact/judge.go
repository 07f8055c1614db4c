package redact

import "strings"

// needed is the general rule: the least that a value must look like a secret,
// by its name's kind and its link to that name.
var needed = [...][strict + 1]look{
	//           near       beside     stated     assigned   strict
	hint:       {generated, generated, generated, generated, generated},
	token:      {generated, chosen, chosen, mixed, wordy},
	credential: {generated, chosen, mixed, mixed, wordy},
	password:   {chosen, mixed, mixed, mixed, wordy},
}

// shortest is the least length of a value, by the same.
var shortest = [...][strict + 1]int{
	hint:       {11, 11, 11, 10, 10},
	token:      {11, 10, 8, 8, 1},
	credential: {11, 8, 6, 6, 1},
	password:   {8, 6, 4, 4, 1},
}

// accepts reports whether a value, where the walk has come to, is the name's secret.
func (w *walk) accepts(v value) bool {
	text, k, l := v.in(w.text), w.name.kind, w.link
	if w.apart || l == near && w.last == otherThing || w.inCode && !v.quoted() {
		return false
	}
	if l == beside && w.words == 0 && w.lines == 0 && w.isDirective(v) {
		l = strict
	}
	need := needed[k][l]
	if k > hint && w.takesAWord(v, l) {
		need = wordy
	} else if len(text) < shortest[k][l] || isPlainWord(text) {
		return false
	}
	switch {
	case v.quoted() && w.isProse(v, l), !v.quoted() && w.isNoValue(v, l):
		return false
	case need == wordy:
	case isHash(text):
		return w.takesAHash(text, l)
	case k == hint && isHash(text[strings.LastIndexAny(text, ":/")+1:]), l < assigned && (isTicket(text) || isAmount(text)):
		return false
	case !letters.any(text) && isASCII(text[0]): // a number may be a password, and nothing else
		return k == password && digits.all(text) && (l >= stated || l == beside && w.words == 0)
	case l <= beside && !w.signed && strings.ContainsAny(text, "/:"):
		need = generated
	}
	return lookOf(text) >= need
}

// isPlainWord is a quick test for most of the words that a walk passes.
func isPlainWord(text string) bool {
	const shortestGenerated = 8
	return len(text) < shortestGenerated && letters.all(text)
}

// endsLikeAWord is true of what English inflects, which passwords seldom are.
func endsLikeAWord(text string) bool {
	for _, ending := range [...]string{"ed", "ing", "ly", "tion", "able", "ible", "ive", "ment", "ent", "es", "ts", "ks", "ds"} {
		if strings.HasSuffix(text, ending) {
			return true
		}
	}
	return false
}

// takesAWord reports whether the way a value is set off makes up for its
// looking like any word.
func (w *walk) takesAWord(v value, l link) bool {
	const shortestCredential, shortestPhrase = 8, 15
	text, k := v.in(w.text), w.name.kind
	switch {
	case l == strict:
		return true
	case l == near || k == token:
		return false
	case w.last == scheme:
		isAlone := v.quoted() || endsLine(w.text, v.after) || quotes[byteAt(w.text, v.after)] || byteAt(w.text, v.after) == ','
		return isAlone && len(text) >= shortestCredential && !endsLikeAWord(text) && !isIdentifier(text)
	case v.quoted():
		return w.takesAQuotedWord(v, l)
	case k == password && l >= stated && len(text) >= shortestPhrase && isPhrase(text) && byteAt(w.text, v.after) != ')':
		return true
	}
	return l == assigned && w.isSetting(v)
}

// getters take the name of a password, not the password.
var getters = wordsOf("get read find load fetch lookup prompt ask has")

// takesAQuotedWord is wary of backticks, which mostly hold the names of things.
func (w *walk) takesAQuotedWord(v value, l link) bool {
	text, k := v.in(w.text), w.name.kind
	switch l {
	case assigned:
		return v.quote != "`" || k == password && !isIdentifier(text)
	case stated:
		return !isIdentifier(text) || v.quote != "`" && lowerLetters.all(text)
	}
	verb, _ := nextWord(w.name.in(w.text))
	inSQL := v.quote == "'" && w.name.plain && !w.call
	return k == password && w.words == 0 && !w.listed && (inSQL || w.call && !isIdentifier(text) && !getters.of(verb))
}

// isSetting tells an unquoted word in a file of settings from a variable or a
// type in code, and from a word of a sentence.
func (w *walk) isSetting(v value) bool {
	const shortestWord, deepestIndent = 4, 40
	text, n := v.in(w.text), w.name
	if len(text) < shortestWord || !endsLine(w.text, v.after) {
		return false
	}
	if (n.variable || w.text[n.end] == '>' || w.last == valueField) && !isUpperCase(text) {
		return true
	}
	before := w.text[lineStart(w.text, n.start, deepestIndent):n.start]
	if w.text[n.end] == ':' && n.kind == password && isLower(text[0]) && margins.all(before) { // YAML
		return true
	}
	inCode := strings.Contains(w.text[n.end:v.start], "=") &&
		(strings.Contains(before, "    ") || strings.ContainsAny(before, "[,") || strings.Contains(before, "self.") || strings.Contains(before, "this."))
	return (n.kind == password || !n.plain) && !inCode && !isIdentifier(text) && !endsLikeAWord(text)
}

var phraseBytes = classOf(letterBytes + "-")

// isPhrase recognises words run together, such as correct-horse-battery.
func isPhrase(text string) bool {
	return phraseBytes.all(text) && strings.Count(text, "-") != 1 && !isIdentifier(text) && !endsLikeAWord(text)
}

// takesAHash reports whether a value shaped like a commit hash or a UUID is
// tied firmly enough to be a secret.
func (w *walk) takesAHash(text string, l link) bool {
	const shortestKey = 16
	if w.name.kind == hint {
		return l >= assigned && (len(text) == 2*shortestKey || !w.name.plain && len(text) >= shortestKey)
	}
	return l >= stated || l == beside && (len(text) >= shortestKey || w.name.kind == password)
}
