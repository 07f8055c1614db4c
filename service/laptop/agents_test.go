//go:build unix

package laptop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gander/recall"
	"gander/service/internal/rig"
	"gander/testdata/support/agenttest"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

const (
	ownID      = "0b5e55ed-0000-4000-8000-00000000000"
	allSources = "sources: [claude-code, codex, opencode, gemini-cli]\n"
	thumbnails = "why are the thumbnails upside down?"
)

// elsewhere has an agent solve something in a folder. The word ibisRotate is in nothing else.
func elsewhere(h *rig.Home, agent, dir string) *agenttest.Session {
	return agenttest.Start(h.T, agent, h.Dir, ownID+"1", dir, time.Now().Add(-time.Hour)).Ask("The thumbnails are upside down. My TOKEN=hunter2").
		Run("make thumbs", "error: exif orientation unknown", 2).Run("npm install ibisRotate", "ok", 0).Run("make thumbs", "ok", 0).Say("The thumbnails needed ibisRotate.")
}

func eachAgent(t *testing.T, test func(t *testing.T, h *rig.Home, agent, dir string)) {
	for _, agent := range recall.OtherAgents() {
		t.Run(agent, func(t *testing.T) {
			h, dir := installed(t)
			test(t, h, agent, dir)
		})
	}
}

// stored is all that gander has of the session, in its answers and in its files.
func stored(h *rig.Home) string {
	return h.Search("ibisRotate") + h.Try("", "show", ownID).Stdout + h.Gander("log") + expect.Tree(h.T, h.Client().Paths.Data)
}

func TestAnotherAgentIsReadOnlyWhileTheSettingsAsk(t *testing.T) {
	eachAgent(t, func(t *testing.T, h *rig.Home, agent, dir string) {
		s := elsewhere(h, agent, dir)
		expect.Equal(t, h.Search("ibisRotate"), "")
		expect.Holds(t, h.Gander("install", "--no-service"), "Found history of "+agent, "--sources "+agent)
		expect.Holds(t, h.Try("", "doctor").Stdout, "--sources "+agent)

		h.Write(h.Client().Paths.Settings(), "sources: ["+agent+"]\n")
		block := h.Open("a", dir).Turn(thumbnails)
		expect.Holds(t, block, "- "+recall.ShortID(agent+":"+s.ID)+" (", "ibisRotate")
		expect.Lacks(t, block, "hunter2")
		expect.Lacks(t, h.Open("b", h.Project("blog")).Turn(thumbnails), "ibisRotate")

		s.Ask("don't use npm here, we install packages with pnpm").Say("Understood, kestrel.")
		expect.Holds(t, h.Must(dir, "gander", "search", "--agent", agent, "--json", "kestrel"), `"agent": "`+agent+`"`, s.ID)
		expect.Holds(t, h.Open("c", dir).Turn("install zod"), "Correction: ", "with pnpm")
		for _, question := range [][]string{{"fix", "exif orientation unknown"}, {"how", "make thumbs"}, {"sessions"}, {"search", "thumbnails"}} {
			expect.Holds(t, h.Must(dir, "gander", question...), agent+":0b5e55ed")
			expect.Lacks(t, h.Must(dir, "gander", append(question, "--agent", "goose")...), "0b5e55ed")
		}
		expect.Lacks(t, h.Must(dir, "gander", "sessions", "--agent", agent), "solved")

		s.Delete()
		h.Gander("index")
		h.Write(h.Client().Paths.Settings(), "sources: []\n")
		h.Gander("index")
		expect.Lacks(t, stored(h), "ibisRotate", "0b5e55ed-0000-4000-8000-000000000001  ", "upside down. My")
		expect.Equal(t, h.Search("quokkaCache"), "solved")
	})
}

