package excerpt

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/convert"
	"gander/recall/internal/markdown"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
	"gander/recall/token"
)

// decisionCues are matched in lower case.
type decisionCues struct {
	// choice is the assistant's, and wish the person's. reason is a sentence that explains the one before.
	choice, wish, reason *prose.Pattern
	// deadEnd tells of an attempt that came to nothing, and deadEnds is a heading for such.
	deadEnd, deadEnds *prose.Pattern
	// advice is a decision once it has had the person's assent, and been carried out.
	advice, assent *prose.Pattern
	// dropping finds what is given up.
	dropping *regexp.Regexp
	// switches is as the constant, and isOut a reason for that which is about the thing given up.
	switches, isOut *prose.Pattern
	// works undoes the look of a dead end.
	works *prose.Pattern
	// supposes opens what was only thought of.
	supposes *prose.Pattern
}

// switched opens a sentence that tells of one thing taking another's place.
const switched = `^(?:(?:i|we)(?:'ve| have)? )?(?:replaced|switched|swapped|migrated) `

var theDecisionCues = sync.OnceValue(func() decisionCues {
	return decisionCues{
		choice: prose.MustCompile(`(?:^\W*|[,:;—] ?|\b(?:i|we|so|and)(?:'ve|'m|'re|'ll|'d)? (?:\w+ ){0,2})(?:chose|chosen|decided|went (?:with|for)|going with|go with|opted|settled on|picked)\b|\b(?:was|were) chosen\b|\b(?:decision|on purpose|deliberately|intentionally|trade-?off)\b|` +
			`\b(?:i|we)(?:'ll|'ve| will| have)? (?:\w+ly )?(?:use|used|kept|keep|left|stored?|put|made|switched|moved)\b.*\b(?:because|since|so that|rather than|instead of|to avoid)\b|\b(?:rather than|instead of)\b.*\b(?:because|since|so)\b|` +
			switched + `.*\b(?:because|since|so that|to avoid)\b|` +
			`\bentschieden\b|\bdecid(?:í|imos)|\bchoisi\b|решил|决定`),
		wish:     prose.MustCompile(`\b(?:let's|lets|we'll|we will|i'll|i want to|i'd rather) (?:just )?(?:go with|use|keep|stick|stay|switch|drop)\b|^(?:\w+,? )?(?:go|stick) with \w|\b(?:we|i)(?:'ve| have)? decided\b|(?:^use|\bshould (?:be|use)) .*, (?:because|since)\b`),
		advice:   prose.MustCompile(`^(?:i|i'd|i would) (?:recommend|suggest) \S+ \S`),
		assent:   prose.MustCompile(`^(?:(?:ok(?:ay)?|yes|yeah|yep|sure|agreed|sounds good|makes sense|please|go ahead|go for it|(?:let's )?do (?:it|that))[ ,.!]*)+$`),
		dropping: regexp.MustCompile(`\b(?:drop|ditch|get rid of|instead of|no more|replaced?|swapped|(?:away|switch(?:ed)?|migrated?) from|stop using|don't use) (?:the |that )?([\w.-]*\w)|([\w.-]*\w) (?:(?:won't|will not) (?:work|do)(?:$|[,.;!])|(?:won't|doesn't) (?:scale|cut it))`),
		reason:   prose.MustCompile(`^(?:because|since|that way|this way|the reason|otherwise|it|that|this|they|we)\b`),
		deadEnd:  prose.MustCompile(`\b(?:doesn't|didn't|won't|does not|did not) (?:build|compile|install|work)\b.*, so i|^\w+ing .{1,80} (?:didn't|did not) work\b|(?:(?:^\W*|\b(?:i|we)(?:'ve)? )(?:\w+ )?(?:tried|attempted|experimented)|\bfirst (?:attempt|try))\b.*(?:\bbut\b|\bfail|n't|\bbroke|\bno (?:effect|luck)|\bwhich\b)|\ba dead end\b`),
		supposes: prose.MustCompile(`^(?:\w+, )?(?:we|i|you|one) (?:could|might)(?: [^n]| n[^o])|\bneeds? (?:a|one|your) decision`),
		switches: prose.MustCompile(switched),
		isOut:    prose.MustCompile(`^\S+ (?:is|was) (?:being|too|no longer|deprecated|unmaintained)\b`),
		works:    prose.MustCompile(`^(?:if|when|whenever) |\b(?:never|no longer|not|\w+n't|without) (?:fail|crash|break|broke)|(?:,|\bfail(?:s|ed)?\b.*) as (?:intended|expected|(?:it|they) should)\b`),
		deadEnds: prose.MustCompile(`\btried\b|(?:not|n't) work|dead end|failed (?:attempt|approach)|ruled out`),
	}
})

// said lists the statements of each of the assistant's messages in a turn.
func (e Excerpt) said() (all [][]markdown.Statement) {
	for _, entry := range e.log.Entries[e.Turn:e.end] {
		if entry.Kind == session.Assistant {
			all = append(all, markdown.Statements(session.Shorten(entry.Text, scanned)))
		}
	}
	return all
}

