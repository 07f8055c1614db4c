package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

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
