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
		"a command":             {[][]gt.Message{fail("make"), pass("ls"), pass("rm -r cache"), pass("make")}, "ran: rm -r cache; passed: make"},
		"an edit":               {[][]gt.Message{fail("cd a && make"), gt.Edit("a.go", "x"), pass("make")}, "edited: a.go ← x; passed: make"},
		"after a wrong try":     {[][]gt.Message{fail("make"), pass("reboot"), fail("make"), pass("rm c"), pass("make")}, "ran: rm c; passed: make"},
		"the whole suite after": {[][]gt.Message{fail("pytest tests/test_db.py -x"), pass("docker compose up -d db"), pass("pytest")}, "ran: docker compose up -d db; passed: pytest"},
		"a probe cleared away":  {[][]gt.Message{fail("make"), gt.Edit("/tmp/probe.py", "p"), gt.Edit("a.go", "x"), pass("rm /tmp/probe.py"), pass("make")}, "edited: a.go ← x; passed: make"},
		"a flag":                {[][]gt.Message{fail("npm ci"), pass("npm ci --force")}, "passed: npm ci --force"},
		"a variable":            {[][]gt.Message{fail("python a.py"), pass("FRESH=1 python3 a.py")}, "passed: FRESH=1 python3 a.py"},
		"under env":             {[][]gt.Message{fail("env A=1 make"), pass("echo x>conf"), pass("env A=1 make")}, "ran: echo x>conf; passed: env A=1 make"},
		"sed in place":          {[][]gt.Message{fail("make"), pass("sed --silent 1p a 2>/dev/null"), pass("/bin/sed -Ei s/a/b/ a"), pass("sed --in-place 1d a"), pass("make")}, "ran: /bin/sed -Ei s/a/b/ a; ran: sed --in-place 1d a; passed: make"},
		"grep's exit code":      {[][]gt.Message{fail("grep -r x ."), pass("touch x"), pass("grep -r x .")}, ""},
		"any later success":     {[][]gt.Message{fail("make"), pass("rm c"), pass("git status"), pass("make clean"), pass("make --help")}, ""},
		"flaky":                 {[][]gt.Message{fail("make"), pass("ls"), pass("make")}, ""},
		"a pipe hides failure":  {[][]gt.Message{fail("make"), pass("rm c"), gt.Shell("make | tail", message, 0)}, ""},
		"between piped runs": {
			[][]gt.Message{gt.Shell("go test ./... 2>&1 | tail -20", message+"\nFAIL", 0), gt.Edit("a.go", "x"), gt.Shell("go test ./... 2>&1 | tail -5", "ok  \tshop\t0.1s", 0)},
			"edited: a.go ← x; passed: go test ./... 2>&1 | tail -5",
		},
		"stashed for a moment":    {[][]gt.Message{fail("make"), pass("git stash"), pass("make"), pass("git stash pop"), fail("make")}, ""},
		"stashed in one line":     {[][]gt.Message{fail("make"), pass("git stash && make; git stash pop")}, ""},
		"stashed for good":        {[][]gt.Message{fail("make"), pass("git stash -u"), pass("make")}, ""},
		"another branch":          {[][]gt.Message{fail("make"), pass("git switch main"), pass("make")}, ""},
		"an older commit":         {[][]gt.Message{fail("make"), pass("git -C . checkout HEAD~1"), pass("make")}, ""},
		"thrown away":             {[][]gt.Message{fail("make"), pass("git reset --hard"), pass("make")}, ""},
		"an older file":           {[][]gt.Message{fail("make"), pass("git show HEAD~3:src/a.c > src/a.c"), pass("make")}, ""},
		"another worktree":        {[][]gt.Message{fail("make"), pass("git worktree add ../old v1.0"), pass("cd ../old && make")}, ""},
		"one browser of several":  {[][]gt.Message{fail("npx playwright test"), pass("npx playwright test --project=chromium")}, ""},
		"only collected":          {[][]gt.Message{fail("pytest"), pass("pytest --co -q")}, ""},
		"a compiler falls silent": {[][]gt.Message{gt.Shell("npx tsc | head", message, 0), gt.Edit("a.ts", "x"), pass("npx tsc | head")}, "edited: a.ts ← x; passed: npx tsc | head"},
		"no test ran":             {[][]gt.Message{fail("go test -run Cache"), gt.Edit("a_test.go", "x"), gt.Shell("go test -run Cache", "PASS\nok  \tshop\t0.1s [no tests to run]", 0)}, ""},
		"fewer go tests":          {[][]gt.Message{fail("go test ./..."), pass("go test ./... -run TestOther")}, ""},
		"fewer after an edit":     {[][]gt.Message{fail("go test ./..."), gt.Edit("a.go", "x"), pass("go test ./... -run TestOther")}, ""},
		"fewer in pytest":         {[][]gt.Message{fail("pytest"), pass("pytest -k 'not widget'")}, ""},
		"fewer in jest":           {[][]gt.Message{fail("npx jest"), pass("npx jest -t other")}, ""},
		"fewer in cargo":          {[][]gt.Message{fail("cargo test"), pass("cargo test other")}, ""},
		"tests skipped":           {[][]gt.Message{fail("mvn package"), pass("mvn package -DskipTests")}, ""},
		"failure ignored":         {[][]gt.Message{fail("make"), pass("make || true")}, ""},
		"a flag that is unknown":  {[][]gt.Message{fail("ctest"), gt.Edit("a.c", "x"), pass("ctest -R other")}, ""},
		"one module of several":   {[][]gt.Message{fail("mvn verify"), pass("mvn verify -pl core")}, ""},
		"one folder of several":   {[][]gt.Message{fail("go test ./..."), pass("cd util && go test ./...")}, ""},
		"a setting":               {[][]gt.Message{fail("go test ./..."), pass("go test -mod=mod ./...")}, "passed: go test -mod=mod ./..."},
		"snapshots rewritten":     {[][]gt.Message{fail("npx jest"), pass("npx jest -u")}, ""},
		"a forced push":           {[][]gt.Message{fail("git push"), pass("git push --force")}, ""},
		"hooks turned off":        {[][]gt.Message{fail("git commit -m x"), pass("HUSKY=0 git commit -m x")}, ""},
		"the test deleted":        {[][]gt.Message{fail("npm test"), pass("rm test/widget.test.js"), pass("npm test")}, ""},
		"the test switched off":   {[][]gt.Message{fail("npm test"), gt.Edit("project/test/widget.test.js", "it.skip('widget', () => {"), pass("npm test")}, ""},
		"shelved by Mercurial":    {[][]gt.Message{fail("npm test"), pass("hg shelve"), pass("npm test")}, ""},
		"only the start is shown": {[][]gt.Message{fail("npm test"), gt.Edit("a.js", "x"), gt.Shell("npm test | head -5", "> jest\n\nPASS test/a.test.js", 0)}, ""},
		"flaky, and looked into": {
			[][]gt.Message{fail("npm test"), pass("node -e 'console.log(1)'"), pass("curl -s localhost:3000"), pass("git diff > /tmp/d.patch"), gt.Edit("project/README.md", "x"), pass("npm test")}, "",
		},
		"a throw-away script": {[][]gt.Message{gt.Edit("/tmp/try.py", "a"), fail("python /tmp/try.py"), gt.Edit("/tmp/try.py", "b"), pass("python /tmp/try.py")}, ""},
		"one written by cat": {
			[][]gt.Message{fail("node ~/probe.js"), pass("cat > ~/probe.js <<'EOF'\nx\nEOF"), pass("node ~/probe.js")}, "",
		},
		"one written inline": {[][]gt.Message{fail("python -c 'a'"), pass("python -c 'b'")}, ""},
	} {
		f := newFixture(t)
		f.add("s", 1, slices.Concat(c.session...))
		for _, asked := range []string{message, "cache is stale"} {
			expect.Equal(t, name+": "+f.sync().fixFor(asked), name+": "+c.want)
		}
	}
}

