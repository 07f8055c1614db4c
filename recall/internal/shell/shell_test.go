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

func TestPowerShellAndCmdAreReadTheirOwnWay(t *testing.T) {
	for line, want := range map[string]string{
		`cd C:\src\api; go test .\...`:                                    "go test ./... in C:/src/api",
		`cd /d "D:\my src\" && NPM.CMD test`:                              "npm test in D:/my src",
		`Set-Location -Path C:\a; Set-Location ..\b; dotnet test 2>$null`: "dotnet test in C:/b",
		`$env:CI = "1"; cargo test | Select-Object -Last 5`:               "cargo test in , hidden",
		`set "CI=1" && pytest -q >NUL 2>&1`:                               "pytest -q in ",
		`& "C:\Program Files\Go\bin\go.exe" test -run 'A''s'`:             "C:/Program Files/Go/bin/go test -run A's in ",
		"dotnet test `\r\n  --no-build":                                   "dotnet test --no-build in ",
		"msbuild a.sln ^\n  /m":                                           "msbuild a.sln /m in ",
		`cmd /c "cd .\web && npm test"`:                                   "npm test in web",
		`powershell -NoProfile -Command "pytest; exit $LASTEXITCODE"`:     "pytest in , hidden",
		`.\gradlew.bat test & echo %ERRORLEVEL%`:                          "./gradlew test in , hidden",
	} {
		step := mainOf(t, line)
		got := strings.Join(step.Words, " ") + " in " + step.Dir
		if step.Hidden {
			got += ", hidden"
		}
		expect.Equal(t, got, want)
	}
	for line, want := range map[string]string{
		`Get-ChildItem -Recurse | Where-Object { $_.Length -gt 1 } | Format-Table`: "looks", `dir /s /b 2>nul | findstr main`: "looks", `echo hi > $null`: "looks",
		`git status; if ($?) { Remove-Item -Recurse -Force .\build }`: "destroys ./build", `rd /s /q out`: "destroys out", `Stop-Process -Name node`: "destroys",
		`Get-Content a | ForEach-Object { git branch -D $_ }`:                  "destroys",
		"@'\nrm -rf x; it's\n'@ | Set-Content -Encoding utf8 -Path src\\a.txt": "edits src/a.txt", `echo x > .\a\b.txt`: "edits ./a/b.txt",
	} {
		var got []string
		for _, step := range Parse(line) {
			if step.Destroys() {
				got = append(append(got, "destroys"), step.Removes()...)
			} else if len(step.Edits()) > 0 {
				got = append(append(got, "edits"), step.Edits()...)
			}
		}
		if Parse(line).OnlyLooks() {
			got = append(got, "looks")
		}
		expect.Equal(t, line+": "+strings.Join(got, " "), line+": "+want)
	}
}

func TestAPOSIXLineIsNotTakenForWindowss(t *testing.T) {
	for _, line := range []string{
		`grep -rn 'C:\src' . >/dev/null`, `date +%Y%m%d%H%M`, `curl -H Content-Type:text/plain -H "X-Api: 1" x`, "cd /a && ls", "echo `date`\nls", "X=`which go`\necho $X",
		`git log --format=%H%n%an%ad`, `sed s/a.\n/b/ f`, "git show HEAD^\ngit status", "cat <<E\nGet-Item C:\\a\nE",
	} {
		if (&reader{source: line}).readWindows(Step{}, false) {
			t.Errorf("%q is read as PowerShell or cmd", line)
		}
	}
}

func TestAnyWindowsLineGivesStepsThatCanBeAsked(t *testing.T) {
	piece := rapid.SampledFrom(append(strings.Fields("cmd /c -Command $a = $env:B set cd /d ' \" @' '@ ` ^ # .exe .\\a Set-Content -Path nul"), append([]string{" ", " ", "\r\n"}, windowsOperators...)...))
	expect.Property(t, 2000, func(t *rapid.T) {
		r := reader{source: strings.Join(rapid.SliceOfN(piece, 1, 14).Draw(t, "line"), "")}
		r.readWindows(Step{}, true)
		for _, step := range r.steps {
			if len(step.Words) == 0 || !strings.Contains(r.source, step.Text) && !strings.ContainsAny(r.source, "'\"`^") {
				t.Fatalf("%q has the step %+v", r.source, step)
			}
			_, _, _ = step.Targets(), step.Destroys(), step.Check()
		}
	})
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
