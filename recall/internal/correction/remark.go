package correction

import (
	"strings"
	"sync"

	"gander/recall/internal/prose"
)

// A remark is a short reply to some work. People seldom word one as a rule. They say what is so of a
// whole kind of thing, or what harm was done and what to do instead. Anywhere else the same words
// would mostly describe something.

// longestRemark bounds one.
const longestRemark = 200

type remarkCues struct {
	// generic is said of a kind, as in "queries belong in…", and directs says how to work.
	generic, directs *prose.Pattern
	// choice picks a tool for a kind of job, unless it is particular to one case or tells what happened.
	choice, particular *prose.Pattern
	// offence says what was done wrong. What follows it is the rule, unless it only asks to mend that.
	offence, mends *prose.Pattern
	// goesOn turns to other work, and wishes says what some feature is to do.
	goesOn, wishes *prose.Pattern
}

var theRemarkCues = sync.OnceValue(func() remarkCues {
	const (
		plural = `(?:[\w.-]+ )?\w\w+[^\Wsu]s`
		kind   = `(?:(?:all|our|new|every) (?:[\w.-]+ ){0,2}[\w.-]+|` + plural + `|everything(?: \w+)?)`
	)
	return remarkCues{
		generic: prose.MustCompile(`(?:^|[,;] )` + kind + ` (?:(?:should(?:n't)?|must|ha(?:s|ve) to|needs? (?:to|an?)) |` +
			`(?:don't |do not |never |always )?(?:belongs?|lives?) (?:in|under|next to)|(?:always |only )?(?:(?:go|goes) (?:through|in|into|under|against|to)|comes? from) |(?:is|are) (?:always|never) |are .{1,30} and (?:can't|cannot|must)|.{1,40}, not \S+$)|` +
			`^nothing (?:goes|gets) \w+ (?:to|into|on) |^our .{1,30} (?:is|are) .{1,40}, (?:not|so) |^(?:\w+ )?names need |` +
			`^\w+ing .{0,60}(?:\b(?:is not|isn't) (?:ok|okay|allowed|acceptable|\w+ing it|your)|'s job\b|\bbelongs in\b)`),
		directs: prose.MustCompile(`\byou (?:have to|need to|must|should) (?:\w+ ){0,5}?(?:use|instead|through)\b|\byou (?:need|have to|must) .{1,50} (?:every|any|all) \w|^you only \w|, otherwise (?:you|it|the)|` +
			`\bi(?:'d| would) rather (?:we|you) |\bnot a fan of |\b(?:burned|burnt|bitten|bit) us\b|, just use |^ask (?:me )?(?:first )?before |^it's \S+ on (?:this|my) \w+|\b(?:want|wants|require|requires) .{1,60} rather than |` +
			`^you (?:can't|cannot) (?:put|use|just|commit|push) |\b(?:is not|isn't) (?:acceptable|allowed|a fix)|^stop \w+ \w+ing\b|^\w+ \w+s only$|\w+s instead,? please`),
		choice:     prose.MustCompile(`^use \S+(?: \S+){0,3} (?:for|in) \w|(?:^|[,;] )we [a-z]+ (?:\w+s )?(?:with|in|by) \w`),
		particular: prose.MustCompile(`\b(?:use|for|in|with|by) (?:the|this|that|these|those|it|my|an?|now|\d+)\b|\bwe (?:\w+ed|are|were|get|got|had|have|ran|went|need|can|should|will|start|work|end)\b`),
		offence: prose.MustCompile(`^you (?:just )?(?:\w+ed|threw|put|ran|wrote|made|left)\b|\bjust \w+ed\b|\bwe (?:dropped|left)\b|^(?:that's|that is|why) |^that \w+s |` +
			`^` + plural + ` (?:make|break|slow|hide|cause) |^\w+ing .{1,40} (?:is|isn't) `),
		mends:  prose.MustCompile(`^(?:fix|look|check|find|try|undo|revert|redo|see|it|it's|that|that's|this|the|i|i'm)\b`),
		goesOn: prose.MustCompile(`^(?:now|next|then|also|and|anyway|after|once|ok|okay|yes|yeah|thank\w*|can|could|let's|please|add|implement|continue|carry|go)\b`),
		wishes: prose.MustCompile(`^the |\bbe (?:able|fine|ok|okay|good)\b|\b(?:users?|customers?|admins?|people) (?:should|must|need|can|are)\b`),
	}
})

// isRemark reports whether a message is one.
func isRemark(message string, before setting) bool {
	return before.worked && len(message) <= longestRemark && !strings.Contains(strings.TrimSpace(message), "\n")
}

// remarks reports whether a sentence of a remark, in lower case, says how to work. previous is the one before it, or "".
func remarks(sentence, previous string) bool {
	c, r := theCues(), theRemarkCues()
	switch {
	case c.musing.MatchString(sentence) && !strings.Contains(sentence, "rather"), r.goesOn.MatchString(sentence):
		return false
	case r.directs.MatchString(sentence), r.choice.MatchString(sentence) && !r.particular.MatchString(sentence):
		return true
	case r.generic.MatchString(sentence):
		return !c.points(strings.ReplaceAll(sentence, "ing it", "")) && !r.wishes.MatchString(sentence)
	}
	return r.offence.MatchString(previous) && !strings.HasPrefix(previous, "that's") && !strings.HasPrefix(previous, "that is") &&
		!prose.ContainsAny(previous, "wrong", "missed", "nailed", "fixed it", "works", "looks", "sounds", "helps", "saved") && !r.mends.MatchString(sentence) && strings.Count(sentence, " ") > 1
}