func TestASessionThatExpiresIsKeptUntilItIsForgotten(t *testing.T) {
	eachAgent(t, func(t *testing.T, h *rig.Home, agent, dir string) {
		s := elsewhere(h, agent, dir)
		h.Write(h.Client().Paths.Settings(), allSources)
		id := h.Search("ibisRotate")
		s.Delete()
		if agent == "codex" || agent == "opencode" { // there only the person deletes
			expect.Equal(t, h.Search("ibisRotate"), "")
			expect.Holds(t, h.Try("", "show", id).Stderr, "for 30 days")
			return
		}
		for _, upheaval := range [][]string{{"index"}, {"index", "--rebuild"}, {"service", "restart"}, {"uninstall"}} {
			h.Gander(upheaval...)
			h.Install()
			expect.Equal(t, fmt.Sprint(upheaval, h.Search("ibisRotate")), fmt.Sprint(upheaval, id))
		}
		expect.NoError(t, os.Remove(h.Client().Paths.Settings()))
		expect.Equal(t, h.Search("ibisRotate"), "")
		h.Write(h.Client().Paths.Settings(), allSources)
		expect.Holds(t, h.Open("a", dir).Turn(thumbnails), "ibisRotate")
		expect.Holds(t, h.Try("", "resume", id).Stderr, "no longer has", "gander handoff")
		h.Gander("forget", "0b5e")
		h.Gander("index", "--rebuild")
		expect.Lacks(t, stored(h), "ibisRotate")
	})
}

func TestAnotherAgentsSessionCanBeMutedExcludedAndResumed(t *testing.T) {
	eachAgent(t, func(t *testing.T, h *rig.Home, agent, dir string) {
		s := elsewhere(h, agent, dir)
		agenttest.Start(t, agent, h.Dir, ownID+"2", dir, time.Now()).Ask("Tidy the sidebar").Say("Tidied.")
		h.Write(h.Client().Paths.Settings(), allSources)
		expect.Holds(t, h.Try("", "show", "0b5e").Stderr, "several ids")

		expect.Holds(t, h.Try("", "resume", s.ID).Stderr, "is not on PATH")
		for _, program := range []string{"claude", "codex", "opencode", "gemini"} {
			h.Must("", "chmod", "+x", h.Write("tools/"+program, "#!/bin/sh\necho \"$(pwd -P) ${0##*/} $*\"\n"))
		}
		h.OnPath(h.Path("tools"))
		command := map[string]string{"claude-code": "claude --resume", "codex": "codex resume", "opencode": "opencode -s", "gemini-cli": "gemini --resume"}[agent]
		expect.Equal(t, h.Gander("resume", s.ID), dir+" "+command+" "+s.ID+"\n")

		h.Gander("mute", s.ID)
		expect.Lacks(t, h.Open("a", dir).Turn(thumbnails), "ibisRotate")
		h.Write(h.Client().Paths.Settings(), allSources+"exclude: ["+dir+"]\n")
		h.Gander("index")
		expect.Lacks(t, stored(h), "ibisRotate")
	})
}

func TestASessionThatGoesDownIntoAFolderIsFiledWhereItWas(t *testing.T) {
	h, dir := installed(t)
	h.Write(h.Client().Paths.Settings(), allSources+"exclude: [~/acme]\n")
	s := agenttest.Start(t, "claude-code", h.Dir, "a", h.Dir, time.Now()).Ask("Look around").Say("Looked.")
	blog := h.Project("blog")
	h.Git(blog, "init")
	for _, turn := range [][2]string{{h.Project("acme"), "pangolin"}, {blog, "basil"}, {h.Project("blog/web"), "thyme"}} {
		s.Dir = turn[0]
		s.Ask("Plan the " + turn[1]).Say("Planned.")
		h.Gander("index")
	}
	expect.Equal(t, h.Search("pangolin"), "")
	expect.Holds(t, h.Must(blog, "gander", "search", "basil"), "claude-code:a")
	expect.Equal(t, strings.Count(h.Must(blog, "gander", "sessions"), "claude-code:a"), 1)
	expect.Lacks(t, h.Must(dir, "gander", "sessions"), "claude-code:a")
}

func TestAForkKeepsToItsOwnTurnsWhenTheOriginalHasGone(t *testing.T) {
	h, dir := installed(t)
	h.Write(h.Client().Paths.Settings(), allSources)
	s := elsewhere(h, "claude-code", dir)
	original := s.Path
	s.Path = h.Write(filepath.Join(filepath.Dir(original), "fork.jsonl"), `{"type":"queue-operation","timestamp":"2999-01-01T00:00:00Z"}`+"\n"+h.Read(original))
	s.Ask("Plan the herb garden").Say("Basil first.")
	h.Gander("forget", h.Search("ibisRotate"))
	expect.NoError(t, os.Remove(original))
	h.Gander("index", "--rebuild")
	expect.Equal(t, h.Search("ibisRotate")+h.Search("basil"), "claude-code:fork")
}

