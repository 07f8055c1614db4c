package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/convert"
	"gander/recall/internal/prose"
)

// PowerShell and cmd lines often parse as POSIX ones, and then mean something else: a
// backslash is no escape, a backtick no substitution, and NUL no file. A history does not say
// which shell ran a line, so one is read their way only for a word that no other shell has.

var (
	windowsProgram = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[A-Z][a-zA-Z]+-[A-Z][a-zA-Z]+$|^(?i:(?:get|set|new|remove|select|where|foreach|test|invoke|out|write|copy|move)-` +
			`(?:item|childitem|content|location|object|string|path|process|file|host|output|command|webrequest)|cmd|powershell|findstr|taskkill|robocopy|xcopy)(?:\.exe)?$`)
	})
	windowsWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[A-Za-z]:\\|\.\.?\\\w|(?i:\$env:)|\$null$|\$LASTEXITCODE\b)|^[^+]*%[A-Z][A-Za-z_]{3,}%`)
	})
	// switched are cmd's own commands, which take options such as /s.
	switched = set(`cd dir rd rmdir del erase copy move`)
)

// mayBeWindows is a quick test, which nearly all other lines fail.
func mayBeWindows(line string) bool {
	for i := 1; i < len(line)-1; i++ {
		switch before, after := line[i-1], line[i+1]; line[i] {
		case '\\':
			if before == ':' || before == '.' {
				return true
			}
		case '-':
			if before >= 'a' && before <= 'z' && after >= 'A' && after <= 'Z' {
				return true
			}
		case '/':
			if before == ' ' && (i+2 == len(line) || line[i+2] == ' ') {
				return true
			}
		case '%', '`', '^':
			return true
		}
	}
	return prose.ContainsAny(line, "nul", "NUL", "$env:", "$Env:", "$LAST", "powershell", "findstr", "-item", "-content", "-childitem", "-object")
}

// lexeme is a word, or else one of the operators between them.
type lexeme struct {
	text             string
	from, to         int
	operator, quoted bool
}

var windowsOperators = []string{"&&", "||", "2>&1", "*>&1", "1>&2", "*>>", "2>>", "*>", "2>", "1>", ">>", ">", "<", "|", "&", ";", "\n", "{", "}", "$(", "@(", "(", ")"}

func operatorAt(text string) string {
	if i := slices.IndexFunc(windowsOperators, func(op string) bool { return strings.HasPrefix(text, op) }); i >= 0 {
		return windowsOperators[i]
	}
	return ""
}

// continuation is the length of a backtick or caret that ends a line, with that end.
func continuation(text string) int {
	if text[0] == '`' || text[0] == '^' {
		for _, end := range []string{"\n", "\r\n"} {
			if strings.HasPrefix(text[1:], end) {
				return 1 + len(end)
			}
		}
	}
	return 0
}

func lexWindows(line string) (all []lexeme, continued bool) {
	for at := 0; at < len(line); {
		if n := continuation(line[at:]); n > 0 {
			at, continued = at+n, continued || at > 0 && line[at-1] == ' '
		} else if strings.IndexByte(" \t\r", line[at]) >= 0 {
			at++
		} else if line[at] == '#' {
			at += strings.IndexByte(line[at:]+"\n", '\n')
		} else if op := operatorAt(line[at:]); op != "" {
			all, at = append(all, lexeme{text: op, operator: true}), at+len(op)
		} else {
			word := lexWord(line, at)
			all, at = append(all, word), word.to
		}
	}
	return all, continued
}

func lexWord(line string, from int) lexeme {
	for _, quote := range []string{"'", `"`} { // a here-string
		if text, _, closed := strings.Cut(line[from:], "\n"+quote+"@"); closed && strings.HasPrefix(text, "@"+quote) {
			return lexeme{text: strings.TrimSpace(text[2:]), from: from, to: from + len(text) + len("\n'@"), quoted: true}
		}
	}
	word := lexeme{from: from, to: from, quoted: line[from] == '"' || line[from] == '\''}
	var text []byte
	for quote := byte(0); word.to < len(line); word.to++ {
		switch c, last := line[word.to], word.to+1 == len(line); {
		case quote == 0 && word.to > from && (strings.IndexByte(" \t\r\n;|&<>(){}", c) >= 0 || continuation(line[word.to:]) > 0):
			word.text = string(text)
			return word
		case c == '`' && quote != '\'' && !last, c == '^' && quote == 0 && !last && strings.IndexByte("&|<>^()", line[word.to+1]) >= 0,
			c == quote && !last && line[word.to+1] == quote:
			word.to++
			text = append(text, line[word.to])
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		default:
			text = append(text, c)
		}
	}
	word.text = string(text)
	return word
}

// windowsReader makes steps of lexemes.
type windowsReader struct {
	*reader
	around Step
	// step is the one being read, of words.
	step  Step
	words []lexeme
	// pipeline and list are the first of the steps of each.
	pipeline, list int
	nesting        int
	// certain says that something was met which no POSIX line has.
	certain bool
}

