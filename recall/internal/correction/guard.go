package correction

import (
	"regexp"
	"slices"
	"strings"

	"gander/recall/internal/prose"
)

// quoted is a command in a rule.
var quoted = regexp.MustCompile(`(?i)\b(?:` + negation + `|stop|avoid) (?:ever )?(?:use |using |run |running |call |calling |do )?\x60([\w./-]+(?: [^\x60]+)?)\x60`)

// filler is what a prohibition may say beyond its command.
var filler = strings.Fields("use using run running call calling do doing a an the to with ever directly straight please anything")

// Guard returns a pattern for the command that a correction forbids. It is "" if a pattern
// would refuse more than the words do.
func (c *Correction) Guard() string {
	parts := c.forbidden()
	if len(parts) == 0 || prose.ContainsAny(lower(c.Words), " without ", " unless ", " before ", " until ", " when ", " if ") {
		return ""
	}
	// What is asked for may hold what is forbidden, as `uv run pytest` does. Then only a command's start counts.
	for _, start := range []string{`(^|[\s;&|(])`, `(^|[;&|(])\s*`} {
		pattern := start + strings.Join(parts, `\s+([^;&|]*\s)?`) + `($|[\s;&|)])`
		if guard, err := regexp.Compile(pattern); err == nil && !slices.ContainsFunc(c.prescribed, func(asked string) bool { return guard.MatchString(withoutMarks.Replace(asked)) }) {
			return pattern
		}
	}
	return ""
}

// forbidden returns a pattern for each word of that command.
func (c *Correction) forbidden() (parts []string) {
	if match := quoted.FindStringSubmatch(c.Words); match != nil && (strings.Contains(match[1], " ") || c.named > 0 && c.Command != "") {
		return strings.Fields(regexp.QuoteMeta(match[1]))
	}
	cues, rule := theSideCues(), lower(c.Words)
	spans := cues.spans(cues.against, rule)
	var said []string
	if len(spans) > 0 {
		said = slices.DeleteFunc(wordsOf(rule[spans[0][0]:spans[0][1]]), func(word string) bool { return slices.Contains(filler, word) })
	}
	switch {
	case len(c.scope) > 0:
		return nil
	case len(c.banned) > 0 && (len(said) == 0 || slices.Equal(said, c.banned[:1])):
		return []string{regexp.QuoteMeta(c.banned[0])}
	case c.Command == "" || c.named == 0 || c.lifts || len(said) == 0:
		return nil
	}
	// Every word has to be in the command that was corrected, unless one is a flag of it.
	unmet, flagged := slices.Clone(said), false
	for i, word := range slices.Concat(c.step.Prefix, c.step.Words) {
		forces := word == "-f" && c.step.Program() == "git" || word == "--force"
		names := func(w string) bool {
			return strings.EqualFold(w, word) || isFormOf(w, strings.TrimLeft(word, "-")) || forces && isFormOf(w, "force")
		}
		switch named := slices.ContainsFunc(said, names); {
		case named && forces:
			parts = append(parts, `(-f|--force)`)
		case named || i == len(c.step.Prefix) && len(parts) == 0:
			parts = append(parts, regexp.QuoteMeta(word))
		}
		unmet, flagged = slices.DeleteFunc(unmet, names), flagged || strings.HasPrefix(word, "--") && slices.Contains(said, word)
	}
	if len(unmet) > 0 && !flagged {
		return nil
	}
	return parts
}
