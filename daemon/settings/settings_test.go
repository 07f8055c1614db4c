package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
	"gander/testdata/support/expect"
)

func TestTheTemplateSetsNothingAndItsExamplesAreValid(t *testing.T) {
	home := project.Real(t.TempDir())
	s, err := Parse([]byte(Starter), home)
	expect.NoError(t, err)
	expect.Equal(t, fmt.Sprint(s), fmt.Sprint(Default()))

	uncommented := regexp.MustCompile(`(?m)^#(\S|  )`).ReplaceAllString(Starter, "$1")
	s, err = Parse([]byte("\ufeff"+strings.ReplaceAll(uncommented, "\n", "\r\n")), home)
	expect.NoError(t, err)
	in := func(path string) string { return filepath.Join(home, path) }
	expect.Equal(t, s.Excludes(in("clients/acme/app"), ""), true)
	expect.Equal(t, s.Excludes(in("src/api"), in("src/api")), false)
	expect.Holds(t, fmt.Sprint(s.Scope(in("src/api")).Projects), in("src/web"))
	expect.Equal(t, len(s.Scope(in("src/other")).Projects), 1)
}

func TestABadSettingNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nbugdet: 900":            `line 2: unknown setting "bugdet"`,
		"#\n\nbudget: lots":        `line 3: budget is "lots"`,
		"budget: 5":                "line 1: budget",
		"strictness: harsh":        "line 1: strictness",
		"fixes: maybe":             "line 1: fixes",
		"exclude:\n  - ~/a\n  - b": `line 3: "b" is not a full path`,
		"share:\n  - [~/a]":        "line 2: a group needs two",
		"fixes: no\nfixes: no":     "line 2: fixes is set twice",
		"fixes: no\n\tbudget: 900": "line 2:",
		"a: b: c":                  "line 1:",
		"- list":                   "line 1: expected",
	} {
		_, err := Parse([]byte(text), t.TempDir())
		expect.Holds(t, fmt.Sprint(err), want)
	}
}

func TestTheLastGoodSettingsOutliveARestart(t *testing.T) {
	paths := hookshim.Paths{Config: t.TempDir(), Data: t.TempDir()}
	for _, text := range []string{"strictness: Strict\n", "strictness: [\n"} {
		expect.NoError(t, os.WriteFile(paths.Settings(), []byte(text), 0o600))
		loaded := Load(paths, "")
		expect.Equal(t, loaded.Keep(paths), loaded.Err)
		expect.Equal(t, loaded.Strictness, recall.Strict)
		expect.Equal(t, loaded.Err != nil, strings.Contains(text, "["))
	}
}