// readWindows reads a line if it is PowerShell's or cmd's, or is known to be.
func (r *reader) readWindows(around Step, known bool) bool {
	if !known && (!mayBeWindows(r.source) || strings.Contains(r.source, "<<")) {
		return false
	}
	lexemes, continued := lexWindows(strings.TrimSpace(r.source))
	w := windowsReader{reader: &reader{source: strings.TrimSpace(r.source), dir: r.dir, depth: r.depth}, around: around, step: around, certain: known || continued}
	for i := 0; i < len(lexemes); i++ {
		switch l := lexemes[i]; {
		case !l.operator:
			w.words, w.certain = append(w.words, l), w.certain || !l.quoted && windowsWord().MatchString(w.source[l.from:l.to])
		case strings.Contains(l.text, ">&"):
		case strings.ContainsAny(l.text, "<>") && i+1 < len(lexemes):
			i++
			w.certain = w.certain || !lexemes[i].quoted && windowsWord().MatchString(lexemes[i].text)
			if nowhere := strings.EqualFold(lexemes[i].text, "nul") || strings.EqualFold(lexemes[i].text, "$null"); nowhere {
				w.certain = true
			} else if l.text != "<" {
				w.step.Writes = append(slices.Clip(w.step.Writes), strings.ReplaceAll(lexemes[i].text, `\`, "/"))
			}
		case l.text == "&" && len(w.words) == 0 && i+1 < len(lexemes) && lexemes[i+1].quoted: // PowerShell's way to run a quoted path
			w.words, w.certain = append(w.words, lexeme{text: lexemes[i+1].text, from: strings.LastIndexByte(w.source[:lexemes[i+1].from], '&'), to: lexemes[i+1].to}), true
			i++
		default:
			w.end(l.text, i+1 < len(lexemes))
		}
	}
	if w.end(";", false); w.certain {
		r.steps = append(r.steps, w.steps...)
	}
	return w.certain
}

// end adds the step that an operator ends, and says what that means for those around it.
func (w *windowsReader) end(operator string, more bool) {
	opens := strings.HasSuffix(operator, "(") || operator == "{"
	w.step.Nested = w.step.Nested || w.nesting > 0 || opens // its own text is not all of it
	filter := w.step.Filter
	if w.addWords(); filter && len(w.steps) > w.pipeline && !slices.Contains([]string{"tee-object", "out-string", "out-host"}, w.steps[len(w.steps)-1].Program()) {
		for i := w.pipeline; i < len(w.steps)-1; i++ {
			w.steps[i].Filtered = true
		}
	}
	w.step, w.words = w.around, nil
	hidden := len(w.steps)
	switch {
	case opens:
		w.nesting++
	case operator == ")" || operator == "}":
		w.nesting = max(0, w.nesting-1)
	case operator == "|":
		w.step.Filter, hidden = true, w.pipeline
	case operator == "||":
		w.step.Nested, hidden = true, w.list
	case operator != "&&" && more:
		hidden, w.list = w.list, len(w.steps)
	}
	for i := hidden; i < len(w.steps); i++ {
		w.steps[i].Hidden = true
	}
	if operator != "|" {
		w.pipeline = len(w.steps)
	}
}

// expressions open what runs no program.
var expressions = set(`if else elseif foreach for while do try catch finally function param switch return throw rem`)

func (w *windowsReader) addWords() {
	if len(w.words) == 0 {
		return
	}
	step, first := w.step, w.words[0]
	step.Text, step.Hidden = w.source[first.from:w.words[len(w.words)-1].to], step.Hidden || step.Nested
	words := convert.Each(w.words, func(l lexeme) string {
		if l.quoted && strings.ContainsAny(l.text, "\n*[") { // text or a pattern, and no path
			return l.text
		}
		return strings.ReplaceAll(l.text, `\`, "/")
	})
	w.certain = w.certain || !first.quoted && windowsProgram().MatchString(words[0])
	dir, name := path.Split(words[0])
	name = strings.ToLower(name)
	for _, ending := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ending)
	}
	if words[0] = dir + name; switched[name] {
		for i, word := range words {
			if len(word) == 2 && word[0] == '/' {
				words[i], w.certain = "-"+word[1:], w.certain || name != "cd" || len(words) > 2
			}
		}
	}
	switch inner := slices.IndexFunc(words, runsTheRest); {
	case (name == "cmd" || name == "powershell" || name == "pwsh") && inner > 0 && inner+1 < len(words) && w.depth < maxDepth:
		rest := reader{source: w.source[w.words[inner+1].from:w.words[len(words)-1].to], dir: w.dir, depth: w.depth + 1}
		if inner+2 == len(words) {
			rest.source = w.words[inner+1].text
		}
		rest.readWindows(step, true)
		w.steps = append(w.steps, rest.steps...)
	case strings.HasPrefix(name, "$env:") && strings.Contains(step.Text, "="), name == "set" && len(words) == 2 && strings.Contains(words[1], "="):
		w.add(step, []string{"export", strings.TrimPrefix(strings.TrimPrefix(strings.Join(words, ""), "set"), "$env:")})
	case name != "" && name[0] == '$' && len(words) > 2 && words[1] == "=":
		w.words, w.step.Nested = w.words[2:], true
		w.addWords()
	case first.quoted, name == "", strings.IndexByte("$-[@.:", words[0][0]) >= 0 && dir == "", expressions[name]:
	case slices.Contains([]string{"cd", "chdir", "set-location", "sl", "push-location"}, name):
		w.add(step, append([]string{"cd"}, Step{Words: words}.Operands()...))
	default:
		w.add(step, words)
	}
}

func runsTheRest(flag string) bool {
	return slices.Contains([]string{"/c", "-c", "-command"}, strings.ToLower(flag))
}
