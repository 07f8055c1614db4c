package unfinished

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/shell"
)

// failure is a check that failed.
type failure struct {
	step      shell.Step
	complaint string
	// tests and places are the lines that name what failed, and its files or packages. They are nil if there are many.
	tests, places []string
	// suite is the word that another check needs, to run the same tests in the same way. It may be "".
	suite string
}

var (
	failedTest = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:--- FAIL: \S+|(?:FAILED|FAIL:|ERROR:) \S+.*|test \S+ \.\.\. FAILED|rspec \S+| *● .*)`)
	})
	failedPlace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^ ?FAIL[ \t]+\S+`) })
)

func failureOf(step shell.Step, complaint, output string) failure {
	few := func(pattern *regexp.Regexp) (lines []string) {
		const most = 8
		found := pattern.FindAllString(output, most+1)
		for i := 0; i < len(found) && len(found) <= most; i++ {
			lines = append(lines, strings.Clone(found[i]))
		}
		return lines
	}
	return failure{detached(step), strings.Clone(complaint), few(failedTest()), few(failedPlace()), suiteOf(step, output)}
}

// apart are the tests that a plain run hardly ever has.
var apart = []string{"e2e", "acceptance", "smoke", "browser"}

func suiteOf(step shell.Step, output string) string {
	if strings.Contains(output, "DATA RACE") && strings.Contains(step.Text, "-race") {
		return "-race"
	}
	if step.Picks() { // a plain run has those and more
		return ""
	}
	for _, word := range step.Words[1:] {
		if i := slices.IndexFunc(apart, func(suite string) bool { return strings.Contains(lower(word), suite) }); i >= 0 && !strings.ContainsAny(word, "/. ") {
			return apart[i]
		}
	}
	return ""
}

// isLeftOutOf reports whether a check is of other tests than those that failed, or is blind to their fault.
func (f failure) isLeftOutOf(other shell.Step) bool {
	return !strings.Contains(lower(other.Text), f.suite) && other.Program() == f.step.Program() && !other.Picks() && !strings.HasSuffix(other.Text, "all")
}

// coveredBy reports whether a check that passed takes in the one that failed, however it was started.
func (f failure) coveredBy(passed shell.Step) bool {
	switch how := passed.Reruns(f.step, f.complaint); {
	case f.isLeftOutOf(passed):
		return false
	case how >= shell.Same:
		return true
	case passed.Check() < f.step.Check():
		return false
	case f.pickedBy(passed):
		return true
	case how == shell.Narrower:
		return false
	}
	return !passed.ChecksOtherCode(f.step) && !passed.Picks() && !slices.ContainsFunc(passed.Operands(), func(path string) bool {
		folder := strings.TrimSuffix(path, "...")
		return strings.ContainsAny(path, "/.") && folder != "./" && !slices.ContainsFunc(f.step.Operands(), func(within string) bool { return strings.HasPrefix(within, folder) })
	})
}

// pickedBy reports whether a narrower run names all that failed.
func (f failure) pickedBy(passed shell.Step) bool {
	all := func(lines []string, name string) bool {
		name = strings.Trim(strings.TrimSuffix(name, "..."), "./^$")
		return name != "" && len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool { return !strings.Contains(line, name) })
	}
	if passed.ChecksOtherCode(f.step) || prose.ContainsAny(passed.Text, "skip", "ignore", "exclude", "deselect", "invert") {
		return false
	}
	return slices.ContainsFunc(passed.Operands(), func(operand string) bool {
		isPlace := strings.ContainsAny(operand, "/.")
		return !slices.Contains(f.step.Words, operand) && (all(f.tests, operand) && isPlace != passed.Picks() || all(f.places, operand) && isPlace && !passed.Picks())
	})
}
