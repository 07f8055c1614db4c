package unfinished

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"gander/recall/internal/markdown"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// cues are the patterns by which an answer's open points are found. They are matched in lower case.
type cues struct {
	// heading is the whole of a title for what is open, and lead the end of a sentence that introduces it.
	heading, lead *prose.Pattern
	// label opens a sentence with such a title, and sentence says by itself that something is open.
	label, sentence *prose.Pattern
	// nothing takes any of those back, and aside all but a title.
	nothing, aside *prose.Pattern
	// plainLabel could as well name a field or a tab.
	plainLabel *prose.Pattern
	// offer is a question that wants no answer, and waits asks for one without a question mark.
	offer, waits *prose.Pattern
	// allDone opens an answer that leaves nothing, and openRow is a table's row for something left.
	allDone, openRow *prose.Pattern
	// forTheReader is a title whose boxes are steps for trying the work, and mended says that what was just named is done.
	forTheReader, mended *prose.Pattern
	// resolves introduces a list of what has been done, and partly says that only some of several things have.
	resolves, partly *prose.Pattern
	// rest then names the others, unless it says that they are to stay as they are.
	rest, stays *prose.Pattern
}

const titles = `what (?:still )?(?:needs|remains|has) to be done|not included|(?:still )?in progress|before you (?:deploy|merge|ship|release)|(?:still |things |work |items? |remaining |open |outstanding |pending )?to[- ]?dos?(?: list| next| later)?|still (?:open|needed|missing|outstanding|pending|left|broken|failing|to (?:be done|come|fix))|` +
	`(?:what(?:'s| is)? )?(?:still )?(?:left|remaining|remains|missing|outstanding|pending|unfinished|incomplete|open)(?: (?:work|items?|tasks?|steps?|points?|to do|to be done|undone|for (?:later|next time|tomorrow)))?|` +
	`(?:remaining|outstanding|open|unresolved) (?:issues?|problems?|gaps?|failures?)|(?:work|tasks?|items?|steps?) (?:remaining|left)|known (?:issues?|gaps?|problems?)|(?:what(?:'s| is) |up )?next|next (?:steps?|up|time|session)|follow[- ]?ups?(?: work| needed| tasks?)?|loose ends|for (?:later|next time)|` +
	`(?:what(?:'s| is) )?not (?:yet )?(?:done|implemented|finished|addressed|fixed|started|covered|handled)(?: yet)?|what i (?:didn't|did not|haven't) (?:do|done|get to|finish)|deferred|blocked|` +
	`noch (?:zu tun|offen|zu erledigen)|offene? ?(?:punkte)?|nächste schritte|pendientes?|por hacer|próximos pas+os|reste à faire|à faire|prochaines étapes|pendências|da fare|осталось(?: сделать)?|следующие шаги|待办|未完成|残タスク`

