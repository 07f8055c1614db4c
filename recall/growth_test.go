package recall

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gander/recall/internal/catalogue"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestALongSessionThatGrowsARowAtATimeEqualsAFreshOne(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 4), func(words []string) string { return strings.Join(words, " ") })
	step := rapid.Custom(func(r *rapid.T) []gt.Message {
		words := text.Draw(r, "words")
		return rapid.SampledFrom([][]gt.Message{
			gt.User(words), gt.Assistant(words), gt.Assistant(words), gt.Edit("a.go", words), gt.Shell("cat notes", words, 0),
			gt.Shell("go test ./...", "error: the "+words+" is torn", 1), gt.Shell("go test ./...", "ok", 0),
			gt.Shell("npm install "+words, "", 0), gt.User("pnpm please"), gt.Shell("pnpm add "+words, "", 0), gt.User("never feed the " + words),
			slices.Repeat(gt.Shell("ls", words, 0), 90),
		}).Draw(r, "step")
	})
	all := func(m *Memory) string {
		transcript, err := m.Within("long", here, Window{Diffs: true})
		suggestions, _ := m.Suggestions(here, 0)
		search := Search{Text: "torn", Scope: here, Limit: 50}
		return everything(m) + fmt.Sprintln(transcript, err, suggestions, m.Fixes(search), m.Search(Search{Text: "install with npm", Scope: here, Limit: 5}))
	}
	expect.Property(t, 12, func(r *rapid.T) {
		f := newFixture(t)
		f.add("other", 1, gt.QA("otter heron", "vole"))
		f.add("long", 0, slices.Repeat(slices.Concat(gt.QA("otter badger", "newt"), gt.Edit("b.go", "lynx")), rapid.IntRange(55, 170).Draw(r, "turns")))
		for range 40 {
			f.now = f.now.Add(time.Minute)
			rows := step.Draw(r, "rows")
			split := rapid.IntRange(0, len(rows)).Draw(r, "split")
			for _, rows := range [][]gt.Message{rows[:split], rows[split:]} {
				f.goose.AppendAt("long", f.now, rows)
				switch rapid.IntRange(0, 30).Draw(r, "then") {
				case 30:
					f.restart()
				case 29:
					f.goose.Exec(`UPDATE sessions SET name = ?, updated_at = datetime() WHERE id = 'long'`, text.Draw(r, "name"))
				default:
					_, _ = f.sync().Suggestions(here, 0) // so that corrections are read as they come
				}
			}
		}
		fresh := f.open(t.TempDir())
		expect.NoError(t, fresh.CatchUp(context.Background(), Look))
		if got, want := all(f.sync().Memory), all(fresh); got != want {
			r.Fatalf("caught up:\n%s\nfresh:\n%s", got, want)
		}
	})
}

// Reading the start of the copy would meet the damage, and reading goose again would mend it.
func TestATurnReadsNeitherStoreFromItsStart(t *testing.T) {
	f := newFixture(t)
	f.add("long", 0, gt.QA("otter", "newt"), gt.QA("From now on, never feed the badger.", "Noted."), slices.Repeat(gt.QA("otter badger", "newt"), 998))
	suggested := func() {
		rules, err := f.Suggestions(here, 0)
		expect.NoError(t, err)
		expect.Equal(t, len(rules.Suggestions), 1)
	}
	f.sync()
	suggested()
	index := gt.Connect(t, filepath.Join(f.config.Dir, "index.db"))
	_, err := index.Exec(`UPDATE pages SET talk = x'00' WHERE page < 12`)
	expect.NoError(t, err)
	f.goose.AppendAt("long", f.now, gt.QA("heron", "vole"))
	part, err := f.sync().Within("long", here, Window{From: 2001})
	expect.NoError(t, err)
	expect.Equal(t, len(part.Messages), 2)
	f.Tidy()
	suggested()
	var damaged int
	expect.NoError(t, gt.Connect(t, filepath.Join(f.config.Dir, "index.db")).QueryRow(`SELECT count(*) FROM pages WHERE talk = x'00'`).Scan(&damaged))
	expect.Equal(t, damaged, 12)
}

func TestATurnWritesLittleHoweverLongItsSessionAndLargeItsProject(t *testing.T) {
	f := newFixture(t)
	serial := 0
	turn := func() []gt.Message {
		serial++
		return slices.Concat(gt.User(fmt.Sprint("otter ", serial)), gt.Shell("make", noise(serial, 1000), 0), gt.Assistant("newt"))
	}
	f.goose.Exec(`BEGIN`)
	for i := range 20 * catalogue.SnapshotAfter {
		f.add(fmt.Sprint(i), 1, turn())
	}
	f.add("long", 0)
	for range 1000 {
		f.goose.AppendAt("long", f.now, turn())
	}
	f.goose.Exec(`COMMIT`)
	snapshot := catalogue.SnapshotPath(f.config.Dir, f.sync().catalogue.Records()[0].Shelf)
	saved, err := os.Stat(snapshot)
	expect.NoError(t, err)
	logged := func() (size int64) { // the logs of changes only grow in so few turns
		for _, name := range []string{"index.db-wal", "gander.db-wal"} {
			info, err := os.Stat(filepath.Join(f.config.Dir, name))
			expect.NoError(t, err)
			size += info.Size()
		}
		return size
	}
	expect.Equal(t, logged(), 0) // or else some turn would move the first index's rows
	const turns = 2 * catalogue.SnapshotAfter
	for i := range turns {
		f.goose.AppendAt("long", f.now, turn())
		f.goose.AppendAt(fmt.Sprint(i), f.now, turn())
		f.sync()
	}
	if each := logged() / (2 * turns); each <= 0 || each > 30_000 {
		t.Errorf("a turn wrote %d bytes", each)
	}
	if now, _ := os.Stat(snapshot); !os.SameFile(saved, now) {
		t.Error("the project's snapshot was written again")
	}
}

// noise is words that do not compress away.
func noise(seed, size int) string {
	var text strings.Builder
	for n := uint64(seed); text.Len() < size; {
		n = n*6364136223846793005 + 1442695040888963407
		fmt.Fprint(&text, n>>44, " ")
	}
	return text.String()
}
