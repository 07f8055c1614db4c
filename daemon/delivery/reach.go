package delivery

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gander/daemon/gooseconf"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/recall/history"
	"gander/recall/project"
)

const (
	// minContext is the context limit below which goose sends no turn context.
	minContext = 32_000
	// moimRoom is how much of the user's text leaves room for a block in the
	// 64 KiB that goose reads.
	moimRoom = 60 << 10
)

// Channel is a file that may carry recall to the model.
type Channel struct {
	Name string `json:"-"` // for people
	Path string `json:"path,omitempty"`
	// Problem says why the file will not do, and Fix what would mend that.
	Problem string `json:"problem,omitempty"`
	Fix     string `json:"fix,omitempty"`
	// Private marks the wrapper's file. It starts as a copy of UserFile.
	Private  bool   `json:"-"`
	UserFile string `json:"-"`
}

// Works reports whether what is written to the file reaches the model.
func (c Channel) Works() bool { return c.Path != "" && c.Problem == "" }

// Reach is how recall can get to one goose.
type Reach struct {
	Agents Channel `json:"agents_md"`
	MOIM   Channel `json:"moim"`
	// MCP is the session's own connection, and has no Path.
	MCP Channel `json:"mcp"`
}

// Inspector works out a goose's Reach.
type Inspector struct {
	Layout  gooseconf.Layout
	Home    string
	MOIMDir string

	config  userfile.Cache[gooseconf.Config]
	tracked sync.Map // path → *userfile.Cache[bool]
}

// NewInspector returns the Inspector that the daemon for env uses.
func NewInspector(env hookshim.Env, paths hookshim.Paths) *Inspector {
	return &Inspector{Layout: gooseconf.Locate(env), Home: env.Get("HOME"), MOIMDir: paths.MOIMDir()}
}

// Inspect looks at a goose's environment, its session and its files.
func (in *Inspector) Inspect(goose hookshim.Goose, live history.Live, allowTracked bool) Reach {
	config := in.config.Get(in.Layout.YAML(), func() gooseconf.Config {
		config, _ := in.Layout.Load() // goose cannot use a broken file either
		return config
	})
	reach := Reach{in.agents(goose, config, allowTracked), in.moim(goose, live, config, allowTracked), Channel{Name: LinkName}}
	if hasRow := live.Dir != ""; live.CodeMode || !hasRow && config.CodeMode() {
		reach.MCP.Problem = "in Code Mode the model is not shown tool descriptions"
	}
	if provider := cmp.Or(live.Provider, config.ActiveProvider, config.Provider); runsItsOwnAgent(provider) {
		reach.Agents.Problem = "the " + provider + " provider does not pass goose's system prompt on, so AGENTS.md does not reach the model"
		reach.Agents.Fix = "start goose with `gander goose`, or with " + hookshim.MOIMVariable + " set"
		reach.MCP.Problem = "the " + provider + " provider does not pass goose's tools on"
	}
	return reach
}

// runsItsOwnAgent reports whether a provider is another agent, which goose sends only
// the messages. claude-code takes a system prompt, but only when it starts.
func runsItsOwnAgent(provider string) bool {
	return strings.HasSuffix(provider, "-acp") || provider == "claude-code"
}

func (in *Inspector) agents(goose hookshim.Goose, config gooseconf.Config, allowTracked bool) Channel {
	agents := Channel{Name: "AGENTS.md", Path: in.Layout.Agents()}
	names := gooseconf.ParseNames(goose.ContextFiles)
	if names == nil {
		names = config.ContextFiles
	}
	if names != nil && !slices.Contains(names, "AGENTS.md") {
		agents.Problem, agents.Fix = "CONTEXT_FILE_NAMES leaves out AGENTS.md", `add "AGENTS.md" to it, in the environment or in config.yaml`
	} else {
		agents.Problem, agents.Fix = in.check(agents.Path, userfile.MaxSize, allowTracked)
	}
	return agents
}

func (in *Inspector) moim(goose hookshim.Goose, live history.Live, config gooseconf.Config, allowTracked bool) Channel {
	moim := Channel{Name: "MOIM", Path: in.absolute(goose.MOIMFile, goose.Dir)}
	if moim.Path == in.Layout.Agents() {
		moim.Path = "" // one file cannot hold two blocks
	}
	if filepath.Dir(moim.Path) == in.MOIMDir {
		moim.Private, moim.UserFile = true, in.absolute(goose.UserMOIMFile, goose.Dir)
	}
	limit, _ := strconv.Atoi(cmp.Or(goose.ContextLimit, config.ContextLimit)) // unset is 0
	limit = cmp.Or(limit, live.ContextLimit)
	switch {
	case live.NoTom || config.Extensions["tom"].Off():
		moim.Problem, moim.Fix = "goose's tom extension is off, so the MOIM file is not read", "enable it with `goose configure`"
	case limit > 0 && limit < minContext:
		moim.Problem = fmt.Sprintf("the context limit is %d, and goose reads the MOIM file only from 32,000", limit)
		moim.Fix = "raise GOOSE_CONTEXT_LIMIT if the model allows it"
	case moim.Private && moim.UserFile != "":
		if info, err := os.Stat(moim.UserFile); err == nil && info.Size() > moimRoom {
			moim.Problem, moim.Fix = moim.UserFile+" fills the 64 KiB that goose reads", "shorten it"
		}
	case !moim.Private && moim.Path != "" && !allowTracked && in.inRepository(moim.Path):
		moim.Problem, moim.Fix = moim.Path+" is in a repository, so gander writes no history into it", "move it out, or use `gander goose`"
	case !moim.Private && moim.Path != "":
		moim.Problem, moim.Fix = in.check(moim.Path, moimRoom, allowTracked)
	}
	return moim
}

func (in *Inspector) absolute(path, dir string) string {
	if path = hookshim.ExpandHome(strings.TrimSpace(path), in.Home); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// check says why history must not, or need not, be written to a user's file.
func (in *Inspector) check(path string, room int64, allowTracked bool) (problem, fix string) {
	target := userfile.Target(path)
	resolved := project.Real(target)
	if target != path && !project.Within(resolved, project.Real(in.Layout.Config)) {
		return path + " is a link that leads outside goose's config folder", "make it a plain file, or link the whole folder instead"
	}
	info, err := os.Stat(resolved)
	if errors.Is(err, os.ErrNotExist) {
		return "", ""
	}
	var content userfile.Content
	if err == nil {
		content, err = userfile.Read(resolved)
	}
	if err == nil {
		err = userfile.Rewritable(info)
	}
	switch {
	case err != nil:
		return fmt.Sprintf("%s cannot be rewritten: %v", path, err), "make it a plain file that you can read and write"
	case hasLoneMarker(content):
		return path + " has a start marker with no end, so gander leaves it untouched", "remove the line " + history.BlockStart + ", and any recall after it"
	case !isText(content.Text):
		return path + " is not UTF-8, so goose does not read it", "save it as UTF-8"
	case info.Size() > room:
		return path + " fills the 64 KiB that goose reads", "shorten it"
	case !allowTracked && in.isTracked(resolved):
		return "git tracks " + path + ", so gander writes no history into it", "untrack it, or set `allow_tracked: true` in gander's settings"
	}
	return "", ""
}

func hasLoneMarker(content userfile.Content) bool {
	start, _, _ := findBlock(withoutBlocks(content).Text)
	return start >= 0
}
