//go:build unix

package view_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"gander/hookshim"
	"gander/testdata/support/expect"
)

func (v viewed) notes() string { return v.Gander("remember", "--list", "--all") }

func TestNotesAreAddedEditedAndRemoved(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	b.open(v.Address).follow("top", "Notes and rules")
	b.fill("#notes .add textarea", "Deploy with make ship")
	b.follow("notes", "Add the note")
	expect.Equal(t, v.notes(), "1  ~/shop  Deploy with make ship\n")
	expect.Equal(t, evaluate[string](b, `document.activeElement.id`), "notice")

	b.click("note-1", "Edit")
	b.fill("#note-1 textarea", "Deploy with make release")
	b.follow("note-1", "Save the note")
	expect.Equal(t, v.notes(), "2  ~/shop  Deploy with make release\n")

	long := strings.Repeat("word ", 170) + "end"
	b.click("note-2", "Edit")
	evaluate[string](b, `document.querySelector("#note-2 textarea").value = "`+long+`"`)
	b.follow("note-2", "Save the note")
	expect.Holds(t, b.text("[role=alert]"), "the limit is 800")
	expect.Equal(t, b.text("#note-2 [open] textarea"), long)
	expect.Equal(t, v.notes(), "2  ~/shop  Deploy with make release\n")

	b.follow("notes", "Remove note 2")
	expect.Holds(t, b.text("#notice"), "Removed the note: Deploy with make release")
	expect.Equal(t, v.notes(), "")
	expect.Lacks(t, b.address(), "notice")

	b.fill("#notes .add textarea", "Be brief") // by keyboard alone
	b.press(kb.Tab + kb.Tab + " ")
	evaluate[bool](b, `document.activeElement.form.querySelector("button").focus(), true`)
	b.leads(func() { b.press(kb.Enter) })
	expect.Equal(t, v.notes(), "3  all projects  Be brief\n")
	v.Gander("remember", "--edit", "3", "Be very brief")
	expect.Holds(t, b.open(v.Address+"rules").text("#note-4"), "Be very brief", "all projects")
}

func TestGuardRulesAreAddedEditedAndRemoved(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	session := v.Open("guarded", v.shop)
	refusal := func(command string) string {
		return session.Send(hookshim.Event{Name: hookshim.PreToolUse, ToolName: "shell", ToolInput: hookshim.ToolInput{Command: command}})
	}
	b.open(v.Address+"rules").click("guards", "New guard rule")
	b.fill("#guards .add [name=pattern]", "git push(")
	b.fill("#guards .add [name=text]", "Ask first")
	b.follow("guards", "Add the rule")
	expect.Holds(t, b.text("#notice"), "The pattern is not a regular expression")
	expect.Equal(t, b.text("#guards [open] [name=text]")+v.Gander("guard", "list"), "Ask first")
	expect.Equal(t, b.text(":focus"), "git push(")
	b.fill("#guards .add [name=pattern]", "git push")
	b.follow("guards", "Add the rule")
	expect.Equal(t, v.Gander("guard", "list"), "1  command git push  (~/shop)\n  Ask first\n")
	expect.Holds(t, refusal("git push"), "Ask first")

	b.click("guard-1", "Edit")
	b.fill("#guard-1 [name=text]", "Ask me")
	b.follow("guard-1", "Save the rule")
	expect.Equal(t, v.Gander("guard", "list"), "1  command git push  (~/shop)\n  Ask me\n")
	b.click("guard-1", "Edit")
	b.choose("kind", "writes to files that match a glob")
	b.fill("#guard-1 [name=pattern]", ".env*")
	b.follow("guard-1", "Save the rule")
	expect.Equal(t, v.Gander("guard", "list"), "2  path .env*  (~/shop)\n  Ask me\n")
	expect.Equal(t, refusal("git push"), "")

	v.Must(v.shop, "gander", "guard", "add", "--path", "*.pem", "--reason", "Keys")
	b.open(v.Address+"rules").click("guard-3", "Edit")
	b.fill("#guard-3 [name=pattern]", ".env*")
	b.follow("guard-3", "Save the rule")
	expect.Holds(t, b.text("#notice")+v.Gander("guard", "remove", "3")+v.Gander("guard", "list"), "Another rule already has", "*.pem", "Ask me")

	b.click("top", "Project: shop")
	b.follow("top", "blog")
	expect.Holds(t, b.text("#guards"), "No guard rules yet")
	b.back()
	b.follow("guards", "Remove rule 2")
	expect.Equal(t, v.Gander("guard", "list"), "")
}

