//go:build unix

package e2e

import (
	"path/filepath"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// rows describes a store by all that gander reads of it: each session's row and,
// for each message, whether it is the row that it was, who sees it, and what it
// holds. The model's and goose's own words in hidden rows are left out.
func rows(t *testing.T, store *gt.Store, lastRow int) string {
	var text string
	expect.NoError(t, store.DB.QueryRow(`SELECT
		(SELECT count(*) FROM sessions) || char(10) || coalesce(group_concat(concat_ws(' ',
			iif(id > ?, 'new', 'old'), role, metadata_json -> 'userVisible', metadata_json -> 'agentVisible', metadata_json -> 'turnContext',
			iif(metadata_json ->> 'userVisible', json_remove(content_json, '$[0].id', '$[0]._meta'), NULL)), char(10) ORDER BY id), '')
		FROM messages`, lastRow).Scan(&text))
	return text
}

func TestEachFakeOperationDoesWhatGooseDoes(t *testing.T) {
	bothLoops(t, func(t *testing.T, loop rig.Loop) {
		compact := map[rig.Loop]func(*gt.Store, string){rig.OldLoop: (*gt.Store).Compact, rig.StateMachine: (*gt.Store).CompactInPlace}[loop]
		g := rig.New(t).Goose(rig.Goose152)
		g.Loop = loop
		dir := filepath.Dir(g.Write("shop/a.go", "old"))
		acp := g.ACP(rig.Plain, dir)
		id := acp.New(dir)
		goose, fake := g.Store(), gt.Open(t, g.Path("fake.db"))
		compare := func(operation string, byGoose, byFake func()) {
			var before [2]int
			for i, store := range []*gt.Store{goose, fake} {
				expect.NoError(t, store.DB.QueryRow(`SELECT coalesce(max(id), 0) FROM messages`).Scan(&before[i]))
			}
			byGoose()
			byFake()
			if got, want := rows(t, fake, before[1]), rows(t, goose, before[0]); got != want {
				t.Errorf("%s left\n%s\nand goose left\n%s", operation, got, want)
			}
		}
		g.Script("mend it", rig.Shell("echo hi"), rig.Shell("echo no; exit 2"), rig.Call("edit", "path", "a.go", "before", "old", "after", "new"), rig.Say("Mended."))
		compare("Add", func() { acp.Send(id, "mend it") }, func() {
			fake.Add(gt.Session{ID: id, Dir: dir}, gt.User("mend it"), gt.TurnContext(),
				gt.Shell("echo hi", "hi", 0), gt.Shell("echo no; exit 2", "no", 2), gt.Edit("a.go", "new"), gt.Assistant("Mended."))
		})
		g.Script("mend it")
		compare("compacting", func() { acp.Send(id, "/compact") }, func() { compact(fake, id) })
		compare("Append", func() { acp.Send(id, "go on") }, func() { fake.Append(id, gt.User("go on"), gt.TurnContext(), gt.Assistant("Done.")) })
		compare("Clear", func() { acp.Send(id, "/clear") }, func() { fake.Clear(id) })
		compare("Delete", func() { acp.Delete(id) }, func() { fake.Delete(id) })
	})
}

func TestTheFakeStoreHasOnlyColumnsThatGooseHas(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	g.Ask(rig.Plain, "", "hello")
	fake := gt.Open(t, g.Path("fake.db"))
	fake.Exec(`ATTACH ? AS goose`, g.StorePath())
	for _, table := range []string{"sessions", "messages"} {
		var invented string
		expect.NoError(t, fake.DB.QueryRow(`SELECT coalesce(group_concat(name), '') FROM
			(SELECT name, type FROM pragma_table_info(?1, 'main') EXCEPT SELECT name, type FROM pragma_table_info(?1, 'goose'))`, table).Scan(&invented))
		expect.Equal(t, invented, "")
	}
}
