package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"gander/recall/internal/prose"
)

// Rerun is how a step stands to an earlier one.
type Rerun int

// The ways.
const (
	Unrelated Rerun = iota
	Narrower        // it checks less
	Same            // or it checks more, or differs only in what it prints
	Altered         // by a flag, a variable, a wrapper, a folder or a sibling program
)

var (
	// selectors are met in the names of flags and variables that pick what is checked.
	selectors = set(`run skip skipped ignore exclude deselect filter only grep fgrep select match matching pattern name spec example tag test tests
		short lf last failed changed related list collect disable suppress allow project package suite group shard category label lib k m t g e x`)
	// evasions get past a check of any kind.
	evasions = set(`--no-verify --dry-run --help --version --no-run --co --exit-zero --passWithNoTests --no-fail --no-check --vet=off -vet=off`)
	// cosmetic flags change what is printed, or how often it is tried.
	cosmetic = set(`v vv vvv verbose verbosity q quiet s silent tb color colors no-header count json reporter nocapture failfast xvs sv vs xv rA`)
)

// Reruns compares a step with an earlier one. complaint is the earlier one's
// error: a word that it names may be dropped or replaced.
func (s Step) Reruns(earlier Step, complaint string) Rerun {
	if s.Input != earlier.Input || s.Looks() || s.Inline() && !slices.Equal(s.Words[1:], earlier.Words[1:]) {
		return Unrelated
	}
	named := func(word string) bool { return names(complaint, word) }
	was, now := arguments(earlier), arguments(s)
	sameProgram := Unversioned(s.Program()) == Unversioned(earlier.Program())
	if !sameProgram {
		// Only a program that could not be started can be replaced, as yarn by npm, or handed to another, as to sh.
		replaced := len(was) > 0 && len(now) >= len(was) && slices.Equal(now[len(now)-len(was):], was)
		handed := interpreters[Unversioned(s.Program())] && len(now) == len(was)+1 && path.Base(s.Script()) == earlier.Program()
		if (replaced || handed) && (named(earlier.Program()) || named(earlier.Words[0])) && notStarted(complaint) {
			return Altered
		}
		return Unrelated
	}
	check := earlier.Check()
	checks := check >= Lints
	result := Same
	if s.Words[0] != earlier.Words[0] || s.Dir != earlier.Dir && s.Dir != "" {
		result = Altered
	}
	dropped, added := without(slices.Concat(prefix(earlier), was), slices.Concat(prefix(s), now)), without(slices.Concat(prefix(s), now), slices.Concat(prefix(earlier), was))
	widened := checks && slices.ContainsFunc(added, func(a argument) bool { return a.name == "./..." })
	wholeSuite := check == Tests && s.Program() != "go" && s.Check() == Tests && !slices.ContainsFunc(now, argument.isPath) &&
		!slices.ContainsFunc(slices.Concat(dropped, added), func(a argument) bool { return !a.isFlag() && !a.before && !a.isPath() })
	replaced := 0
	for _, a := range dropped {
		switch {
		case a.isCosmetic() || checks && (a.selects() || a.stopsEarly()) || widened && !a.isFlag() || wholeSuite && a.isPath():
		case named(a.name) && (!checks || a.isFlag() || a.before):
			result = Altered
			replaced++
		case a.before: // an error that does not name a wrapper was not its fault
		default:
			if !slices.ContainsFunc(added, func(b argument) bool { return b.name == a.name }) { // or else only its value changed
				return Unrelated
			}
		}
	}
	for _, a := range added {
		switch {
		case evasions[a.name] || evasions[a.name+"="+a.value] || checks && a.selects() || a.skipsTests() || earlier.Program() == "make" && (a.name == "-i" || a.name == "-n"):
			return Narrower
		case a.isCosmetic() || widened && !a.isFlag() || a.before && (a.name == "timeout" || a.name == "time"):
		case a.isFlag() || a.before:
			result = Altered
		case replaced == 0:
			return Unrelated
		default:
			replaced--
		}
	}
	return result
}

