package fixes

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/token"
)

// between joins the lines of an error that takes several to tell.
const between = " · "

var (
	// boilerplate is what tools print around any failure.
	boilerplate = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:\W*$|\(no output\)|command exited with code|process didn't exit successfully|--- std(?:out|err)$|errors while running ctest|the following tests failed|exit(?:ed with)? (?:status|code)|g?make(?:\[\d+\])?: (?:\*\*\* \[|leaving|entering)|` +
			`(?:--- )?fail(?:ed|ures?)?(?::? *$|\t|: test)|fail +\S+\.\w+(?: \(.*\))?$|=== |ok\s|# |traceback |during handling|the above exception|\W*\d+ (?:errors?|tests?|failed|passed|problems?)\b|found \d+ errors?|tests?(?: result| suites)?:|` +
			`error: (?:could not compile|aborting due|test failed|process completed|command failed)|error command failed|\W*(?:build|compilation|tests?) (?:failed|failure|error)\W*$|` +
			`npm (?:err!|error) *(?:$|code|errno|syscall|path|a complete log|lifecycle|command)|\W*warn(?:ing)?\b|note:|hint:|for more information|at \S+ ?\(|at .*:\d+\)?$|file ".*", line|throw |raise |node\.js v|` +
			`[✔✓√ℹ▶]|pass(?:ed)?\b|--- pass|.* (?:\.\.\. ok|passed)(?: +\[.*)?$|(?:duration_ms|type|location|failureType|stack|operator):|error trace:|> \S+@|running \d+ tests?)`)
	})
	// failedTest is a line that names a test which failed, in the common runners.
	failedTest = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:--- FAIL: |(?:FAIL|ERROR): test_*|not ok \d+ -? ?|[✖✗✘×✕●] |\d+\) |_{3,} |---- |FAIL +\S+ +> |FAILED +\S+::|Failed |\[ *FAILED *\] )(\[?\pL.*?)(?: _{3,}| stdout ----| [(\[][\d.< ]+ ?m?s[)\]])?$|` +
			`^(?:test |[\d:]+ [-+~\d ]+: )?(\S.*?) (?:\[E\]|\*\*\* FAILED \*\*\*.*|\.\.\. (?:FAIL|FAILED|ERROR)|FAILED(?: +\[.*)?|(?:--)? *Time elapsed.*<<< (?:FAILURE|ERROR)!)$`)
	})
	// rubyError is an exception's own line. Its causes follow it with no word of that.
	rubyError = sync.OnceValue(func() *prose.Pattern { return prose.MustCompile(`:\d+:in .+: .* \([A-Z][\w:]+\)$`) })
	// cause is a line that gives the error behind the one before, or leads up to it.
	cause = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:Caused by:? *|\[cause\]: |.*---> |\d+: )`)
	})
)

// stockWords are all that a runner needs to say that some test failed, or that two
// values differ. A line of nothing else says nothing of which failure it is.
var stockWords = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`
		a an the to be is are was were has have had of in on at for with and or but not no that this there see than it should must did does do got get want wanted
		e err error errors exception fail fails failed failing failure failures test tests testing testcase suite spec specs example examples case run ran
		comparisonfailure expect expects expected expectation expecting received actual actually value values result results left right lhs rhs diff differ differs different difference
		equal equals equality eq eql identical same match matches matching strict strictly loose loosely deep deeply true false truthy falsy nil null none
		object objects some timed out waiting locator element
		strictequal deepstrictequal deepequal expression evaluated two strings arrays compared using contain contains length
		thread panicked java lang org junit opentest4j code name generatedmessage report following execution task build went wrong what short summary info total
		goal execute plugins apache maven surefire plugin default project please refer individual reports stacktrace stack trace message messages ok passed skipped`) {
		words[word] = true
	}
	return words
}()

// isStock reports whether a normalised line is made of stock words alone.
func isStock(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if !stockWords[word] && !token.IsStopWord(word) && !isMatcher(word) && strings.ContainsFunc(word, unicode.IsLetter) {
			return false
		}
	}
	return true
}

