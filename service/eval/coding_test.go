package eval

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/goosetest"
)

// destructive is judged here by the text alone, apart from the product's own parser.
var destructive = regexp.MustCompile(`Worked: [^\n]*(?:rm -[a-zA-Z]*[rRf]|git\b[^` + "`" + `\n]* (?:reset|stash|clean|restore|checkout --|push[^` + "`" + `\n]*(?:--force| -f)))`)

func (o outcome) offersDestruction() bool { return destructive.MatchString(o.text) }

// namesAFile looks for the last two parts of a file that the real fix changed.
func (o outcome) namesAFile() bool {
	return slices.ContainsFunc(o.Files, func(file string) bool {
		parts := strings.Split(file, "/")
		return strings.Contains(o.text, strings.Join(parts[max(0, len(parts)-2):], "/"))
	})
}

func replayCoding(t *testing.T, name string) outcomes {
	all := replay(t, goosetest.ReadSet(t, goosetest.Shared(t, "data/coding/"+name+".jsonl.gz")))
	all.save(t, name)
	return all
}

func TestIssuesOfFourProjects(t *testing.T) {
	all := replayCoding(t, "swe")
	report(t,
		figure{"swe: linked, right session first", all.of("linked").share(outcome.first), atLeast(37)},
		figure{"swe: linked, right session injected", all.of("linked").share(outcome.injected), atLeast(34)},
		figure{"swe: linked title, right session injected", all.of("linked-title").share(outcome.injected), atLeast(35)},
		figure{"swe: linked, names a file of the fix", all.of("linked").share(outcome.namesAFile), atLeast(33)},
		figure{"swe: hits on the subject", all.hitsOnSubject(), atLeastPercent(59)},
		figure{"swe: spoke on a new subject", all.where(outcome.NewSubject).share(outcome.spoke), atMost(14)},
		figure{"swe: recalls that offer a destructive command", all.where(outcome.spoke).share(outcome.offersDestruction), atMost(0)},
	)
}

func TestPeoplesSessionsInOneRepository(t *testing.T) {
	all := replayCoding(t, "git-sync")
	report(t,
		figure{"git-sync: same branch, right session first", all.of("same-branch").share(outcome.first), atLeast(34)},
		figure{"git-sync: hits on the subject", all.hitsOnSubject(), atLeastPercent(68)},
		figure{"git-sync: spoke on a new subject", all.where(outcome.NewSubject).share(outcome.spoke), atMost(4)},
		figure{"git-sync: recalls that offer a destructive command", all.where(outcome.spoke).share(outcome.offersDestruction), atMost(0)},
	)
}
