package session

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/shell"
)

// What runners and compilers print, at the start of a line, about a whole run.
var (
	failureVerdict = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^\W*(?:FAIL(?:ED|URES?)?\b|not ok \d|BUILD FAIL|Build FAILED|Failed!|test result: FAILED|panic: |npm (?:ERR!|error) |g?make(?:\[\d+\])?: \*\*\*|` +
			`fail [1-9]|Found [1-9]\d* errors?|[1-9]\d* (?:issues?:|failing\b)|Interrupted: |exit status [1-9]|(?i:exit(?:[ _]?code)?)[=: ]+[1-9]\d*$)|` +
			`^(?:\W*|.*, |Test(?:s| Suites| Files):? +)[1-9]\d* (?:tests? )?(?:failed|failures?|errors?)\b|(?:Failures|Errors|Failed): +[1-9]|problems? \([1-9]\d* errors?|\d% tests passed, [1-9]|` +
			`\bBUILD FAIL|(?:\bTESTS?|\.\.\.) FAILED\b|[Ss]ome tests failed|\bwith [1-9]\d* failures?\b|^\s*(?:[1-9]\d* fail|Errors +[1-9]\d* errors?|Killed|Segmentation fault.*)$|^ERROR: Coverage failure`)
	})
	// An error that is reported is a failure, unless the run goes on to pass.
	errorReport = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:(?:│ |\[ERROR\] )?(?:fatal |Fatal )?(?:error|ERROR|Error|fatal)(?:\[\w+\])?: |[\w.]+(?:Error|Exception)(?: \[\w+\])?: |\S+[:(]\d+[:,]\d+\)?: (?:fatal )?error\b|\S+\.go:\d+:\d+: |.* error TS\d+:)|` +
			`command not found|: not found$|: No module named `)
	})
	passVerdict = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^\W*(?:ok\b|OK\b|PASS(?:ED)?\b(?:$|[^ ]| +[^ .]+(?: |$))|Passed!|(?:INFO\] )?BUILD SUCCESS|success\]|Build succeeded|build succeeded|test result: ok|Finished .*target\(s\)|Success|All (?:checks|tests) passed|fail 0|0 issues)|` +
			`\b[1-9]\d* (?:tests? )?pass(?:ed|ing|$)\b|\bAll tests passed|Failures: 0, Errors: 0|\b100% tests passed|\b0 (?:failures|failed|errors)\b`)
	})
	noTestRan = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`no tests? (?:to run|ran|found|were found|executed|match)|\b(?:ran 0 tests|0 passing|0 examples|0 tests,|tests run: 0|\d+ deselected)|\b0 passed;.* [1-9]\d* filtered out`)
	})
	someTestRan = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b[1-9]\d* (?:tests?|examples?|passed|passing)\b|tests run: [1-9]|--- pass|(?m:^ok\s+\S+\s+\S+(?:\s+coverage.*statements)?\s*$)`)
	})
)

// verdictWords spare most lines the patterns.
var verdictWords = []string{"fail", "err", "ok", "pass", "success", "succeed", "finished", "panic", "***", "issue", "interrupted", "exit", "fatal", "exception", "not found", "no module", ".go:", "killed", "fault"}

// Verdict is what a command's output says of how it went: Failed, Passed, or
// Pending if it does not say.
func Verdict(output string) Status {
	const longestLine = 300
	var passed, erred bool
	for line := range strings.Lines(prose.Printable(output)) {
		line = strings.TrimRight(line[:min(len(line), longestLine)], " \t\r\n")
		switch {
		case !prose.ContainsAny(strings.ToLower(line), verdictWords...):
		case failureVerdict().MatchString(line):
			return Failed
		case passVerdict().MatchString(line):
			passed = true
		case errorReport().MatchString(line):
			erred = true
		}
	}
	switch {
	case passed:
		return Passed
	case erred:
		return Failed
	}
	return Pending
}

// RanNoTest reports whether a runner says that it found no test to run, as after a mistyped filter.
func RanNoTest(output string) bool {
	output = strings.ToLower(output)
	return noTestRan().MatchString(output) && !someTestRan().MatchString(output)
}

// hidesFailure reports whether a command that exited 0 had failed all the same.
// Agents pipe most of their test runs, and a pipe exits as its last command does.
func hidesFailure(command, output string) bool {
	const start, end = 4 << 10, 12 << 10
	if !strings.ContainsAny(command, "|;\n") || !slices.ContainsFunc(shell.Parse(command), func(s shell.Step) bool {
		return s.Hidden && !s.Looks() && !s.Records() && len(s.Edits()) == 0
	}) {
		return false
	}
	if len(output) > start+end {
		output = output[:start] + "\n" + output[len(output)-end:]
	}
	return Verdict(output) == Failed
}
