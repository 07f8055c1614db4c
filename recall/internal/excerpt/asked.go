package excerpt

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"gander/recall/internal/fixes"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// asked finds a request's title or first real line. A heading is a title only if it
// opens the request and says something; any other is a template's.
func (t teller) asked(request, title string) []string {
	const titleWords, looked = 4, 40
	var lines []line
	for l := range written(request) {
		if lines = append(lines, l); len(lines) == looked {
			break
		}
	}
	lines = withoutSetting(lines)
	var fallback string
	for i, l := range lines {
		label := strings.HasSuffix(l.text, ":") && len(strings.Fields(l.text)) <= titleWords
		isTitle := i == 0 && len(strings.Fields(l.text)) >= titleWords && !strings.HasSuffix(l.text, ":") && !strings.HasSuffix(l.text, "?")
		if l.heading && !isTitle || label || isFormQuestion(l.text) || i == 0 && greeting().MatchString(strings.ToLower(l.text)) {
			continue
		}
		if isSentence(l.text) && t.Substantial(l.text) {
			if strings.HasPrefix(l.text, "and ") && fallback != "" { // it goes on after a list
				return prose.Sentences(fallback + " " + prose.Ellipsis + " " + l.text)
			}
			if i == 0 && l.afterGap && commandIn(request) != "" && isPersonal(l.text) { // it is about what the terminal showed
				return []string{withPaste(l.text, request)}
			}
			return withoutCourtesies(completed(lines, i))
		}
		fallback = cmp.Or(fallback, l.text)
	}
	if len(lines) > 0 && leadsIn(lines[0]) {
		fallback = lines[0].text
	}
	if title == "" && (strings.Contains(request, "\n") || fallback == "") {
		if text := withPaste(fallback, request); text != fallback {
			return []string{text}
		}
	}
	return prose.Sentences(cmp.Or(fallback, title, prose.FirstLine(request)))
}

// withoutCourtesies drops those that a request opens with.
func withoutCourtesies(sentences []string) []string {
	for len(sentences) > 1 && courtesy().MatchString(lower(sentences[0])) {
		sentences = sentences[1:]
	}
	return sentences
}

// withoutSetting drops the role, the background or the steps that a request opens with, if more follows.
func withoutSetting(lines []line) []line {
	if len(lines) < 2 {
		return lines
	}
	rest := lines
	switch first := strings.ToLower(lines[0].text); {
	case strings.HasPrefix(first, "you are a ") || strings.HasPrefix(first, "you are an ") || strings.HasPrefix(first, "act as a"):
		rest = lines[1:]
	case lines[0].heading && slices.Contains([]string{"context", "background"}, strings.TrimRight(first, ": ")):
		if at := slices.IndexFunc(lines[1:], func(l line) bool { return l.heading }); at >= 0 && prose.ContainsAny(strings.ToLower(lines[1+at].text), "problem", "bug", "issue", "task", "goal") {
			rest = lines[1+at:]
		}
	case strings.HasSuffix(strings.TrimRight(first, ": "), "to reproduce") && len(first) <= len("steps to reproduce:"):
		for rest = lines[1:]; len(rest) > 0 && rest[0].quoted; {
			rest = rest[1:]
		}
	}
	if !slices.ContainsFunc(rest, func(l line) bool { return !l.heading && isSentence(l.text) }) {
		return lines
	}
	return rest
}

// withPaste adds to the person's words the error that they pasted, or else the command.
func withPaste(words, request string) string {
	paste := fixes.ErrorLine(request)
	if !session.LooksLikeError(paste) || paste == words {
		paste = commandIn(request)
	}
	if paste == "" {
		return words
	}
	return strings.TrimSpace(words + " (pasted) " + paste)
}

// completed gives a request's first real line what it cannot be understood without: the words
// that lead in to it, what its colon announces, or what the person asks about a quotation.
func completed(lines []line, at int) []string {
	const longestQuote = 110
	text, last := lines[at].text, at
	for ; last+1 < len(lines) && last < at+2 && strings.HasSuffix(text, ":") && !lines[last+1].heading; last++ {
		text = joined(text, lines[last+1].text, lines[last+1].afterGap)
	}
	if at > 0 && leadsIn(lines[0]) {
		return prose.Sentences(joined(strings.TrimRight(lines[0].text, " :")+":", text, at > 1 || lines[at].afterGap))
	}
	question := slices.IndexFunc(lines[last+1:], func(l line) bool { return !l.quoted && !l.heading && isQuestion(l.text) })
	switch {
	case at > 0 || last+1 == len(lines) || !lines[0].quoted && !opensSmall(text) || isPersonal(text):
	case lines[0].quoted && question >= 0:
		text = "“" + prose.Clip(text, longestQuote) + "” " + lines[last+1+question].text
	case len(lines) == last+2 && !lines[0].quoted && isPersonal(lines[last+1].text): // it opens small, as no title does
		text = joined(prose.Clip(text, longestQuote), lines[last+1].text, true)
	}
	return prose.Sentences(text)
}

// leadsIn reports whether the person's line breaks off, for what is pasted below.
func leadsIn(l line) bool {
	return !l.heading && !l.quoted && isSentence(l.text) && !isFormQuestion(l.text) && !strings.ContainsAny(l.text[len(l.text)-1:], ".,!?") &&
		(strings.HasSuffix(l.text, ":") && opensSmall(l.text) || isPersonal(l.text))
}

func opensSmall(text string) bool { return strings.IndexFunc(text, unicode.IsLower) == 0 }

func joined(first, second string, gap bool) string {
	if gap {
		return first + " " + prose.Ellipsis + " " + second
	}
	return first + " " + second
}

// commandIn returns the first command of what was copied from a terminal, or "".
func commandIn(request string) string {
	for text := range strings.Lines(request) {
		text = strings.TrimSpace(text)
		if prompt := shellPrompt().FindString(text[:min(len(text), 200)]); prompt != "" {
			return strings.Trim(text[len(prompt):], ` \`)
		}
	}
	return ""
}

// isFormQuestion is true of the boilerplate that issue forms open with.
func isFormQuestion(text string) bool {
	return prose.ContainsAny(strings.ToLower(text[:min(len(text), 80)]), "is your feature request related", "a clear and concise description", "is there an existing issue", "_no response_")
}

// isSentence is false of a lone path or name.
func isSentence(text string) bool {
	return strings.Contains(text, " ") || strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 })
}
