package redact

import "strings"

// mark steps over punctuation on the way from a name to its value.
func (w *walk) mark() outcome {
	rest := w.text[w.at:]
	next := byteAt(rest, 1)
	for _, pair := range [...]string{":=", "=>", "<-", "?=", "||", "??", ":-", "%3A", "%3D"} {
		if strings.HasPrefix(rest, pair) && (pair != ":-" || byteAt(w.text, w.name.start-1) == '{') {
			return w.fallbackOrSign(pair)
		}
	}
	if w.link >= beside && spaces[byteAt(w.text, w.at-1)] && !spaces[next] && next != '*' {
		// A password may start with a symbol.
		v := bareValue(w.text, w.at)
		if strings.IndexByte("(-[<|:=", rest[0]) < 0 && w.accepts(v) {
			return w.found(v)
		}
		if text := v.in(w.text); len(text) > 1 && isStandIn(text) && rest[0] != '&' && rest[0] != '<' {
			return ended
		}
	}
	if strings.IndexByte("([{", rest[0]) >= 0 && identifiers[w.text[w.at-1]] {
		w.inCode = true
	}
	switch c := rest[0]; {
	case (c == '=' || c == '!') && next == '=', c == '-' && next == '>' && spaces[byteAt(rest, 2)]: // a comparison or an arrow
		w.at += 1 + strings.LastIndexAny(upTo(rest, 3), "=>")
		if w.words == 0 {
			w.link, w.signed = stated, true
		}
		return goOn
	case c == ':' && next == ':' && w.signed: // String::from
		w.at++
	case c == '<' && w.signed && letters[w.text[w.at-1]] && next != '/': // a type's parameter
	case c == '@' && w.at == w.name.end: // a version or a host
		return ended
	case c == ':' && next == ':', c == '\\' && next == '|': // a module, or grep's alternatives
		return ended
	case c == '=' && w.at == w.name.end && !blanks[next]:
		return w.sign(1, strict)
	case c == '=' || c == ':':
		return w.sign(1, assigned)
	case c == '<':
		return w.tag()
	case c == '>' && w.words == 0 && !w.signed && w.inTag():
		w.link, w.signed = assigned, true
	case c == '(':
		w.call = w.call || w.at == w.name.end
		if w.words > 0 {
			w.link = near
		}
		w.owned = w.owned || !w.call && !w.signed
	case c == ',':
		w.comma()
	case c == '{' && strings.HasPrefix(rest, "{ get; set; }"):
		w.at += len("{ get; set; }") - 1
	case c == '}' && w.at == w.name.end && hasFolded(w.text[max(0, w.name.start-len("${env:")):], "${env:") && strings.HasPrefix(strings.TrimLeft(rest[1:], " "), "="):
	case c == '.' && spaces[next], c == ';', c == '}', c == '&' && (next == '&' || w.signed && !blanks[byteAt(w.text, w.at-1)]):
		return ended // with the sentence, the statement or the field
	case c == '|' && w.link != assigned:
		w.loosen(beside)
	case hasFolded(rest, "--value"):
		w.at += len("--value")
		w.link, w.apart = assigned, false
		return goOn
	case c == '$', c == '-' && next == '-', c == '#' && w.signed, c == '/' && !blanks[next]:
		return ended // at a variable, another flag, a comment or a path
	case c == '.' || c == '{' || c == '[' && next != ']':
		w.link = near
	}
	w.at++
	return goOn
}

// fallbackOrSign steps over a sign of several bytes. The fallback in X || "default"
// is the name's value too.
func (w *walk) fallbackOrSign(pair string) outcome {
	if pair == "||" || pair == "??" {
		w.at += len(pair)
		w.link, w.signed = stated, true
		return goOn
	}
	if pair == ":-" {
		return w.sign(len(pair), strict)
	}
	return w.sign(len(pair), assigned)
}

// sign steps over = or a colon, which ties what follows to the name if nothing
// but its type or its owner stands between.
func (w *walk) sign(length int, l link) outcome {
	isColon := w.text[w.at] != '=' && byteAt(w.text, w.at+1) != '='
	switch {
	case w.words == 0 && !w.listed && w.link > near:
		w.link = l
	case w.last == valueField && (w.listed || w.lastWord.end >= w.at-1 || w.lines > 0):
		w.link, w.apart = assigned, false
	case w.apart:
		w.link = near
	case w.last == verb || w.last == filler:
		w.link = max(w.link, beside)
	case w.listed, w.last == otherThing && !w.owned: // another field's sign
		w.link, w.apart, w.last = near, true, otherThing
	case !isColon && w.words <= 4 && (blanks[byteAt(w.text, w.at-1)] || w.signed && w.words == 1): // after a type
		w.link = stated
	case isColon && !w.signed && w.owned: // password for bob: X
		w.link = beside
	case isColon && !w.signed:
		w.link = near
	default:
		w.link, w.apart, w.last = near, true, otherThing
	}
	w.at += length
	w.signed = true
	return goOn
}

// comma ties the next argument to a name that is the first, as in
// getenv("PASSWORD", "default").
func (w *walk) comma() {
	opening := w.name.start - 1
	isArgument := w.words == 0 && !w.signed && quotes[byteAt(w.text, opening)] && byteAt(w.text, opening-1) == '('
	w.link, w.listed = near, true
	if isArgument {
		w.link = beside
		if !w.name.plain {
			w.link = stated
		}
	}
}

// inTag reports whether the name is an opening tag's, or its attribute's value.
func (w *walk) inTag() bool {
	const longest = 80
	tag := w.text[lineStart(w.text, w.name.start, longest):w.name.start]
	i := strings.LastIndexAny(tag, "<>")
	return i >= 0 && tag[i] == '<' && byteAt(tag, i+1) != '/' && (byteAt(w.text, w.at-1) != w.text[w.name.end-1] || strings.Contains(w.text[w.at:], "</"))
}

// tag steps over a tag of HTML or XML.
func (w *walk) tag() outcome {
	const longest = 48
	rest := upTo(w.text[w.at:], longest)
	end := strings.IndexByte(rest, '>')
	if end < 0 {
		return ended
	}
	switch tag := rest[1:nameBytes.skip(rest, 1)]; {
	case rest[1] == '/' && w.signed && w.inTag() && w.words > 0:
		return ended
	case roles.of(tag) == valueField && w.words == 0:
		w.link, w.apart, w.signed = assigned, false, true
	case tag == "code" || tag == "b" || tag == "strong" || rest[1] == '/':
	case tag == "td" || tag == "dd" || tag == "span":
		w.apart = false
		w.loosen(beside)
	case w.signed: // a placeholder
		return ended
	default:
		w.link = near
	}
	w.at += end + 1
	return goOn
}
