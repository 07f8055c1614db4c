package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestAnErrorIsTheSameWhateverVaries(t *testing.T) {
	sign := func(output string) string {
		text, _ := signature(errorLine(output + "\n\nCommand exited with code 1"))
		return text
	}
	for _, c := range [][2]string{
		{"/home/a/x/main.go:12:3: undefined: Foo", "cmd/util.go:7:1: undefined: Foo"},
		{"main.go:12:3: undefined: Foo", `C:\src\b.go:1:1: undefined: Foo`},
		{"src/a.ts(3,9): error TS2304: Cannot find name 'x'", "b.ts(10,1): error TS2304: Cannot find name 'x'"},
		{"dial tcp 127.0.0.1:5432: connection refused", "dial tcp localhost:6543: connection refused"},
		{"2026-01-02T03:04:05.678Z ERROR lock held by 9fceb02d for 1.5s", "2025-11-12T13:14:15Z ERROR lock held by aa41c07e77 for 300ms"},
		{"Mon Jan 5 10:00:01 job 123e4567-e89b-12d3-a456-426614174000 failed at 0xc000123", "Tue Feb 17 09:10:11 job aaae4567-aaab-12d3-a456-42661417400f failed at 0xdead"},
		{"Traceback (most recent call last):\n  File \"/a/b.py\", line 3\n    except ImportError:\nModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'yaml'"},
		{"--- FAIL: TestA (0.01s)\n    a_test.go:4: want cents, got floats\nFAIL\nFAIL\tshop/a\t0.2s", "\x1b[31mb_test.go:9: want cents, got floats\x1b[0m"},
		{"compiling\nerror: linker `cc` not found\nmake: *** [all] Error 1", "warning: unused\nerror: linker `cc` not found"},
	} {
		if sign(c[0]) == "" || sign(c[0]) != sign(c[1]) {
			t.Errorf("%q and %q differ", sign(c[0]), sign(c[1]))
		}
	}
	for _, c := range [][2]string{
		{"a.go:1: undefined: Foo", "a.go:1: undefined: Bar"}, {"No module named 'yaml'", "No module named 'toml'"}, {"error: status 404", "error: status 500"},
		{"error TS2304: x", "error TS2551: x"}, {"cannot find package net/http", "cannot find package net/url"},
	} {
		if sign(c[0]) == sign(c[1]) {
			t.Errorf("%q and %q are both %q", c[0], c[1], sign(c[0]))
		}
	}
	expect.Equal(t, sign("FAIL\nexit status 1\nmake: *** [test] Error 1"), "")
}

func TestWhatCountsAsAFix(t *testing.T) {
	const message = "error: widget cache is stale"
	fail := func(command string) []gt.Message { return gt.Shell(command, message, 1) }
	pass := func(command string) []gt.Message { return gt.Shell(command, "", 0) }
	for name, c := range map[string]struct {
		session [][]gt.Message
		want    string
	}{
		"a command":            {[][]gt.Message{fail("make"), pass("ls"), pass("rm -r cache"), pass("make")}, "ran: rm -r cache; passed: make"},
		"an edit":              {[][]gt.Message{fail("cd a && make"), gt.Edit("a.go", "x"), pass("make")}, "edited: a.go ← x; passed: make"},
		"after a wrong try":    {[][]gt.Message{fail("make"), pass("reboot"), fail("make"), pass("rm c"), pass("make")}, "ran: rm c; passed: make"},
		"a flag":               {[][]gt.Message{fail("npm ci"), pass("npm ci --force")}, "passed: npm ci --force"},
		"a variable":           {[][]gt.Message{fail("python a.py"), pass("FRESH=1 python3 a.py")}, "passed: FRESH=1 python3 a.py"},
		"under env":            {[][]gt.Message{fail("env A=1 make"), pass("echo x>conf"), pass("env A=1 make")}, "ran: echo x>conf; passed: env A=1 make"},
		"sed in place":         {[][]gt.Message{fail("make"), pass("sed --silent 1p a 2>/dev/null"), pass("/bin/sed -Ei s/a/b/ a"), pass("sed --in-place 1d a"), pass("make")}, "ran: /bin/sed -Ei s/a/b/ a; ran: sed --in-place 1d a; passed: make"},
		"grep's exit code":     {[][]gt.Message{fail("grep -r x ."), pass("touch x"), pass("grep -r x .")}, ""},
		"any later success":    {[][]gt.Message{fail("make"), pass("rm c"), pass("git status"), pass("make clean"), pass("make --help")}, ""},
		"flaky":                {[][]gt.Message{fail("make"), pass("ls"), pass("make")}, ""},
		"a pipe hides failure": {[][]gt.Message{fail("make"), pass("rm c"), gt.Shell("make | tail", message, 0)}, ""},
	} {
		f := newFixture(t)
		f.add("s", 1, slices.Concat(c.session...))
		for _, asked := range []string{message, "cache is stale"} {
			got := ""
			for _, fix := range f.sync().Fixes(Search{Text: asked, Scope: here, Limit: 9}) {
				got += strings.Join(fix.Lines()[2:], "; ")
			}
			expect.Equal(t, name+": "+got, name+": "+c.want)
		}
	}
}

func TestAdviceNeedsTheSameFileOrTheSameProgram(t *testing.T) {
	f := newFixture(t)
	f.add("old", 1, gt.Shell("./serve", "open /a/app.conf: no such file", 1), gt.Shell("cp x app.conf", "", 0), gt.Shell("./serve", "", 0))
	for i, c := range []struct {
		turn       []gt.Message
		next       string
		wantAdvice bool
	}{
		{gt.Shell("./serve", "open /b/other.conf: no such file", 1), "", true},
		{gt.Shell("./report", "open /b/app.conf: no such file", 1), "./report", true},
		{gt.Shell("./report", "open /b/data.csv: no such file", 1), "", false},
		{gt.Shell("./serve", "open /b/app.conf: no such file", 1), "./serve -v", false},
		{append(gt.Shell("./serve", "open /b/app.conf: no such file", 1), gt.Edit("a", "b")...), "./serve", false},
	} {
		id := fmt.Sprint(i)
		f.add(id, 0, gt.User("go"), c.turn)
		turn, err := f.live[0].Turn(id, 10)
		expect.NoError(t, err)
		_, ok := f.sync().Advise(here, id, turn, c.next)
		expect.Equal(t, fmt.Sprint(i, ok), fmt.Sprint(i, c.wantAdvice))
	}
}

func TestTheDigestOfAHugeSessionFitsACommandLine(t *testing.T) {
	f := newFixture(t)
	var messages []gt.Message
	for i := range 100 {
		long := strings.Repeat(fmt.Sprint("<a> @word", i, " "), 100)
		messages = slices.Concat(messages, gt.User(long), gt.Shell(long, "", 0), gt.Edit(long, ""), gt.Assistant("Still "+long))
	}
	f.add("huge", 1, messages, gt.Shell("make", "error: TOKEN=hunter2 broke", 2))
	digest, err := f.sync().Digest("huge")
	expect.NoError(t, err)
	expect.Holds(t, digest.Text, "word0", "word99", "`make` was still failing: error: TOKEN=[redacted] broke")
	if len(digest.Text) >= 7000 {
		t.Errorf("the digest is %d bytes", len(digest.Text))
	}
}
