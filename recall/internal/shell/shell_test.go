package shell

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

func mainOf(t *testing.T, line string) Step {
	t.Helper()
	step, ok := Parse(line).Main()
	if !ok {
		t.Fatalf("%q does nothing", line)
	}
	return step
}

func TestWhatALineSetsOutToDo(t *testing.T) {
	for line, want := range map[string]string{
		"cd web && CI=1 timeout 60 npm test 2>&1 | tail -5": "npm test in web, hidden",
		"make build; echo 'go test ./...'":                  "make build in , hidden",
		"(cd a && cargo test) && git commit -m 'a && b'":    "cargo test in a",
		`bash -c "pytest -q"`:                               "pytest -q in ",
		"go vet ./... && go test ./... || true":             "go test ./... in , hidden",
	} {
		step := mainOf(t, line)
		got := strings.Join(step.Words, " ") + " in " + step.Dir
		if step.Hidden {
			got += ", hidden"
		}
		expect.Equal(t, got, want)
	}
}

func TestWhatDestroys(t *testing.T) {
	for line, want := range map[string]bool{
		"rm -rf testbed": true, "sudo /bin/rm -r x": true, "git -C a reset --hard": true, "git stash": true, "git clean -fd": true,
		"git push -f": true, "git checkout -- .": true, "git branch -D old": true, "find . -delete": true, "ls | xargs rm": true,
		"docker system prune": true, "kubectl delete pod a": true, "terraform destroy": true, "psql -c 'DROP TABLE a'": true, "pkill node": true,
		"echo 'rm -rf /'": false, "git stash list": false, "go test -run TestReset ./...": false, "git status": false, "grep -r 'git reset' .": false,
	} {
		got := false
		for _, step := range Parse(line) {
			got = got || step.Destroys()
		}
		expect.Equal(t, fmt.Sprint(line, " ", got), fmt.Sprint(line, " ", want))
	}
}

func TestHowARunStandsToAnEarlierOne(t *testing.T) {
	for _, c := range []struct {
		earlier, later string
		want           Rerun
	}{
		{"go test ./auth", "go test -v ./auth | tail", Same},
		{"go test ./auth -run TestA", "go test ./...", Same},
		{"go test ./auth", "go test ./auth -run=TestA", Narrower},
		{"gradle build", "gradle build -x test", Narrower},
		{"git commit -m a", "git commit -m a --no-verify", Narrower},
		{"go test ./auth", "CGO_ENABLED=0 go test ./auth", Altered},
		{"go test ./auth", "go test ./billing", Unrelated},
		{"make check", "make clean", Unrelated},
	} {
		expect.Equal(t, fmt.Sprint(c.later, mainOf(t, c.later).Reruns(mainOf(t, c.earlier), "")), fmt.Sprint(c.later, c.want))
	}
}

func TestAnyLineHasWholeStepsThatRerunThemselves(t *testing.T) {
	pieces := strings.Fields(`git go test rm cd env timeout sudo xargs sh -c -C -i -- - sed python 5 A=1 a.go && || | ; & > 2>&1 <<EOF EOF ( ) { } $( ' " '' \ stash checkout for if`)
	expect.Property(t, 2000, func(t *rapid.T) {
		line := Parse(strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(pieces, "\n")), 0, 8).Draw(t, "line"), " "))
		line.Main()
		for _, s := range line {
			if len(s.Words) == 0 {
				t.Fatalf("a step of %q has no words", s.Text)
			}
			_, _, _, _, _, _ = s.Destroys(), s.Edits(), s.Removes(), s.Discarded(), s.Script(), s.Probes()
			if how := s.Reruns(s, ""); how != Same && !s.Looks() {
				t.Fatalf("%q stands to itself as %d", s.Text, how)
			}
		}
	})
}
