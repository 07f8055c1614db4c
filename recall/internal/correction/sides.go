package correction

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/token"
)

// phrase is the sorted terms of a few words.
type phrase []token.Term

// sides is what a rule is against, and what it asks for.
type sides struct {
	against, favoured []phrase
	// purposes are what the rule is for, and all is the whole rule.
	purposes []phrase
	all      phrase
	// separate has each rule's words, if there are several that have none in common.
	separate []phrase
	// scope is the words that say where or what for it holds.
	scope phrase
	// numbers are those that it gives.
	numbers []string
	// prescribed is favoured, as it was worded.
	prescribed []string
	// banned and wanted are those of the phrases' words that name rival programs.
	banned, wanted []string
	// revises says that it is worded as a change of mind.
	revises bool
}

type sideCues struct{ against, favoured, purpose, end, revises *prose.Pattern }

var theSideCues = sync.OnceValue(func() sideCues {
	return sideCues{
		against: prose.MustCompile(`\b(?:` + negation + ` (?:ever )?(?:(?:want|like) (?:you |us )?(?:to )?)?|stop |quit |avoid |no more |(?m:^)no |we(?:'ve| have|'re| are)? (?:left|dropped|ditched|got rid of|ripped out|phasing out|dropping|retiring|removing) |not a fan of |(?m:^)not |forget (?:what i said )?about |(?m:^)(?:get rid of|drop|ditch|take out) |let's not |rather (?:you |we )?(?:not|didn't) |instead of |rather than |(?:you|and) not |` +
			`(?:switch|mov|migrat)\w* (?:away )?from |kein\w* |statt |no uses |en vez de |pas )|, not |не используй |вместо |不要用`),
		favoured: prose.MustCompile(`\b(?:uses? |prefer |always |stick (?:to|with) |with |you (?:can|may) (?:now )?|(?:switch|mov|migrat|chang|upgrad|go|went|gone)\w* (?:back |over )?(?:from \S+ )?to |(?:go|goes) through |comes? from |(?:benutzen|verwenden|nutzen)(?: wir)? |usamos |usa |utilise )|используем |我们用`),
		purpose:  prose.MustCompile(`\bfor `),
		end:      prose.MustCompile(`[,;:—–(!\n]|\.(?: |$)| - |\b(?:here|for|and|but|because|since|instead|rather|any ?more|again|now|these days|last \w+|after all|unless|when|if|without|from now|in this|in our|so)\b`),
		revises:  prose.MustCompile(`^(?:\w+,? )?(?:actually|on second thought|change of plan|update:|correction:)|\binstead\W*$|\bafter all\b|\bchanged my mind|\bthese days\b|\bnowadays\b|^no more |\b(?:is|be) \S+ now,|\bany ?more\b|\bfrom now on\b`),
	}
})

// allowed is a thing that is said to be fine, or to be in use.
var allowed = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`(?m)^(.{1,60}?)(?: is| are|'s) (?:fine|ok|okay|allowed|what we use)`)
})

var number = regexp.MustCompile(`\b\d+(?:\.\d+)*\b`)

// givenUp is a thing that is said to be out of use.
var givenUp = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`(?m)(\S+)` + retired)
})

// governed is what a rule is laid on: "MONEY should be…", "don't build SQL with…".
var governed = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`(?m)^(.{1,40}?) (?:should|must|mustn't|shouldn't|ha(?:s|ve) to|needs?|(?:don't )?belongs?|(?:go|goes|lives?|comes?) (?:in|under|through|against|from))\b|\b` + negation + ` \w+ (.{1,30}?) with `)
})

// scoping finds where or what for a rule holds.
var scoping = sync.OnceValue(func() *prose.Pattern {
	return prose.MustCompile(`(?m)\b(?:for|in|inside|under|when) ([^,;.\n]+)|(?:^|, )the (.{1,40}?) uses\b|\b(\w+ally)\b`)
})

