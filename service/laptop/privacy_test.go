//go:build unix

package laptop

import (
	"os"
	"strings"
	"testing"
	"time"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func TestTheLogSaysWhatAndWhyAndKeepsNoSecret(t *testing.T) {
	h, dir := installed(t)
	secret := "sk-" + strings.Repeat("hunter2", 4)
	h.Store().Append("solved", goosetest.Shell("curl -u me:"+secret+" x", "TOKEN="+secret, 0))
	block := h.Open("a", dir).Turn(reminder + " " + secret)
	h.Open("b", dir).Turn("thanks")
	log := h.Gander("log")
	expect.Holds(t, log, "hit solved matched: jwt, refresh", "silent: the prompt names no subject", " bytes, ")
	for line := range strings.Lines(strings.TrimPrefix(block, mine)) {
		if !strings.HasPrefix(line, "<!--") {
			expect.Holds(t, log, line)
		}
	}
	expect.Holds(t, h.Gander("status"), "1 hit", "ms median", "█  1 recall today")
	expect.Lacks(t, log+h.Gander("show", "solved")+expect.Tree(t, h.Client().Paths.Data), secret)
	expect.Lacks(t, h.Read(h.Client().Paths.Log()), "jwt")
}

func TestForgetLeavesNoTrace(t *testing.T) {
	for _, args := range [][]string{{"forget", "solved"}, {"forget", "--project", "shop"}} {
		h, dir := installed(t)
		blog := h.Project("blog")
		h.Store().Add(goosetest.Session{ID: "other", Dir: blog}, goosetest.QA("the otter burrow", "willow"))
		h.Open("earlier", dir).Turn(reminder)
		running := h.Open("running", dir)
		expect.Holds(t, running.Prompt(reminder), hit)
		h.Gander("log")
		files := func() string {
			return expect.Tree(t, h.Client().Paths.Data) + expect.Tree(t, h.Client().Paths.State) + h.Agents()
		}
		expect.Holds(t, files(), "quokkaCache", "jwt refresh fail")

		expect.Holds(t, h.Gander(args...), "Forgot 1 session", "goose's own store is untouched")
		expect.Lacks(t, files(), "quokkaCache", "jwt refresh fail")
		expect.Equal(t, running.Turn(reminder), mine)
		h.Gander("service", "stop")
		expect.NoError(t, os.Remove(h.Client().Paths.Data+"/index.db"))
		h.Gander("index", "--rebuild")
		expect.Equal(t, h.Search("quokkaCache otter"), "other")

		h.Store().Delete("solved")
		h.Store().Add(goosetest.Session{ID: "solved", Dir: dir, Time: time.Now().Add(time.Hour)}, goosetest.User("heron"))
		expect.Equal(t, h.Search("heron"), "solved")
	}
}

func TestExcludingErasesAllThatCanBeReadAgain(t *testing.T) {
	h, dir := installed(t)
	h.Store().Add(goosetest.Session{ID: "deleted", Dir: dir}, goosetest.QA("the zanzibar merger", "It closes in May."))
	h.Gander("index")
	h.Store().Delete("deleted")
	h.Open("earlier", dir).Turn(reminder)
	h.Gander("log")
	files := func() string { return expect.Tree(t, h.Client().Paths.Data) }
	expect.Holds(t, files(), "quokkaCache")

	h.Write(h.Client().Paths.Settings(), "exclude: [~/shop]")
	h.Gander("index")
	expect.Lacks(t, files(), "quokkaCache", "jwt refresh")
	expect.Holds(t, h.Gander("show", "deleted"), "zanzibar") // gander has its only copy
	expect.Holds(t, h.Gander("status"), "exclude ~/shop")

	h.Write(h.Client().Paths.Settings(), "")
	h.Gander("index")
	expect.Holds(t, h.Open("later", dir).Turn(reminder), hit)
}

func TestTheLogKeepsNoWordOfAHiddenSessionsPrompts(t *testing.T) {
	h, dir := installed(t)
	h.Store().Add(goosetest.Session{ID: "unsaved", Dir: dir, Type: "hidden"})
	session := &rig.Session{Home: h, ID: "unsaved", Dir: dir}
	session.Turn("is a JWT readable on a kindle tablet?")
	expect.Holds(t, session.Turn("how did we fix the JWT REFRESH bug?"), hit)
	log := h.Gander("log")
	expect.Holds(t, log, "too weak", "hit solved")
	expect.Lacks(t, log, "JWT")
}

func TestForgettingFromASubfolderAsksFirst(t *testing.T) {
	h, dir := installed(t)
	h.Git(dir, "init")
	for _, c := range [][2]string{{"n", "nothing was forgotten"}, {"y", "Forgot 1 session and 0 notes of ~/shop"}} {
		terminal := h.Terminal(h.Command(h.Project("shop/sub"), "gander", "forget", "--project", "."))
		terminal.Await("[y/N]")
		terminal.Type(c[0] + "\n")
		expect.Holds(t, terminal.Wait(), c[1])
	}
}
