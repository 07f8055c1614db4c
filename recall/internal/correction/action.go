package correction

import (
	"path"
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
)

// Action is what the assistant had done. At most one of Command and File is set.
type Action struct {
	Command, File string

	step shell.Step
	// named is how much of it the person named, or 0 if it was only the last thing done.
	named int
	// swapped says that another program was asked for, to do the same.
	swapped bool
	// inTest says that File is one.
	inTest bool
}

var (
	nodeInstallers   = []string{"npm", "pnpm", "yarn", "bun", "npx", "pnpx", "bunx"}
	pythonInstallers = []string{"pip", "pip3", "uv", "poetry", "pipenv", "conda", "mamba", "pdm"}
)

// rivals are programs that do the same job, of which a project picks one.
var rivals = [][]string{
	nodeInstallers,
	pythonInstallers,
	{"docker", "podman", "nerdctl"},
	{"make", "just", "task", "mise", "mage"},
	{"mvn", "maven", "gradle", "gradlew", "mvnw"},
	{"jest", "vitest", "mocha"},
	{"pytest", "unittest", "nose"},
	{"black", "ruff", "flake8", "pylint", "yapf"},
	{"eslint", "biome", "prettier", "oxlint"},
	{"terraform", "tofu", "opentofu"},
	{"grep", "rg", "ripgrep"},
	{"apt", "apt-get", "brew", "nix"},
}

func installs(program string) bool {
	return slices.Contains(nodeInstallers, program) || slices.Contains(pythonInstallers, program)
}

func areRivals(a, b string) bool {
	return a != b && slices.ContainsFunc(rivals, func(of []string) bool { return slices.Contains(of, a) && slices.Contains(of, b) })
}

// wordsOf splits text into what could be a command's words.
func wordsOf(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r > '~' || r <= ' ' || strings.ContainsRune("`\"'(),;:!?", r) })
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".")
	}
	return words
}

// exchange is the entries between a message and the one before it, or the one after.
type exchange struct {
	*work.Log
	from, to int
}

func exchangeBefore(log *work.Log, message int) exchange {
	from := message
	for from > 0 && log.Entries[from-1].Kind == session.User { // it may be the second of two
		from--
	}
	to := from
	for from > 0 && log.Entries[from-1].Kind != session.User {
		from--
	}
	return exchange{log, from, to}
}

func exchangeAfter(log *work.Log, message int) exchange {
	to := message + 1
	for to < len(log.Entries) && log.Entries[to].Kind != session.User {
		to++
	}
	return exchange{log, message + 1, to}
}

func (x exchange) request() string {
	if x.from == 0 {
		return ""
	}
	return x.Entries[x.from-1].Text
}

func (x exchange) setting() (s setting) {
	const ending = 200
	if s.answered = x.to > x.from; s.answered {
		last := x.Entries[x.to-1]
		if last.Kind == session.Assistant {
			s.said, s.asked = last.Text, prose.Asks(last.Text[max(0, len(last.Text)-ending):])
		}
		s.worked = slices.ContainsFunc(x.Entries[x.from:x.to], func(e session.Entry) bool { return e.Kind == session.Edit || e.Kind == session.Command })
	}
	return s
}

// steps lists what it ran, the last first.
func (x exchange) steps() (steps []shell.Step) {
	for i := x.from; i < x.to; i++ {
		if x.Entries[i].Kind == session.Command {
			line := x.Line(i)
			if line == nil { // the person refused it, which is an objection too
				line = shell.Parse(x.Entries[i].Text)
			}
			steps = append(steps, line...)
		}
	}
	slices.Reverse(steps)
	return slices.DeleteFunc(steps, func(s shell.Step) bool { return s.Idles() || s.Filter })
}

// action finds what a message spoke against: what it names, or else the only thing
// that was changed, if it points at something.
func (x exchange) action(s statement) Action {
	words := wordsOf(lower(s.words))
	var best Action
	steps := x.steps()
	for _, step := range steps {
		if n, swapped := mentions(words, step); n > best.named {
			best = Action{Command: step.Text, step: step, named: n, swapped: swapped}
		}
	}
	if best.named > 0 {
		return best
	}
	if len(steps) > 0 && len(x.Files(x.from, x.to)) == 0 && (strings.HasPrefix(s.rule, "you forgot") || x.redone(steps[0])) {
		return Action{Command: steps[0].Text, step: steps[0], named: 1}
	}
	files := slices.DeleteFunc(x.Files(x.from, x.to), func(f work.File) bool { return f.Standing == work.Scratch })
	for _, f := range files {
		if name := lower(f.Name); slices.ContainsFunc(words, func(word string) bool { return namesFile(word, name) }) {
			return Action{File: f.Name, named: 1}
		}
	}
	changes := slices.DeleteFunc(steps, shell.Step.Looks)
	if len(files) > 0 || len(changes) > 1 { // a check is what was done only if it was all
		changes = slices.DeleteFunc(changes, func(s shell.Step) bool { return s.Check() != shell.NoCheck })
	}
	switch {
	case len(files) == 1 && len(changes) == 0:
		return Action{File: files[0].Name, inTest: files[0].Standing == work.Test}
	case len(files) == 0 && len(changes) == 1:
		return Action{Command: changes[0].Text, step: changes[0]}
	}
	return Action{}
}

