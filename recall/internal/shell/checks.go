package shell

import (
	"path"
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// Check is how far a step tries out the code. The greater says more.
type Check int

// The kinds of check.
const (
	NoCheck Check = iota
	Runs          // it runs a program or a script
	Builds
	Lints
	Tests
)

var (
	interpreters = set(`python py node deno ruby perl php bash sh zsh tsx ts-node lua Rscript julia java pwsh`)
	// checkWords are met in the name of a program, a script, a target or a subcommand.
	checkWords = func() map[string]Check {
		words := map[string]Check{}
		for check, list := range map[Check]string{
			Tests:  `test tests runtests pytest unittest tox nox jest vitest mocha ava karma cypress rspec spec phpunit pest ctest nextest gotestsum bats prove check verify e2e`,
			Lints:  `lint vet clippy eslint flake8 pylint ruff mypy pyright tsc typecheck rubocop phpstan shellcheck staticcheck validate analyze`,
			Builds: `build compile assemble gcc clang javac rustc ninja msbuild xcodebuild`,
			Runs:   `run curl`,
		} {
			for word := range set(list) {
				words[word] = check
			}
		}
		return words
	}()
	// carriers run a command elsewhere, and it may stand anywhere among their words.
	carriers = set(`docker docker-compose podman podman-compose kubectl ssh vagrant nix-shell`)
	// snapshotters take -u for writing what they find as what is expected.
	snapshotters = set(`jest vitest ava playwright npm pnpm yarn bun`)
	// rehearsals are flags by which a runner only lists what it would run.
	rehearsals      = set(`--dry-run --dryrun --just-print --collect-only --co --list --list-tests --listtests --list-suites --list-groups --gtest_list_tests --show-only --showconfig --print-config`)
	shortRehearsals = map[string]string{"ctest": "-N", "make": "-n", "ninja": "-n", "just": "-n", "gradle": "-m", "gradlew": "-m", "dotnet": "-t", "tox": "-l", "nox": "-l", "go": "-list", "vitest": "list"}
	// actions are what is done to the world, even with a check's name beside them.
	actions = set(`install add get uninstall update upgrade init new create deploy publish release push apply migrate start serve up generate setup`)
)

// Check says what kind of check a step is.
func (s Step) Check() (check Check) {
	program := s.Program()
	if s.Looks() || s.Records() || fileTools[program] || readers[program] || idlers[program] || program == "git" || program == "export" ||
		s.has("--fix", "--write", "--update", "--updateSnapshot", "--update-snapshots", "--snapshot-update") || s.has("-u") && snapshotters[program] || s.rehearses() {
		return NoCheck
	}
	interpreter := interpreters[Unversioned(program)]
	names := []string{program}
	// A runner's verbs come first. What follows them is the name of a file or a test.
	for i, operand := range s.Operands() {
		if carriers[program] {
			if !strings.Contains(operand, "/") {
				names = append(names, operand)
			}
			continue
		}
		if i == 3 || i > 0 && strings.ContainsAny(operand, "/.") || i == 0 && !interpreter && strings.Contains(operand, "/") {
			break
		}
		names = append(names, path.Base(operand))
	}
	for i, name := range names {
		for _, piece := range pieces(name) {
			if actions[piece] && check <= Runs {
				return NoCheck
			}
			check = max(check, checkWords[piece])
		}
		if i == 0 && check > Runs {
			break // as in `ruff check`
		}
	}
	switch {
	case check == Tests && s.has("--no-run"):
		return Builds
	case s.has("--test"):
		return Tests
	case check == NoCheck && (program == "make" || program == "cmake"):
		return Builds
	case check == NoCheck && (interpreter || strings.HasPrefix(s.Words[0], "./")):
		return Runs
	}
	return check
}

// rehearses reports whether a step only lists what it would run.
func (s Step) rehearses() bool {
	short := shortRehearsals[s.Program()]
	return slices.ContainsFunc(s.Words[1:], func(word string) bool {
		flag, _, _ := strings.Cut(word, "=")
		return flag == short && short != "" || rehearsals[strings.ToLower(flag)]
	})
}

// TriesOut reports whether a check is known to do nothing else. To run some script or make some
// target may as well send the invoices. edited says whether a file of some name was just changed.
func (s Step) TriesOut(edited func(name string) bool) bool {
	operands := slices.DeleteFunc(s.Operands(), func(word string) bool { return strings.Contains(word, "=") })
	switch check := s.Check(); {
	case check == Builds && s.Program() == "make":
		return !slices.ContainsFunc(operands, func(target string) bool {
			return !slices.ContainsFunc(pieces(target), func(w string) bool { return w == "all" || checkWords[w] > Runs || strings.Trim(w, "0123456789") == "" })
		})
	case check != Runs:
		return check > Runs
	case s.Program() == "curl":
		return s.Fetches() && prose.ContainsAny(s.Text, "localhost", "127.0.0.1", "[::1]")
	}
	bare := len(operands) == 0 && path.Ext(s.Program()) == "" || len(operands) > 0 && operands[0] == "run" && (len(operands) == 1 || operands[1] == ".")
	return bare || s.Script() != "" && edited(path.Base(s.Script()))
}

// toolchains are the programs that check one kind of code.
var toolchains = []map[string]bool{
	set(`python py pytest unittest tox nox ruff mypy pyright flake8 pylint`),
	set(`node npm pnpm yarn bun deno jest vitest mocha ava karma tsc eslint`),
	set(`npm pnpm yarn bun playwright cypress`),
	set(`go gotestsum golangci-lint staticcheck`),
	set(`cargo`),
	set(`ruby rspec rails rubocop`),
	set(`mvn mvnw gradle gradlew sbt`),
	set(`dotnet`),
	set(`php phpunit pest phpstan composer`),
	set(`mix`),
}

// ChecksOtherCode reports whether two checks plainly have none in common: they are in different
// folders, or of different toolchains. A runner such as make may stand for any.
func (s Step) ChecksOtherCode(other Step) bool {
	own, theirs := Unversioned(s.Program()), Unversioned(other.Program())
	anyHas := func(a, b string) bool {
		return slices.ContainsFunc(toolchains, func(of map[string]bool) bool { return of[a] && of[b] })
	}
	return anyHas(own, own) && anyHas(theirs, theirs) && !anyHas(own, theirs) || s.Dir != "" && other.Dir != "" && path.Base(s.Dir) != path.Base(other.Dir)
}

// Script is the file that a step hands straight to an interpreter or runs, or "".
func (s Step) Script() string {
	operands := s.Operands()
	switch {
	case s.Inline():
	case interpreters[Unversioned(s.Program())] && len(operands) > 0 && !s.has("--test"):
		return operands[0]
	case len(operands) > 1 && operands[0] == "run" && path.Ext(operands[1]) != "":
		return operands[1]
	case strings.Contains(s.Words[0], "/"):
		return s.Words[0]
	}
	return ""
}

// Inline reports whether a step carries its own program text.
func (s Step) Inline() bool {
	return s.Input != "" || interpreters[Unversioned(s.Program())] && len(s.Words) > 1 && slices.Contains([]string{"-c", "-e", "-p", "-r", "-", "--eval"}, s.Words[1])
}

// Main is what a line sets out to do: its strongest check, or else its last step
// that does something.
func (l Line) Main() (main Step, ok bool) {
	for _, s := range l {
		if !s.Looks() && !s.Filter && (!ok || s.Check() >= main.Check()) {
			main, ok = s, true
		}
	}
	if !ok && !l.OnlyLooks() { // as in `cat a.sql | psql`
		return l[slices.IndexFunc(l, func(s Step) bool { return !s.Looks() })], true
	}
	return main, ok
}
