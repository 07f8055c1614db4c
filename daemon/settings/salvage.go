package settings

import (
	"regexp"
	"strings"
	"unicode"

	"gander/hookshim"
)

// exclusions are what a file that is not valid seems to have.
type exclusions struct {
	folders []string
	// any says that it has something of the kind, and unclear that it has a path that
	// may be meant as one, and is not among the folders.
	any, unclear bool
}

var fullPath = regexp.MustCompile(`(?:^|[\s\[,:"'-])((?:~[/\\]|/|[A-Za-z]:[/\\])[^,\]"']*)`)

// salvage reads a file line by line. A line that starts with a word begins a setting, whose
// name may be misspelt.
func salvage(text, home string) (found exclusions) {
	var setting string
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		line, _, _ = strings.Cut(" "+strings.TrimSpace(line), " #")
		if word := strings.ToLower(strings.TrimSpace(line)); word != "" && unicode.IsLetter(rune(word[0])) {
			setting = word
		}
		if strings.HasPrefix(setting, "sh") {
			continue
		}
		if strings.HasPrefix(setting, "ex") {
			for _, match := range fullPath.FindAllStringSubmatch(line, -1) {
				found.folders = append(found.folders, folderOf(hookshim.ExpandHome(strings.TrimSpace(match[1]), home)))
			}
			found.any, line = true, fullPath.ReplaceAllString(line, "")
		}
		if strings.ContainsAny(line, `/\`) {
			found.any, found.unclear = true, true
		}
	}
	return found
}
