package fixes

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
	"gander/recall/token"
)

// fixReach is how many entries may lie between a failure and its pass. Further
// apart, what was done in between is mostly other work.
const fixReach = 40

// pair is a command that failed, what was then done, and the same command
// passing. All are indexes of entries.
type pair struct {
	signature      string
	failed, passed int
	steps          []int
}

// fixedTerm marks, in the index, a failure that has a pair. Every such failure
// also has the term of the empty signature.
func fixedTerm(signature string) token.Term { return token.Exact("fixed", signature) }

// failedStep returns what a command that failed had set out to do. For some, such
// as grep, failing is only an answer.
func failedStep(log *work.Log, i int) (shell.Step, bool) {
	if log.Entries[i].Status != session.Failed {
		return shell.Step{}, false
	}
	return log.Line(i).Main()
}

// IndexTerms returns the terms by which the fix for an entry's failure is found, if it has one.
func IndexTerms(log *work.Log, i int) []token.Token {
	if p, ok := pairFrom(log, i); ok {
		return []token.Token{{Term: fixedTerm(p.signature), Extra: true}, {Term: fixedTerm(""), Extra: true}}
	}
	return nil
}

// failure is a command that failed. Its error is worked out only when needed,
// since most failures are never run again.
type failure struct {
	log   *work.Log
	at    int
	step  shell.Step
	error func() string
}

func failureAt(log *work.Log, i int) (failure, bool) {
	step, ok := failedStep(log, i)
	if !ok {
		return failure{}, false
	}
	return failure{log, i, step, sync.OnceValue(func() string { return ErrorLine(log.Entries[i].Output) })}, true
}

func (f failure) signature() string {
	text, _ := signature(f.error())
	return text
}

// rerunAt finds the step of an entry that runs the failed one again.
func (f failure) rerunAt(i int) (step shell.Step, how shell.Rerun) {
	output := f.log.Entries[f.at].Output
	for _, s := range f.log.Line(i) {
		// Only the error itself may name a word, but the whole output is at hand.
		if s.Reruns(f.step, output) == shell.Unrelated {
			continue
		}
		if own := s.Reruns(f.step, f.error()); own > how {
			step, how = s, own
		}
	}
	return step, how
}

// recursAt reports whether an entry shows the same error.
func (f failure) recursAt(i int) bool {
	text, _ := signature(ErrorLine(f.log.Entries[i].Output))
	return text == f.signature()
}

// pairFrom follows a failure to its pass. If the same error comes again, what
// was tried did not fix it, and the pair is that later failure's.
func pairFrom(log *work.Log, failed int) (pair, bool) {
	f, ok := failureAt(log, failed)
	if !ok {
		return pair{}, false
	}
	p := pair{failed: failed}
	for i := failed + 1; i < min(len(log.Entries), failed+fixReach); i++ {
		step, how := f.rerunAt(i)
		switch {
		case how == shell.Unrelated:
			p.steps = append(p.steps, i)
		case how == shell.Narrower || how == shell.Altered && !step.Repairs(f.step, log.Entries[failed].Output) || log.Stashed(i):
		case f.signature() == "" || f.recursAt(i):
			return p, false
		case log.Passed(i, step) || f.fellSilent(i, step):
			p.signature, p.passed, p.steps = f.signature(), i, f.keptSteps(p.steps)
			return p, !slices.ContainsFunc(p.steps, f.dropsATest) && !f.gitChangedTheCode(i) && !f.inAnotherCheckout(i, step) && !f.cameBack(i) && (len(p.steps) > 0 || how == shell.Altered || f.preparedAt(i, step))
		}
	}
	return p, false
}

// fellSilent reports whether the very same line of a compiler or a linter, which prints nothing
// when all is well, has now printed nothing.
func (f failure) fellSilent(i int, rerun shell.Step) bool {
	e := f.log.Entries[i]
	return e.Status == session.Passed && e.Text == f.log.Entries[f.at].Text && (e.Output == "" || e.Output == "(no output)") &&
		(rerun.Check() == shell.Lints || rerun.Check() == shell.Builds)
}

// gitChangedTheCode reports whether the pass was of other code than the failure.
// A stash that was brought back changed nothing. To a git command, such as a push
// that is refused, git may be the fix.
func (f failure) gitChangedTheCode(passed int) bool {
	stashes := 0
	for i := f.at + 1; i <= passed && f.step.Program() != "git"; i++ {
		for _, effect := range f.log.Git(i) {
			switch effect {
			case shell.Stashes:
				stashes++
			case shell.Unstashes:
				stashes--
			default:
				return true
			}
		}
	}
	return stashes != 0 || len(f.log.Git(f.at)) > 0 && f.step.Program() != "git"
}

// inAnotherCheckout reports whether the pass was in a folder that git had just made.
func (f failure) inAnotherCheckout(passed int, rerun shell.Step) bool {
	for i := f.at + 1; i <= passed && rerun.Dir != f.step.Dir; i++ {
		if slices.ContainsFunc(f.log.Line(i), func(s shell.Step) bool {
			return s.Program() == "git" && (s.Verb() == "worktree" || s.Verb() == "clone") && !s.Looks()
		}) {
			return true
		}
	}
	return false
}

