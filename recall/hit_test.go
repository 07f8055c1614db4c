package recall

import (
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// hitOn is what a prompt is told of one session, after the hit's label.
func hitOn(t *testing.T, prompt string, history ...[]gt.Message) string {
	f := newFixture(t)
	f.add("s", 1, history...)
	return strings.TrimPrefix(strings.TrimSpace(f.sync().told(prompt)), "- s (2026-06-14): ")
}

func TestAskedIsTheTitleOrTheFirstRealSentence(t *testing.T) {
	const title = "Thumbnail cache returns stale avatars"
	for _, request := range []string{
		title + "\n\nSome more words about it.",
		"## Describe the bug\r\n\r\n" + title + "\r\n\r\n## Steps\r\n1. Open it",
		"<!-- Please fill in\nevery part -->\n**Description:**\n" + title,
		"Traceback (most recent call last):\n  File \"a.py\", line 3, in f\n    load(thing)\nKeyError: 'x'\n\n" + title,
		"```\npanic: boom in the handler\n```\n" + title,
		"# " + title + "\n\nSome more words about it.",
		"[Bug]: " + title,
		"## Context\nWe run three shops on one cluster.\n\n## Problem\n" + title,
		"Hey! Hope you're well. " + title,
		"Unhandled exception. System.OverflowException: Value was too large\n   at Shop.Money.Round() in /src/Money.cs:line 12\n\n" + title,
		"** (ArithmeticError) bad argument in arithmetic expression\n    (shop 0.1.0) lib/money.ex:12: Money.round/1\n\n" + title,
		"goroutine 1 [running]:\nexit status 2\n\n" + title,
		"PHP Fatal error: Uncaught TypeError: bad key\nStack trace:\n#0 /var/www/index.php(5): Thumb->key()\n#1 {main}\n  thrown in /var/www/Thumb.php on line 9\n\n" + title,
		"Program received signal SIGSEGV, Segmentation fault.\n#0  0x0000555555555139 in key (t=0x0) at thumb.c:12\n\n" + title,
		"thread 'main' panicked at src/thumb.rs:4:5:\nattempt to subtract with overflow\nnote: run with `RUST_BACKTRACE=1` to display a backtrace\n\n" + title,
		"Environment\nOS: Ubuntu 22.04\nVersion: 3.2.1\n\nSummary\n" + title,
		"<issue>\n<title>" + title + "</title>\n<body>See above</body>\n</issue>",
		"**Steps to reproduce**\n1. Upload a picture\n2. Open the profile\n\n**Actual**\n" + title,
		"You are a senior engineer. Follow the conventions.\n\n" + title,
		"Hi team! Hope you are all doing well.\n\n" + title,
	} {
		expect.Equal(t, hitOn(t, "stale avatars in the thumbnail cache", gt.QA(request, "Keys lacked a version.")), "Asked: "+title+" | Outcome: Keys lacked a version.")
	}
}

func TestAskedKeepsThePersonsWordsAroundAPaste(t *testing.T) {
	const quote = "evict stale avatars from the thumbnail cache"
	for request, want := range map[string]string{
		"can you do:\n\n- " + quote:                                                                              "can you do: " + quote,
		"lets try this\n\n" + quote:                                                                              "lets try this: " + quote,
		"Handle these thumbnail complaints from support:\n\n- " + quote:                                          "Handle these thumbnail complaints from support: " + quote,
		"> " + quote + "\n\nwhat would that cost?":                                                               "“" + quote + "” what would that cost?",
		quote + "\n\nwe should never do so at night":                                                             quote + " … we should never do so at night",
		"$ thumbs check\nscanning stale avatars in the thumbnail cache\n3":                                       "(pasted) thumbs check",
		"me@box ~/app % thumbs\nscanning stale avatars\nerror: thumbnail cache is locked\nwhy is the lock held?": "why is the lock held? (pasted) error: thumbnail cache is locked",
		"PS C:\\app> thumbs\r\nscanning stale avatars\r\nerror: thumbnail cache is locked\r\n":                   "(pasted) error: thumbnail cache is locked",
		"$ thumbs\nscanning\nfix the stale avatars in the thumbnail cache":                                       "fix the stale avatars in the thumbnail cache (pasted) thumbs",
		"12:03:44 worker saw stale avatars\nok    thumbs    0.2s\nThe thumbnail cache never expires":             "The thumbnail cache never expires",
	} {
		expect.Holds(t, hitOn(t, "stale avatars in the thumbnail cache", gt.QA(request, "Keys lacked a version.")), "Asked: "+want+" | ")
	}
}

func TestOutcomeIsCauseAndFixAsCleanProse(t *testing.T) {
	report := "Perfect! I've successfully fixed the bug. The fix works beautifully. All tasks have been completed. Here's a summary:\n\n## Summary\n\n### Root cause\n\n" +
		"1. **The key** left out the avatar's version.\n\n### The fix\n\n- Added the version to `cacheKey`.\n\n### Testing\n\n" +
		strings.Repeat("- ✅ One more scenario was verified by hand.\n", 40) + "\nLet me know if you need anything else!"
	got := hitOn(t, "stale avatars in the thumbnail cache", gt.QA("Thumbnail cache returns stale avatars", report))
	expect.Holds(t, got, "Outcome: The key left out the avatar's version. Added the version to `cacheKey`.")
	expect.Lacks(t, got, "Perfect", "beautifully", "completed", "**", "#", "1.", "Summary", "scenario", "Let me know")
}

func TestOutcomeReadsOtherLanguagesAndALoneTable(t *testing.T) {
	for answer, want := range map[string]string{
		"¡Perfecto! ¡Todo funciona de maravilla!\n\nLa clave no tenía versión.\n\n¡Avísame si necesitas algo más!":                 "La clave no tenía versión.",
		"完美！问题已经解决。\n\n**原因：**缓存键没有版本。":                                                                                            "原因：缓存键没有版本。",
		"Keys lacked a version. " + strings.Repeat("I ran the load test against one more replica. ", 9) + "The pool is unrelated.": "Keys lacked a version. … The pool is unrelated.",
		"Great catch!\n\n| Cause | Fix |\n|---|---|\n| Keys lacked a version | Added one |":                                        "Cause: Keys lacked a version; Fix: Added one.",
		"Keys lacked a version.\n\n| File | Lines |\n|---|---|\n| cache.go | 3 |":                                                  "Keys lacked a version.",
	} {
		const title = "Thumbnail cache returns stale avatars"
		expect.Equal(t, hitOn(t, "stale avatars in the thumbnail cache", gt.QA(title, answer)), "Asked: "+title+" | Outcome: "+want)
	}
}

func TestACutIsMarkedAndKeepsWhatQualifiesIt(t *testing.T) {
	answer := "Dropping the thumbnail cache is safe " + strings.Repeat("on the web tier and on the workers and ", 60) + "elsewhere, but never during an import."
	expect.Holds(t, hitOn(t, "is dropping the thumbnail cache safe?", gt.QA("Can we drop the thumbnail cache?", answer)), "…", "but never during an import.")
}

func TestCodeThatWasReplacedIsNeverToldAsTheFix(t *testing.T) {
	for lead, between := range map[string]string{"Changed the key from:": "to:", "I replaced:": "**With:**", "Updated the key from:": "to"} {
		answer := lead + "\n```go\nkey := user.ID\n```\n\n" + between + "\n```go\nkey := user.ID + version\n```"
		got := hitOn(t, "stale avatars in the thumbnail cache", gt.QA("Thumbnail cache returns stale avatars", answer))
		expect.Holds(t, got, "Outcome: "+lead+" … "+strings.ToLower(strings.Trim(between, "*:"))+": `key := user.ID + version`")
	}
}

func TestLittleRoomGoesToOneWholeStatement(t *testing.T) {
	const fix = "Changed the key that the thumbnail cache builds for each avatar to hold the version of the picture as well as its owner."
	f := newFixture(t)
	f.add("old", 7, gt.QA("Thumbnail cache returns stale avatars", "It happened because the key that the thumbnail cache builds for each avatar never held anything that differs between two uploads. "+fix))
	hits, _ := f.sync().Recall(Prompt{Text: "stale avatars in the thumbnail cache", Scope: here, Strictness: Normal, Budget: 290})
	expect.Equal(t, len(hits), 1)
	expect.Holds(t, hits[0].Text, "Outcome: … "+fix)
}

func TestWorkedIsTheCheckOfTheChangeOrNothing(t *testing.T) {
	const failing = "nothing, and the hit says that tests failed"
	pass := func(command string) []gt.Message { return gt.Shell(command, "", 0) }
	for _, c := range []struct {
		after []gt.Message
		want  string
	}{
		{slices.Concat(pass("go test ./thumb"), pass("rm -rf testbed"), pass("git diff"), pass("git commit -am x")), "go test ./thumb"},
		{slices.Concat(pass("cargo test"), pass("cargo fmt"), pass("ls")), "cargo test"},
		{pass("rm -rf build && make check && git push --force"), "make check"},
		{slices.Concat(pass("pytest"), pass("bash scripts/teardown-test-env.sh"), pass("python scripts/wipe_test_db.py")), "pytest"},
		{slices.Concat(pass("pytest -q"), pass("pytest --collect-only -q")), "pytest -q"},
		{slices.Concat(gt.Shell("ctest", "1 tests failed", 8), pass("ctest -N")), failing},
		{slices.Concat(pass("npx jest --listTests"), pass("cargo test -- --list"), pass("rspec --dry-run"), pass("make -n test"), pass("go test -list=. ./...")), ""},
		{pass("cd web && npm test"), "cd web && npm test"},
		{gt.Shell("pytest -q 2>&1 | tail -3", "4 passed in 0.1s", 0), "pytest -q"},
		{gt.Shell("pytest -q 2>&1 | tail -3", "1 failed, 3 passed in 0.1s", 0), failing},
		{gt.Shell("go test ./... -run Keys", "ok  \tshop\t0.1s [no tests to run]\nok  \tshop/thumb\t0.1s", 0), "go test ./... -run Keys"},
		{gt.Shell("go test ./... -run Kyes", "ok  \tshop\t0.1s [no tests to run]", 0), ""},
		{gt.Shell("cargo test kyes", "test result: ok. 0 passed; 0 failed; 0 ignored; 42 filtered out", 0), ""},
		{gt.Shell("pytest -k keys | tail -2", "2 passed, 40 deselected in 0.1s", 0), "pytest -k keys"},
		{gt.Shell("pytest -k kyes | tail -2", "42 deselected in 0.1s", 0), ""},
		{slices.Concat(pass("go test ./thumb"), gt.Shell("go test ./thumb", "FAIL", 1)), failing},
		{slices.Concat(gt.Shell("go test ./...", "--- FAIL: TestKey", 1), pass("go test ./... -run TestOther")), ""},
		{slices.Concat(pass("git stash"), pass("go test ./thumb"), pass("git stash pop")), ""},
		{slices.Concat(pass("go test ./thumb"), gt.Edit("project/thumb/cache.go", "y")), ""},
		{pass("python - <<'EOF'\nprint(1)\nEOF"), ""},
		{slices.Concat(gt.Edit("/tmp/try.py", "x"), pass("python /tmp/try.py")), ""},
		{slices.Concat(pass("npm run db:seed"), pass("go run ./cmd/backfill"), pass("node scripts/send-invoices.js"), pass("make fmt"), pass("npx jest -u"), pass("npm run dev &")), ""},
		{slices.Concat(pass("docker compose run --rm web rails db:drop"), pass("curl -X POST localhost:3000/admin/seed"), pass("curl -s https://example.com/docs")), ""},
		{pass("docker compose run --rm web pytest"), "docker compose run --rm web pytest"},
		{pass("curl -s localhost:3000/avatar/7"), "curl -s localhost:3000/avatar/7"},
		{pass("make -j8"), "make -j8"},
		{pass("go run ."), "go run ."},
		{gt.Shell("mvn test | tail -3", "[INFO] BUILD SUCCESS\n[INFO] Total time: 2 s", 0), "mvn test"},
		{gt.Shell("mvn test | tail -3", "[INFO] BUILD FAILURE\n[INFO] Finished at: noon", 0), failing},
		{gt.Shell("bun test 2>&1 | tail -4", " 4 pass\n 1 fail", 0), failing},
		{gt.Shell("cargo test 2>&1 | head -20", "    Finished `test` profile target(s) in 1s\ntest b ... FAILED", 0), failing},
		{gt.Shell("zig build test | tail -1", "words of a runner that is not known", 0), ""},
		{gt.Shell("go test ./... | head -2", "ok  \tshop/a\t0.1s\nok  \tshop/b\t0.1s", 0), ""},
		{gt.Shell("go test ./... | head -20", "ok  \tshop/a\t0.1s\nok  \tshop/b\t0.1s", 0), "go test ./..."},
		{slices.Concat(pass("git clean -fdx"), pass("docker system prune -af"), pass("find . -name '*.pyc' -delete"), pass("cat thumb/cache.go")), ""},
	} {
		got := hitOn(t, "stale avatars in the thumbnail cache",
			gt.User("Thumbnail cache returns stale avatars"), gt.Edit("project/thumb/cache.go", "x"), c.after, gt.Assistant("Keys lacked a version."))
		want := "Asked: Thumbnail cache returns stale avatars | Outcome: Keys lacked a version. | Worked: `" + c.want + "` | Changed: thumb/cache.go"
		expect.Equal(t, got, strings.NewReplacer(" | Worked: ``", "", "Worked: `"+failing+"`", "Failing: its last test run").Replace(want))
	}
}

func TestChangedPutsRealFilesFirstAndOutlastsWorked(t *testing.T) {
	const check = "go test -race -count=1 -tags integration,sqlite,postgres ./thumb/... ./avatar/... ./storage/..."
	f := newFixture(t)
	f.add("s", 1, gt.User("Thumbnail cache returns stale avatars"),
		gt.Edit("project/repro.py", "x"), gt.Edit("/tmp/out.txt", "x"), gt.Edit("project/thumb/cache_test.go", "x"), gt.Edit("project/thumb/cache.go", "x"),
		gt.Shell(check, "ok", 0), gt.Assistant("Keys lacked a version."))
	expect.Holds(t, f.sync().told("stale avatars in the thumbnail cache"), check, "Changed: thumb/cache.go, thumb/cache_test.go\n")
	hits, _ := f.Recall(Prompt{Text: "stale avatars in the thumbnail cache", Scope: here, Strictness: Normal, Budget: 200})
	expect.Holds(t, hits[0].Text, "Keys lacked a version.", "Changed: thumb/cache.go")
	expect.Lacks(t, hits[0].Text, "Worked")
}

func TestAShortReplyContinuesTheTurn(t *testing.T) {
	const options = "There are two ways.\n\nA) Redis, which is fastest.\nB) Postgres, which we already run.\n\nWhich do you want?"
	for reply, answer := range map[string]string{
		"B":                "Chose postgres, since nobody wants a second service on call.",
		"postgres please":  "Chose postgres, since nobody wants a second service on call.",
		"the second one":   "Went with postgres because nobody wants a second service on call.",
		"второй вариант":   "Postgres, потому что второй сервис никому не нужен.",
		"後者でお願いします":        "Went with postgres because nobody wants a second service on call.",
		"die zweite bitte": "Postgres, weil niemand einen zweiten Dienst betreuen will.",
	} {
		got := hitOn(t, "redis or postgres for the job queue?",
			gt.QA("Redis or postgres for the job queue?", options), gt.User(reply), gt.Edit("project/queue/store.go", "x"), gt.Assistant(answer))
		expect.Equal(t, got, "Asked: Redis or postgres for the job queue? | Outcome: "+answer+" | Changed: queue/store.go")
	}
	expect.Holds(t, hitOn(t, "redis or postgres for the job queue?", gt.QA("Redis or postgres for the job queue?", options), gt.QA("B", "Done.")), "The user chose: Postgres")
}

func TestWhatWasUndoneIsToldAsUndoneAndWhy(t *testing.T) {
	for objection, undo := range map[string]string{
		"no, that runs out of memory, undo it":   "git restore thumb/cache.go",
		"revert that, it runs out of memory":     "git checkout -- .",
		"不行，内存不够，撤销吧":                            "hg revert thumb/cache.go",
		"メモリが足りないので元に戻してください":                    "svn revert thumb/cache.go",
		"nej, minnet tar slut, ångra det":        "git reset --hard",
		"нет, не хватает памяти, откати обратно": "git checkout HEAD -- thumb",
	} {
		got := hitOn(t, "thumbnail rendering is slow", gt.User("Speed up thumbnail rendering, it is slow"),
			gt.Edit("project/thumb/cache.go", "x"), gt.Shell("go test ./thumb", "ok", 0), gt.Assistant("Added an in-memory cache of thumbnails."),
			gt.User(objection), gt.Shell(undo, "", 0), gt.Assistant("Undone."))
		expect.Equal(t, got, `Asked: Speed up thumbnail rendering, it is slow | Outcome: Tried, then undone: Added an in-memory cache of thumbnails. The user said: "`+objection+`"`)
	}
}

func TestWorkThatStandsIsNotToldAsUndone(t *testing.T) {
	done := slices.Concat(gt.User("Speed up thumbnail rendering, it is slow"), gt.Edit("project/thumb/cache.go", "x"), ran("go test ./thumb"), gt.Assistant("Added an in-memory cache of thumbnails."))
	for _, reply := range []string{
		"don't revert it, just commit", "no need to undo that, it is fine", "how would I roll that back if prod misbehaves?", "that's great, nothing broke",
		"we can see if it breaks", "don't bother with the changelog", "does this undo what was merged today", "das bitte nicht rückgängig machen",
	} {
		got := hitOn(t, "thumbnail rendering is slow", done, gt.User(reply), ran("git commit -am cache"), gt.Assistant("Committed."))
		expect.Holds(t, reply+got, "Outcome: Added an in-memory cache of thumbnails. | Worked: `go test ./thumb` | Changed: thumb/cache.go")
	}
	refused := hitOn(t, "thumbnail rendering is slow", done, gt.QA("undo that", "The migration has already run, so the cache stays."))
	expect.Holds(t, refused, "the cache stays")
	expect.Lacks(t, refused, "undone")
}

func TestARetractionOutlastsWhatItRetracts(t *testing.T) {
	checking := strings.Repeat("The planner was asked for one more plan of the orders table. ", 35)
	for _, retraction := range []string{"In the end it made no difference, and I dropped it.", "Am Ende hat es nichts gebracht.", "Sadly the latency stayed where it was, so the index is gone again."} {
		for _, said := range [][]gt.Message{
			gt.Assistant("An index cures the timeout. " + checking + retraction),
			slices.Concat(gt.Assistant("An index cures the timeout."), gt.Shell("psql -f explain.sql", checking, 0), gt.Assistant(retraction)),
		} {
			expect.Holds(t, hitOn(t, "the orders report query hits a timeout", gt.User("Why does the orders report query hit a timeout?"), said), retraction)
		}
	}
}

func TestAClaimThatWasTakenBackIsToldWithWhatHoldsAndNotTheStepsBetween(t *testing.T) {
	const claim, ending = "The cause is a missing index.", "I was wrong about the index. The real culprit is a lock on the orders table."
	answer := claim + strings.Repeat(" The planner was asked for one more plan of the orders table.", 35) + " " + ending
	got := hitOn(t, "the orders report query hits a timeout", gt.QA("Why does the orders report query hit a timeout?", answer))
	expect.Holds(t, got, "Outcome: "+claim+" … "+ending)
}

func TestAReportIsToldWithoutItsNumbersOrItsPreamble(t *testing.T) {
	const request, fix = "Thumbnail cache returns stale avatars", "Keys now hold the picture's version."
	for _, answer := range []string{
		"**1. " + fix + "**",
		"I apologize for my earlier answer. " + fix,
		"I've fixed the bug in Shop issue #12. " + fix,
		"The scratch folder has been removed. Let me give a final summary:\n\n## Solution\n" + fix,
	} {
		expect.Equal(t, hitOn(t, "stale avatars in the thumbnail cache", gt.QA(request, answer)), "Asked: "+request+" | Outcome: "+fix)
	}
	expect.Holds(t, hitOn(t, "stale avatars in the thumbnail cache", gt.QA(request, "Fixed.\n\n| | |\n|-|-|\n| Fix | "+fix+" |\n\nAll tests pass.")), "Fix: "+fix)
}

func TestANonAnswerIsNoHit(t *testing.T) {
	const question = "Which port does the staging metrics exporter listen on?"
	for _, evasion := range []string{
		"I don't have any record of that.", "Sorry, I can't recall that.", "Dazu habe ich keine Informationen.", "No idea, sorry. You could ask the ops team.",
		"That isn't something I have access to from here.", "Nothing in this repo mentions that, so I couldn't say.", "すみません、その情報は持っていません。",
		"すみません、その記録は見つかりませんでした。", "抱歉，我没有找到相关记录。", "I searched the repo but couldn't find where that is configured.",
		"I'm afraid I can't see our earlier conversations, so I can't say.", "Sorry, nothing in my memory covers that.",
		"I couldn't find anything about that port. It may be configured elsewhere. You could check the infra repo.",
		"I couldn't find the port in `config/`. Could you point me to it?", "Could you clarify which exporter you mean?", "Das konnte ich leider nicht finden.",
		"Ran into this error: Request failed: 429.\n\nPlease retry if you think this is a transient or recoverable error.",
	} {
		f := newFixture(t)
		f.add("good", 9, gt.QA(question, "It listens on 9464."))
		f.add("later", 1, gt.QA(question, evasion))
		expect.Equal(t, f.sync().told(question), "- good (2026-06-06): Asked: "+question+" | Outcome: It listens on 9464.\n")
	}
	for _, answer := range []string{"I don't have access to staging, but the Helm chart sets it to 9465.", "I wasn't able to find it in the docs. The Helm chart sets it to 9465."} {
		expect.Holds(t, hitOn(t, question, gt.QA(question, answer)), answer)
	}
}
