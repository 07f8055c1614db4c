//go:build unix

package view_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

// faintText lists the texts whose contrast is below the 4.5 that WCAG asks for.
const faintText = `(() => {
	const light = colour => {
		const [r, g, b] = colour.match(/[\d.]+/g).map(c => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const behind = e => (c => c == "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
	return [...document.querySelectorAll("body *")]
		.filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType == Node.TEXT_NODE && n.data.trim()))
		.filter(e => (ratio => Math.max(ratio, 1 / ratio) < 4.5)(light(getComputedStyle(e).color) / light(behind(e))))
		.map(e => e.outerHTML.slice(0, 80)).join("\n");
})()`

// look checks a page in both colour schemes, wide and narrow. It saves screenshots in the
// folder named by GANDER_TEST_SCREENSHOTS, if there is one.
func (b *tab) look(name, address string) {
	b.open(address)
	expect.Equal(b.t, name+": "+strings.Join(b.unnamed(), " "), name+": ")
	expect.Equal(b.t, b.count("h1"), 1)
	for _, width := range []int64{1280, 360} {
		for _, scheme := range []string{"light", "dark"} {
			b.emulate(width, scheme)
			shot := fmt.Sprintf("%s-%d-%s", name, width, scheme)
			if evaluate[bool](b, `document.documentElement.scrollWidth > document.documentElement.clientWidth`) {
				b.t.Errorf("%s scrolls sideways", shot)
			}
			expect.Equal(b.t, shot+evaluate[string](b, faintText), shot)
			expect.Equal(b.t, evaluate[bool](b, `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 100`), scheme == "dark")
			if dir := os.Getenv("GANDER_TEST_SCREENSHOTS"); dir != "" {
				expect.NoError(b.t, os.WriteFile(filepath.Join(dir, shot+".png"), run(b, shot, chromedp.FullScreenshot(100)), 0o600))
			}
		}
	}
}

func TestEveryPageOfRealSessionsFitsAndCanBeRead(t *testing.T) {
	b, h := newTab(t), rig.New(t)
	work, issues := gt.ReadSet(t, gt.Shared(t, "data/coding/git-sync.jsonl.gz")), gt.ReadSet(t, gt.Shared(t, "data/coding/swe.jsonl.gz"))
	sessions := work.Sessions()
	sessions = sessions[len(sessions)-60:]
	for _, line := range slices.Concat(sessions, issues.Sessions()[:20]) {
		line.Time += time.Now().Unix() - 3600 - max(line.Time, sessions[len(sessions)-1].Time)
		h.Store().AddLine(line, h.Project(line.Project))
	}
	dir := h.Path(sessions[0].Project)
	h.Install().Gander("index")
	prompts := work.Prompts()
	for i, line := range prompts[len(prompts)-12:] {
		h.Open(fmt.Sprint("prompt_", i), dir).Turn(line.Prompt)
	}
	h.Must(dir, "gander", "remember", "Run `mise run lint` before each commit, and sign every commit off.")
	h.Must(dir, "gander", "guard", "add", "--command", "git push.*--force", "--reason", "Ask before rewriting a branch that others have")
	h.Gander("mute", sessions[0].Session)
	longest := slices.MaxFunc(sessions, func(a, b gt.Line) int { return len(a.Messages) - len(b.Messages) })
	pages := h.Serve(dir, "view", "--no-open")
	for name, page := range map[string]string{
		"overview": "", "all": "../all/", "sessions": "search", "search": "search?q=push+pack+streaming", "blame": "search?kind=blame&q=README.md",
		"how": "search?kind=how&q=go+test", "fix": "search?kind=fix&q=undefined", "session": "session?id=" + longest.Session,
		"issue": "session?id=" + url.QueryEscape(issues.Sessions()[0].Session), "forget": "forget?id=" + longest.Session,
		"recalls": "recalls", "try": "recalls?try=why+is+the+pack+streamed+in+batches", "rules": "rules",
	} {
		b.look(name, pages.Address+page)
	}
}

func TestTheDemoOpensOnItsSampleAndLeavesNothing(t *testing.T) {
	b, h := newTab(t), rig.New(t)
	h.Setenv("TMPDIR", h.Project("tmp"))
	before := expect.Tree(t, h.Dir)
	pages := h.Serve("", "demo", "--view", "--no-open")
	b.look("demo", pages.Address)
	expect.Holds(t, b.text("main"), "refunds still use floats", "Users logged out after an hour", "invented history")
	b.follow("top", "Notes and rules")
	b.follow("suggestions", "Accept")
	expect.Holds(t, b.text("#notes"), "pnpm")
	b.open("about:blank") // so that nothing is still loading when the server goes
	expect.Equal(t, pages.Interrupt(), 0)
	expect.Equal(t, expect.Tree(t, h.Dir), before)
}
