package correction

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gander/recall/internal/prose"
	"gander/recall/internal/shell"
	"gander/recall/internal/wording"
	"gander/recall/internal/work"
)

// A remark is a short reply to some work. People seldom word one as a rule, so it is judged by all its
// words and by what came of it. Anywhere else the same words would mostly describe something.

// longestRemark is in characters.
const longestRemark = 300

// What the odds of a rule must pass.
const (
	// doubted is too low even for a sentence with a rule's cues, unless that is nearly all of its message.
	doubted = -3
	// possible makes a message worth showing before an earlier rule on its subject, and no more.
	possible = -2
	// likely makes a correction of a remark, and certain a likely rule.
	likely, certain = 0.25, 3
)

// What the odds of a change must pass, for a correction and for any other message.
const changed, announced = -0.5, 1

func isShort(message string) bool {
	return len(message) <= longestReply && utf8.RuneCountInString(message) <= longestRemark && strings.Count(strings.TrimSpace(message), "\n") <= 1
}

// remarked reads a short message by its odds. cued is what its cues made of it, if anything.
func remarked(log *work.Log, message int, before setting, cued statement) statement {
	odds, answer := wording.Of(withoutTask(log.Entries[message].Text)), float32(0)
	if odds.Rule+reworked > possible && before.worked {
		answer = answerTo(log, message)
		odds.Rule += answer
	}
	s, isCued := cued, cued.rule != ""
	s.changes = odds.Change > changed
	isRule := odds.Rule > likely && !theCues().picks.MatchString(lower(log.Entries[message].Text)) && (before.worked || odds.Change > announced)
	switch {
	case odds.Rule <= doubted && cued.reach < lasting && !cued.lays && !cued.lifts:
		return statement{} // at most a "no" that asks for something else this time
	case !isRule && isCued && !before.worked, !isRule && !isCued && (odds.Rule <= possible || !s.changes && answer != reworked):
		return s
	}
	words, rule := wholeOf(log.Entries[message].Text, before, odds.Change > announced)
	switch {
	case rule == "":
	case isCued && !isRule:
		if strings.Contains(words, s.words) {
			s.words = words
		}
	default:
		s.words, s.rule, s.reach, s.tentative = words, rule, max(s.reach, general), !isRule
		s.lasts = isRule && odds.Rule > certain
	}
	return s
}

// quotation is of several words, as a text for the program to show is.
var quotation = regexp.MustCompile(`["“](?:[^"”\s]+ ){3,}[^"”]*["”]`)

// onlyQuotes reports whether a message reads as a rule only for a text that it asks to be written.
func onlyQuotes(message string, before setting) bool {
	if !isShort(message) || !strings.ContainsAny(message, `"“`) || !theCues().dictates.MatchString(lower(message)) {
		return false
	}
	rest := quotation.ReplaceAllString(message, `"…"`)
	return rest != message && stated(rest, before).rule == ""
}

// isTask reports whether a sentence in lower case goes on to other work, or limits the work at hand.
func (c cues) isTask(sentence string) bool {
	if mayHoldRule(sentence) {
		return c.temporary.MatchString(sentence) && c.forbids.MatchString(sentence)
	}
	return c.goesOn.MatchString(sentence) && !strings.Contains(sentence, "instead")
}

// withoutTask leaves out a last sentence that is one, which would make the rest read less like a rule.
func withoutTask(message string) string {
	if at := strings.LastIndex(message, ". "); at > 0 && theCues().isTask(lower(message[at+len(". "):])) {
		return message[:at+1]
	}
	return message
}

// wholeOf returns a remark without the work that it goes on to ask for, and the part of that
// which may be a rule. A passing one has none, unless it is a change of mind.
func wholeOf(message string, before setting, changes bool) (words, rule string) {
	c := theCues()
	var quoted, rules []string
	for _, sentence := range sentencesOf(message) {
		whole := lower(sentence)
		switch {
		case len(quoted) > 0 && c.isTask(whole):
			continue
		case c.temporary.MatchString(whole) && !changes, before.quotes(sentence), len(rules) == 0 && c.reported.MatchString(whole) && !c.objection.MatchString(whole):
			return "", ""
		}
		quoted = append(quoted, sentence)
		if point := c.pointOf(whole); point != "" && !c.isIdle(point) && (!c.question.MatchString(point) || c.request.MatchString(point)) {
			rules = append(rules, point)
		}
	}
	return prose.OneLine(strings.Join(quoted, " ")), strings.Join(rules, "\n")
}

// What an answer adds to the odds that a message was a correction.
const reworked, studied = 0.5, -2

func answerTo(log *work.Log, message int) float32 {
	const report, search = 600, 5 // bytes and entries, more than it takes to say sorry
	before, after := exchangeBefore(log, message), exchangeAfter(log, message)
	switch {
	case after.reworks(before):
		return reworked
	case (len(after.setting().said) > report || after.to-after.from > search) && len(after.Files(after.from, after.to)) == 0:
		return studied
	}
	return 0
}

// reworks reports whether an exchange changed a file again, or ran a command in another way.
func (x exchange) reworks(earlier exchange) bool {
	files, steps := earlier.Files(earlier.from, earlier.to), slices.DeleteFunc(earlier.steps(), shell.Step.Looks)
	return len(steps) > 0 && earlier.redone(steps[0]) || slices.ContainsFunc(x.Files(x.from, x.to), func(again work.File) bool {
		return slices.ContainsFunc(files, func(f work.File) bool { return f.Name == again.Name })
	})
}
