package excerpt

import (
	"cmp"
	"iter"
	"strings"
	"sync"
	"unicode"

	"gander/recall/internal/fixes"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

var (
	// pasted is a line of a traceback, a log, a terminal or code.
	pasted = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:Traceback \(|During handling|The above exception|File ["~/]|at \S+ ?\(|at \S+:\d|Caused by|goroutine \d|panic: |\S+\.\w+:\d+|-+> ?\d|>>> |[$❯%] |\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d|` +
			`(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception|Warning)(?::|$)|(?:import|from|def|func|class|package|#include|return) [\w.<"]+(?:$|[(:;]| import| as )|[\w.\[\]]+ ?[:+]?= |\w+=\S+ \w+=|[{}\[\]()<|]|[-=_*#~]{3,}|[A-Z]\w+ing [^.?]*\.\.\.$)|[;{]$|[\d)], done\.$|\d+% \(\d+/\d+\)`)
	})
	// markup opens a heading, a quotation or an item of a list.
	markup = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:#{1,6} +|> ?|[-*+] +(?:\[[ xX]\] +)?|\d+[.)] +)`)
	})
	// tag opens a title, as "[Bug]:" does.
	tag = sync.OnceValue(func() *prose.Pattern { return prose.MustCompile(`^\[[\w /-]{1,20}\]:? +`) })
)

// line is a line of a prompt that the person wrote, rather than pasted.
type line struct {
	text    string
	heading bool
}

// written yields the lines of a prompt that are prose, without their markup.
func written(prompt string) iter.Seq[line] {
	return func(yield func(line) bool) {
		var fenced, commented, traced bool
		rest := prompt
		for raw := range strings.Lines(prompt) {
			text := strings.TrimSpace(raw)
			if rest = rest[len(raw):]; strings.HasPrefix(rest, "❯ ") && !strings.ContainsAny(text[max(0, len(text)-1):], ".:?") {
				continue // the first line of a shell's two-line prompt
			}
			fence := strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
			skip := fenced || commented || fence || text == "" || traced && raw[0] <= ' ' || strings.HasPrefix(text, "- [")
			if fence && strings.Count(text, "```") != 2 {
				fenced = !fenced
			}
			commented = (commented || strings.HasPrefix(text, "<!--")) && !strings.Contains(text, "-->")
			if skip {
				continue
			}
			text = strings.TrimPrefix(text, tag().FindString(text))
			lead := markup().FindString(text)
			if traced = pasted().MatchString(text[len(lead):min(len(text), 400)]); traced {
				continue
			}
			bold := strings.HasPrefix(text, "**") && strings.HasSuffix(strings.TrimSuffix(text, ":"), "**")
			if !yield(line{strings.ReplaceAll(text[len(lead):], "**", ""), bold || strings.HasPrefix(lead, "#")}) {
				return
			}
		}
	}
}

func plainSentences(prompt string) (sentences []string) {
	for l := range written(prompt[:min(len(prompt), scanned)]) {
		if !l.heading {
			sentences = append(sentences, prose.Sentences(l.text)...)
		}
	}
	return sentences
}

// asked finds a request's title or first real line. A heading is a title only if it
// opens the request and says something; any other is a template's.
func (t teller) asked(request, title string) []string {
	const titleWords, looked = 4, 40
	var fallback string
	n := 0
	for l := range written(request) {
		if n++; n > looked {
			break
		}
		label := strings.HasSuffix(l.text, ":") && len(strings.Fields(l.text)) <= titleWords
		isTitle := n == 1 && len(strings.Fields(l.text)) >= titleWords && !strings.HasSuffix(l.text, ":") && !strings.HasSuffix(l.text, "?")
		if l.heading && !isTitle || label || isFormQuestion(l.text) {
			continue
		}
		if isSentence(l.text) && t.Substantial(l.text) {
			if strings.HasPrefix(l.text, "and ") && fallback != "" { // it goes on after a list
				l.text = fallback + " " + prose.Ellipsis + " " + l.text
			}
			return prose.Sentences(l.text)
		}
		fallback = cmp.Or(fallback, l.text)
	}
	if strings.Contains(request, "\n") || fallback == "" {
		if problem := fixes.ErrorLine(request); title == "" && session.LooksLikeError(problem) && problem != fallback {
			return []string{strings.TrimSpace(fallback + " (pasted) " + problem)}
		}
	}
	return prose.Sentences(cmp.Or(fallback, title, prose.FirstLine(request)))
}

// isFormQuestion is true of the boilerplate that issue forms open with.
func isFormQuestion(text string) bool {
	return prose.ContainsAny(strings.ToLower(text[:min(len(text), 80)]), "is your feature request related", "a clear and concise description", "is there an existing issue", "_no response_")
}

// isSentence is false of a lone path or name.
func isSentence(text string) bool {
	return strings.Contains(text, " ") || strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxLatin1 })
}