// redone reports whether the answer to the message after an exchange began by running a step's program in another way.
func (x exchange) redone(step shell.Step) bool {
	message := x.to
	for message+1 < len(x.Entries) && x.Entries[message+1].Kind == session.User {
		message++
	}
	next := exchangeAfter(x.Log, message).steps()
	if len(next) == 0 {
		return false
	}
	first := next[len(next)-1]
	return first.Text != step.Text && shell.Unversioned(first.Program()) == shell.Unversioned(step.Program()) &&
		(step.Program() != "git" || first.Verb() == step.Verb()) && (!step.Looks() || first.Verb() == step.Verb() && step.Probes() && step.Verb() != "")
}

func namesFile(word, file string) bool {
	return word == path.Base(file) || strings.Contains(word, "/") && len(word) > 2 && strings.Contains(file, strings.Trim(word, "/*"))
}

// everydayPrograms have names that are mostly just words.
var everydayPrograms = []string{"go", "make", "just", "task", "find", "test", "time", "which", "head", "tail", "sort", "touch", "open", "set", "read", "file", "git", "do", "for", "if", "cut", "date", "diff"}

// mentions counts how much of a step some words name.
func mentions(words []string, step shell.Step) (n int, swapped bool) {
	program := step.Program()
	plain := func(word string) bool { return !slices.Contains(everydayPrograms, word) }
	swapped = slices.ContainsFunc(words, func(word string) bool { return plain(word) && areRivals(strings.TrimPrefix(word, "./"), program) })
	if at := slices.Index(words, program); swapped || at >= 0 && (plain(program) || at+1 < len(words) && words[at+1] == step.Verb()) {
		n = 2
	}
	if step.Looks() && n == 0 {
		return 0, false
	}
	for _, word := range slices.Concat(step.Prefix, step.Words[1:]) {
		own := word == "sudo" || strings.HasPrefix(word, "--") || word == step.Verb() && (program == "git" || plain(program) && step.Check() == shell.NoCheck && !slices.Contains(filler, word))
		if said := slices.ContainsFunc(words, func(w string) bool { return isFormOf(w, strings.TrimLeft(word, "-")) }); said && (n > 0 || own) {
			n++
		}
	}
	return n, swapped
}

// isFormOf takes "force-pushing" for a form of both "force" and "push".
func isFormOf(said, word string) bool {
	return len(word) > 2 && (strings.TrimLeft(said, "-") == word || slices.ContainsFunc(strings.Split(said, "-"), func(piece string) bool {
		rest, ok := strings.CutPrefix(piece, word)
		return ok && slices.Contains([]string{"", "s", "es", "ed", "ing", "ting", "ted"}, rest)
	}))
}

// namesRival reports whether a message is one short line that names one of the rivals.
func namesRival(message string) bool {
	const longest = 200
	return len(message) <= longest && !strings.Contains(message, "\n") && len(programsIn([]string{lower(message)})) > 0
}

// swap finds a correction by what followed it, with no word of any language: a short
// message names a program, and that then does what another had just done.
func swap(log *work.Log, message int) (Action, bool) {
	text := log.Entries[message].Text
	if prose.Asks(text) {
		return Action{}, false
	}
	words := wordsOf(strings.ReplaceAll(lower(text), "./", ""))
	for _, next := range exchangeAfter(log, message).steps() {
		if !slices.Contains(words, next.Program()) || slices.Contains(everydayPrograms, next.Program()) {
			continue
		}
		for _, step := range exchangeBefore(log, message).steps() {
			if areRivals(step.Program(), next.Program()) && sharesOperand(step, next) {
				return Action{Command: step.Text, step: step, named: 1, swapped: true}, true
			}
		}
	}
	return Action{}, false
}

// rival finds a correction in an objection or a demand that names another program for the job just done.
func (x exchange) rival(message string) (Action, bool) {
	c, low := theCues(), lower(message)
	if !c.demand.MatchString(low) && (!c.objection.MatchString(low) || prose.Asks(low)) || c.musing.MatchString(low) {
		return Action{}, false
	}
	action := x.action(statement{words: message})
	return action, action.swapped
}

func sharesOperand(a, b shell.Step) bool {
	return slices.ContainsFunc(a.Operands(), func(operand string) bool { return slices.Contains(b.Operands(), operand) })
}

// detached copies an action out of the session's memory.
func (a Action) detached() Action {
	const longest = 200
	a.Command, a.File = strings.Clone(prose.Clip(prose.OneLine(a.Command), longest)), strings.Clone(a.File)
	if a.step = (shell.Step{}); a.Command != "" {
		if line := shell.Parse(a.Command); len(line) > 0 {
			a.step = line[0]
		}
	}
	return a
}
