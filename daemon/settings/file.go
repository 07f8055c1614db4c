package settings

import (
	"fmt"
	"os"

	"gander/daemon/userfile"
	"gander/hookshim"
)

// Loaded is the settings in force, and why they are not the file's, if not.
type Loaded struct {
	Settings
	Err error
	// text is what they were parsed from.
	text string
}

// Load reads the settings file. If that is bad it falls back on the last good
// one, so that a typo never brings an excluded project back, even at a restart.
func Load(paths hookshim.Paths, home string) Loaded {
	loaded := parseFile(paths.Settings(), home)
	if err := loaded.Err; err != nil {
		if loaded = parseFile(paths.GoodSettings(), home); loaded.Err != nil {
			loaded.Settings = Default()
		}
		loaded.Err = fmt.Errorf("%s: %w", paths.Settings(), err)
	}
	return loaded
}

func parseFile(path, home string) Loaded {
	content, err := userfile.Read(path)
	if err != nil {
		return Loaded{Err: err}
	}
	s, err := Parse([]byte(content.Text), home)
	return Loaded{s, err, content.Text}
}

// Keep saves good settings for Load to fall back on. Of bad ones it returns Err.
func (l Loaded) Keep(paths hookshim.Paths) error {
	if kept, _ := os.ReadFile(paths.GoodSettings()); l.Err != nil || string(kept) == l.text {
		return l.Err
	}
	return userfile.Edit(paths.GoodSettings(), func(userfile.Content) (userfile.Content, error) {
		return userfile.Content{Text: l.text, Exists: true}, nil
	})
}
