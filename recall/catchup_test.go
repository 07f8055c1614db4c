package recall

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gander/recall/history"
	"gander/recall/internal/catalogue"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

var vocabulary = strings.Fields("otter badger heron newt vole stoat lynx")

// everything is all that a Memory would say.
func everything(m *Memory) string {
	status := m.Status()
	text := fmt.Sprintln(status.Totals, status.Projects, m.Brief(here, history.Key{}, 1000))
	for _, word := range vocabulary {
		hits, silence := m.Recall(Prompt{Text: word + " otter", Scope: here, Strictness: Loose, Budget: 1250})
		text += fmt.Sprintln(m.Search(Search{Text: word, Scope: Scope{All: true}, Limit: 50}), hits, silence)
	}
	return text
}

func TestWhateverGooseDoesTheIndexEqualsAFreshOne(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 4), func(words []string) string { return strings.Join(words, " ") })
	expect.Property(t, 25, func(r *rapid.T) {
		f := newFixture(t)
		in, moved, awaited := map[string]string{}, map[string]bool{}, map[string][]gt.Message{}
		for range 40 {
			id := rapid.SampledFrom([]string{"1", "2", "3", "4"}).Draw(r, "id")
			f.now = f.now.Add(time.Duration(rapid.IntRange(-1, 2).Draw(r, "hours")) * time.Hour)
			action := rapid.SampledFrom(strings.Fields("talk talk call result compact clear rename move delete")).Draw(r, "action")
			switch {
			case in[id] == "":
				in[id] = dir
				f.add(id, 0, gt.QA(text.Draw(r, "q"), text.Draw(r, "a")))
			case action == "talk":
				f.goose.AppendAt(id, f.now, slices.Repeat(gt.QA(text.Draw(r, "q"), text.Draw(r, "a")), rapid.SampledFrom([]int{1, 1, 1, 70}).Draw(r, "turns")), gt.TurnContext())
			case action == "call":
				both := gt.Shell("make "+text.Draw(r, "c"), text.Draw(r, "o"), rapid.IntRange(0, 1).Draw(r, "exit"))
				f.goose.AppendAt(id, f.now, both[:1])
				awaited[id] = both[1:]
			case action == "result":
				f.goose.AppendAt(id, f.now, awaited[id])
			case action == "compact":
				f.goose.Compact(id)
			case action == "clear":
				f.goose.Clear(id)
			case action == "rename" && moved[id]: // only an index that saw it move knows to distrust its title
			case action == "rename":
				f.goose.Exec(`UPDATE sessions SET name = ?, updated_at = datetime() WHERE id = ?`, text.Draw(r, "name"), id)
			case action == "move":
				to := rapid.SampledFrom([]string{dir, "elsewhere"}).Draw(r, "to")
				f.goose.AppendAt(id, f.now, gt.Turn(in[id], text.Draw(r, "q"), text.Draw(r, "a")), gt.Turn(to, text.Draw(r, "q"), text.Draw(r, "a")))
				f.goose.Switch(id, to)
				f.goose.Exec(`UPDATE sessions SET name = '' WHERE id = ?`, id)
				in[id], moved[id] = to, true
			default:
				f.goose.Delete(id)
				in[id] = ""
			}
			switch rapid.IntRange(0, 9).Draw(r, "then") {
			case 0:
				f.restart()
			case 1, 2, 3, 4, 5, 6:
				f.sync()
			}
		}
		fresh := f.open(t.TempDir())
		expect.NoError(t, fresh.CatchUp(context.Background(), Look))
		if got, want := everything(f.sync().Memory), everything(fresh); got != want {
			r.Fatalf("caught up:\n%s\nfresh:\n%s", got, want)
		}
	})
}

func TestNothingStaleIsServedBeforeCatchingUp(t *testing.T) {
	for _, change := range []func(*gt.Store, string){(*gt.Store).Delete, (*gt.Store).Clear} {
		f := newFixture(t)
		f.add("a", 1, gt.QA("where is the otter burrow", "Under the willow."))
		expect.Holds(t, f.sync().told("otter burrow"), "willow")
		change(f.goose, "a")
		expect.Equal(t, f.told("otter burrow")+f.ids("otter")+Block(dir, f.Brief(here, history.Key{}, 900)), "")
	}
}

