// Package shell says what a command line does, from a real parse of it.
package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Line is the simple commands of a command line, in the order in which they start.
type Line []Step

// Step is one simple command.
type Step struct {
	// Words are the program and its arguments, unquoted. There is at least one.
	Words []string
	// Prefix is what stood before them: variables, and wrappers such as sudo.
	Prefix []string
	// Text is both as they were written, with no redirection.
	Text string
	// Dir is where the line had changed to, or "".
	Dir string
	// Writes are the files that its output goes to.
	Writes []string
	// Input is its here-document.
	Input string
	// Hidden says that the line can exit 0 although this failed.
	Hidden bool
	// Filter says that it reads a pipe, and Filtered that its output goes through
	// one that may drop the end.
	Filter, Filtered bool
	// Head is how many of its first lines are all that is shown, or 0.
	Head int
	// Nested says that it is in a loop, a condition or a substitution, or in a line
	// that could not be parsed. It cannot be repeated by itself.
	Nested bool
}

// Program is the name of the program, without its folder or .exe.
func (s Step) Program() string {
	return strings.TrimSuffix(path.Base(strings.ReplaceAll(s.Words[0], `\`, "/")), ".exe")
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Parse splits a line. One that no shell would take is a single step.
func Parse(line string) Line {
	r := reader{source: line}
	r.read(Step{})
	return r.steps
}

// maxDepth is how many shells are followed into each other.
const maxDepth = 3

// reader collects the steps of some source. Its methods take a Step that holds
// only what a command inherits from what is around it.
type reader struct {
	source string
	dir    string
	depth  int
	steps  Line
}

func (r *reader) read(around Step) {
	if r.readWindows(around, false) {
		return
	}
	if words := plainWords(r.source); words != nil {
		around.Text = r.source
		r.add(around, words)
		return
	}
	r.parse(around)
}

func (r *reader) parse(around Step) {
	parser, _ := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	if file, err := parser.Parse(strings.NewReader(r.source), ""); err == nil {
		r.list(file.Stmts, around)
	} else if words := strings.Fields(r.source); len(words) > 0 {
		r.steps = append(r.steps, Step{Words: words, Text: r.source, Nested: true})
	}
}

func (r *reader) list(statements []*syntax.Stmt, around Step) {
	for i, statement := range statements {
		own := around
		own.Hidden = own.Hidden || i < len(statements)-1
		r.statement(statement, own)
	}
}

func (r *reader) statement(s *syntax.Stmt, around Step) {
	around.Hidden = around.Hidden || s.Negated || s.Background
	for _, redirect := range s.Redirs {
		switch target := r.word(redirect.Word); redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll:
			if !strings.HasPrefix(target, "/dev/") {
				around.Writes = append(slices.Clip(around.Writes), target)
			}
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			around.Input = target + "\n" + r.word(redirect.Hdoc)
		}
	}
	switch command := s.Cmd.(type) {
	case nil:
		r.add(around, []string{":"}) // only a redirection
	case *syntax.CallExpr:
		r.call(command, around)
	case *syntax.BinaryCmd:
		r.binary(command, around)
	case *syntax.Block:
		r.list(command.Stmts, around)
	case *syntax.Subshell:
		dir := r.dir
		r.list(command.Stmts, around)
		r.dir = dir
	case *syntax.TimeClause:
		if from := len(r.steps); command.Stmt != nil {
			if r.statement(command.Stmt, around); len(r.steps) > from { // in some shells it is a program, which may be missing
				r.steps[from].Prefix = append([]string{"time"}, r.steps[from].Prefix...)
			}
		}
	case *syntax.DeclClause:
		around.Text = r.text(command)
		r.add(around, strings.Fields(around.Text))
	default:
		r.nested(command)
	}
}

func (r *reader) binary(c *syntax.BinaryCmd, around Step) {
	left, right, from := around, around, len(r.steps)
	piped := c.Op == syntax.Pipe || c.Op == syntax.PipeAll
	left.Hidden, right.Filter = left.Hidden || c.Op != syntax.AndStmt, right.Filter || piped
	if c.Op == syntax.OrStmt {
		right.Nested = true // it may never have run
	}
	r.statement(c.X, left)
	to := len(r.steps)
	r.statement(c.Y, right)
	if piped && slices.ContainsFunc(r.steps[to:], func(s Step) bool { return !slices.Contains([]string{"tail", "tee", "cat"}, s.Program()) }) {
		for i := from; i < to; i++ {
			r.steps[i].Filtered, r.steps[i].Head = true, cmp.Or(r.steps[to].linesKept(), r.steps[i].Head)
		}
	}
}

func (s Step) linesKept() int {
	const usual = 10
	if s.Program() != "head" {
		return 0
	}
	n, _ := strconv.Atoi(strings.TrimLeft(s.Words[len(s.Words)-1], "-n=lies")) // with no number, the usual
	return cmp.Or(n, usual)
}

func (r *reader) nested(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		s, ok := n.(*syntax.Stmt)
		if ok {
			r.statement(s, Step{Hidden: true, Nested: true})
		}
		return !ok
	})
}

func (r *reader) call(c *syntax.CallExpr, step Step) {
	r.nested(c) // its substitutions
	var words []string
	for _, assignment := range c.Assigns {
		words = append(words, r.text(assignment))
	}
	for _, w := range c.Args {
		words = append(words, r.word(w))
	}
	if step.Text = r.text(c); len(c.Args) == 0 {
		words = append([]string{"export"}, words...)
	}
	r.add(step, words)
}

func (r *reader) add(step Step, words []string) {
	at := programAt(words)
	step.Prefix, step.Words, step.Dir = words[:at], words[at:], r.dir
	switch program := step.Program(); {
	case (program == "cd" || program == "pushd") && len(step.Words) == 2:
		if to := step.Words[1]; path.IsAbs(to) || strings.HasPrefix(to, "~") || strings.HasPrefix(to, "$") || strings.HasPrefix(to, "%") || strings.Index(to, ":") == 1 {
			r.dir = path.Clean(to)
		} else {
			r.dir = path.Join(r.dir, to)
		}
	case strings.HasSuffix(program, "sh") && len(step.Words) == 3 && (step.Words[1] == "-c" || step.Words[1] == "-lc") && r.depth < maxDepth:
		inner := reader{source: step.Words[2], dir: r.dir, depth: r.depth + 1}
		inner.read(step)
		r.steps = append(r.steps, inner.steps...)
		return
	}
	r.steps = append(r.steps, step)
}

func (r *reader) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(r.source))
	return r.source[min(int(node.Pos().Offset()), end):end]
}

func (r *reader) word(w *syntax.Word) string {
	if w == nil {
		return ""
	}
	return r.unquote(w.Parts)
}

// unquote leaves expansions as they were written.
func (r *reader) unquote(parts []syntax.WordPart) (text string) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text += part.Value
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			text += r.unquote(part.Parts)
		default:
			text += r.text(part)
		}
	}
	return text
}
