package fixes

import (
	"regexp"
	"strings"
	"sync"
)

var (
	// powerShellFrame is what Windows PowerShell prints under every error: where it was, the
	// line with its squiggle, and a category whose last lines may be wrapped.
	powerShellFrame = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^At .*:\d+ char:\d+\s*\n(?:\+.*\n?)*|^ +\+ (?:CategoryInfo|FullyQualifiedErrorId) +:.*\n?(?: {2,3}[^ +\r\n].*\n?)*`)
	})
	// conciseFrame is the same for PowerShell 7, which puts the message last.
	conciseFrame = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^([\w.-]+):.*\nLine \|\s*\n *\d+ \|.*\n +\| +~+\s*\n +\| `)
	})
	// subjectless are cmd's errors that do not say what they are about.
	subjectless = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:The system cannot find the (?:path|file|drive) specified|Access is denied|File Not Found|The syntax of the command is incorrect|` +
			`The filename, directory name, or volume label syntax is incorrect|The process cannot access the file because it is being used by another process)\.?$`)
	})
)

// unframed leaves of PowerShell's errors what differs between them.
func unframed(output string) string {
	if strings.Contains(output, " char:") {
		output = powerShellFrame().ReplaceAllString(output, "")
	}
	if strings.Contains(output, "\nLine |") {
		output = conciseFrame().ReplaceAllString(output, "$1: ")
	}
	return output
}

// unrecognised returns the program that PowerShell or cmd says it could not find, or "".
func unrecognised(line string) string {
	before, _, ok := strings.Cut(line, "' is not recognized as ")
	if !ok {
		return ""
	}
	return before[strings.LastIndexByte(before, '\'')+1:]
}
