package fixes

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// boilerplate is what tools print around any failure.
var boilerplate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:\W*$|\(no output\)|command exited with code|exit(?:ed with)? (?:status|code)|g?make(?:\[\d+\])?: (?:\*\*\* \[|leaving|entering)|` +
		`(?:--- )?fail(?:ed|ures?)?(?::? *$|\t|: test)|=== |ok\s|# |traceback |during handling|\W*\d+ (?:errors?|tests?|failed|passed|problems?)\b|found \d+ errors?|tests?(?: result| suites)?:|` +
		`error: (?:could not compile|aborting due|test failed|process completed|command failed)|error command failed|\W*(?:build|compilation|tests?) (?:failed|failure|error)\W*$|` +
		`npm (?:err!|error) *(?:$|code|errno|syscall|path|a complete log|lifecycle|command)|\W*warn(?:ing)?\b|note:|hint:|for more information|at \S+ ?\(|file ".*", line|throw |raise |node\.js v)`)
})

// ErrorLine picks the line of a failed command's output that says what is
// wrong: the first that is worded as an error, or in a Python traceback the
// last, or failing that the last that says anything.
func ErrorLine(output string) string {
	const longest = 400
	lines := slices.Collect(strings.Lines(prose.Printable(output)))
	for i, line := range lines {
		lines[i] = prose.Clip(strings.TrimSpace(line), longest)
	}
	says := func(line string) bool { return !boilerplate().MatchString(line) }
	backwards := slices.Clone(lines)
	slices.Reverse(backwards)
	if strings.Contains(output, "Traceback (most recent call last)") {
		lines = backwards
	}
	if i := slices.IndexFunc(lines, func(line string) bool { return session.LooksLikeError(line) && says(line) }); i >= 0 {
		return lines[i]
	}
	if i := slices.IndexFunc(backwards, says); i >= 0 {
		return backwards[i]
	}
	return ""
}

var (
	// A path is rooted, or ends in an extension. net/http and @scope/name are names.
	pathPattern = sync.OnceValue(func() *regexp.Regexp {
		const name = `[\pL\pN_.@+~%$-]+`
		return regexp.MustCompile(`(^|[\s"'` + "`" + `(\[=<‘]|file://)((?:[A-Za-z]:|~|\.\.?)?(?:[/\\]+` + name + `)+/?|` + name + `(?:[/\\]` + name + `)*[/\\]` + name + `\.[a-z]{1,5}\b|` +
			`[\w-]+(?:\.[\w-]+)*\.[a-z]{1,5}\b[:(]\d+)([:(]\d+(?:[:,]\d+)?\)?|[:,]\d+\)?)?`)
	})
	// What differs from one run to the next: ids, hashes, times, sizes, ports.
	varyingPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|0x[0-9a-f]+|[a-f]*\d[0-9a-f]{5,}|[a-f]{2,}\d[0-9a-f]{3,}|[a-f]{5,}\d[0-9a-f]*|localhost|` +
			`(?:mon|tue|wed|thu|fri|sat|sun),? +(?:\d+ )?[a-z]{3}|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) +\d+|` +
			`(?:status(?: code)?|http(?:/[\d.]+)?|error|code|returned):? [1-5]\d\d|\d[\d.:,t+-]*(?:z|[nµum]?s|m(?:[\d.]+s)?|h|[kmg]i?b)?)\b`)
	})
)

// signature is an error line without what varies between runs and machines.
// files are the names of the files that it is about, rather than is in.
func signature(line string) (text string, files []string) {
	line = pathPattern().ReplaceAllStringFunc(line, func(match string) string {
		parts := pathPattern().FindStringSubmatch(match)
		if parts[3] == "" && !strings.ContainsAny(parts[2][min(2, len(parts[2])):], ":(") {
			files = append(files, path.Base(strings.ReplaceAll(parts[2], `\`, "/")))
		}
		return parts[1] + " "
	})
	line = varyingPattern().ReplaceAllStringFunc(strings.ToLower(line), func(match string) string {
		if slices.ContainsFunc([]string{"status", "http", "error", "code", "returned"}, func(word string) bool { return strings.HasPrefix(match, word) }) {
			return match // 404 is not 500
		}
		return " "
	})
	return prose.Normalise(line), files
}