// Decisions lists the choices of a turn that stood, each with its reason if one was given.
func (e Excerpt) Decisions() (all []string) {
	const longestWish = 600
	c := theDecisionCues()
	pick := func(sentences []string, chosen func(i int) bool, lead string) {
		for i := 0; i < len(sentences); i++ {
			if text := sentences[i]; chosen(i) && !strings.HasSuffix(text, "?") && !c.deadEnd.MatchString(lower(text)) && !c.supposes.MatchString(lower(text)) {
				if i+1 < len(sentences) && !chosen(i+1) && (c.reason.MatchString(lower(sentences[i+1])) || theCues().sentences[Cause].MatchString(lower(sentences[i+1]))) {
					text, i = markdown.Ended(text)+" "+sentences[i+1], i+1
				}
				all = append(all, lead+prose.OneLine(text))
			}
		}
	}
	for _, entry := range e.log.Entries[e.Turn:e.end] {
		if entry.Kind == session.User && len(entry.Text) <= longestWish {
			sentences := Written(entry.Text)
			pick(sentences, func(i int) bool { return c.wish.MatchString(lower(sentences[i])) }, "The user: ")
		}
	}
	messages := e.said()
	if e.Against != nil || e.retracts() { // an earlier message may hold what was given up
		messages = [][]markdown.Statement{convert.Each(e.Findings, func(f Finding) markdown.Statement { return markdown.Statement{Text: f.Text} })}
	} else if e.chose() {
		all = append(all, e.Findings[0].Text)
	}
	for _, statements := range messages {
		sentences := convert.Each(statements, func(s markdown.Statement) string { return s.Text })
		pick(sentences, func(i int) bool {
			advised := c.advice.MatchString(lower(sentences[i])) && e.tookUp(sentences[i])
			return advised || c.choice.MatchString(lower(sentences[i])) && !theCues().retraction.MatchString(lower(sentences[i])) || strings.Contains(lower(statements[i].Section), "decision") && (statements[i].Listed || i == 0 || statements[i-1].Section != statements[i].Section)
		}, "")
	}
	return all
}

// tookUp reports whether some advice was answered with a plain yes, and the work then done.
func (e Excerpt) tookUp(advice string) bool {
	const opening = 20
	entries := e.log.Entries[e.Turn:e.end]
	at := slices.IndexFunc(entries, func(said session.Entry) bool {
		return said.Kind == session.Assistant && strings.Contains(strings.ReplaceAll(said.Text, "**", ""), advice[:min(len(advice), opening)])
	})
	return len(e.Files) > 0 && e.Against == nil && at >= 0 && at+1 < len(entries) && entries[at+1].Kind == session.User &&
		theDecisionCues().assent.MatchString(lower(entries[at+1].Text))
}

func (e Excerpt) chose() bool {
	return len(e.Findings) > 0 && strings.HasPrefix(e.Findings[0].Text, userChose)
}

// Reverses reports whether a turn changed something, and gave up what an earlier decision had chosen.
func (e Excerpt) Reverses(decision string) bool {
	const opening = 300
	c, chosen := theDecisionCues(), choiceIn(decision)
	if len(e.Files) == 0 || chosen == "" {
		return false
	}
	drops := func(m []string) bool { return m[1]+m[2] == chosen }
	return slices.ContainsFunc(c.dropping.FindAllStringSubmatch(lower(e.Request[:min(len(e.Request), opening)]), -1), drops) ||
		slices.ContainsFunc(e.Findings, func(f Finding) bool {
			before, after, _ := strings.Cut(lower(f.Text), " because ")
			return c.switches.MatchString(before) && choiceIn(before) != chosen &&
				(slices.ContainsFunc(c.dropping.FindAllStringSubmatch(before, -1), drops) || strings.HasPrefix(after, chosen+" ") && c.isOut.MatchString(after))
		})
}

// choiceIn is the word that a decision ends with before its reason, which names what was chosen.
func choiceIn(decision string) string {
	chosen := lower(decision)
	for _, rest := range []string{" because", " since", " rather than", " instead of", " over ", ", not ", " so ", ". ", " for "} {
		chosen, _, _ = strings.Cut(chosen, rest)
	}
	word := strings.TrimRight(chosen, " ,:;`\"().")
	if word = word[strings.LastIndexAny(word, " ,:;`\"()")+1:]; token.IsStopWord(word) {
		return ""
	}
	return word
}

// DeadEnds lists what the assistant said that it had tried in vain.
func (e Excerpt) DeadEnds() (all []string) {
	c := theDecisionCues()
	for _, statements := range e.said() {
		for i, s := range statements {
			switch low := lower(s.Text); {
			case c.deadEnd.MatchString(low) && !c.works.MatchString(low), c.deadEnds.MatchString(lower(s.Section)):
				all = append(all, prose.OneLine(s.Text))
			case !theCues().retraction.MatchString(low) || strings.Contains(low, "still fail") || e.Against != nil:
			case i > 0 && len(all) > 0 && all[len(all)-1] == prose.OneLine(statements[i-1].Text):
				all[len(all)-1] += " " + prose.OneLine(s.Text)
			case i > 0 && c.reason.MatchString(low):
				all = append(all, prose.OneLine(markdown.Ended(statements[i-1].Text)+" "+s.Text))
			default:
				all = append(all, prose.OneLine(s.Text))
			}
		}
	}
	return all
}
