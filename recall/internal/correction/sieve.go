package correction

import (
	"regexp"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/wording"
)

// mayHoldRule is a quick test of text in lower case, which most messages fail. Every message is
// put to it as it is indexed. It goes by single words and pairs, where the cues take much longer.
func mayHoldRule(text string) bool {
	previous, opens, opened := "", true, false // whether this word, and the one before, may begin a clause
	for at := 0; at < len(text); {
		end := at
		for end < len(text) && (text[end] >= 'a' && text[end] <= 'z' || text[end] == '\'') {
			end++
		}
		if end == at {
			if c := text[at]; c != ' ' {
				opens = opens || strings.IndexByte("\n.,;:!?(-*", c) >= 0 || c > '~'
			}
			at++
			continue
		}
		word := text[at:end]
		if isCue(previous, word, opens, opened, text[:at]) {
			return true
		}
		previous, opened, opens, at = word, opens, joins(word), end
	}
	return strings.Contains(text, " here") && weHere.MatchString(text) || rareCues().MatchString(text)
}

// readsAsRule is the second test, which most pasted prose fails: some sentence with a cue has a rule's wording too.
func readsAsRule(text string) bool {
	for line := range strings.Lines(text) {
		for sentence := range strings.SplitAfterSeq(line, ". ") {
			if mayHoldRule(lower(sentence)) && wording.Of(sentence).Rule > doubted {
				return true
			}
		}
	}
	return false
}

// joins reports whether a word may stand before a clause.
func joins(word string) bool {
	switch word {
	case "and", "but", "so", "please", "pls", "just", "also", "actually", "no", "oh", "ok", "btw", "remember", "said", "really":
		return true
	}
	return false
}

func isCue(previous, word string, opens, opened bool, before string) bool {
	told := opens || (previous == "to" || previous == "that" || previous == "you") && prose.ContainsAny(before[max(0, len(before)-len("keep in mind that ")):], "remember", "told you", "in mind", "make sure")
	switch word {
	case "don't", "dont", "never", "always", "mustn't", "shouldn't", "shouldnt":
		return told || previous == "we" || previous == "you" || previous == "i" || previous == "should" || previous == "must" || previous == "to" || previous == "can" || previous == "may"
	case "use", "prefer", "stop", "quit", "avoid", "stick", "hands", "leave":
		return told || previous == "we" || previous == "i" || previous == "only" || previous == "ever" || previous == "you" || strings.HasSuffix(previous, "ly") || previous == "all" || previous == "now"
	case "not":
		return opens || previous == "do" || previous == "must" || previous == "should" || previous == "let's" || previous == "you" || previous == "please" || previous == "to" || opened
	case "we", "we're", "we've":
		start := strings.TrimRight(before, " ")
		return start == "" || strings.ContainsAny(start[len(start)-1:], ".!\n") || len(start) < len("by the way, ") && opens
	case "more", "longer":
		return previous == "no"
	case "can", "may", "keep", "still":
		return previous == "you"
	}
	return false
}

var weHere = regexp.MustCompile(`\bwe .* here\b`)

var rareCues = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`instead of|rather|i hate|we only|we (?:switch|mov|migrat|chang|drop|ditch|abandon|got rid|went|have|are back)|we've|we're|anymore|any more|` +
		`(?:is|are|'s) (?:auto-?)?(?:generated|vendored)|banned|forbidden|off[- ]limits|not allowed|not supposed|not to |(?:fine|ok|okay|allowed) (?:now|again)|what i said|^no .*\b(?:please|pls|ever|allowed)|keep .* out of |you (?:forgot|missed|skipped)|that rule|` +
		`(?:this|our|whole) (?:repo|project|code ?base|team|monorepo|shop)|` + forGood + `|` + otherNever + `|` + otherUse + `|` + otherDont)
})