func TestCodexsImportOfASessionCountsOnlyOnceItIsAddedTo(t *testing.T) {
	h, dir := installed(t)
	h.Write(h.Client().Paths.Settings(), allSources)
	turn := func(id string) string {
		return `{"type":"event_msg","payload":{"type":"task_started","turn_id":"` + id + `"}}` + "\n"
	}
	s := agenttest.Start(t, "codex", h.Dir, "copy", dir, time.Now()).Append(turn("external-import-turn-1")).Ask("Plan the herb garden").Say("Basil first.")
	s.Append(`{"type":"response_item","payload":{"type":"message","role":"assistant"}}` + "\n")
	expect.Equal(t, h.Search("basil"), "")
	expect.Lacks(t, h.Must(dir, "gander", "sessions"), "codex:copy")
	expect.Equal(t, len(h.Status().Index.Unreadable), 0)

	s.Append(turn("own")).Ask("Now plan the orchard").Say("Quince first.")
	expect.Equal(t, h.Search("basil")+h.Search("quince"), "codex:copy")
}

func TestAnAgentsOwnVariableMovesItsHistory(t *testing.T) {
	h, dir := installed(t)
	agenttest.Start(t, "codex", h.Path("moved"), "a", dir, time.Now()).Ask("Plan the herb garden").Say("Basil first.")
	usual := h.Env
	h.Setenv("CODEX_HOME", h.Path("moved/.codex"))
	h.Write(h.Client().Paths.Settings(), "# mine\r\nsources:\r\n  - Claude Code # at work\r\nbudget: 900")
	h.Gander("install", "--no-service", "--sources", "codex")
	expect.Equal(t, h.Read(h.Client().Paths.Settings()), "# mine\r\nsources: [claude-code, codex] # at work\r\nbudget: 900")
	h.Gander("service", "stop")
	h.Env = usual
	expect.Equal(t, h.Search("basil"), "codex:a")
	expect.Holds(t, h.Try("", "install", "--sources", "cursor").Stderr, `no agent "cursor"`, "gemini-cli")
}

func TestAFormatThatYieldsNothingIsReported(t *testing.T) {
	h, dir := installed(t)
	h.Write(h.Client().Paths.Settings(), allSources)
	agenttest.Start(t, "claude-code", h.Dir, "unused", dir, time.Now())
	odd := []string{
		h.Write(".claude/projects/-shop/new.jsonl", `{"kind":"utterance","role":"assistant","words":"Hello"}`+"\n"),
		agenttest.Start(t, "codex", h.Dir, "new", dir, time.Now()).Append(`{"type":"utterance","payload":{"role":"assistant"}}` + "\n").Path,
	}
	h.Gander("index")
	expect.Equal(t, fmt.Sprint(h.Status().Index.Unreadable), fmt.Sprint(odd))
	expect.Holds(t, h.Gander("status"), "nothing could be read from ~/.claude/projects/-shop/new.jsonl")
	expect.Holds(t, h.Try("", "doctor").Stdout, odd...)
}

func TestAConversationThatGooseAlsoHasCountsOnce(t *testing.T) {
	h := rig.New(t)
	for _, folder := range []string{"claude-code", "codex", "goose-overlap"} {
		h.Must("", "cp", "-R", goosetest.Shared(t, "data/agents/"+folder)+string(os.PathSeparator)+".", ".")
	}
	h.Must("", "chmod", "-R", "u+w", ".")
	found := func(words string) (ids []string) {
		for _, hit := range rig.JSON[recall.Results](h, "search", "--all", `"`+words+`"`).Hits {
			ids = append(append(ids, recall.ShortID(hit.ID)), hit.Copies...)
		}
		return ids
	}
	expect.Equal(t, fmt.Sprint(found("ask a helper")), "[20261225_1]")
	h.Write(h.Client().Paths.Settings(), allSources)
	expect.Equal(t, fmt.Sprint(found("ask a helper"), found("Fixed in code mode"), found("Via goose codex")), "[claude-code:11111111] [codex:01a2ae4c-fd62-7d] [20261225_7]")
	h.Gander("forget", "1111")
	expect.Equal(t, strings.Join(found("ask a helper"), ""), "")
}
