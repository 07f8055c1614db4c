package recall

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gander/recall/store"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestEachKindOfEditIsToldAsADiff(t *testing.T) {
	const patch = "*** Begin Patch\n*** Update File: a.go\n@@ func a\n keep\n-old\n+new\n@@\n--- a rule\n*** Add File: b.go\n+fresh\n*** End Patch"
	var file strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&file, "line %03d\n", i)
	}
	long := file.String()
	f := newFixture(t)
	for i, c := range []struct{ tool, arguments, want string }{
		{"edit", `{"path":"a.go","before":"\tone\n\ttwo\nthree","after":"\tone\n\t2\nthree"}`, " \tone\n-\ttwo\n+\t2\n three\n"},
		{"edit", `{"path":"a.go","before":"gone\n","after":""}`, "-gone\n"},
		{"write", `{"path":"a.go","content":"one\ntwo\n"}`, "+one\n+two\n"},
		{"text_editor", `{"command":"str_replace","path":"a.go","old_str":"x","new_str":"y"}`, "-x\n+y\n"},
		{"text_editor", `{"command":"str_replace","path":"a.go","diff":"--- a/a.go\n+++ b/a.go\n@@ -1 +1 @@\n-x\n+y\n"}`, "-x\n+y\n"},
		{"MultiEdit", `{"file_path":"a.go","edits":[{"old_string":"a","new_string":"b"},{"old_string":"c","new_string":"d"}]}`, "-a\n+b\n ⋯\n-c\n+d\n"},
		{"apply_patch", `{"input":` + gt.JSON(patch) + `}`, " keep\n-old\n+new\n ⋯\n--- a rule\n+fresh\n"},
		{"edit", `{"path":"a.go","before":` + gt.JSON(long) + `,"after":` + gt.JSON("top\n"+strings.Replace(long, "line 600", "changed", 1)) + `}`,
			"+top\n line 000\n line 001\n line 002\n ⋯\n line 597\n line 598\n line 599\n-line 600\n+changed\n line 601\n line 602\n line 603\n"},
		{"write", `{"path":"a.go","content":` + gt.JSON(long+long) + `}`, strings.ReplaceAll(long[:4095], "line", "+line") + " […]\n"},
		{"edit", `{"path":".env","before":"DB_PASSWORD=hunter2abc\nA=1","after":"A=1"}`, "-DB_PASSWORD=[redacted]\n A=1\n"},
	} {
		id := fmt.Sprint("edit", i)
		f.add(id, 1, gt.User("Change it"), gt.Tool(c.tool, c.arguments, `{"content":[]}`))
		transcript, err := f.sync().Within(id, here, Window{Diffs: true})
		expect.NoError(t, err)
		var diffs strings.Builder
		for _, m := range transcript.Messages {
			diffs.WriteString(m.Diff)
		}
		expect.Equal(t, diffs.String(), c.want)
	}
}

func TestPartOfASessionIsThatPartOfTheWhole(t *testing.T) {
	f := newFixture(t)
	var turns [][]gt.Message
	for i := range 100 {
		turns = append(turns, gt.User(fmt.Sprint("question ", i)), gt.Shell(fmt.Sprint("echo ", i), fmt.Sprint(i), i%2), gt.Edit("a.go", fmt.Sprint(i)))
	}
	f.add("kept", 1, turns...)
	f.add("deleted", 1, turns...)
	f.sync().goose.Delete("deleted")
	whole, err := f.sync().Within("kept", here, Window{Diffs: true})
	expect.NoError(t, err)
	expect.Equal(t, len(whole.Messages), 300)
	expect.Property(t, 60, func(r *rapid.T) {
		w := Window{From: rapid.IntRange(1, 310).Draw(r, "from"), Limit: rapid.IntRange(1, 310).Draw(r, "limit"), Diffs: true}
		part, err := f.Within(rapid.SampledFrom([]string{"kept", "deleted"}).Draw(r, "id"), here, w)
		if want := whole.Messages[min(w.From-1, 300):min(w.From-1+w.Limit, 300)]; err != nil || part.Total != 300 || fmt.Sprint(part.Messages) != fmt.Sprint(want) {
			r.Fatalf("got %d messages of %d, want %d: %v", len(part.Messages), part.Total, len(want), err)
		}
	})
}

func TestADayThatHasLeftTheLogIsUnknownAndNotZero(t *testing.T) {
	f := newFixture(t)
	var log []store.Recall
	for i := range store.MaxRecalls + 100 { // 200 a day
		log = append(log, store.Recall{Time: f.now.Add(time.Duration(i/200-2) * 24 * time.Hour), Project: dir, Event: promptEvent, Hits: []store.Given{{}}, Bytes: 10})
	}
	expect.NoError(t, f.Journal().Write(log, nil, f.now))
	lastDays := func(scope Scope) (counts []string) {
		u, err := f.Usage(scope, func(store.Recall) bool { return true })
		expect.NoError(t, err)
		expect.Equal(t, fmt.Sprint(u.Prompts, u.Bytes, u.Tokens), "500 5000 1250")
		for _, day := range u.Days[UsageDays-4:] {
			if counts = append(counts, "?"); day.Recalls != nil {
				counts[len(counts)-1] = fmt.Sprint(*day.Recalls)
			}
		}
		return counts
	}
	expect.Equal(t, fmt.Sprint(lastDays(here), lastDays(Scope{All: true})), "[0 ? 200 200] [0 200 200 200]")
}
