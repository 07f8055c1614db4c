package settings

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"gander/daemon/userfile"
	"gander/hookshim"
)

// Loaded is the settings in force, and why they are not the file's, if not.
type Loaded struct {
	Settings
	Err error
	// Doubtful says that the file may exclude more than could be made out, and that there
	// is no last good one to go by.
	Doubtful bool
	// text is what they were parsed from, if there was a file that could be read.
	text   string
	exists bool
}

// Load reads the settings file. If that is bad it falls back on the last good one, and
// also excludes whatever the bad one seems to, so that a typo never lets a project in.
func Load(paths hookshim.Paths, home string) Loaded {
	bad := parseFile(paths.Settings(), home)
	if bad.Err == nil {
		return bad
	}
	seeming, doubtful := salvage(bad.text, home)
	loaded := parseFile(paths.GoodSettings(), home)
	if loaded.Err != nil || !loaded.exists {
		loaded.Settings, loaded.Doubtful = Default(), doubtful || !bad.exists
	}
	for _, folder := range seeming {
		if !slices.Contains(loaded.Exclude, folder) {
			loaded.Exclude = append(loaded.Exclude, folder)
		}
	}
	loaded.Err = fmt.Errorf("%s: %w", paths.Settings(), bad.Err)
	return loaded
}

var fullPath = regexp.MustCompile(`(?:^|[\s\[,:"'-])((?:~[/\\]|/|[A-Za-z]:[/\\])[^,\]"']*)`)

// salvage reads a file that is not valid, line by line. It takes every full path outside
// share for an exclusion. doubtful says that the file has anything of the kind.
func salvage(text, home string) (folders []string, doubtful bool) {
	sharing := false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(" "+strings.TrimSpace(line), " #")
		if key, _, ok := strings.Cut(strings.ToLower(line), ":"); ok && !strings.ContainsAny(key, "-[/") {
			sharing = strings.TrimSpace(key) == "share"
		}
		doubtful = doubtful || strings.Contains(strings.ToLower(line), "exclu")
		for _, match := range fullPath.FindAllStringSubmatch(line, -1) {
			if !sharing {
				folders = append(folders, folderOf(hookshim.ExpandHome(strings.TrimSpace(match[1]), home)))
			}
		}
	}
	return folders, doubtful || len(folders) > 0
}

func parseFile(path, home string) Loaded {
	content, err := userfile.Read(path)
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