var theCues = sync.OnceValue(func() (c cues) {
	const undone = `(?:done|implemented|finished|wired|hooked|handled|covered|updated|migrated|written|added|supported|fixed|ported|converted|addressed|started|translated|documented|built|created|connected|set up)`
	c.heading = prose.MustCompile(`^\W*(?:\d\W+)?(?:` + titles + `)(?: \(.*\))?\W*$`)
	c.label = prose.MustCompile(`^\W*(?:` + titles + `)(?:(?: if [^:]{1,30})? ?[:：]| [—–-]) *`)
	c.lead = prose.MustCompile(`(?:\b(?:things?|items?|points?|steps?|tasks?|what|what's|is|are|work|these|two|three|few) (?:\w+ ){0,2}?(?:still (?:to do|open|needed|missing|outstanding|needs? \w+(?: \w+)?)|left(?: to do)?|remains?|remaining|outstanding|unfinished|not done)(?: (?:is|are|open|to be done))?|` +
		`\b(?:i|we) still (?:need|have) to|\b(?:didn't|did not|haven't|have not) (?:yet )?(?:get|got|gotten) to(?: \w+)?|\bnext steps (?:are|would be)):$`)
	c.sentence = prose.MustCompile(`\b(?:i|we)(?: still)? (?:haven't|have not|didn't|did not) (?:yet |(?:get|got|gotten) (?:a?round )?to |(?:finish|ha(?:ve|d) time)|.{1,80}\byet\b)|\b(?:i|we) ran out of time|` +
		`\bstill (?:needs? (?:to|\w+ing|an?|its|their)|ha(?:s|ve) to)\b|\b(?:doesn't|does not|don't|do not) \w+ .{0,60}\byet\b|\bi (?:skipped|left out|postponed) .{1,80}\bfor now\b|\bi (?:couldn't|could not) (?:get|migrate|finish|complete|convert|port|update|implement)\b|\b(?:stubbed(?: out)?|a stub|a placeholder) for now\b|\b(?:done|finished|works),? except\b|\bstill \w+s .{1,80}, (?:though|however)\W*$|^next,? i(?:'ll| will) |` +
		`\bi(?:'ve| have)? (?:stubbed|faked|hard-?coded) .{1,80}\bfor now\b|^before (?:this|it|you|we) (?:can )?(?:ship|deploy|merge|release|go(?:es)? live)s?\b.*\b(?:need|have) to\b|\bi (?:haven't|have not) (?:found|identified|tracked down|figured out) (?:the (?:\w+ )?(?:cause|source|reason|culprit)|why|what(?:'s| is) causing)\b|` +
		`\b(?:issue|question|item|point)s? remains? open|\bremains? (?:to be (?:done|\w+ed|written)|unfinished|undone|unimplemented)|\byet to be\b|` +
		`\b(?:is|are) still (?:missing|open|pending|to do|to be|outstanding|a stub|stubbed|unimplemented|unfinished|undone|a todo|a placeholder|broken)|\btests? (?:\S+ ){0,2}(?:is|are) still failing|\b(?:is|are|comes?) (?:next|left)\W*$|\bcan (?:come|wait|follow) (?:\w+ )?(?:later|afterwards|tomorrow)|` +
		`(?:\b(?:is|are|been) not|n't(?: been)?|\bnot(?: been)?) (?:yet ` + undone + `|` + undone + `(?: \S+){0,4} yet)\b|` +
		`\bwhat(?:'s| is)? (?:still )?(?:left|remains|remaining|missing) is\b|\b(?:the only|one|the last) (?:\w+ ){1,2}(?:left|remaining|still open|remains)\b|\bthe remaining (?:work|step|task|piece) is\b|\bthe next step is\b|` +
		`\bleft .{1,80} for (?:later|next time|tomorrow|(?:a |the )?(?:follow-?up|next session|another \w+))|` +
		`\(not (?:yet )?(?:started|done|implemented)(?: yet)?\)|\bfehlt noch|\bnoch nicht (?:umgesetzt|erledigt|fertig)|\b(?:todavía|aún) falta|\bqueda pendiente|\bil reste à|\bainda falta|ещё не (?:сделан|реализован)|осталось |还没有?(?:完成|实现)|还需要`)
	c.nothing = prose.MustCompile(`^\W*(?:none|nothing|n/a|no (?:\w+ ){0,2}(?:items?|work|issues?|steps?|changes?|follow|action|findings?)|all done|done:|(?:you're |you are )?all set|keine|nada|rien)(?:\b| )|\bnothing (?:else |is |more )*(?:left|remain|still|outstanding)|\bas (?:intended|before|designed|expected)\b|\bby design\b|` +
		`^(?:(?:i|we) (?:haven't|have not|didn't|did not)(?: yet)? |not (?:yet )?)(?:commit|push|run|ran|stage|seen|made any|changed any|touched any|edit)|^you can (?:now )?(?:try|test|see|open|visit|use)\b|^(?:if you|let me|feel free|happy to)\b`)
	c.aside = prose.MustCompile(`^(?:if|when|once|unless)\b|^(?:the |an? |each )?(?:user|customer|caller|visitor)s? (?:still|who)\b|\bno longer\b|\b(?:is|are) now\b|\b(?:enough|fine|ok) for now\b|^\w+s (?:that|which) (?:are|have)(?:n't| not)\b[^:]*$|^[^"]*"\W*$`)
	c.plainLabel = prose.MustCompile(`^\W*(?:open|pending|next|remaining|left|blocked|missing|incomplete|deferred)\b ?[:：—–-]`)
	c.offer = prose.MustCompile(`^(?:\w+[,:—–-]+ ?)?(?:(?:do you )?want (?:me|to|a|an|the|that|this|it)\b|would you like|would (?:that|this|it) help|need (?:me|any)|shall i|should i (?:also|add tests|go ahead|commit|push|proceed|continue)|ready (?:to|for)|ok(?:ay)? to|` +
		`(?:is there )?anything (?:else|more|you)|any (?:other|more|further|questions)|what(?:'s| is| would you like| do you want| should (?:i|we) (?:do|work|tackle))\b.*\b(?:next|do|on|else)\W*$|how (?:can|may) i help|what (?:else|can i|next)|(?:does|did) (?:that|this) |sounds? good|make sense|thoughts|` +
		`soll ich|möchtest du|¿?quieres que|veux-tu|voulez-vous|хотите)`)
	c.waits = prose.MustCompile(`^i (?:still )?need (?:(?:a|one) (?:decision|answer)|your (?:decision|call|answer|go-ahead)|you to (?:decide|choose|pick|tell me|confirm))|^(?:please )?(?:tell me|let me know) (?:which|whether) .* or `)
	c.allDone = prose.MustCompile(`^(?:all done|(?:everything|all (?:\w+ ){0,2}(?:tasks|items|steps)|all (?:three|four|five|\d|of them)|both) (?:is |are )?(?:now )?(?:done|completed?|finished))(?:[.:!]| [—–-]|$)`)
	c.openRow = prose.MustCompile(`; (?:status|state|progress): \W*(?:not (?:yet )?(?:started|done|implemented)|to[- ]?do|in progress)\b|; (?:status|state|progress): (?:⏳|🚧)`)
	c.forTheReader = prose.MustCompile(`^\W*(?:test plan|how to (?:test|verify)|to (?:test|verify)|manual (?:testing|tests?))\W*$`)
	c.mended = prose.MustCompile(`^(?:i|we)(?:'ve| have)? (?:now )?(?:added|fixed|created|restored) (?:it|that|them|one)\W*$`)
	c.resolves = prose.MustCompile(`^(?:i|we)(?:'ve| have)? (?:resolved|fixed|addressed|implemented|completed|finished|cleared) (?:both|all(?: \w+)?|them(?: all)?|these|(?:both |all )?(?:of )?the(?: \w+)?)(?: to-?dos?| of them| items)?:?$`)
	c.partly = prose.MustCompile(`^(?:so far,? )?(?:i|we)(?:'ve| have)? \w+ (?:only )?(?:\d+|one|two|three|four|five) (?:out )?of (?:the )?(?:\d+|three|four|five|six|seven|eight)\b`)
	c.rest = prose.MustCompile(`\b(?:is|are) still |\bstill uses? |\bremains?\W*$`)
	c.stays = prose.MustCompile(`\b(?:in use|needed|used|stay|keep|kept|on purpose|because|since|so)\b`)
	return c
})

