package correction

import (
	"cmp"
	"math/bits"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/shell"
	"gander/recall/internal/theme"
	"gander/recall/token"
)

// subject is what a later prompt has to touch on.
type subject struct {
	words      []word
	activities activities
	// verbs are those words of its command that are also everyday nouns.
	verbs phrase
	// particulars are its own words that say how the work is to be done, and not which work.
	particulars phrase
	// worked says that it answered some work. Any other may only describe something, and needs more of its own words.
	worked bool
}

type word struct {
	term   token.Term
	weight weight
}

// weight is how much of a case one word makes.
type weight int

const (
	hint    weight = 1 // a word of the request, or of the command
	support weight = 2 // a word of the correction
	key     weight = 4 // what it is about. One is enough.
)

// activities is a set of the kinds of work that people ask for in many words.
type activities uint16

// The kinds.
const (
	installing activities = 1 << iota
	runningTests
	writingTests
	committing
	pushing
	proposing
	deploying
	migrating
	linting
	building
	updatingBranch
	branching
	releasing
)

// activityCues match a rule, a command and a prompt alike, in lower case. They are in the kinds' order.
var activityCues = sync.OnceValue(func() (all []*prose.Pattern) {
	for _, cue := range []string{
		`\b(?:re|un)?install?(?:ing|ed|iere?n?|ar?|e)?\b|\b(?:add|bump|upgrade|update|remove|pull in|bring in|need|get)\w* (?:\S+ ){0,4}?(?:packages?|dependency|dependencies|deps?|librar(?:y|ies)|libs?|crates?|gems?)(?:$|[^ \w]| (?:and|to|for|from|in|that|which|so|then|with|as|called|named|please|\S+$))|` +
			`\b(?:bump|upgrade|downgrade) \S+ to (?:v|version |the )?(?:\d|latest)|\badd \S+ to (?:the |this )?(?:project|repo|package.json)|^(?:pull|bring) in \S+(?:$| so| and| for| to)|^(?:npm|pnpm|yarn|bun|uv|poetry|cargo|go) (?:add|i|get)\b|установ|安装|インストール`,
		`\b(?:re-?)?run\w* (?:\S+ ){0,3}?(?:tests?|specs?|suite)\b|\btests? (?:still )?(?:pass|are green)|^(?:npm|pnpm|yarn|go|cargo|make) (?:run )?test\b`,
		`\b(?:writ|add|creat|need|cover|mock)\w* (?:\S+ ){0,4}?(?:tests?|specs?)\b|\b(?:in|for) (?:\w+ ){0,2}?tests\b|\btests? (?:files?|go|goes|live|belong|should|must)\b|\bflaky\b|\bfix (?:\S+ ){0,3}?tests?\b`,
		clause + `(?:(?:\w+ you|let's|now|then|git|always|` + negation + `|stop) )?commit(?:ting)?\b|\bcommit messages?|\b(?:before|when|after) (?:you )?commit|\b(?:make|create|write) (?:a |the )?commit|\b(?:in|to|of) (?:the |your )?commits\b|^git add\b|закоммить|提交`,
		clause + `(?:(?:\w+ you|let's|now|then|git|always|` + negation + `|stop) )?(?:force[- ])?push(?:ing)?\b|\bstraight (?:to|into|on) (?:main|master)\b|\b(?:before|when|after) (?:you )?push|\bship (?:it|this)\b|запушь`,
		`\b(?:open|creat|rais|mak|submit|draft|writ)\w* (?:\S+ ){0,2}?(?:prs?|pull requests?|merge requests?)\b|\bpr (?:title|description|body)|^gh pr create`,
		`\bdeploy|\b(?:roll|ship|push|release)\w* (?:\S+ ){0,3}?(?:to|on) (?:prod|production|staging)\b`,
		`\bmigrations?\b|\b(?:add|drop|renam|alter)\w* (?:\S+ ){0,4}?column\b`,
		`\blint|\b(?:re)?format (?:the |this |all )?(?:code|files?)\b|\bformatter\b`,
		`\b(?:re)?(?:build|compile|package) (?:it|everything|(?:the |a )?(?:release |debug )?(?:project|code|jar|war|apk|binary|binaries|bundle|image|release))\b|\b(?:run|do|start) (?:the|a) build\b|\b(?:it|this) (?:still )?(?:builds|compiles)\b`,
		`\brebas(?:e|ing)\b|\bmerge (?:in )?(?:origin/)?(?:main|master|develop|trunk)\b|^git (?:merge|pull)\b|\b(?:update|sync|bring|catch) (?:\S+ ){0,2}?branch (?:up|with|from)\b|\bpull (?:in )?(?:the )?latest\b`,
		`\b(?:start|creat|mak|cut|open)\w* (?:\S+ ){0,3}?branch\b|\bbranch names?\b|^git (?:checkout -b|switch -c)\b`,
		`\b(?:cut|make|do|tag|prepare|publish|ship) (?:a |the )?(?:new |next )?(?:release|version)\b|^(?:please )?(?:release|publish) (?:it|this|v?\d|version|the (?:package|crate|gem))|^(?:npm|pnpm|yarn|cargo|poetry|uv) publish\b|^gh release create`,
	} {
		all = append(all, prose.MustCompile(`(?m)`+cue))
	}
	return all
})