// Picks reports whether a step runs only the tests of some name, of which there may be none.
func (s Step) Picks() bool {
	return s.Check() == Tests && (slices.ContainsFunc(arguments(s), argument.selects) || s.Program() == "cargo" && s.Verb() == "test" && len(s.Operands()) > 1)
}

// argument is an operand, or a flag or variable with its value.
type argument struct {
	name, value string
	before      bool // the program
}

func (a argument) isFlag() bool { return strings.HasPrefix(a.name, "-") }

func (a argument) isPath() bool { return !a.isFlag() && !a.before && looksLikeAPath(a.name) }

func looksLikeAPath(word string) bool { return strings.Contains(word, "/") || path.Ext(word) != "" }

func (a argument) isCosmetic() bool { return a.isFlag() && cosmetic[strings.TrimLeft(a.name, "-")] }

func (a argument) stopsEarly() bool {
	return a.name == "-x" && a.value == "" || a.name == "--exitfirst" || a.name == "--bail" || a.name == "--fail-fast"
}

// skipsTests is true of a flag that leaves the tests out of a build.
func (a argument) skipsTests() bool {
	text := strings.ToLower(a.name + "=" + a.value)
	return strings.Contains(text, "test") && prose.ContainsAny(text, "skip", "-x=", "--exclude", "--no-", "--without")
}

func (a argument) selects() bool {
	name := strings.TrimPrefix(strings.TrimLeft(a.name, "-"), "D") // Maven's -Dtest
	words := pieces(name)
	if a.before { // TEST_DATABASE_URL picks no test
		return slices.ContainsFunc(words, func(w string) bool { return w == "skip" || w == "only" || w == "filter" })
	}
	return a.isFlag() && (name != "x" || a.value != "") && name != "runInBand" && !strings.Contains(strings.ToLower(name), "timeout") &&
		slices.ContainsFunc(words, func(w string) bool { return selectors[w] })
}

// arguments takes the word after a flag for its value, unless that looks like a
// path or the flag is known to take none.
func arguments(s Step) (all []argument) {
	for i := 1; i < len(s.Words); i++ {
		a := argument{name: s.Words[i]}
		if a.name == "--" {
			continue
		}
		if a.isFlag() {
			var joined bool
			a.name, a.value, joined = strings.Cut(a.name, "=")
			if next := i + 1; !joined && next < len(s.Words) && takes(a, s.Words[next]) {
				a.value, i = s.Words[next], next
			}
		}
		all = append(all, a)
	}
	return all
}

func takes(flag argument, word string) bool {
	if _, err := strconv.Atoi(word); err == nil {
		return true
	}
	return !strings.HasPrefix(word, "-") && !flag.isCosmetic() && (!looksLikeAPath(word) || flag.selects() && flag.name != "-short" && flag.name != "--test")
}

func prefix(s Step) (all []argument) {
	for _, word := range s.Prefix {
		name, value, _ := strings.Cut(word, "=")
		if last := len(all) - 1; last >= 0 && word != "" && (word[0] == '-' || word[0] >= '0' && word[0] <= '9') {
			all[last].value += word
		} else if name != "env" {
			all = append(all, argument{name, value, true})
		}
	}
	return all
}

func without(all, others []argument) []argument {
	return slices.DeleteFunc(all, func(a argument) bool { return slices.Contains(others, a) })
}

// names reports whether text has a word, apart from any around it.
func names(text, word string) bool {
	word = strings.TrimLeft(word, "-")
	return word != "" && strings.Contains(text, word) && slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n:'\"`‘’,()[]=", r) }),
		func(field string) bool { return strings.TrimLeft(strings.TrimRight(field, "."), "-") == word })
}

func notStarted(complaint string) bool {
	return prose.ContainsAny(strings.ToLower(complaint), "not found", "not recognized", "no such file", "no module named", "permission denied", "bad interpreter")
}