func TestSuggestedRulesAreAcceptedOrDismissed(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	suggested := func() string { return v.Must(v.shop, "gander", "remember", "--suggest") }
	expect.Holds(t, suggested(), "pnpm", "generated client")
	b.open(v.Address + "rules")
	evaluate[string](b, `document.querySelector("#suggestions li:has([name=guard])").id = "npm"`)
	b.fill("#npm textarea", "Install with pnpm")
	b.click("npm", "Also refuse")
	b.follow("npm", "Accept")
	expect.Equal(t, v.notes(), "1  ~/shop  Install with pnpm\n")
	expect.Holds(t, v.Gander("guard", "list"), "npm", "~/shop", "Install with pnpm")
	b.follow("suggestions", "Dismiss")
	expect.Equal(t, suggested(), "")
	expect.Lacks(t, v.notes(), "generated")
}

func TestAWrongHitIsOneClickFromMute(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	muted := func() string { return v.Gander("mute", "--list") }
	b.open(v.Address+"recalls").follow("live", "Mute session jwt")
	expect.Holds(t, muted(), "Logged out hourly")
	expect.Holds(t, b.text(":target"), reminder, "muted", "Unmute")
	expect.Lacks(t, v.Open("next", v.shop).Turn(reminder), "quokkaCache")
	b.follow("top", "Notes and rules")
	b.follow("muted", "Unmute session jwt")
	expect.Equal(t, muted(), "")

	b.open(v.Address+"session?id=cents").follow("", "Mute")
	expect.Holds(t, muted(), "Prices in cents")
	b.follow("", "Unmute")
	expect.Equal(t, muted(), "")
}

func TestAProjectOrAllArePausedAndUnpaused(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	b.open(v.Address+"rules").follow("pause", "Pause this project")
	expect.Equal(t, strings.Join(v.Status().Delivery.PausedProjects, " "), v.shop)
	expect.Equal(t, v.Open("paused", v.shop).Turn(reminder), "")
	expect.Holds(t, b.open(v.Address+"recalls?try=jwt+refresh").text("#trial"), "gander is paused")
	b.open(v.Address+"../all/rules").follow("pause", "Unpause shop")
	expect.Equal(t, len(v.Status().Delivery.PausedProjects), 0)

	b.follow("pause", "Pause all projects")
	expect.Equal(t, v.Status().Delivery.Paused, true)
	b.open(v.Address).follow("banners", "Unpause")
	expect.Equal(t, v.Status().Delivery.Paused, false)
	expect.Equal(t, b.address(), v.Address)
}

func TestASessionIsForgottenOnlyAfterItIsSaidWhatWillGo(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	b.open(v.Address+"session?id=jwt").follow("", "Forget")
	loss := []string{"1 session with 7 messages", "1 recall in the log"}
	expect.Holds(t, b.text("main"), append(loss, "Logged out hourly")...)
	expect.Holds(t, v.Gander("forget", "--dry-run", "jwt"), loss...)
	b.follow("", "Keep it")
	expect.Equal(t, v.Search("quokkaCache"), "jwt")

	b.follow("top", "Notes and rules")
	b.fill("[action=forget] input", "jwt")
	b.leads(func() { b.press(kb.Enter) })
	b.follow("", "Forget for good")
	expect.Holds(t, b.text("#notice"), "Forgot 1 session")
	expect.Lacks(t, b.text("main"), "Logged out hourly")
	expect.Equal(t, v.Search("quokkaCache")+v.Gander("log"), "")

	b.open(v.Address+"../all/search?q=pubDate").click("top", "Project: All")
	b.follow("top", "blog")
	b.follow("live", "Feed dates")
	b.follow("", "Forget")
	b.follow("", "Forget for good")
	expect.Holds(t, b.text("main"), "blog", "No sessions here yet")
}
