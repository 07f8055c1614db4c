package shell

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gander/recall/internal/prose"
)

var (
	// readers show what files hold, and probes how things stand at the moment.
	readers = set(`cat head tail grep egrep fgrep rg ag ack fd wc file stat less more diff cmp sort uniq cut tr awk jq yq nl column bat strings xxd od
		sed find man which whereis type basename dirname realpath readlink findstr where gc sls get-content select-string select-object sort-object measure-object where-object foreach-object
		format-table format-list out-string out-null out-host test-path resolve-path convertfrom-json convertto-json`)
	probes = set(`ls dir tree pwd ps pgrep top lsof ss netstat du df free uptime date whoami hostname uname id printenv env journalctl dmesg ping dig nproc
		gci tasklist ipconfig get-childitem get-process get-item get-location get-command get-date get-service`)
	// idlers neither show nor change anything that outlasts the line.
	idlers = set(`cd pushd popd echo printf true false : sleep test [ set exit wait read command write-host write-output start-sleep pop-location cls`)
	// probingVerbs make a probe of any tool, as in `docker ps` and `gh pr view`.
	probingVerbs = set(`status diff log logs show blame grep ls ls-files ls-remote ls-tree rev-parse rev-list merge-base describe shortlog reflog cat-file
		list view ps images inspect info version env doc help outdated checks top freeze why`)
	reportingVerbs = set(`status plan preview list ls show describe pending current outdated audit`)
)

// Verb is what a tool with subcommands is told to do, with any options before
// that passed over.
func (s Step) Verb() string {
	if verbs := s.Operands(); len(verbs) > 0 {
		return verbs[0]
	}
	return ""
}

// Operands are the arguments that are not flags.
func (s Step) Operands() (operands []string) {
	for i := 1; i < len(s.Words); i++ {
		switch word := s.Words[i]; {
		case word == "-C" || word == "-c" && s.Program() == "git", (word == "-n" || word == "--namespace" || word == "--context") && (s.Program() == "kubectl" || s.Program() == "helm"):
			i++
		case !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+"):
			operands = append(operands, word)
		}
	}
	return operands
}

func (s Step) has(words ...string) bool {
	return slices.ContainsFunc(s.Words[1:], func(word string) bool { return slices.Contains(words, word) })
}

// Probes reports whether a step only shows how things stand, as `git status` does.
func (s Step) Probes() bool {
	program, operands := strings.ToLower(s.Program()), s.Operands()
	switch {
	case len(s.Writes) > 0 || readers[program] || idlers[program] || fileTools[program]:
		return false
	case probes[program] || s.has("--version", "--help") || len(s.Words) == 2 && s.has("-v", "-V", "-version") && (interpreters[Unversioned(program)] || program == "npm"):
		return true
	case len(operands) == 0 || interpreters[Unversioned(program)] || strings.Contains(s.Words[0], "/"):
		return false
	case program == "git":
		return probingVerbs[operands[0]] || len(operands) == 1 && slices.Contains([]string{"branch", "remote", "tag"}, operands[0]) && !s.has("-d", "-D") ||
			len(operands) > 1 && slices.Contains([]string{"stash", "worktree", "remote"}, operands[0]) && probingVerbs[operands[1]]
	case program == "gh" || program == "glab":
		return len(operands) > 1 && probingVerbs[operands[1]] || operands[0] == "api" && !s.has("-X", "--method", "-f", "-F")
	}
	return probingVerbs[operands[0]] && operands[0] != "env" || program == "go" && operands[0] == "env" && !s.has("-w") ||
		program == "kubectl" && operands[0] == "get" || len(operands) > 1 && operands[0] == "compose" && probingVerbs[operands[1]]
}

// Reports is true of a step that, by its name, says how things stand, as `terraform plan`
// or `rails db:migrate:status` does. Unlike one that Probes, it may fail and be fixed.
func (s Step) Reports() bool {
	const considered = 3
	operands := s.Operands()
	return s.has("--dry-run") || slices.ContainsFunc(operands[:min(len(operands), considered)], func(operand string) bool {
		words := pieces(operand)
		return len(words) > 0 && !strings.ContainsAny(operand, "/. ") && reportingVerbs[words[len(words)-1]]
	})
}

