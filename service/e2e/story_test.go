//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
)

// story is weeks of work with real goose and real git, from before gander was installed.
type story struct {
	*rig.Goose
	dir string
}

// turnTo makes git take it for noon of an earlier day.
func (s story) turnTo(daysAgo int) time.Time {
	now := time.Now()
	noon := time.Date(now.Year(), now.Month(), now.Day()-daysAgo, 12, 0, 0, 0, time.Local)
	s.Setenv("GIT_AUTHOR_DATE", noon.Format(time.RFC3339))
	s.Setenv("GIT_COMMITTER_DATE", noon.Format(time.RFC3339))
	return noon
}

// on runs one session as if it had been days ago, and returns its id.
func (s story) on(daysAgo int, work func()) (id string) {
	s.T.Helper()
	began, noon := time.Now(), s.turnTo(daysAgo)
	work()
	store, stamp := s.Store(), noon.UTC().Format(time.DateTime)
	expect.NoError(s.T, store.DB.QueryRow("SELECT session_id FROM messages WHERE created_timestamp >= ?", began.Unix()).Scan(&id))
	store.Exec("UPDATE sessions SET created_at = ?, updated_at = ? WHERE id = ?", stamp, stamp, id)
	store.Exec("UPDATE messages SET created_timestamp = ? WHERE session_id = ?", noon.Unix(), id)
	return id
}

// byHand runs a command outside any session.
func (s story) byHand(daysAgo int, command string) {
	s.turnTo(daysAgo)
	s.Must(s.dir, "sh", "-ec", command)
}

// talk is one session of several prompts, each of which has its script.
func (s story) talk(prompts ...string) {
	acp := s.ACP(rig.Plain, s.dir)
	session := acp.New(s.dir)
	for _, prompt := range prompts {
		acp.Send(session, prompt)
		s.Script(prompt)
	}
	acp.Close(session)
}

func write(path, content string) rig.Reply {
	return rig.Call("write", "path", path, "content", content)
}

func commit(subject string) rig.Reply {
	return rig.Shell("git add -A && git commit -m '" + subject + "'")
}

// lineOf is the line of some text that holds a mark, or "".
func lineOf(text, mark string) string {
	for line := range strings.Lines(text) {
		if strings.Contains(line, mark) {
			return line
		}
	}
	return ""
}

// hit is what a prompt brings of one session, apart from the brief.
func (s story) hit(prompt, id string) string {
	return lineOf(s.Ask(rig.Wrapped, s.dir, prompt, "--no-session").User(), "- "+id+" (")
}

func (s story) brief() string { return s.Ask(rig.Plain, s.dir, "hello", "--no-session").System() }