func lower(text string) string { return strings.ToLower(strings.ReplaceAll(text, "’", "'")) }

// unchecked is how package markdown words an empty box.
const unchecked = "Not done: "

var numbered = regexp.MustCompile(`^\d\d?[.)] `)

var ticked = regexp.MustCompile(`(?m)^([ \t]*(?:[-*+]|\d+[.)])[ \t]+)(?:\[[xX]\]|✅)[ \t]*`)

// waiting is a line that opens with a picture of an empty box, or of work in hand.
var waiting = regexp.MustCompile(`(?m)^([ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?)[⏳🚧⬜🔲☐]\x{FE0F}?[ \t]*`)

// exception is the part of a report's sentence that is not done.
var exception = regexp.MustCompile(`\b(?:apart from|except(?: for)?) (.{1,60}, which (?:is |are )?still .*)`)

// point is a statement of an answer, and whether it says that something is still to do.
type point struct {
	text string
	open bool
	// titled says that a title, a label or a box calls it open, and not only its own wording.
	titled bool
	// listed says that it is an item of a list.
	listed bool
}

// pointsOf reads an answer.
func pointsOf(answer string) (all []point) {
	const scanned = 16 << 10
	c := theCues()
	var section string
	var under, listed bool // in a part for what is open, and whether that has had its list
	if answer = session.Shorten(answer, scanned); prose.ContainsAny(answer, "[x]", "[X]", "✅") {
		answer = ticked.ReplaceAllString(answer, "${1}Done: ")
	}
	if strings.ContainsAny(answer, "⏳🚧⬜🔲☐") {
		answer = waiting.ReplaceAllString(answer, "${1}"+unchecked)
	}
	if strings.Contains(answer, "|") {
		for _, row := range markdown.Rows(answer) {
			if cells := strings.Split(row.Text, "; "); c.openRow.MatchString(lower(row.Text)) {
				status := slices.IndexFunc(cells, func(cell string) bool { return c.openRow.MatchString("; " + lower(cell)) })
				_, task, _ := strings.Cut(cells[max(status-1, 0)], ": ")
				all = append(all, point{text: task, open: true})
			}
		}
	}
	for _, s := range markdown.Statements(answer) {
		low := lower(s.Text)
		if s.Section != section {
			section, under, listed = s.Section, c.heading.MatchString(lower(s.Section)), false
		}
		if listed = listed || under && s.Listed; listed && !s.Listed {
			under, listed = false, false
		}
		switch lead := lower(s.Lead); {
		case len(s.Items) > 0:
			open := c.heading.MatchString(lead) || c.lead.MatchString(lead) || under
			all, listed = append(all, point{text: s.Lead}), under
			for _, item := range s.Items {
				if c.forTheReader.MatchString(lead) {
					item = strings.TrimPrefix(item, unchecked)
				}
				p := c.point(item, open, true)
				if p.titled && c.resolves.MatchString(lead) && !strings.HasPrefix(item, unchecked) {
					p.open = false
				}
				all = append(all, p)
			}
		case !s.Listed && c.heading.MatchString(low):
			under = true // a title that is not marked as one
		case under && s.Follows: // it only explains an item
		case c.forTheReader.MatchString(lower(s.Section)):
			all = append(all, c.point(strings.TrimPrefix(s.Text, unchecked), false, s.Listed))
		case s.Follows && len(all) > 0 && c.mended.MatchString(low):
			all[len(all)-1].open = false
		case s.Follows && len(all) > 0 && c.rest.MatchString(low) && !c.stays.MatchString(low) && c.partly.MatchString(lower(all[len(all)-1].text)):
			all = append(all, c.point(s.Text, true, s.Listed))
		default:
			all = append(all, c.points(s.Text, under, s.Listed)...)
		}
	}
	return all
}

