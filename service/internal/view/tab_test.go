//go:build unix

package view_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// stepLimit ends a step that waits for what never comes.
const stepLimit = 40 * time.Second

// tab is one of a real Chromium's. An error in its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context
	// allowed is part of the one error that a test provokes, if it cannot say when that comes.
	allowed string

	mu       sync.Mutex
	errors   []string
	requests []string
}

func newTab(t *testing.T) *tab {
	t.Helper()
	need.FullRun(t, "the browser")
	programs := []string{os.Getenv("GANDER_TEST_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(programs, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		need.Missing(t, "Chromium is not on PATH, and GANDER_TEST_BROWSER names no other")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(programs[found]), chromedp.Env("HOME=" + t.TempDir()), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	b := &tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		for message := range strings.Lines(b.takeErrors()) {
			if b.allowed == "" || !strings.Contains(message, b.allowed) {
				t.Error("the console has an error:", message)
			}
		}
		_ = chromedp.Cancel(ctx) // it waits for the browser, which release then ends in any case
		release()
	})
	expect.NoError(t, chromedp.Listen(ctx, b.note))
	return b
}

func (b *tab) note(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.errors = append(b.errors, fmt.Sprint(e.ExceptionDetails.Text, " at line ", e.ExceptionDetails.LineNumber+1))
	case *runtime.EventConsoleAPICalled:
		b.errors = append(b.errors, "the page called console."+string(e.Type))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			b.errors = append(b.errors, e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	}
}

// takeErrors is for a test that expects some.
func (b *tab) takeErrors() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer func() { b.errors = nil }()
	return strings.Join(slices.Compact(b.errors), "\n")
}

func (b *tab) requested() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.requests)
}

func run[T any](b *tab, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, stepLimit)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return value
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	return run(b, script, chromedp.Evaluate[T](script))
}

func (b *tab) open(address string) *tab {
	b.t.Helper()
	run(b, address, chromedp.Navigate(address))
	return b
}

// leads takes a step that loads another page, and waits for that.
func (b *tab) leads(step func()) {
	b.t.Helper()
	evaluate[bool](b, `window.left = true`)
	step()
	b.until(`!window.left && document.readyState == "complete"`)
}

// until polls, since the page may be replaced meanwhile.
func (b *tab) until(condition string) {
	b.t.Helper()
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		} else if time.Since(began) > stepLimit {
			b.t.Fatalf("never %s, at %s:\n%s", condition, b.address(), b.text("body"))
		}
	}
}

func (b *tab) shows(text string) {
	b.t.Helper()
	b.until(`document.querySelector("main").innerText.includes(` + gt.JSON(text) + `)`)
}

// control finds a link, a button or the like by its label or its text, within an element's id or "".
func control(within, name string) string {
	if within != "" {
		within = fmt.Sprintf(`//*[@id=%q]`, within)
	}
	return fmt.Sprintf(`(%s//*[self::a or self::button or self::summary or self::label][@aria-label=%q or starts-with(normalize-space(), %[2]q)])[1]`, within, name)
}

func (b *tab) click(within, name string) {
	b.t.Helper()
	run(b, "clicking "+name, chromedp.Click(control(within, name)))
}

// follow clicks what loads another page.
func (b *tab) follow(within, name string) {
	b.t.Helper()
	b.leads(func() { b.click(within, name) })
}

// fill types into a field, in place of what it has.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	evaluate[bool](b, `(field => (field.focus(), field.select(), true))(document.querySelector(`+gt.JSON(selector)+`))`)
	b.press(text)
}

func (b *tab) press(keys string) {
	b.t.Helper()
	run(b, "typing "+keys, chromedp.KeyEvent(keys))
}

func (b *tab) choose(name, label string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`(list => (list.selectedIndex = [...list.options].findIndex(o => o.text == %q), list.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector("select[name=%s]"))`, label, name))
}

func (b *tab) back() {
	b.t.Helper()
	b.leads(func() { evaluate[bool](b, `history.back(), true`) })
}

func (b *tab) address() string { return evaluate[string](b, `location.href`) }

// text is what is visible of the elements that a selector finds, a line or more each.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, `[...document.querySelectorAll(`+gt.JSON(selector)+`)].map(e => e.form ? e.value : e.innerText).join("\n")`)
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return evaluate[int](b, `document.querySelectorAll(`+gt.JSON(selector)+`).length`)
}

func (b *tab) emulate(width int64, scheme string) {
	b.t.Helper()
	run(b, "resizing", chromedp.EmulateViewport(width, 900))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	expect.NoError(b.t, err)
}

// unnamed lists the roles of what a screen reader could not announce.
func (b *tab) unnamed() (roles []string) {
	b.t.Helper()
	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	expect.NoError(b.t, err)
	needName := strings.Fields("button link textbox searchbox combobox checkbox radio image heading navigation DisclosureTriangle")
	for _, node := range tree.Nodes {
		if node.Ignored || node.Role == nil {
			continue
		}
		if role := strings.Trim(string(node.Role.Value), `"`); slices.Contains(needName, role) && (node.Name == nil || string(node.Name.Value) == `""`) {
			roles = append(roles, role)
		}
	}
	return roles
}
