package shell

import (
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// settingWords are met in the names of flags that say how a check is run, and not what it covers.
var settingWords = set(`timeout memory heap space xmx parallel parallelism jobs workers threads band pool forks p j n cpu concurrency
	config configuration settings env environment profile path dir rootdir pythonpath classpath mod modfile tags features all target platform arch
	experimental legacy cache cacheprovider clear offline online refresh locked frozen encoding import mode loader require r plugin
	db database migrations noinput input keepdb headless browser exit watch watchall ci buildvcs ldflags sandbox daemon`)

// Repairs reports whether a step that is an earlier one Altered may have mended it, rather than got
// round it. Runners have too many ways of checking less to list, so a check's new flag
// has to be one that its complaint names, or that is plainly a setting.
func (s Step) Repairs(earlier Step, complaint string) bool {
	added := without(slices.Concat(prefix(s), arguments(s)), slices.Concat(prefix(earlier), arguments(earlier)))
	switch {
	case s.Program() == "git":
		return !s.Destroys() && !slices.ContainsFunc(added, func(a argument) bool {
			return a.name == "-n" || a.before && (a.value == "0" || a.selects()) || strings.Contains(a.value, "hooksPath") // they turn its hooks off
		})
	case earlier.Check() < Lints && (earlier.Check() < Builds || !slices.ContainsFunc(added, argument.selects)):
		return true
	case s.Dir != earlier.Dir && s.Dir != "" && s.Program() == earlier.Program() && !foundNothing(complaint):
		return false // it had found code to check, and now has other code
	}
	return s.Program() != earlier.Program() || !slices.ContainsFunc(added, func(a argument) bool {
		return a.isFlag() && !a.isCosmetic() && !a.isSetting() && (len(a.name) <= len("-u") || !names(complaint, a.name))
	})
}

func (a argument) isSetting() bool {
	return slices.ContainsFunc(pieces(a.name), func(word string) bool { return settingWords[word] }) && a.name != "-R" && !a.selects()
}

// foundNothing reports whether a complaint is that of a program started in the wrong folder.
func foundNothing(complaint string) bool {
	return prose.ContainsAny(strings.ToLower(complaint), "not found", "no such file", "not find", "n't find", "enoent", "missing", "not contain", "not exist",
		"no module", "no rule", "no target", "no config", "no test", "no pom", "not a ", "specify a project", "not locate")
}