func activitiesOf(text string) (found activities) {
	const opening = 600 // what comes later in a prompt is seldom what it asks for
	text = lower(text[:min(len(text), opening)])
	for i, cue := range activityCues() {
		if cue.MatchString(text) {
			found |= 1 << i
		}
	}
	return found
}

// activities are those that a command is for. Which runner is used bears on how tests are written, too.
func (a Action) activities() activities {
	found := activitiesOf(a.Command)
	if len(a.step.Words) == 0 {
		return found
	}
	switch check := a.step.Check(); {
	case check == shell.Tests && a.swapped:
		found |= runningTests | writingTests
	case check == shell.Tests:
		found |= runningTests
	case check == shell.Lints, a.swapped && (areRivals(a.step.Program(), "ruff") || areRivals(a.step.Program(), "biome")):
		found |= linting
	case check == shell.Builds, a.swapped && found == 0 && areRivals(a.step.Program(), "maven"):
		found |= building
	}
	return found
}

// kinds are plurals, by which a rule names what it is laid on: "we only write function components".
var kinds = regexp.MustCompile(`\b[a-z]{3,}[a-hj-rtv-z]s\b`)

// made is the kind of thing that a request asks for one of: "make a badge COMPONENT for the cart".
var made = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\w+ ){1,2}an? (?:\S+ ){0,3}?(\w+)(?:$|[,.:] ?| (?:for|to|that|which|in|on|of|with|from|and|so)\b)`)
})

// chores fit too many requests to be telling. One is still the subject if the work was that, and the correction names it.
var chores = sync.OnceValue(func() phrase { return termsOf(nil, "test commit push branch merge rebase pr build ci error readme") })

// alsoNouns are the verbs of commands that are everyday nouns too.
var alsoNouns = sync.OnceValue(func() phrase { return termsOf(nil, "push pull reset publish") })

func subjectOf(a *query.Analyzer, c Correction, rule string, before exchange) subject {
	const shortPhrase, shortRule, shortRequest = 2, 3, 300
	s, request := subject{activities: activitiesOf(rule)}, before.request()
	if c.inTest && c.reach > pointed {
		s.activities |= writingTests
	}
	said := termsOf(a, c.Words)
	own := said.telling()
	s.worked = before.setting().worked
	if s.raise(own, support); s.worked {
		s.raise(own.themes(), support)
	}
	if len(own) == 0 && s.activities == 0 && c.named == 0 {
		return subject{} // "no, not like that"
	}
	asked := termsOf(a, request[:min(len(request), shortRequest)]).themed()
	done := termsOf(a, c.Command+" "+c.File).themed()
	s.particulars = slices.DeleteFunc(c.all.telling(), func(t token.Term) bool { return theme.Of(t).Everyday || slices.Contains(asked, t) })
	if slices.ContainsFunc(programsIn([]string{rule}), installs) && s.activities == 0 && c.Command == "" {
		s.activities = installing
	}
	if c.Command+c.File != "" {
		s.raise(asked, hint)
	}
	if c.named > 0 {
		s.raise(done, support)
	} else {
		s.raise(done, hint)
	}
	if c.named > 0 || c.reach == general || len(termsOf(a, c.Command).within(said)) > 0 { // a lasting rule may have come to mind whatever was just done
		s.activities |= c.activities()
	}
	if c.named > 0 && s.activities == 0 {
		if kind := activitiesOf(request); bits.OnesCount16(uint16(kind)) == 1 { // the command was for that
			s.activities = kind
		}
	}
	if len(c.step.Words) > 1 {
		s.verbs = termsOf(a, strings.Join(c.step.Words[1:], " ")).within(alsoNouns())
	}
	if c.reach == pointed {
		return s
	}
	if s.worked {
		s.raise(asked, hint)
	}
	s.raise(asked.within(done), support)
	s.raise(slices.Concat(asked, done).within(own.themed()), key)
	s.raise(termsOf(a, request[:min(len(request), shortRequest)]+" "+c.Command).within(said).within(chores()), key)
	s.raise(termsOf(a, strings.Join(slices.Concat(c.banned, c.wanted), " ")), key)
	if c.named > 0 && len(c.step.Words) > 0 && !slices.Contains(everydayPrograms, c.step.Program()) {
		s.raise(termsOf(a, c.step.Program()).telling(), key)
	}
	if c.File != "" { // what the request was to do, such as to style or to document, is what was done wrong
		if verb, _, _ := strings.Cut(request, " "); len(verb) > len("set") {
			s.raise(termsOf(a, verb).telling(), key)
		}
		if match := made().FindStringSubmatch(lower(request)); match != nil && c.Lasting() {
			s.raise(termsOf(a, match[1]).telling(), support+hint)
		}
		if name := path.Base(c.File); path.Ext(name) == "" { // as a Dockerfile, of which there will be more
			s.raise(termsOf(a, name).telling(), key)
		}
	}
	if s.activities == 0 {
		s.raise(termsOf(a, strings.Join(kinds.FindAllString(rule, -1), " ")).telling(), key)
	}
	for _, p := range slices.Concat(c.against, c.favoured, c.purposes) {
		if p = p.telling(); len(p) == 1 || len(p) <= shortPhrase && len(own) <= shortRule {
			s.raise(p, key)
		}
	}
	return s
}

func (s subject) index(term token.Term) int {
	return slices.IndexFunc(s.words, func(w word) bool { return w.term == term })
}

func (s subject) weightOf(term token.Term) weight {
	if i := s.index(term); i >= 0 {
		return s.words[i].weight
	}
	return 0
}

// meets reports whether two corrections were of the same kind of work.
func (s subject) meets(other subject) bool {
	var sum weight
	for _, w := range s.words {
		sum += min(w.weight, other.weightOf(w.term))
	}
	return s.activities&other.activities != 0 || sum >= key
}

func (s *subject) raise(terms phrase, w weight) {
	for _, term := range terms {
		if i := s.index(term); i >= 0 {
			s.words[i].weight = max(s.words[i].weight, w)
		} else {
			s.words = append(s.words, word{term, w})
		}
	}
}

func (s subject) empty() bool { return len(s.words) == 0 && s.activities == 0 }

// topic is what a prompt is about.
type topic struct {
	query      *query.Query
	activities activities
	// common reports whether a term is in so much of the project's history that it says little.
	common func(token.Term) bool
	// hashed marks the query's telling terms, which rules out most others at a glance.
	hashed [1 << 10]bool
	// themes gives each of the query's a word that has it.
	themes map[token.Term]token.Term
}

func topicOf(q *query.Query, common func(token.Term) bool) *topic {
	t := &topic{query: q, activities: activitiesOf(q.Text()), common: common, themes: map[token.Term]token.Term{}}
	for _, term := range q.Terms {
		if isTelling(term) {
			t.hashed[int(uint16(term.Hash))%len(t.hashed)] = true
			if own := theme.Of(term.Hash).Term; own != 0 {
				t.hashed[int(uint16(own))%len(t.hashed)], t.themes[own] = true, term.Hash
			}
		}
	}
	return t
}

func isTelling(term query.Term) bool { return !term.Generic || slices.Contains(chores(), term.Hash) }

func (t *topic) names(term token.Term) bool {
	return t.hashed[int(uint16(term))%len(t.hashed)] &&
		(t.themes[term] != 0 || slices.ContainsFunc(t.query.Terms, func(own query.Term) bool { return own.Hash == term && isTelling(own) }))
}

// bearing is how strongly a correction bears on a topic, or 0 if not enough to be told.
func (c *Correction) bearing(t *topic) weight {
	// A long prompt has some of any rule's words by chance.
	const termsPerPoint, short = 12, 20
	needed := key + weight(len(t.query.Terms)/termsPerPoint)
	if c.reach == pointed {
		needed += support
	} else if c.subject.worked && len(t.query.Terms) < short {
		needed = support + hint
	}
	var sum weight
	if c.subject.activities&t.activities != 0 {
		sum = max(key, needed-support*weight(lasting-c.reach))
	}
	var matched []word
	most := sum
	for _, w := range c.subject.words {
		if t.names(w.term) {
			matched, most = append(matched, w), most+w.weight
		}
	}
	// A command's word has other senses: push notifications, a reset button.
	if most < needed || sum == 0 && len(matched) == 1 && c.subject.activities != 0 && slices.Contains(c.subject.verbs, matched[0].term) {
		return 0
	}
	for _, w := range matched {
		if (!c.swapped || w.weight < key) && t.common(cmp.Or(t.themes[w.term], w.term)) {
			sum += w.weight / 4
		} else {
			sum += w.weight
		}
	}
	if sum < needed {
		return 0
	}
	return sum
}

// Shared lists the words of a query that are in a correction's subject.
func (c *Correction) Shared(q *query.Query) []string {
	var shared []int
	for i, term := range q.Terms {
		if c.subject.index(term.Hash) >= 0 {
			shared = append(shared, i)
		}
	}
	return append([]string{}, q.MatchedWords(shared)...)
}