func TestARepairedCommandIsAFix(t *testing.T) {
	for _, c := range [][3]string{
		{"timeout 60 make check", "sh: timeout: command not found", "make check"},
		{"time npm test", "sh: 1: time: not found", "npm test"},
		{"sudo make install", "bash: line 1: sudo: command not found", "make install"},
		{"python manage.py test", "zsh: command not found: python", "python3 manage.py test"},
		{"./gradlew test", "bash: ./gradlew: Permission denied", "sh ./gradlew test"},
		{"./deploy.sh", "bash: ./deploy.sh: Permission denied", "bash deploy.sh"},
	} {
		f := newFixture(t)
		f.add("s", 1, gt.Shell(c[0], c[1], 127), gt.Shell(c[2], "", 0))
		expect.Equal(t, f.sync().fixFor(c[1]), "passed: "+c[2])
	}
}

// fixFor is what was done about an error.
func (f *fixture) fixFor(message string) (done string) {
	for _, fix := range f.Fixes(Search{Text: message, Scope: here, Limit: 9}) {
		done += strings.Join(fix.Lines()[2:], "; ")
	}
	return done
}

func TestOnlyTheSameErrorGetsAFix(t *testing.T) {
	for command, output := range map[string]string{
		"node --test":                     "✖ %[1]s (1.2ms)\n  AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n\n  1 !== 2\n\n      at TestContext.<anonymous> (/a/%[1]s.test.js:4:10)\nℹ fail 1",
		"node --test --test-reporter tap": "not ok 1 - %[1]s\n  ---\n  failureType: 'testCodeFailure'\n  error: |-\n    Expected values to be strictly equal:\n  code: 'ERR_ASSERTION'\n# fail 1",
		"npx jest":                        "FAIL ./all.test.js\n  ● %[1]s\n\n    expect(received).toBe(expected) // Object.is equality\n\nTests:       1 failed, 1 total",
		"npm test":                        "  1) %[1]s:\n     AssertionError: expected false to be true\n  1 failing\nnpm ERR! Test failed.  See above for more details.",
		"pytest":                          "E       assert False\n\nall.py:3: AssertionError\nFAILED all.py::test_%[1]s - assert False\n=== 1 failed in 0.02s ===",
		"python -m unittest":              "FAIL: test_%[1]s (all.T)\nTraceback (most recent call last):\n  File \"all.py\", line 3\nAssertionError: False is not true\n\nFAILED (failures=1)",
		"go test ./...":                   "--- FAIL: Test%[1]s (0.00s)\n    a_test.go:9: \n        Error:      \tShould be true\nFAIL\nFAIL\tshop\t0.01s",
		"cargo test":                      "test %[1]s ... FAILED\n\nthread '%[1]s' panicked at src/lib.rs:4:5:\nassertion `left == right` failed\n\nerror: test failed, to rerun pass `--lib`",
		"mvn test":                        "[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0\n[ERROR]   ShopTest.%[1]s:12 expected: <true> but was: <false>\n[INFO] BUILD FAILURE",
		"rspec":                           "Failures:\n\n  1) %[1]s\n     Failure/Error: expect(x).to be true\n\n1 example, 1 failure\n\nrspec ./a_spec.rb:3 # %[1]s",
		"ctest":                           "[ RUN      ] Shop.%[1]s\nshop_test.cc:9: Failure\nExpected equality of these values:\n  1\n  2\n[  FAILED  ] Shop.%[1]s (0 ms)\nErrors while running CTest",
		"bin/rails test":                  "Failure:\n%[1]sTest#test_it [test/a_test.rb:9]:\nExpected false to be truthy.\n\nbin/rails test test/a_test.rb:8\n\n3 runs, 3 assertions, 1 failures, 0 errors, 0 skips",
		"flutter test":                    "00:01 +0 -1: %[1]s [E]\n  Expected: true\n    Actual: <false>\n\n00:01 +0 -1: Some tests failed.",
		"npx playwright test":             "  1) [chromium] › a.spec.ts:3:5 › %[1]s\n\n    Error: Timed out 5000ms waiting for expect(locator).toBeVisible()\n\n  1 failed",
		"cargo build":                     "error: failed to run custom build command for `shop v0.1.0`\n\nCaused by:\n  process didn't exit successfully (exit status: 1)\n  --- stderr\n  The system library `%[1]s` was not found.",
		"npx vitest run":                  " FAIL  src/a.test.ts > %[1]s\nAssertionError: expected undefined to be defined\n ❯ src/a.test.ts:4:3\n Tests  1 failed (1)",
		"yarn jest":                       "FAIL a.test.js\n  ● Test suite failed to run\n\n    Cannot find module '%[1]s' from 'a.js'",
		"npx mocha":                       "  1) %[1]s:\n     Error: Timeout of 2000ms exceeded. For async tests and hooks, ensure \"done()\" is called",
		"pytest -q":                       "____ test_%[1]s ____\nE       Failed: DID NOT RAISE <class 'ValueError'>\nFAILED a.py::test_%[1]s - Failed: DID NOT RAISE",
		"go test .":                       "--- FAIL: Test%[1]s (0.00s)\npanic: runtime error: invalid memory address or nil pointer dereference [recovered]\n\ngoroutine 1\nFAIL",
		"cargo check":                     "error[E0308]: mismatched types\n --> src/lib.rs:4:5\n  | expected `%[1]s`, found `u32`",
		"npm install":                     "npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree\nnpm error Could not resolve dependency:\nnpm error peer %[1]s@\"^17\"",
		"cmake ..":                        "CMake Error at CMakeLists.txt:5 (find_package):\n  Could not find a package configuration file provided by \"%[1]s\"\n-- Configuring incomplete, errors occurred!",
		"python runtests.py": "Traceback (most recent call last):\n  File \"runtests.py\", line 14\nModuleNotFoundError: No module named '%[1]s'\n\n" +
			"The above exception was the direct cause of the following exception:\n\nTraceback (most recent call last):\n  File \"runtests.py\", line 16\nRuntimeError: Django module not found, reference tests/README.rst",
		"ruby app.rb":     "app.rb:4:in 'Object#boot': could not start (RuntimeError)\n\tfrom app.rb:1:in '<main>'\nboot.rb:2:in 'Kernel#require': cannot load such file -- %[1]s (LoadError)\n\tfrom app.rb:2:in 'Object#boot'",
		"java -jar a.jar": "Exception in thread \"main\" java.lang.IllegalStateException: Failed to start\n\tat a.B.c(B.java:1)\nCaused by: java.lang.ClassNotFoundException: %[1]s\n\tat a.B.d(B.java:2)",
	} {
		f := newFixture(t)
		f.add("old", 1, gt.Shell(command, fmt.Sprintf(output, "django"), 1), gt.Edit("project/src/shop.txt", "x"), gt.Shell(command, "", 0))
		for _, name := range []string{"django", "asgiref"} {
			f.add(name, 0, gt.User("go"), gt.Shell(command, fmt.Sprintf(output, name), 1))
			turn, err := f.live[0].Turn(name, 10)
			expect.NoError(t, err)
			_, advised := f.sync().Advise(here, name, turn, "")
			same := name == "django"
			expect.Equal(t, fmt.Sprint(command, ", ", name, advised, f.fixFor(fmt.Sprintf(output, name)) != ""), fmt.Sprint(command, ", ", name, same, same))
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
	expect.Holds(t, digest.Text, "word0", "word99", "Failing: `make`: error: TOKEN=[redacted] broke")
	expect.Lacks(t, digest.Text, "- \n")
	if len(digest.Text) >= 7000 {
		t.Errorf("the digest is %d bytes", len(digest.Text))
	}
}