// points makes two of a sentence whose halves each say that something is open, since they may be done apart.
func (c cues) points(text string, under, listed bool) []point {
	whole := c.point(text, under, listed)
	if first, second, ok := strings.Cut(text, ", and "); ok && whole.open && !whole.titled {
		if a, b := c.point(first, false, listed), c.point(second, false, listed); a.open && b.open {
			return []point{a, b}
		}
	}
	return []point{whole}
}

func (c cues) point(text string, under, listed bool) point {
	text, box := strings.CutPrefix(numbered.ReplaceAllString(prose.OneLine(text), ""), unchecked)
	if low := lower(text); c.label.MatchString(low) && (!listed || !c.plainLabel.MatchString(low)) {
		text, under = string([]rune(text)[min(utf8.RuneCountInString(c.label.FindString(low)), utf8.RuneCountInString(text)):]), true
	}
	if strings.Contains(text, " still ") {
		if rest := exception.FindStringSubmatch(text); rest != nil {
			text, box = rest[1], true
		}
	}
	low := lower(text)
	open := (box || under || c.sentence.MatchString(low) && !c.aside.MatchString(low)) && !c.nothing.MatchString(low) && !isQuestion(low) && !strings.HasSuffix(low, ": "+prose.Ellipsis)
	return point{text, open && strings.ContainsFunc(low, unicode.IsLetter), box || under, listed}
}

