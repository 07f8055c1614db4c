package fixes

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/query"
)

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
	// Each shell words this in its own way.
	missingProgram = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`command not found: (\S+)$|(?:^|: )([^\s:]+): (?:command )?not found$`)
	})
)

// signature is an error without what varies between runs and machines. It is ""
// if that leaves nothing to tell it from other errors. files are the names of the
// files that it is about, rather than is in.
func signature(errorLine string) (text string, files []string) {
	if program := unrecognised(errorLine); program != "" {
		return query.Normalise("command not found " + program), nil
	} else if subjectless().MatchString(errorLine) {
		return "", nil
	}
	if strings.HasSuffix(errorLine, "not found") || strings.Contains(errorLine, "not found: ") {
		if m := missingProgram().FindStringSubmatch(errorLine); m != nil && (strings.Contains(errorLine, "command") || strings.Contains(errorLine, "sh: ")) {
			return query.Normalise("command not found " + m[1] + m[2]), nil
		}
	}
	line := pathPattern().ReplaceAllStringFunc(errorLine, func(match string) string {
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
		if strings.Contains(errorLine, between) && strings.Trim(match, "0123456789") == "" {
			return match // of an assertion, the numbers are the point
		}
		return " "
	})
	if text = query.Normalise(line); isStock(text) {
		return "", files
	}
	return text, files
}
