package excerpt

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"gander/recall/internal/prose"
)

var (
	// pasted is a line of a traceback, a log, a terminal or code.
	pasted = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:Traceback \(|During handling|The above exception|Unhandled exception[.:] |Exception in thread "|Uncaught [\w.\\]+: |(?:PHP )?Fatal error: |thread '.*' panicked|\*\* \(\w|File ["~/]|at \S+ ?\(|at \S+:\d|Caused by|#\d+ +(?:0x|/|\{main|\[|[\w:]+ \(\w*[=)]|\S+\(\d)|[Ss]tack (?:back)?trace:|Program received signal|note: run with |thrown in /|goroutine \d|exit status \d|(?:\w+ )?(?:OS|[Vv]ersion|Platform|Browser|System|Environment): \S+(?: \S+){0,2}$|panic: |\S+\.\w+:\d+|-+> ?\d|>>> |\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d|` +
			`(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception|Warning)(?::|$)|(?:import|from|def|func|class|package|#include|return) [\w.<"]+(?:$|[(:;]| import| as )|[\w.\[\]]+ ?[:+]?= |\w+=\S+ \w+=|[{}\[\]()<|]|[-=_*#~]{3,}|[A-Z]\w+ing [^.?]*\.\.\.$)|[;{]$|[\d)], done\.$|\d+% \(\d+/\d+\)|` +
			`^\[?\d\d:\d\d:\d\d|^\[[\w.-]+:[\w.:-]+\]|^[\w:-]+(?:\t| {4})|<<-? ?['"]?[A-Z]+['"]?$| \\$`)
	})
	// shellPrompt opens a command line that was copied from a terminal.
	shellPrompt = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:[$❯%] |➜ +|(?:\(\S+\) )?\[?[\w.-]+@[\w.-]+[: ][^$%#]*[$%#] |(?:PS )?[A-Z]:\\[^>]*> ?)`)
	})
	// inquiry is a question, with or without its mark.
	inquiry = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:what|why|how|can (?:we|you)|any ideas?)\b|[?？]$`)
	})
	// personal is a line in which somebody speaks, as no program's output does.
	personal = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^no,|^(?:please|don't|do not|never|always|use|stop|fix)\b|^(?:this|that|it) (?:is|was|does|did|went|works|looks|seems)|(?:^| )(?:i|i'(?:m|d|ve|ll)|we|you|let's|lets|ich|wir|du|je|tu|puedes|я|мы|ты)(?: |:|$)`)
	})
	// greeting is a line of nothing but courtesy.
	greeting = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|hola|bonjour|salut|olá|ciao|привет)(?: \pL+)?[,.!]*(?: (?:(?:i )?hope (?:you|all)|how are you|thanks for|thank you for)[^,.!?]*[,.!?]*)*$`)
	})
	// courtesy is a sentence of nothing else.
	courtesy = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:(?:hi|hello|hey|good (?:morning|afternoon|evening)|hallo|hola|bonjour|olá|ciao)(?: \pL+)?|(?:i )?hope (?:you|all)[^,]*|(?:a |one )?quick (?:one|question)|sorry (?:if|to bother)[^,]*) ?[.!]+$`)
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
	// quoted says that it looks taken from elsewhere: an item, a quotation, or wrapped by a terminal.
	quoted bool
	// afterGap says that something was left out before it.
	afterGap bool
}

func isQuestion(text string) bool { return inquiry().MatchString(strings.ToLower(text)) }

func isPersonal(text string) bool {
	return isQuestion(text) || personal().MatchString(strings.ToLower(text[:min(len(text), 400)]))
}

// element is a line that is a tag, or is wrapped in a pair of them, as in a prompt that a program has filled in.
var element = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^</?[\w-]+>(?:([^<]*)</[\w-]+>)?$`) })

func withoutElement(line string) string {
	if !strings.HasPrefix(line, "<") {
		return line
	}
	return strings.TrimSpace(element().ReplaceAllString(line, "$1"))
}

// written yields the lines of a prompt that are prose, without their markup.
func written(prompt string) iter.Seq[line] {
	return func(yield func(line) bool) {
		var fenced, commented, traced, printed, panicked, gap bool
		rest := prompt
		for raw := range strings.Lines(prompt) {
			text := strings.TrimSpace(raw)
			if rest = rest[len(raw):]; strings.HasPrefix(rest, "❯ ") && !strings.ContainsAny(text[max(0, len(text)-1):], ".:?") {
				gap = true
				continue // the first line of a shell's two-line prompt
			}
			fence := strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
			skip := fenced || commented || fence || text == "" || traced && raw[0] <= ' ' || strings.HasPrefix(text, "- [") || panicked
			panicked = strings.HasSuffix(text, ":") && strings.Contains(text, "' panicked at ") // Rust's message is on the next line
			if fence && strings.Count(text, "```") != 2 {
				fenced = !fenced
			}
			commented = (commented || strings.HasPrefix(text, "<!--")) && !strings.Contains(text, "-->")
			typed := !skip && shellPrompt().MatchString(text[:min(len(text), 200)])
			if printed = typed || printed && text != "" && !isPersonal(text); skip || printed {
				gap, traced = gap || text != "", traced || printed
				continue
			}
			if text = withoutElement(strings.TrimPrefix(text, tag().FindString(text))); text == "" {
				continue
			}
			lead := markup().FindString(text)
			if traced = pasted().MatchString(text[len(lead):min(len(text), 400)]); traced {
				gap = true
				continue
			}
			bold := strings.HasPrefix(text, "**") && strings.HasSuffix(strings.TrimSuffix(text, ":"), "**")
			heading := bold || strings.HasPrefix(lead, "#")
			wrapped := strings.HasPrefix(rest, "  ") && !strings.ContainsAny(text[max(0, len(text)-1):], ".:?")
			if !yield(line{strings.ReplaceAll(text[len(lead):], "**", ""), heading, !heading && (lead != "" || wrapped), gap}) {
				return
			}
			gap = false
		}
	}
}

// Written returns the sentences of a prompt that the person wrote, rather than pasted.
func Written(prompt string) (sentences []string) {
	for l := range written(prompt[:min(len(prompt), scanned)]) {
		if !l.heading {
			sentences = append(sentences, prose.Sentences(l.text)...)
		}
	}
	return sentences
}