func (f *fixture) legacy(id, said string) {
	text := `{"working_dir":"` + dir + `"}` + "\n" + `{"role":"user","created":1700000000,"content":[{"type":"text","text":"` + said + `"}]}`
	expect.NoError(f.t, os.WriteFile(filepath.Join(filepath.Dir(f.goose.Path), id+".jsonl"), []byte(text), 0o600))
}

func TestALineAppendedToALegacyFileIsSeenWithNobodyAsking(t *testing.T) {
	f := newFixture(t)
	f.now = time.Now()
	f.legacy("old", "badger")
	folder, longAgo := filepath.Dir(f.goose.Path), time.Now().Add(-time.Hour)
	f.sync()
	expect.NoError(t, os.Chtimes(folder, longAgo, longAgo))
	file, err := os.OpenFile(filepath.Join(folder, "old.jsonl"), os.O_APPEND|os.O_WRONLY, 0)
	expect.NoError(t, errors.Join(err, f.CatchUp(context.Background(), IfChanged)))
	_, err = file.WriteString("\n" + `{"role":"user","created":1700000001,"content":[{"type":"text","text":"heron"}]}`)
	expect.NoError(t, errors.Join(err, file.Close(), f.CatchUp(context.Background(), IfChanged)))
	expect.Equal(t, f.ids("heron"), "old")
}

func TestADeletedSessionIsReadableForThirtyDaysAndNeverRecalled(t *testing.T) {
	f := newFixture(t)
	f.legacy("old", "badger")
	f.legacy("only", "heron")
	f.add("old", 1, gt.User("otter"))
	for _, kind := range []string{"hidden", "sub_agent", "scheduled", "acp"} {
		f.goose.Add(gt.Session{ID: kind, Dir: dir, Type: kind}, gt.User("newt"))
	}
	expect.Equal(t, f.sync().ids("otter")+"|"+f.ids("badger")+"|"+f.ids("heron")+"|"+f.ids("newt"), "old||only|acp")

	f.goose.Delete("old")
	f.sync().restart()
	expect.NoError(t, f.CatchUp(context.Background(), Rebuild))
	expect.Equal(t, f.ids("otter badger"), "")
	f.now = f.now.AddDate(0, 0, 29)
	kept, err := f.Transcript("old", here)
	expect.Equal(t, fmt.Sprint(kept.Deleted, err, kept.Title), "true <nil>otter")
	f.now = f.now.AddDate(0, 0, 2)
	_, err = f.Transcript("old", here)
	expect.Holds(t, fmt.Sprint(err), "no session")
}

func TestSnapshotsAndMergesChangeNoAnswer(t *testing.T) {
	f := newFixture(t)
	for i := range 3 * catalogue.SnapshotAfter {
		f.add(fmt.Sprint(i), i, gt.QA(vocabulary[i%7]+" "+vocabulary[i%5], fmt.Sprint(vocabulary[i%3], " answer", i)))
		if f.sync(); i%4 == 3 {
			f.goose.AppendAt(fmt.Sprint(i/2), f.now, gt.User(vocabulary[i%6]))
		}
	}
	want := everything(f.sync().Memory)
	f.restart()
	expect.Equal(t, everything(f.sync().Memory), want)
	snapshot := catalogue.SnapshotPath(f.config.Dir, f.catalogue.Records()[0].Shelf)
	saved, err := os.Stat(snapshot)
	expect.NoError(t, err)
	f.restart()
	f.sync()
	if now, _ := os.Stat(snapshot); !os.SameFile(saved, now) {
		t.Error("a restart made the snapshot again, so it cannot have used it")
	}
	expect.NoError(t, os.WriteFile(snapshot, []byte("damaged"), 0o600))
	f.restart()
	expect.Equal(t, everything(f.sync().Memory), want)
	expect.NoError(t, f.CatchUp(context.Background(), Rebuild))
	expect.Equal(t, everything(f.Memory), want)
}