func TestWeeksOfWork(t *testing.T) {
	g := rig.New(t).Goose(rig.Goose152)
	s := story{g, g.Project("shop")}
	for _, program := range []string{"npm", "pnpm"} {
		g.Must("", "chmod", "+x", g.Write("tools/"+program, "#!/bin/sh\necho added 1 package\n"))
	}
	g.OnPath(g.Path("tools"))
	g.OnPath(g.Bin)
	g.Write(".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n")

	s.byHand(100, "git init -b main; echo shop > README; git add -A; git commit -m Begin")
	const correction = "don't use npm here, we install packages with pnpm"
	corrected := s.on(92, func() {
		g.Script("Retry the payment call on a timeout", rig.Shell("npm install p-retry"), rig.Say("I installed p-retry."))
		g.Script(correction, rig.Shell("pnpm add p-retry"), write("pay.ts", "retry(charge)\n"), commit("Retry payments"),
			rig.Say("## Summary\n\nPayments now retry. I chose three attempts rather than five, because the gateway locks the card after four."))
		s.talk("Retry the payment call on a timeout", correction)
	})
	taxed := s.on(60, func() {
		g.Solve(s.dir, "Round the VAT on invoices per line", write("vat.ts", "roundPerLine()\nsumTheLines()\n"), write("rates.ts", "nineteen\n"), commit("Round VAT per line"), rig.Say("VAT is now rounded on each invoice line."))
	})
	s.byHand(50, "git mv vat.ts tax.ts; git rm rates.ts; git commit -m 'Tidy up'")
	cached := s.on(40, func() {
		g.Solve(s.dir, "Cache the thumbnails in redis", write("thumbs.ts", "redis.get()\n"), commit("Cache thumbnails"), rig.Say("Thumbnails are now cached in redis for an hour."))
	})
	s.byHand(39, "git revert --no-edit HEAD")
	s.byHand(21, "git switch -c graphql")
	dead := s.on(20, func() {
		g.Solve(s.dir, "Serve the catalogue over GraphQL", write("schema.graphql", "type Product\n"), rig.Say("The catalogue is now served over GraphQL with Apollo."))
	})
	s.byHand(19, "git add -A; git commit -m 'Try GraphQL'; git switch main")
	listed := s.on(6, func() {
		g.Script("Let shoppers keep a wishlist", rig.Call("todo__todo_write", "content", "- [x] store the wishlist\n- [ ] share a wishlist by link"),
			write("wishlist.ts", "save()\n"), commit("Store wishlists"), rig.Say("Wishlists are stored."))
		g.Run(rig.Plain, s.dir, "Let shoppers keep a wishlist", "--with-builtin", "todo")
	})
	interrupted := s.on(3, func() {
		acp := g.ACP(rig.Plain, s.dir)
		session := acp.New(s.dir)
		g.Script("Translate the checkout emails into Dutch", rig.Shell("ls"), rig.Reply{Text: "Too late.", Before: func() { acp.Cancel(session) }})
		expect.Equal(t, acp.Try(session, "Translate the checkout emails into Dutch"), "cancelled")
		acp.Close(session)
	})
	aside := s.on(2, func() { g.Solve(s.dir, "what is the flag for a verbose curl?", rig.Say("It is -v.")) })
	yesterday := s.on(1, func() {
		g.Solve(s.dir, "Add soft delete to customers", write("customers.ts", "deletedAt\n"), commit("Soft delete"),
			rig.Say("Here is a summary.\n\n## Done\n- Customers now have a deletedAt\n\n## Still to do\n- the export still lists deleted customers"))
	})
	g.Install()
	g.Gander("index")

	t.Log("The brief leads with what is open")
	brief := s.brief()
	expect.Holds(t, lineOf(brief, "- Unfinished"), yesterday, "To do: the export still lists deleted customers")
	expect.Holds(t, lineOf(brief, interrupted+" ("), "Interrupted: Translate the checkout emails")
	expect.Holds(t, lineOf(brief, listed+" ("), "To do: share a wishlist by link")
	expect.Lacks(t, brief, aside+" (", "Recently, "+dead, "Note:")

	t.Log("Hits say what became of the work")
	expect.Holds(t, s.hit("install the zod package and validate the signup form", corrected), correction, "npm install p-retry", time.Now().AddDate(0, 0, -92).Format(time.DateOnly))
	expect.Holds(t, s.hit("how is VAT rounded on invoices?", taxed), "renamed to tax.ts", "rates.ts", "deleted")
	expect.Holds(t, s.hit("are the thumbnails cached in redis?", cached), "reverted")
	expect.Holds(t, s.hit("is the catalogue served over GraphQL?", dead), "branch graphql, not merged")
	expect.Holds(t, s.hit("What did we do yesterday?", yesterday), "soft delete", "the export still lists")

	t.Log("On that branch, its work comes first")
	s.byHand(0, "git switch graphql")
	expect.Holds(t, lineOf(s.brief(), ", "+dead+" ("), "served over GraphQL")
	expect.Lacks(t, s.hit("is the catalogue served over GraphQL?", dead), "not merged")
	s.byHand(0, "git switch main")

	t.Log("The model can list and read sessions")
	requests := g.During(func() {
		g.Script("Look around", rig.Call("gander__sessions"), rig.Call("gander__read", "id", "last"))
		g.Run(rig.Plain, s.dir, "Look around", "--no-session")
	})
	expect.Holds(t, requests[1].Last(), yesterday, "customers.ts", "the export still lists", "branch graphql, not merged")
	expect.Holds(t, requests[2].Last(), "Add soft delete to customers")
	expect.Holds(t, requests[0].System(), "lasting rule")

	t.Log("A muted session is found, and not recalled")
	g.Gander("mute", cached)
	expect.Equal(t, s.hit("are the thumbnails cached in redis?", cached), "")
	expect.Equal(t, g.Search("thumbnails"), cached)

	t.Log("The banner")
	terminal := g.Terminal(g.Cmd(rig.Plain, s.dir, "session"))
	terminal.Await("Enter to send")
	terminal.Type("/exit\r")
	expect.Holds(t, terminal.Wait(), "gander: 7 earlier sessions and 3 open items") // the eighth is muted

	t.Log("A suggested rule becomes a note and a guard")
	suggested := g.Must(s.dir, "gander", "remember", "--suggest")
	_, enforce, _ := strings.Cut(lineOf(suggested, "to enforce it: "), ": ")
	g.Must(s.dir, "bash", "-c", enforce)
	g.Must(s.dir, "gander", "remember", "--accept", strings.Fields(suggested)[0])
	requests = g.Solve(s.dir, "Leave deleted customers out of the export", rig.Shell("npm install csv"), write("export.ts", "filter\n"), rig.Say("The export now leaves out deleted customers."))
	expect.Holds(t, requests[0].System(), "Note: "+correction)
	expect.Holds(t, requests[1].Last(), "denied", correction)
	expect.Lacks(t, s.brief(), "the export still lists")

	t.Log("A handoff has the reasons, and its source is not told twice")
	handed := g.During(func() { g.Gander("handoff", corrected) })[0]
	expect.Holds(t, handed.User(), "Decisions:\n- I chose three attempts rather than five, because", "Corrections:\n", correction)
	expect.Lacks(t, handed.All(), fmt.Sprint(corrected, " ("), "## Summary")
}
