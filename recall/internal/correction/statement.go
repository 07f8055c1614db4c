package correction

import (
	"slices"
	"strings"

	"gander/recall/internal/excerpt"
	"gander/recall/internal/prose"
)

const (
	// longestReply is the most that a person writes in answer to the work. A longer
	// message is a task, and its prohibitions are that task's alone.
	longestReply = 600
	// longestRule bounds one sentence, and longestAside a message that is nothing but the correction.
	longestRule, longestAside = 300, 100
	// looked is how much of a message is read.
	looked = 2 << 10
)

// reach is how far beyond its moment a correction was meant.
type reach int

const (
	pointed reach = iota // at this or that
	general              // at a kind of thing
	lasting              // in so many words
)

// statement is the part of a message that says how the work is to be done.
type statement struct {
	words string
	// rule is the sentences of words that say so, in lower case.
	rule string
	tone
}

// tone is how a statement was meant.
type tone struct {
	reach reach
	// lifts says that it takes back an earlier rule, and lays that it lays one down.
	lifts, lays bool
	// changes and lasts say that, by its wording as a whole, it changes a rule or is surely one.
	changes, lasts bool
	// tentative says that it may be no correction at all, and counts only beside an earlier one.
	tentative bool
}

// setting is what came just before a message.
type setting struct {
	// answered says that the assistant had done or said something, worked that it had
	// changed or run something, and asked that it ended with a question.
	answered, worked, asked bool
	said                    string // its last words
}

// quotes reports whether a sentence is the assistant's own, pasted back.
func (s setting) quotes(sentence string) bool {
	const shortest = 30
	return len(sentence) >= shortest && strings.Contains(withoutMarks.Replace(prose.OneLine(s.said)), withoutMarks.Replace(strings.TrimRight(sentence, ".")))
}

// stated reads a message.
func stated(message string, before setting) (s statement) {
	c, low := theCues(), lower(message[:min(len(message), looked)])
	objects := before.answered && c.objection.MatchString(low)
	if !objects && (!mayHoldRule(low) || len(message) > longestAside && !readsAsRule(message[:min(len(message), looked)])) {
		return s
	}
	reply := before.answered && len(message) <= longestReply
	sentences := sentencesOf(message[:min(len(message), looked)])
	var quoted, rules []string
	last := -2
	for i, sentence := range sentences {
		whole := lower(sentence)
		follows := last == i-1
		if len(sentence) > longestRule || !follows && !objects && !mayHoldRule(whole) {
			continue
		}
		point, previous := c.pointOf(whole), ""
		if i > 0 {
			previous = lower(sentences[i-1])
		}
		lifts := c.lifts.MatchString(point)
		lays := (c.forbids.MatchString(point) || c.prescribes.MatchString(point)) && !c.isIdle(point)
		rule := lifts || lays
		if !rule && objects && reply && i < 2 && point != "" && !c.isIdle(point) {
			rule = c.normative.MatchString(point) && (before.worked || !before.asked)
		}
		rule = rule || before.worked && len(message) <= longestAside && !strings.Contains(strings.TrimSpace(message), "\n") && c.contrast.MatchString(point) && !c.isIdle(point)
		habit := reply && before.worked && i < 2 && strings.HasPrefix(point, "we ") && c.habit.MatchString(point) && !c.undertaking.MatchString(point) && !c.temporary.MatchString(point)
		if rule = rule || habit; !rule && !follows || c.question.MatchString(point) && !c.request.MatchString(point) || before.quotes(sentence) {
			continue
		}
		if (!reply || !before.worked && !objects) && !c.standsAlone(point, len(message)) {
			continue
		}
		r := c.reachOf(point, lifts)
		if habit {
			r = lasting
		}
		switch {
		case rule && (r == lasting || reply && !c.temporary.MatchString(point) && (objects || !isListed(message, sentence))):
			if i == 1 && last < 0 && c.discard.MatchString(previous) {
				quoted, rules = append(quoted, sentences[0]), append(rules, previous)
			} else if i == 1 && last < 0 && objects {
				quoted = append(quoted, sentences[i-1])
			} else if last >= 0 && last != i-1 {
				quoted = append(quoted, prose.Ellipsis)
			}
			quoted, rules, last = append(quoted, sentence), append(rules, point), i
			s.reach, s.lifts, s.lays = max(s.reach, r), s.lifts || lifts, s.lays || lays
		case follows && c.reason.MatchString(point):
			quoted = append(quoted, sentence)
		}
	}
	s.words, s.rule = prose.OneLine(strings.Join(quoted, " ")), strings.Join(rules, "\n")
	return s
}

