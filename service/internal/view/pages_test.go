//go:build unix

package view_test

import (
	"fmt"
	"html"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gander/daemon"
	"gander/recall"
	"gander/recall/store"
	"gander/service/internal/rig"
	"gander/testdata/support/agenttest"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

type logged struct{ Recalls []store.Recall }

func TestTheOverviewShowsWhatTheCommandsReport(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	v.Open("quiet", v.blog).Turn("Draw a lighthouse")
	b.open(v.Address)
	u := rig.JSON[recall.Usage](v.Home, "log", "--summary", "--project", v.shop)
	expect.Equal(t, u.Bytes, rig.JSON[logged](v.Home, "log", "--project", v.shop).Recalls[0].Bytes)
	expect.Holds(t, b.text(".tiles"), "1 of 1 prompt", "1 with a hit", fmt.Sprint(u.Tokens, " tokens"), fmt.Sprintf("%.1f ms median", u.MedianMillis))
	expect.Holds(t, b.text("[aria-labelledby=open]"), "Prices in cents", "refunds still use floats")
	expect.Holds(t, b.text("[aria-labelledby=recent]"), "Payment retries", "cart/money.go")
	expect.Holds(t, b.text("[aria-labelledby=recalled]"), "Logged out hourly", "1 time")
	expect.Holds(t, b.text(".chart h2"), "Sessions by day 3 in 30 days", "Recalls by day 1 in 30 days")
	expect.Holds(t, evaluate[string](b, `document.querySelector("svg").ariaLabel`), time.Now().UTC().AddDate(0, 0, -2).Format("Jan 2")+": 1 session")
	expect.Holds(t, v.Try(v.shop, "doctor").Stdout, "goose is not on PATH")
	expect.Holds(t, b.text(".findings"), "goose is not on PATH", "Install goose's command line")
	expect.Lacks(t, b.text("main"), "Feed dates")

	b.click("top", "Project: shop")
	b.follow("top", "blog")
	expect.Holds(t, b.text("main"), "Feed dates")
	expect.Lacks(t, b.text("main"), "Prices in cents", "Logged out hourly")
	b.click("top", "Project: blog")
	b.follow("top", "All projects")
	expect.Holds(t, b.text("main"), "Feed dates", "Prices in cents", "of 2 prompts", "4 sessions")
	b.back()
	expect.Equal(t, b.text("h1"), "blog")
}

func TestAnOpenPageKeepsItselfCurrent(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	b.open(v.Address + "recalls")
	b.click("live", "Given through")
	v.Open("later", v.shop).Turn("Draw a lighthouse")
	evaluate[bool](b, `document.dispatchEvent(new Event("visibilitychange"))`)
	b.shows("Draw a lighthouse")
	expect.Holds(t, b.text("li:has(:focus)"), reminder)
}

func TestSearchAnswersAsOneTypesAndBackReturnsToEachSearch(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	b.open(v.Address)
	b.leads(func() { b.press("/") })
	expect.Equal(t, b.text("#live h3"), "Prices in cents\nPayment retries\nLogged out hourly")
	b.fill("#q", "refre")
	b.shows("2 results for “refresh”")
	expect.Holds(t, v.Must(v.shop, "gander", "search", "quok*"), "quokkaCache")
	b.press("sh")
	b.until(`document.getElementById("summary").innerText == "2 results"`)
	var titles []string
	for _, hit := range rig.JSON[daemon.SearchReply](v.Home, "search", "--project", v.shop, "refresh").Hits {
		titles = append(titles, hit.Title)
	}
	expect.Equal(t, b.text("#live h3"), strings.Join(titles, "\n"))
	expect.Holds(t, b.text("mark"), "refresh")
	expect.Equal(t, b.text("#spoken"), "2 results")

	b.choose("since", "Last 7 days")
	b.shows("Nothing matches")
	b.back()
	expect.Equal(t, b.text("#q")+"|"+b.text("[name=since]")+"|"+b.text("#summary"), "refresh||2 results")

	b.fill("#q", "pubDate")
	b.shows("There are hits in blog")
	b.choose("in", "All projects")
	b.shows("Feed dates")
	expect.Holds(t, b.address(), "/all/search?", "q=pubDate")
	b.follow("live", "Feed dates")
	b.back()
	expect.Equal(t, b.text("#q")+"|"+b.text("#live h3"), "pubDate|Feed dates")
}

func TestSearchLooksUpFilesCommandsErrorsAndAgents(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	agenttest.Start(t, "codex", v.Dir, "0199aaaa-0000-7000-8000-000000000001", v.shop, time.Now().Add(-time.Hour)).Ask("Why is the jwt so long?").Say("It carries every role.")
	v.Gander("install", "--no-service", "--sources", "codex")
	b.open(v.Address + "search?q=jwt")
	b.shows("2 results")
	b.choose("agent", "codex")
	b.shows("1 result")
	expect.Holds(t, b.text("#live"), "It carries every role.")
	b.follow("live", "Why is the jwt so long?")
	expect.Holds(t, b.text(".assistant"), "codex", "It carries every role.")

	for _, c := range []struct{ label, command, typed, want string }{
		{"Files", "blame", "cart/money.go", "Make the cart's prices integers"},
		{"Commands", "how", "pnpm", "pnpm add p-retry"},
		{"Errors", "fix", "token signed with retired key", "auth/refresh.go"},
	} {
		b.open(v.Address + "search")
		b.click("", c.label)
		b.until(`document.querySelector(".empty")`)
		b.fill("#q", c.typed)
		b.shows(c.want)
		expect.Holds(t, v.Must(v.shop, "gander", c.command, c.typed), c.want)
	}
}

func TestASessionShowsTalkCommandsAndEdits(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	b.open(v.Address).follow("", "Logged out hourly")
	expect.Equal(t, b.text(".prose strong")+" "+b.text(".prose code"), "cached quokkaCache")
	expect.Holds(t, b.text(".prose"), "__init__")
	expect.Equal(t, b.text(".status"), "failed\nok\nok")
	expect.Lacks(t, b.text("main"), "retired key")
	b.click("m2", "failed")
	b.shows("retired key")
	expect.Equal(t, strings.Join(strings.Fields(b.text(".diff .removed, .diff .added")), " "), "- return cached + return current()")
	expect.Holds(t, v.Gander("show", "jwt", "--diffs"), "│  func key() {", "│ -\treturn cached", "│ +\treturn current()")
	expect.Holds(t, b.text("#recalled"), reminder)
	expect.Holds(t, v.Gander("log", "--recalled", "jwt"), reminder)
	expect.Equal(t, v.Gander("log", "--recalled", "feed"), "")

	b.follow("m6", "Link to this turn, message 6")
	expect.Holds(t, b.text(":target"), "Now tidy the imports")

	_, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted"})
	expect.NoError(t, err)
	b.click("", "Copy the handoff command")
	b.shows("Copied")
	expect.Equal(t, run(b, "pasting", chromedp.Evaluate[string](`navigator.clipboard.readText()`, chromedp.EvalAwaitPromise)), "gander handoff jwt")
	expect.Holds(t, b.text(".copy code"), "gander resume jwt")

	b.follow("recalled", reminder)
	expect.Holds(t, b.text(":target"), reminder, "quokkaCache")
}

func TestALongSessionIsShownAPartAtATime(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	var turns [][]gt.Message
	for i := range 175 {
		turns = append(turns, gt.QA(fmt.Sprint("question ", i), fmt.Sprint("answer wombat", i)))
	}
	v.Store().Add(gt.Session{ID: "long", Dir: v.shop, Name: "A long one"}, turns...)
	b.open(v.Address+"search?q=wombat130").follow("live", "A long one")
	expect.Holds(t, b.text(":target"), "130")
	expect.Equal(t, b.count(".talk"), 100)
	expect.Holds(t, b.text(".pager"), "201–300 of 350")
	b.follow("", "Later")
	expect.Equal(t, b.text("#m301 .prose")+", "+b.text("#m350 .prose"), "question 150, answer wombat174")
	part := rig.JSON[recall.Transcript](v.Home, "show", "long", "--from", "301", "-n", "1")
	expect.Equal(t, fmt.Sprintf("%d %d %s", len(part.Messages), part.Total, part.Messages[0].Text), "1 350 question 150")
	b.follow("", "First")
	expect.Equal(t, b.text("#m1 .prose"), "question 0")
	expect.Holds(t, b.open(v.Address+"session?id=long&at=99999").text(".pager"), "301–350 of 350")
}

func TestRecallsShowExactlyWhatWasGivenAndWhyOrWhyNot(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	v.Gander("pause", "--project", v.blog)
	v.Open("other", v.shop).Turn("Draw a lighthouse")
	b.open(v.Address).follow("top", "Recalls")
	log := rig.JSON[logged](v.Home, "log").Recalls
	expect.Equal(t, evaluate[string](b, `document.querySelector(".log > :last-child .given").textContent`), log[1].Injected[0].Text)
	expect.Holds(t, b.text(".log > :last-child"), reminder, "Given through AGENTS.md", "jwt matched jwt refresh")
	expect.Holds(t, strings.ToLower(b.text(".log > :first-child")), "draw a lighthouse", log[0].Silence)
}

func TestTryingAPromptShowsWhatItWouldGetAndRecordsNothing(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	before := v.Gander("log", "--json")
	b.open(v.Address + "recalls")
	b.fill("#try", reminder)
	b.leads(func() { b.press(kb.Enter) })
	given := evaluate[string](b, `document.querySelector("#trial .given").textContent`)
	expect.Holds(t, b.text("#trial .rows"), "Payment retries", "The match is too weak. It has refresh")
	trial := rig.JSON[daemon.Trial](v.Home, "log", "--try", reminder, "--project", v.shop)
	expect.Equal(t, given, trial.Text)
	expect.Equal(t, v.Gander("log", "--json"), before)
	expect.Equal(t, v.Agents(), "")
	expect.Holds(t, v.Open("real", v.shop).Turn(reminder), given)

	b.follow("trial", "Mute session jwt")
	expect.Holds(t, b.text("#trial .rows"), "Logged out hourly", "It is muted.")
	expect.Holds(t, b.text("#trial"), "The best match is muted")
	b.open(v.Address + "../all/recalls")
	b.fill("#try", "why do RSS readers show every post as new again?")
	b.choose("in", "~/blog")
	b.follow("", "Try it")
	expect.Holds(t, b.text("#trial"), "pubDate")
}

func TestEmptyPagesSayWhatToDoNext(t *testing.T) {
	b, h := newTab(t), rig.New(t)
	pages := h.Serve(h.Project("new"), "view", "--no-open")
	for page, want := range map[string]string{
		"": "Work in goose in this folder", "search": "Work in goose in this folder", "search?q=x": "Try fewer or other words",
		"recalls": "Send one in goose", "rules": "No notes yet", "../all/": "gander install",
	} {
		expect.Holds(t, b.open(pages.Address+page).text("main"), want)
	}
}

func TestErrorsAreShownInWords(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	for page, want := range map[string]string{
		"session?id=nosuch": `There is no session "nosuch"`, "session": "No session was named", "forget?id=nosuch": "There is no session",
		"nosuch": "There is no such page", "../nosuch/": "There is no such project",
	} {
		expect.Holds(t, b.open(v.Address+page).text("main"), want)
		expect.Holds(t, b.takeErrors(), "404")
	}
	expect.Holds(t, b.open(v.Address+"search?since=whenever").text(".banner"), "whenever")

	b.open(v.Address+"rules").fill("#notes .add textarea", "Typed in vain")
	v.Gander("service", "stop")
	b.follow("notes", "Add the note")
	expect.Holds(t, b.text("main"), "The daemon is not running", "Typed in vain")
	expect.Holds(t, b.takeErrors(), "503")
	expect.Equal(t, v.Status().Daemon.Running, false)
	b.follow("", "Start the daemon")
	expect.Holds(t, b.text("main"), "No notes yet")
	expect.Equal(t, v.Status().Daemon.Running, true)

	b.open(v.Address + "search")
	expect.Equal(t, v.Interrupt(), 0)
	b.fill("#q", "j")
	b.shows("can no longer reach gander view")
	expect.Holds(t, b.takeErrors(), "ERR_CONNECTION_REFUSED")
}

func TestAPageNamesTheProjectThatItsSessionsAreInNow(t *testing.T) {
	v := newViewed(t)
	expect.Holds(t, v.Get("session?id=feed"), "<title>Feed dates · blog")
	expect.NoError(t, os.Rename(v.shop, v.Path("store")))
	v.Gander("project", "move", v.shop, v.Path("store"))
	expect.Holds(t, v.Get(""), "~/store · 3 sessions")
}

func TestMarkdownThatWouldBeSlowIsShownAsText(t *testing.T) {
	v := newViewed(t)
	for i, text := range []string{
		strings.Repeat("|a", 500) + "|\n" + strings.Repeat("|-", 500) + "|\n" + strings.Repeat("x\n", 500),
		strings.Repeat(">", 5000), strings.Repeat("- ", 5000) + "x", strings.Repeat("[a](", 5000), strings.Repeat("*a_ ", 5000),
	} {
		v.Store().Add(gt.Session{ID: fmt.Sprint("slow", i), Dir: v.shop}, gt.QA("Look", text))
		expect.Holds(t, v.Get(fmt.Sprint("session?id=slow", i)), `<p class="keep">`+html.EscapeString(strings.TrimSpace(text)))
	}
}