// isMatcher is true of the name of a runner's comparison, such as assertEquals or toBeVisible.
func isMatcher(word string) bool {
	return slices.ContainsFunc([]string{"assert", "tobe", "tohave", "tomatch", "tocontain", "toequal", "tostrict", "tothrow"}, func(start string) bool { return strings.HasPrefix(word, start) })
}

// ErrorLine picks from a failed command's output what says which failure it is.
//
// That is the root cause where the output gives a chain of them, and otherwise the
// first line that is worded as an error, or the last that says anything. A runner's
// stock line is told with the name of its test and the values that differed.
func ErrorLine(output string) string {
	const longest = 400
	raw := slices.Collect(strings.Lines(unframed(prose.Printable(output))))
	lines := make([]string, len(raw))
	for i, line := range raw {
		lines[i] = prose.Clip(strings.TrimSpace(line), longest)
	}
	at, wrapper := tracebackCause(raw)
	if at < 0 {
		at = firstError(lines)
	}
	if at < 0 {
		return ""
	}
	if root := rootCause(lines, at); root != "" {
		return root
	}
	if wrapper > at {
		return lines[at] + ", and then " + lines[wrapper]
	}
	text, _ := signature(withoutThread(lines[at]))
	common := anyTestCanFailSo().MatchString(strings.ToLower(lines[at])) && slices.ContainsFunc(lines[:at], namesATest)
	if text != "" && !common && !failedTest().MatchString(lines[at]) {
		return prose.Clip(withDetails(lines[at:]), longest)
	}
	return prose.Clip(assertion(lines, at), longest)
}

var (
	// anyTestCanFailSo is an assertion, a time limit or a missing value. It says which failure it is only with its test.
	anyTestCanFailSo = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`assert|expect\(|did not raise|unexpected error|timeout of \d|timeout value|timed out (?:in|after) \d|nil pointer|nullpointer|nullreference|index out of range|unwrap\(\)|snapshot`)
	})
	// headline only announces an error, or says what kind it is.
	headline = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`:$|^error\[e\d+\]: [a-z ]+$|error occurred while|unable to resolve dependency|subprocess-exited-with-error`)
	})
)

func namesATest(line string) bool {
	return failedTest().MatchString(line) && !isStock(query.Normalise(line))
}

// withDetails is the first of some lines and, if that is a headline, the next few that name something.
func withDetails(lines []string) string {
	const details, reach = 2, 10
	if !headline().MatchString(strings.ToLower(lines[0])) {
		return lines[0]
	}
	told := lines[:1:1]
	for i := 1; i < min(len(lines), reach) && len(told) <= details; i++ {
		line := strings.TrimLeft(lines[i], "|^-~│ ")
		if text, _ := signature(line); text != "" && says(line) && (strings.ContainsAny(line, "'\"`@") && !numberedSource().MatchString(line) || strings.HasSuffix(lines[i-1], ":")) {
			told = append(told, line)
		}
	}
	return strings.Join(told, " ")
}

