package setup

import (
	"errors"
	"os"
	"slices"
	"time"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/daemon/settings"
	"gander/hookshim"
	"gander/install"
	"gander/recall/history"
	"gander/recall/project"
	"gander/service/wrapper"
)

// Settings are those in force.
func (s Setup) Settings() settings.Loaded {
	return settings.Load(s.Client.Paths, s.Client.Env.Get("HOME"))
}

// Reach is how recall would get to a goose started from this shell.
func (s Setup) Reach() delivery.Reach {
	return delivery.NewInspector(s.Client.Env, s.Client.Paths).Inspect(hookshim.GooseFromEnviron(), history.Live{Provider: os.Getenv("GOOSE_PROVIDER")}, s.Settings().AllowTracked)
}

// Diagnosis is what `gander doctor` reports.
type Diagnosis struct {
	OK       bool              `json:"ok"`
	Findings []install.Finding `json:"findings"`
	Notes    []string          `json:"notes,omitempty"`
}

// Diagnose runs every check, for a goose started in dir.
func (s Setup) Diagnose(dir string) Diagnosis {
	var ofDaemon, ofProjects []install.Finding
	var notes []string
	if s.Wiring.Installed() { // or it would start a daemon that nobody asked for
		ofDaemon = s.CheckDaemon() // first, since its start updates the hooks
		ofProjects, notes = s.CheckProjects(dir)
	}
	findings := append(append(s.CheckWiring(dir), ofDaemon...), ofProjects...)
	return Diagnosis{len(findings) == 0, findings, append(notes, s.AgentNotes()...)}
}

// CheckWiring finds what would keep recall from a goose started in dir, short
// of asking the daemon.
func (s Setup) CheckWiring(dir string) []install.Finding {
	findings := []install.Finding{}
	add := func(check, problem, fix string) {
		findings = append(findings, install.Finding{Check: check, Problem: problem, Fix: fix})
	}
	if goose, err := wrapper.FindGoose(); err != nil {
		add("goose", "goose is not on PATH", "install goose's command line, or add its folder to PATH")
	} else {
		findings = append(findings, install.CheckGoose(goose)...)
	}
	findings = append(findings, s.Wiring.Check(dir)...)
	reach := s.Reach()
	if fix := reach.Agents.Fix; fix != "" {
		if reach.MCP.Problem == "" {
			fix += "; until then, recall goes through gander's MCP server or the MOIM file"
		} else if reach.MOIM.Problem == "" {
			fix += "; until then, recall reaches only `gander goose`, through the MOIM file"
		}
		add("agents_md", reach.Agents.Problem, fix)
	}
	if fix := reach.MOIM.Fix; fix != "" {
		if reach.Agents.Works() {
			fix += "; until then, recall goes through AGENTS.md"
		}
		add("moim", reach.MOIM.Problem, fix)
	}
	loaded := s.Settings()
	if loaded.Err != nil {
		until := "the last good settings hold"
		if loaded.Doubtful {
			until = "nothing new is stored"
		}
		add("settings", loaded.Err.Error(), "correct that line; until then "+until)
	}
	here := project.Of(dir, s.Client.Env.Get("HOME"))
	if loaded.Excludes(here, dir) {
		add("settings", "this project is excluded from recall", "take it out of exclude in "+s.Client.Paths.Settings())
	}
	if s.Client.Paths.PausedIn(here) {
		add("paused", "gander is paused", "run `gander unpause`")
	}
	return findings
}

// CheckDaemon starts the daemon as a hook would, and has it read every source.
func (s Setup) CheckDaemon() []install.Finding {
	finding := func(check string, problem, fix string) []install.Finding {
		return []install.Finding{{Check: check, Problem: problem, Fix: fix}}
	}
	if err := daemon.CheckStore(s.Client.Paths); err != nil {
		return finding("store", err.Error(), "upgrade gander")
	}
	if _, err := daemon.PingOp.Call(s.Client, time.Now().Add(2*probeLimit), daemon.None{}); err != nil {
		if errors.Is(err, hookshim.ErrUntrusted) { // to listen would remove what is somebody else's
			return finding("daemon", err.Error(), "have that removed, or set GANDER_HOME to a folder of your own and run `gander install`")
		} else if cause := daemon.CheckListening(s.Client.Paths); cause != nil {
			return finding("daemon", "the daemon cannot listen: "+cause.Error(), "clear that, or set GANDER_HOME to a folder of your own on a local disk and run `gander install`")
		}
		return finding("daemon", err.Error(), "run `gander service restart`")
	}
	const fix = "check that the file can be read, that goose opens it, and that the disk has room"
	index, err := daemon.IndexOp.Call(s.Client, time.Time{}, daemon.Index{})
	if err != nil {
		return finding("store", err.Error(), fix)
	}
	if status, err := daemon.StatusOp.Ask(s.Client, time.Now().Add(probeLimit), daemon.None{}); err == nil && status.Daemon.Error != "" {
		return finding("store", status.Daemon.Error, fix)
	}
	return append(unreadableFindings(index.Unreadable), s.checkRecentPrompts()...)
}

// checkRecentPrompts finds the gooses that are set up otherwise than this shell's,
// and that have lately gone without recall for it.
func (s Setup) checkRecentPrompts() (findings []install.Finding) {
	const recent = 20
	recalls, _ := daemon.LogOp.Ask(s.Client, time.Now().Add(probeLimit), recent) // its status has been judged
	for _, r := range recalls {
		finding := install.Finding{Check: "session", Problem: "a recent prompt got no recall: " + r.Silence, Fix: r.Fix}
		if r.Fix != "" && time.Since(r.Time) < 24*time.Hour && r.Fix != s.Reach().Agents.Fix && !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	return findings
}
