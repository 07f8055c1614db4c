package daemon

import (
	"log/slog"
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
	// excludesAny says that the settings exclude something, and excluding that some of
	// it may still be stored.
	excludesAny, excluding atomic.Bool
}

// get returns the settings in force, reading the file again if it changed.
func (c *currentSettings) get() settings.Loaded {
	return c.loaded.Get(c.paths.Settings(), func() settings.Loaded {
		loaded := settings.Load(c.paths, c.home)
		if err := loaded.Keep(c.paths); err != nil {
			c.log.Warn("keeping the last good settings", "error", err)
		}
		c.memory.ExcludeWith(loaded.Excludes, recall.Doubts{Exclusions: loaded.Doubtful, Worktrees: loaded.ExcludesARepository()})
		c.excludesAny.Store(len(loaded.Exclude) > 0)
		c.excluding.Store(len(loaded.Exclude) > 0)
		c.changed()
		return loaded
	})
}

// reconsider is for when a project may have moved into an excluded folder.
func (c *currentSettings) reconsider() {
	if c.excludesAny.Load() {
		c.excluding.Store(true)
		c.changed()
	}
}

// eraseExcluded removes what the settings have come to exclude.
func (c *currentSettings) eraseExcluded() error {
	if !c.excluding.Swap(false) || !c.memory.HoldsExcluded() {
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