func sidesOf(a *query.Analyzer, s statement, action Action) (found sides) {
	c := theSideCues()
	var against, favoured []string
	var taken [][]int
	for _, span := range c.spans(c.against, s.rule) {
		against, taken = append(against, s.rule[span[0]:span[1]]), append(taken, span)
	}
	for _, span := range c.spans(c.favoured, s.rule) {
		if !slices.ContainsFunc(taken, func(t []int) bool { return span[0] >= t[0] && span[0] <= t[1] }) {
			favoured = append(favoured, s.rule[span[0]:span[1]])
		}
	}
	for _, match := range givenUp().FindAllStringSubmatch(s.rule) {
		against = append(against, match[1])
	}
	for _, match := range allowed().FindAllStringSubmatch(s.rule) {
		favoured = append(favoured, match[1])
	}
	if first, _, ok := strings.Cut(s.rule, ", not "); ok && len(favoured) == 0 {
		favoured = append(favoured, first)
	}
	for _, span := range c.spans(c.purpose, s.rule) {
		found.purposes = append(found.purposes, phrasesOf(a, s.rule[span[0]:span[1]])...)
	}
	for _, match := range governed().FindAllStringSubmatch(s.rule) {
		found.purposes = append(found.purposes, phrasesOf(a, match[1]+match[2])...)
	}
	for _, match := range scoping().FindAllStringSubmatch(s.rule) {
		found.scope = append(found.scope, termsOf(a, strings.Join(match[1:], " "))...)
	}
	found.prescribed, found.numbers = favoured, number.FindAllString(s.rule, -1)
	found.against, found.favoured = phrasesOf(a, against...), phrasesOf(a, favoured...)
	found.banned, found.wanted = programsIn(against), programsIn(favoured)
	if action.swapped {
		ran := action.step.Program()
		found.banned = append(found.banned, ran)
		found.wanted = slices.DeleteFunc(programsIn([]string{s.rule}), func(p string) bool { return slices.Contains(found.banned, p) })
	}
	found.all = termsOf(a, strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) { // a rule with another number is the same rule, changed
			return ' '
		}
		return r
	}, s.rule))
	found.separate = separateRules(a, s.rule)
	found.revises = s.lifts || s.changes || c.revises.MatchString(lower(s.words))
	return found
}

func separateRules(a *query.Analyzer, rule string) (all []phrase) {
	if !strings.Contains(rule, "\n") {
		return nil
	}
	c, programs := theCues(), 0
	for sentence := range strings.SplitSeq(rule, "\n") {
		p, namesProgram := termsOf(a, sentence), len(programsIn([]string{sentence})) > 0
		if p = append(p.telling(), p.within(chores())...); len(p) == 0 || !c.forbids.MatchString(sentence) && !c.prescribes.MatchString(sentence) {
			continue
		}
		if namesProgram {
			programs++
		}
		if programs > 1 || p.shared(slices.Concat(all...)) > 0 { // one rule, from two sides
			return nil
		}
		all = append(all, p)
	}
	if len(all) < 2 {
		return nil
	}
	return all
}

// spans finds what follows each match of a cue, to the end of its phrase.
func (c sideCues) spans(cue *prose.Pattern, rule string) (spans [][]int) {
	for _, match := range cue.FindAllStringIndex(rule) {
		to := len(rule)
		if end := c.end.FindStringIndex(rule[match[1]:]); end != nil {
			to = match[1] + end[0]
		}
		spans = append(spans, []int{match[1], to})
	}
	return spans
}

func phrasesOf(a *query.Analyzer, texts ...string) (all []phrase) {
	for _, text := range texts {
		if p := termsOf(a, text); len(p) > 0 {
			all = append(all, p)
		}
	}
	return all
}

// framing are the words that a rule is put in, which say nothing of its subject.
var framing = sync.OnceValue(func() []token.Term {
	return (*query.Analyzer)(nil).Terms(`use using used run never always ever don't dont doesn't shouldn't mustn't stop quit avoid prefer please instead rather longer anymore nope nah ugh told said
		forward future rule convention policy switched moved allowed fine directly touch supposed belong belongs goes live lives leave alone team repo repository project codebase one here actually again we've we're let's i'd i'll that's it's`)
})

func termsOf(a *query.Analyzer, text string) phrase {
	return slices.DeleteFunc(a.Terms(text), func(t token.Term) bool { return slices.Contains(framing(), t) })
}

func (p phrase) telling() phrase { return slices.DeleteFunc(slices.Clone(p), query.IsGeneric) }

// within keeps the terms that another has too.
func (p phrase) within(other phrase) phrase {
	return slices.DeleteFunc(slices.Clone(p), func(t token.Term) bool { return !slices.Contains(other, t) })
}

func (p phrase) shared(other phrase) (n int) {
	for _, term := range p {
		if slices.Contains(other, term) {
			n++
		}
	}
	return n
}

func programsIn(phrases []string) []string {
	return slices.DeleteFunc(wordsOf(strings.ReplaceAll(strings.Join(phrases, " "), "./", "")), func(word string) bool {
		return !slices.ContainsFunc(rivals, func(of []string) bool { return slices.Contains(of, word) }) || slices.Contains(everydayPrograms, word)
	})
}

// meet reports whether two lists have a phrase in common.
func meet(these, those []phrase) bool {
	return slices.ContainsFunc(these, func(a phrase) bool {
		return slices.ContainsFunc(those, func(b phrase) bool { return 3*a.shared(b) >= 2*max(len(a), len(b)) })
	})
}

func overlap(these, those []string, same func(a, b string) bool) bool {
	return slices.ContainsFunc(these, func(a string) bool {
		return slices.ContainsFunc(those, func(b string) bool { return same(a, b) })
	})
}

func equal(a, b string) bool { return a == b }