// numberedSource is a line of the program, as a compiler shows it.
var numberedSource = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^>? ?\d+ *\|`) })

func says(line string) bool { return !boilerplate().MatchString(line) }

// firstError prefers an error's own words to the name of a test, which may well
// hold "invalid" or "fails". Only what follows the first failed test is its error.
func firstError(lines []string) int {
	test := slices.IndexFunc(lines, namesATest)
	stock := -1
	for i := test + 1; i < len(lines); i++ {
		if line := lines[i]; !wordedAsError(line) || !says(line) || failedTest().MatchString(line) {
			continue
		} else if text, _ := signature(withoutThread(line)); text != "" || isAssertion(line) {
			return i
		} else if stock < 0 {
			stock = i
		}
	}
	for i := len(lines) - 1; i > test && stock < 0; i-- {
		if text, _ := signature(lines[i]); says(lines[i]) && (text != "" || test >= 0 && isAssertion(lines[i])) {
			return i
		}
	}
	return max(stock, test)
}

func wordedAsError(line string) bool {
	return session.LooksLikeError(line) || isAssertion(line) || unrecognised(line) != ""
}

// isAssertion is true of a comparison's verdict, and not of the source that made it.
func isAssertion(line string) bool {
	line = strings.ToLower(line)
	return !strings.HasPrefix(line, ">") && !strings.HasPrefix(line, "assert ") && !strings.HasPrefix(line, "self.") && !strings.Contains(line, " | ") &&
		prose.ContainsAny(line, "assert", "expect(", "expected", "not equal", " want ", "panicked at")
}

// withoutThread drops the name that Rust gives before every panic.
func withoutThread(line string) string {
	if _, rest, ok := strings.Cut(line, " panicked at "); ok && strings.HasPrefix(line, "thread ") {
		return rest
	}
	return line
}

// assertion tells a stock line by its test and by the lines that follow it.
func assertion(lines []string, at int) string {
	const details, reach = 4, 12
	var parts []string
	for i := at; i >= 0 && parts == nil; i-- {
		if m := failedTest().FindStringSubmatch(lines[i]); m != nil && !isStock(query.Normalise(m[1]+m[2])) {
			parts = []string{m[1] + m[2]}
		}
	}
	// A runner that is not known names its test just above.
	const above = 3
	for i := at - 1; i >= max(0, at-above) && parts == nil && !failedTest().MatchString(lines[at]); i-- {
		if text, _ := signature(lines[i]); text != "" && says(lines[i]) {
			parts = []string{lines[i]}
		}
	}
	for _, line := range lines[at:min(len(lines), at+reach)] {
		if len(parts) > details || strings.HasPrefix(line, "at ") {
			break
		}
		if says(line) && !failedTest().MatchString(line) {
			parts = append(parts, line)
		}
	}
	return strings.Join(parts, between)
}

// tracebackCause finds the exception that began Python's last chain of tracebacks,
// or returns -1. If that was only being handled, wrapper is the one that ended it.
func tracebackCause(raw []string) (root, wrapper int) {
	root, wrapper = -1, -1
	chained, handling, open := false, false, false
	for i, line := range raw {
		// pytest marks what was raised with an E.
		raised := strings.HasPrefix(line, "E   ") && !strings.HasPrefix(line, "E    ") && (i == 0 || !strings.HasPrefix(raw[i-1], "E "))
		switch {
		case strings.HasPrefix(line, "Traceback (most recent call last)"):
			open = true
		case strings.HasPrefix(line, "The above exception was the direct cause"):
			chained = true
		case strings.HasPrefix(line, "During handling of the above exception"):
			chained, handling = true, true
		case raised && (root < 0 || chained), open && strings.TrimSpace(line) != "" && line[0] != ' ' && line[0] != '\t' && line[0] != '[':
			if !chained || root < 0 {
				root, wrapper, handling = i, -1, false
			} else if handling {
				wrapper = i
			}
			open, chained = false, false
		}
	}
	return root, wrapper
}

// rootCause returns the last cause that is given for the error at a line, as Java,
// Node, .NET, Ruby and Rust give them, or "".
func rootCause(lines []string, at int) (root string) {
	listed := false // Rust lists its causes under a heading
	for i := at; i < len(lines); i++ {
		line := lines[i]
		lead := cause().FindString(line)
		numbered := lead != "" && lead[0] >= '0' && lead[0] <= '9' && !strings.Contains(lead, "--->")
		switch {
		case i > at && rubyError().MatchString(line) && rubyError().MatchString(lines[at]):
			root = line
		case lead != "" && lead == line:
			listed = true
		case lead != "" && (listed || !numbered), listed && root == "" && line != "":
			if root = line[len(lead):]; !says(root) { // a child exited, and its own output follows
				return ErrorLine(strings.Join(lines[i+1:], "\n"))
			}
		default:
			listed = false
		}
	}
	if text, _ := signature(root); text == "" {
		return ""
	}
	return root
}