// pointOf is a sentence without its opening words, and without what it only reports.
func (c cues) pointOf(sentence string) string {
	if at := c.reported.FindStringIndex(sentence); at != nil && !c.objection.MatchString(sentence) {
		sentence = sentence[:at[1]-len(": ")]
	}
	if c.bare.MatchString(sentence) {
		return sentence
	}
	return after(c.opening, sentence)
}

// isListed reports whether a sentence is an item of a list, which is how a task is set.
func isListed(message, sentence string) bool {
	before, _, found := strings.Cut(message, strings.TrimRight(sentence, "."))
	return found && slices.Contains([]string{"-", "*", "•"}, strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]))
}

// isIdle reports whether all that made a sentence look like a rule is a turn of speech.
func (c cues) isIdle(sentence string) bool {
	if !c.idle.MatchString(sentence) {
		return false
	}
	rest := c.idle.ReplaceAllString(sentence, "~")
	return !c.forbids.MatchString(rest) && !c.prescribes.MatchString(rest)
}

func (c cues) reachOf(sentence string, lifts bool) reach {
	switch {
	case c.temporary.MatchString(sentence), prose.ContainsAny(sentence, "we use this ", "we use that ", "we use it ", "we use these ", "we use those ", "we use them "):
		return pointed
	case c.lasting.MatchString(sentence), lifts && strings.HasPrefix(sentence, "we"):
		return lasting
	case c.points(sentence):
		return pointed
	}
	return general
}

// everywhere has the words that point, but at no one case.
var everywhere = strings.NewReplacer("these days", "", "this machine", "", "these machines", "", "this laptop", "")

// points reports whether a sentence's first clause is about this or that.
func (c cues) points(sentence string) bool {
	if end := strings.IndexAny(sentence, ",;:—"); end > 0 {
		sentence = sentence[:end]
	}
	return c.pointing.MatchString(everywhere.Replace(sentence))
}

// trailingOff is how many people end a sentence.
var trailingOff = prose.MustCompile(`\.\.+ +`)

func sentencesOf(message string) (all []string) {
	for _, sentence := range excerpt.Written(message) {
		from := 0
		for _, dots := range trailingOff.FindAllStringIndex(sentence) {
			all, from = append(all, strings.TrimSpace(sentence[from:dots[1]])), dots[1]
		}
		all = append(all, sentence[from:])
	}
	return slices.DeleteFunc(all, func(s string) bool { return s == "" })
}

var withoutMarks = strings.NewReplacer("`", "", "*", "")

// standsAlone reports whether a sentence is a rule with no work to answer. In talk, or within
// a task, the same words mostly describe something. So it has to open with what makes it a
// rule, and in a long message to say that it holds from now on.
func (c cues) standsAlone(sentence string, messageLength int) bool {
	opens := func(p *prose.Pattern) bool {
		at := p.FindStringIndex(sentence)
		return at != nil && (at[0] == 0 || c.foreign.MatchString(sentence))
	}
	return opens(c.henceforth) || messageLength <= longestRule && (opens(c.forbids) || opens(c.prescribes) || opens(c.lifts) || c.henceforth.MatchString(sentence))
}