// keptSteps leaves the entries that changed something real, and for good.
func (f failure) keptSteps(steps []int) []int {
	log := f.log
	return slices.DeleteFunc(steps, func(i int) bool {
		if files := log.Edits(i); len(files) > 0 {
			return !slices.ContainsFunc(files, func(name string) bool { return f.mayDependOn(name) && log.UndoneAt(name, i) == 0 })
		}
		main, _ := log.Line(i).Main()
		return !log.Changes(i) || !slices.ContainsFunc(log.Line(i), f.leavesAMark) || len(log.Git(i)) > 0 && f.step.Program() != "git" || log.IsScratchStep(main) && main.Check() > shell.NoCheck && !main.Inline()
	})
}

// mayDependOn is false of a scratch file, and for a test, of a page of text that it does not name.
func (f failure) mayDependOn(name string) bool {
	unread := f.step.Check() == shell.Tests && path.Ext(name) == ".md" && !strings.Contains(f.log.Entries[f.at].Output, path.Base(name))
	return !unread && f.log.Standing(name) != work.Scratch
}

// leavesAMark is false of a step that only finds something out, at most saving that to a scratch file, or that clears one away.
func (f failure) leavesAMark(s shell.Step) bool {
	s.Writes = slices.DeleteFunc(slices.Clone(s.Writes), func(name string) bool { return f.log.Standing(f.log.Resolve(s.Dir, name)) == work.Scratch })
	return !s.Looks() && !s.Fetches() && !s.Selects() && !s.Prints() && (len(s.Removes()) == 0 || !f.log.IsScratchStep(s))
}

// skipMark is how the common runners are told to pass a test over.
var skipMark = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`\b(?:it|test|describe|context|mark|unittest)\.(?:skip|todo|xfail)\b|\b(?:xit|xtest|xdescribe|markTestSkipped)\(|#\[ignore|@Disabled|@Ignore|\[Ignore|\(Skip *=|(?m:^\t?t\.Skip)`)
})

// dropsATest reports whether an entry deletes a test or switches one off, so that less is checked.
func (f failure) dropsATest(i int) bool {
	if e := f.log.Entries[i]; e.Kind == session.Edit {
		return skipMark().MatchString(cmp.Or(e.Change.After, e.Output)) && !skipMark().MatchString(e.Change.Before)
	}
	return slices.ContainsFunc(f.log.Line(i), func(s shell.Step) bool {
		return slices.ContainsFunc(s.Removes(), func(name string) bool {
			return f.step.Check() == shell.Tests && f.log.Standing(path.Join("folder", path.Base(name))) == work.Test && slices.Contains(codeEndings, path.Ext(name))
		})
	})
}

var codeEndings = strings.Fields(".go .py .js .jsx .mjs .ts .tsx .rb .rs .java .kt .cs .php .exs .swift .c .cpp")

// preparedAt reports whether the passing line itself did something new first, such
// as entering a virtual environment.
func (f failure) preparedAt(i int, rerun shell.Step) bool {
	for _, s := range f.log.Line(i) {
		if s.Text == rerun.Text {
			break
		}
		scratch := slices.ContainsFunc(s.Edits(), func(name string) bool { return f.log.Standing(f.log.Resolve(s.Dir, name)) == work.Scratch })
		if !s.Looks() && !s.Records() && s.Check() < shell.Lints && !scratch && !slices.ContainsFunc(f.log.Line(f.at), func(old shell.Step) bool { return old.Text == s.Text && old.Input == s.Input }) {
			return true
		}
	}
	return false
}

// cameBack reports whether the error returned with nothing changed, so that the
// pass was luck.
func (f failure) cameBack(passed int) bool {
	for i := passed + 1; i < min(len(f.log.Entries), passed+fixReach) && !f.log.Changes(i); i++ {
		if step, ok := failedStep(f.log, i); ok && !f.log.Stashed(i) && f.recursAt(i) {
			if good, _ := f.rerunAt(passed); step.Reruns(good, "") == shell.Same && slices.Equal(step.Words, good.Words) && slices.Equal(step.Prefix, good.Prefix) {
				return true
			}
		}
	}
	return false
}

// Unresolved finds the last failure among some entries, unless it has since passed.
func Unresolved(entries []session.Entry) (at int, ok bool) {
	log := &work.Log{Entries: entries}
	for at := range slices.Backward(entries) {
		f, failed := failureAt(log, at)
		if !failed || f.error() == "" || log.Stashed(at) {
			continue
		}
		for i := at + 1; i < len(entries); i++ {
			if step, how := f.rerunAt(i); how >= shell.Same && log.Passed(i, step) && !log.Stashed(i) {
				return at, false
			}
		}
		return at, true
	}
	return 0, false
}
