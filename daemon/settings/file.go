package settings

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"gander/daemon/userfile"
	"gander/hookshim"
)

// Loaded is the settings in force, and why they are not the file's, if not.
type Loaded struct {
	Settings
	Err error
	// Doubtful says that the file may exclude more than could be made out.
	Doubtful bool
	// text is what they were parsed from, if there was a file that could be read.
	text   string
	exists bool
}

// Blank reports whether there is no file, or nothing in it, as while an editor saves it.
func (l Loaded) Blank() bool { return strings.TrimSpace(l.text) == "" }

// Load reads the settings file. If that is bad it falls back on the last good one, and
// also excludes whatever the bad one seems to, so that a typo never lets a project in.
func Load(paths hookshim.Paths, home string) Loaded {
	bad := parseFile(paths.Settings(), home)
	if bad.Err == nil {
		return bad
	}
	seeming := salvage(bad.text, home)
	loaded := parseFile(paths.GoodSettings(), home)
	if loaded.Doubtful = seeming.unclear; loaded.Err != nil || !loaded.exists {
		loaded.Settings, loaded.Doubtful = Default(), seeming.any || !bad.exists
	}
	for _, folder := range seeming.folders {
		if !slices.Contains(loaded.Exclude, folder) {
			loaded.Exclude = append(loaded.Exclude, folder)
		}
	}
	loaded.Err = fmt.Errorf("%s: %w", paths.Settings(), bad.Err)
	return loaded
}

func parseFile(path, home string) Loaded {
	content, err := userfile.Read(path)
	if _, linked := os.Readlink(path); err == nil && !content.Exists && linked == nil {
		err = errors.New("it is a link to a file that is gone")
	}
	if err != nil {
		return Loaded{Err: err}
	}
	s, err := Parse([]byte(content.Text), home)
	return Loaded{Settings: s, Err: err, text: content.Text, exists: content.Exists}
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