func isQuestion(text string) bool {
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// awaitsReply is what may follow a real question.
var awaitsReply = regexp.MustCompile(`(?i)\b(?:you|your|let me know|tell me|i'd|i would|i'll|i can|recommend|option|either|default)\b`)

// questionOf returns what an answer ends by asking, unless it only offers more.
func questionOf(points []point) string {
	const lastFew = 3
	last := len(points)
	for last > max(0, len(points)-lastFew+1) && !points[last-1].listed && !isQuestion(points[last-1].text) && awaitsReply.MatchString(points[last-1].text) {
		last-- // such as a recommendation
	}
	end := last
	for end > 0 && points[end-1].listed && !isQuestion(points[end-1].text) {
		end--
	}
	if end > 0 && end < last-1 && asksWhich(lower(points[end-1].text)) {
		return withOptions(points[end-1].text, points[end:last])
	}
	for i := len(points) - 1; i >= max(0, len(points)-lastFew); i-- {
		text := points[i].text
		if low := lower(text); isQuestion(text) || theCues().waits.MatchString(low) {
			if !theCues().offer.MatchString(low) || offersAChoice(low) {
				return withOptions(text, points[:i])
			}
		} else if !awaitsReply.MatchString(text) && (i == 0 || !asksForAChoice(lower(points[i-1].text))) {
			break // it went on, so any question before was its own
		}
	}
	return ""
}

// asksWhich is true of a question that a list of options may follow.
func asksWhich(text string) bool {
	return isQuestion(text) && strings.HasPrefix(text, "which ") && prose.ContainsAny(text, " you", " should i", " should we") && !theCues().offer.MatchString(text)
}

// asksForAChoice is true of a question that a remark on its options does not answer.
func asksForAChoice(text string) bool {
	return isQuestion(text) && strings.HasPrefix(text, "should ") && offersAChoice(text)
}

// withOptions adds to a bare "Which one?" the list that it goes with.
func withOptions(question string, before []point) string {
	const bare, longestOption = 6, 60 // words, bytes
	var options []string
	for i := len(before) - 1; i >= 0 && before[i].listed; i-- {
		options = slices.Insert(options, 0, strings.TrimSuffix(prose.Clip(before[i].text, longestOption), "."))
	}
	if len(options) < 2 || !strings.HasPrefix(question, "Which ") || len(strings.Fields(question)) > bare {
		return question
	}
	return question + " (" + strings.Join(options, "; ") + ")"
}

// offersAChoice reports whether a question needs a decision between two ways, rather than a yes.
func offersAChoice(question string) bool {
	_, other, either := strings.Cut(question, " or ")
	return either && !prose.ContainsAny(question, "anything", "something else", "commit", "push") &&
		!prose.ContainsAny(other, "leave", "stop", "hold", "as is", "as-is", "not?", "good", "enough", "first", "skip", "call it", "done")
}

var box = regexp.MustCompile(`(?m)(?:^|^todo_write )[ \t]*(?:[-*+]|\d+[.)])[ \t]+\[([ ~>/-]?)\][ \t]+(.+?)\r?$`)

// checklistOf returns what is not ticked in an entry that wrote goose's own todo list.
func checklistOf(e session.Entry) (open []string, ok bool) {
	if e.Kind != session.Tool || e.Status != session.Passed || !strings.HasPrefix(e.Text, session.TodoTool) {
		return nil, false
	}
	for _, match := range box.FindAllStringSubmatch(e.Text, -1) {
		if match[1] != "-" { // which strikes it out
			open = append(open, strings.ReplaceAll(match[2], "**", ""))
		}
	}
	return open, true
}