// Fetches reports whether a step is a request that sends nothing and saves nothing.
func (s Step) Fetches() bool {
	return s.Program() == "curl" && len(s.Writes) == 0 && !slices.ContainsFunc(s.Words[1:], func(word string) bool {
		long, isLong := strings.CutPrefix(word, "--")
		return isLong && prose.ContainsAny(long, "request", "data", "json", "form", "upload", "remote-name") || !isLong && strings.HasPrefix(word, "-") && strings.ContainsAny(word, "XdFTO") ||
			(word == "--output" || !isLong && strings.HasPrefix(word, "-") && strings.HasSuffix(word, "o")) && !s.has("/dev/null")
	})
}

// Selects reports whether a step only asks a database.
func (s Step) Selects() bool {
	query := strings.ToLower(s.Text + s.Input)
	return slices.Contains([]string{"psql", "mysql", "mariadb", "sqlite3", "duckdb"}, s.Program()) && strings.Contains(query, "select ") && !mayWrite(query)
}

// Prints reports whether a step is a program of its own text that shows no sign of changing anything.
func (s Step) Prints() bool {
	return s.Inline() && len(s.Writes) == 0 && interpreters[Unversioned(s.Program())] && !strings.HasSuffix(s.Program(), "sh") && !mayWrite(strings.ToLower(s.Text+s.Input))
}

func mayWrite(code string) bool {
	return prose.ContainsAny(code, "write", "save", "dump", "creat", "insert", "update", "delete", "drop", "alter", "remove", "rename", "unlink", "mkdir", "makedirs", "copy",
		"install", "download", "system", "subprocess", "exec", "spawn", "migrat", "generat", "init", "clear", "reset", "rmtree", "rmsync", "chmod", "touch")
}

// Lists reports whether a step only shows the names of files.
func (s Step) Lists() bool {
	return s.Looks() && (slices.Contains([]string{"ls", "dir", "tree", "find", "fd", "gci", "get-childitem"}, strings.ToLower(s.Program())) || s.Verb() == "ls-files")
}

// Idles reports whether a step neither shows nor changes anything.
func (s Step) Idles() bool { return len(s.Writes) == 0 && idlers[s.Program()] }

// Looks reports whether a step changes and builds nothing.
func (s Step) Looks() bool {
	switch program := strings.ToLower(s.Program()); {
	case len(s.Writes) > 0:
		return false
	case program == "sed":
		return !s.editsInPlace()
	case program == "find":
		at := slices.Index(s.Words, "-exec")
		return !s.has("-delete") && (at < 0 || at+1 < len(s.Words) && Step{Words: s.Words[at+1:]}.Looks())
	case s.Filter && (program == "json.tool" || program == "tee"):
		return true
	case readers[program]:
		return true
	}
	return s.Idles() || s.Probes()
}

// editsInPlace is true of sed's or perl's -i, alone, among other flags or spelled out.
func (s Step) editsInPlace() bool {
	return (s.Program() == "sed" || s.Program() == "perl") && slices.ContainsFunc(s.Words[1:], func(word string) bool {
		flags, isFlag := strings.CutPrefix(word, "-")
		return isFlag && strings.HasPrefix(strings.TrimLeft(flags, "nErsuzp0"), "i") || strings.HasPrefix(word, "--in-place")
	})
}

// OnlyLooks reports whether a line changes and builds nothing.
func (l Line) OnlyLooks() bool {
	return !slices.ContainsFunc(l, func(s Step) bool { return !s.Looks() })
}

// Records reports whether a step only records or publishes work that is done.
func (s Step) Records() bool {
	return s.Program() == "git" && slices.Contains([]string{"add", "commit", "push", "tag"}, s.Verb()) || s.Program() == "gh" && s.Verb() == "pr"
}

var fileTools = set(`mv rm cp touch mkdir tee patch ln chmod md copy move ren new-item copy-item move-item rename-item remove-item set-content add-content out-file`)

