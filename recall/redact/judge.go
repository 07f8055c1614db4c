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
	hint:       {14, 12, 12, 10, 10},
	token:      {12, 10, 8, 8, 1},
	credential: {12, 8, 6, 6, 1},
	password:   {8, 6, 4, 4, 1},
}

// accepts reports whether a value, where the walk has come to, is the name's secret.
func (w *walk) accepts(v value) bool {
	text, k, l := v.in(w.text), w.name.kind, w.link
	if w.apart || l == near && w.last == otherThing {
		return false
	}
	if l == beside && w.words == 0 && w.lines == 0 && w.isDirective(v) {
		l = strict
	}
	weak := l >= beside && k > hint && w.takesAWord(v, l)
	if !weak && len(text) < shortest[k][l] || !v.quoted() && w.signed && strings.HasPrefix(w.text[v.after:], " = ") {
		return false
	}
	need := needed[k][l]
	if weak {
		need = wordy
	}
	if need > wordy && isPlainWord(text) || !v.quoted() && w.isNoValue(v, l) || v.quoted() && w.isProse(v, l) {
		return false
	}
	if k == hint && isHash(text[strings.LastIndexAny(text, ":/")+1:]) && !isHash(text) {
		return false
	}
	if isHash(text) && need > wordy {
		return w.takesAHash(text, l)
	}
	if need > wordy && !letters.any(text) && isASCII(text[0]) {
		return k == password && l >= beside && digits.all(text) && (l >= stated || w.words == 0)
	}
	if l <= beside && need < generated && !w.signed && strings.ContainsAny(text, "/:") {
		need = generated
	}
	return lookOf(text) >= need
}

// isPlainWord is a quick test for most of the words that a walk passes.
func isPlainWord(text string) bool {
	const shortestGenerated = 8
	return len(text) < shortestGenerated && letters.all(text)
}

// isDirective recognises a space that stands for =, as in --password X,
// ENV API_TOKEN X or a line of .netrc.
func (w *walk) isDirective(v value) bool {
	const farthest = 80
	if w.signed || w.listed || w.name.kind == hint || !blanks[byteAt(w.text, w.name.end)] {
		return false
	}
	text := v.in(w.text)
	line := w.text[lineStart(w.text, w.name.start, farthest):w.name.start]
	if w.name.isFlag(w.text) {
		// Help lists a flag with its type or a word for its value, and prose goes on after it.
		inHelp := v.start > w.name.end+2 || strings.HasPrefix(w.text[v.after:], "  ") || isUpperCase(text) && mentionsSecret(text)
		next := byteAt(w.text, v.after+1)
		inProse := roles.of(text) != 0 || afterFlag.of(text) || letters.all(text) && letters[next] && endsLikeAWord(text)
		isOption := byteAt(text, letters.skip(text, 0)) == '=' && lookOf(text) < generated // --secret id=npm
		return v.quoted() && v.quote != "`" || !inHelp && !inProse && !isOption
	}
	before := lastWord(line, max(0, len(line)-1))
	switch {
	case setters.of(before) && w.name.variable && !w.name.plain, strings.HasSuffix(line, "#define "):
		return v.quoted() || before != "set" && endsLine(w.text, v.after)
	case w.name.kind != password:
		return false
	case strings.Contains(line, "machine ") && strings.Contains(line, " login "):
		return true
	}
	return !w.name.plain && !w.name.variable && letters.all(w.name.in(w.text)) && strings.ToLower(w.name.in(w.text)) == w.name.in(w.text) &&
		blanks.all(line) && endsLine(w.text, v.after)
}

var (
	setters   = wordsOf("env setenv setx set arg")
	afterFlag = wordsOf(`flag flags option options argument arg parameter switch instead when if so but then that which it this can cannot must may
		does do did only also too again without via before after because unless into by like vs`)
)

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
	const shortestWord, shortestPhrase = 4, 15
	text, k := v.in(w.text), w.name.kind
	switch {
	case l == strict:
		return true
	case k == token:
		return false
	case w.last == scheme:
		return len(text) >= 8 && !endsLikeAWord(text) && (v.quoted() || endsLine(w.text, v.after) || quotes[byteAt(w.text, v.after)]) && !isIdentifier(text)
	case v.quoted() && l == assigned:
		return v.quote != "`" || k == password && !isIdentifier(text)
	case v.quoted() && l == stated:
		return !isIdentifier(text) || v.quote != "`" && strings.ToLower(text) == text && letters.all(text)
	case v.quoted():
		// PASSWORD 'x' in SQL, or setPassword("x").
		inSQL := v.quote == "'" && w.name.plain && !w.call
		return k == password && w.words == 0 && !w.listed && (inSQL || w.call && !isIdentifier(text))
	case l == assigned:
		inConfig := w.name.variable || w.text[w.name.end] == '>' || w.last == valueField
		return (k == password || inConfig || !w.name.plain) && len(text) >= shortestWord && endsLine(w.text, v.after) &&
			(inConfig && !isUpperCase(text) || !isIdentifier(text) && !endsLikeAWord(text) || w.isWordOfYAML(v)) ||
			k == password && len(text) >= shortestPhrase && isPhrase(text)
	}
	return k == password && l == stated && len(text) >= shortestPhrase && isPhrase(text)
}

// isWordOfYAML is true of "password: secret" on a line of its own, where no
// variable can be meant.
func (w *walk) isWordOfYAML(v value) bool {
	const deepestIndent = 40
	text := v.in(w.text)
	return w.text[w.name.end] == ':' && isLower(text[0]) && margins.all(w.text[lineStart(w.text, w.name.start, deepestIndent):w.name.start])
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

// isNoValue recognises unquoted text that is code, or another name.
func (w *walk) isNoValue(v value, l link) bool {
	text := v.in(w.text)
	next := byteAt(w.text, v.after)
	if w.words == 0 && !w.signed && v.start == w.name.end {
		return true
	}
	if l == strict && w.name.variable {
		return isCode(text) && (quotes[next] || strings.HasSuffix(text, "()") || strings.Contains(text, ".") && mentionsSecret(text))
	}
	if isCode(text) {
		return true
	}
	if l == strict { // an argument passed by name: f(password=password)
		before := byteAt(w.text, w.name.start-1)
		inList := (next == ',' || next == ')') && (before == '(' || spaces[before]) || byteAt(w.text, w.name.start-2) == ',' && mentionsSecret(text)
		return inList && identifiers.all(text) && lookOf(text) < chosen
	}
	if field := fieldBytes.skip(text, 0); field > 0 && field < len(text)-2 && strings.IndexByte("=:,", text[field]) >= 0 && !measure(text[:field]).isGenerated() {
		if m := measure(text[:field]); m.odd*2 < m.letters && (l < assigned || text[field] == ',') || digits.all(text[:field]) {
			return true
		}
	}
	isVariable := identifiers.all(text) && (mentionsSecret(text) && w.text[w.name.end] != ':' || next == ',' || next == ';' || next == ')') && l != stated
	return (isVariable || next == ':' && l < assigned) && lookOf(text) < chosen && (w.last != 0 || w.words > 0 || w.signed || w.call) && !w.name.variable
}

// isProse recognises a quoted label or message.
func (w *walk) isProse(v value, l link) bool {
	text := v.in(w.text)
	if !strings.Contains(text, " ") {
		return l >= stated && isUpper(byteAt(text, 0)) && text[1:] == strings.ToLower(text[1:]) && mentions.of(text)
	}
	const mostSpaces = 5
	return l < stated || l < strict && (mentionsSecret(text) || strings.Count(text, " ") > mostSpaces || w.name.kind < credential) || text[0] == ' '
}
