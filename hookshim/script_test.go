package hookshim

import (
	"slices"
	"testing"

	"gander/hookshim/guard"
)

func TestTheCallsThatAScriptSpellsOutAreSeen(t *testing.T) {
	for script, want := range map[string][]guard.Call{
		`await Developer.shell({ command: "git push --force" })`:                        {{Command: "git push --force"}},
		"Developer.shell({'command': `echo \\`id\\``}); Developer.shell({command:'b'})": {{Command: "echo `id`"}, {Command: "b"}},
		`const command = "make \"all\""; await Developer.shell({command})`:              {{Command: `make "all"`}},
		`Developer.write({content: JSON.stringify(x), path: "secrets/a.pem"})`:          {{Path: "secrets/a.pem"}},
		`Developer.tree({path: "secrets"}); Developer.edit({path: "a", before: "x"})`:   {{Path: "a"}},
		`Developer.textEditor({command: "view", path: "secrets/a.pem"})`:                nil,
		"// command: \"rm -rf /\"\n/* command: 'rm' */ console.log(\"command: 'rm'\")":  nil,
	} {
		if got := scriptCalls(script); !slices.Equal(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", script, got, want)
		}
	}
}