// Edits lists the files that a step writes text into, as an editor would.
func (s Step) Edits() []string {
	switch program := s.Program(); {
	case s.editsInPlace():
		// The script comes first, and is alone when xargs or find names the files.
		operands := slices.DeleteFunc(slices.Clone(s.Operands()), func(word string) bool { return word == "" })
		script := slices.IndexFunc(operands, func(word string) bool { return !strings.HasPrefix(word, ".") }) // after the suffix of a backup
		more := len(slices.DeleteFunc(slices.Clone(s.Words), func(word string) bool { return word != "-e" }))
		return operands[min(max(script, 0)+max(1, more), len(operands)):]
	case program == "tee" && s.Input != "":
		return s.Operands()
	case program == "cat" || program == "echo" || program == "printf":
		return s.Writes
	case program == "set-content" || program == "add-content" || program == "out-file":
		return s.cmdletPaths()
	}
	return nil
}

// cmdletPaths lists the files that a PowerShell command is given: by name, or else first of all.
func (s Step) cmdletPaths() []string {
	at := 1 + slices.IndexFunc(s.Words, func(word string) bool {
		return slices.Contains([]string{"-path", "-literalpath", "-filepath"}, strings.ToLower(word))
	})
	for at = max(at, 1); at < len(s.Words) && strings.HasPrefix(s.Words[at], "-"); at++ {
		if slices.Contains([]string{"-value", "-encoding", "-erroraction"}, strings.ToLower(s.Words[at])) {
			at++
		}
	}
	if at >= len(s.Words) {
		return nil
	}
	return strings.Split(strings.TrimSuffix(s.Words[at], ","), ",")
}

// Targets lists the words that may name a file which a step changes in any way.
func (s Step) Targets() []string {
	program := s.Program()
	if program == "git" {
		program = s.Verb()
	}
	if slices.Contains([]string{"mv", "rm", "tee", "patch"}, program) || s.editsInPlace() {
		return slices.Concat(s.Writes, s.Operands())
	}
	return slices.Concat(s.Writes, s.Edits(), s.Removes())
}

// Removes lists what a step deletes.
func (s Step) Removes() []string {
	switch program := s.Program(); {
	case program == "rm", program == "del", program == "rd", program == "git" && s.Verb() == "rm":
		return s.Operands()
	case program == "remove-item":
		return s.cmdletPaths()
	}
	return nil
}

var destroyers = set(`rm rmdir rmi rd del erase taskkill rimraf shred unlink truncate dd mkfs kill pkill killall dropdb remove delete destroy drop prune purge clean
	cleanup distclean reset wipe flush flushall flushdb nuke uninstall down teardown rollback downgrade recreate fresh`)

// Destroys reports whether a step may throw something away. It errs towards yes.
func (s Step) Destroys() bool {
	const considered = 3 // a verb stands early; later words are the names of things
	if strings.HasPrefix(s.Program(), "clear-") || strings.HasPrefix(s.Program(), "stop-") || s.Git() != NoGit || s.has("-delete", "--delete", "--force", "--force-with-lease") || s.Program() == "git" && s.has("-f", "-D", "-d") {
		return true
	} else if s.Looks() {
		return false
	}
	operands := s.Operands()
	if words := pieces(path.Base(s.Script())); len(words) > 0 && destroyers[words[0]] { // as scripts/wipe_test_db.py
		return true
	}
	if !carriers[s.Program()] {
		operands = operands[:min(len(operands), considered)]
	}
	if s.Check() == Tests && !carriers[s.Program()] && !slices.Contains([]string{"make", "task", "just", "npm", "yarn", "pnpm", "rake"}, s.Program()) {
		operands = operands[:min(len(operands), 1)] // the rest name tests, where a script runner's may name more scripts
	}
	return slices.ContainsFunc(append([]string{s.Program()}, operands...), func(word string) bool {
		return !strings.Contains(word, "/") && slices.ContainsFunc(pieces(word), func(piece string) bool { return destroyers[piece] })
	})
}

// pieces splits a name such as db:reset or runTests.py into lower-case words.
func pieces(name string) []string {
	var spaced strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && name[i-1] >= 'a' && name[i-1] <= 'z' {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
