package daemon

import (
	"log/slog"
	"sync"
	"sync/atomic"

	"gander/daemon/internal/journal"
	"gander/daemon/settings"
	"gander/daemon/userfile"
	"gander/hookshim"
	"gander/recall"
)

// currentSettings follows the settings file, and holds the memory to its
// exclusions. It is safe for concurrent use.
type currentSettings struct {
	paths   hookshim.Paths
	home    string
	log     *slog.Logger
	memory  *recall.Memory
	journal *journal.Journal
	changed func()
	erased  func() // is told that a block may quote what is now excluded

	loaded userfile.Cache[settings.Loaded]
	// excluding says that the settings may exclude something that is still stored.
	excluding atomic.Bool

	mu        sync.Mutex // held while these change, until the memory has them
	applied   settings.Loaded
	worktrees bool // as in recall.Doubts
}

// get returns the settings in force, reading the file again if it changed.
func (c *currentSettings) get() settings.Loaded {
	return c.loaded.Get(c.paths.Settings(), func() settings.Loaded {
		loaded := settings.Load(c.paths, c.home)
		if err := loaded.Keep(c.paths); err != nil {
			c.log.Warn("keeping the last good settings", "error", err)
		}
		var hadSources bool // which a catch-up may be storing at this moment
		c.apply(func() {
			hadSources, c.applied = len(c.applied.Sources) > 0, loaded
			c.memory.ReadAgents(loaded.Sources, loaded.Err == nil && !loaded.Blank())
		})
		c.excluding.Store(len(loaded.Exclude) > 0 || hadSources || c.memory.HoldsOtherAgents())
		c.changed()
		return loaded
	})
}

// apply makes a change to what is excluded, and holds the memory to it.
func (c *currentSettings) apply(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.worktrees = c.worktrees && len(c.applied.Exclude) > 0
	c.memory.ExcludeWith(c.applied.Excludes, recall.Doubts{Exclusions: c.applied.Doubtful, Worktrees: c.worktrees, Folders: len(c.applied.Exclude) > 0})
}

// reconsider is for when a project may have moved into an excluded folder.
func (c *currentSettings) reconsider() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.applied.Exclude) > 0 {
		c.excluding.Store(true)
		c.changed()
	}
}

// eraseExcluded removes what the settings have come to exclude, and what has moved to where they do.
func (c *currentSettings) eraseExcluded() error {
	if c.get(); !c.excluding.Swap(false) {
		return nil
	}
	roots, more := c.get().ExcludedRepositories()
	c.apply(func() { c.worktrees = more || len(roots) > 0 })
	for _, root := range roots {
		c.memory.Recognise(root)
	}
	if !c.memory.HoldsExcluded() {
		return nil
	}
	done, err := c.journal.Erase(c.memory.RemoveExcluded)
	if len(done.Sessions) > 0 {
		c.erased()
	}
	if err != nil {
		c.excluding.Store(true)
	}
	return err
}
