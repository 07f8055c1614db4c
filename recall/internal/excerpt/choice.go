package excerpt

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/markdown"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// option is a reply that picks from a list: "B", "option 2 please", "go with 2, since it is exact".
var option = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:[\w' ,]{0,20}(?:option|with|do|take) +)?\(?([a-e1-9])\)?(?:[ ,.!]*(?:please)?[.!]?$|(?:[,:;]| [-—–]| because| since) +(.+))`)
})

var ordinals = strings.NewReplacer("the first one", "1", "the second one", "2", "the third one", "3", "the first option", "1", "the second option", "2", "the third option", "3")

const userChose = "The user chose: "

// chosen returns the option that a prompt picks by its label, or "". It is the reply itself
// where the option cannot be found. reason is whatever else the reply says.
func (t teller) chosen(prompt int) (choice, reason string) {
	const longest = 300
	question, reply := t.question(prompt), t.Entries[prompt].Text
	if question == "" || len(reply) > longest {
		return "", ""
	}
	m := option().FindStringSubmatch(ordinals.Replace(prose.OneLine(reply)))
	if m == nil {
		return "", ""
	}
	offered := regexp.MustCompile(`(?im)(?:^|[.?:] )[\s*#(-]*(?:option )?` + m[1] + `[*]*[).:][*]* +(.+?)(?:$| \(?[a-e1-9]\) )`)
	if lines := offered.FindAllStringSubmatch(question, -1); lines != nil { // of several lists, the options come last
		return strings.ReplaceAll(lines[len(lines)-1][1], "**", ""), m[2]
	} else if m[2] == "" {
		return m[0], ""
	}
	return "", ""
}

// withChoice fills in for an answer that says only "Done.": with the option that
// the person chose, or else with what had been proposed. One that gives no reason gets the
// proposal too. The person's own reason is always told.
func (t teller) withChoice(prompt int, said, proposed []Finding) []Finding {
	choice, reason := t.chosen(prompt)
	switch {
	case reason != "":
		return append([]Finding{{Text: userChose + strings.TrimRight(choice, ".") + `, saying "` + prose.Clip(reason, longestReply) + `".`, Kind: Decisive}}, said...)
	case choice == "" && t.leansOn(prompt, said, proposed):
		proposed = slices.DeleteFunc(slices.Clone(proposed), func(f Finding) bool { return prose.Asks(f.Text) })
		makeDecisive(said)
		return slices.Concat(proposed, []Finding{t.reply("The user replied", prompt)}, said)
	case t.saysSomething(said) || t.question(prompt) == "":
		return said
	case choice != "":
		return append([]Finding{{Text: userChose + choice, Kind: Fix}}, said...)
	}
	lead := "The user replied"
	if asked := t.leaveAsked(prompt); t.Substantial(asked) && !slices.Contains(Texts(proposed), asked) {
		lead = `To "` + asked + `" the user replied`
	}
	return slices.Concat(proposed, []Finding{t.reply(lead, prompt)}, said)
}

// leansOn reports whether a short report of work gives no reason, where the short proposal before it did.
func (t teller) leansOn(prompt int, said, proposed []Finding) bool {
	const shortReport, shortProposal = 120, 300
	report, proposal := strings.Join(Texts(said), " "), t.Entries[prompt-1]
	if proposal.Kind != session.Assistant || len(proposal.Text) > shortProposal || strings.Contains(proposal.Text, "\n") || len(report) > shortReport {
		return false
	}
	tells := func(f Finding) bool { return !prose.Asks(f.Text) && t.Substantial(f.Text) }
	return t.Substantial(report) && slices.ContainsFunc(proposed, tells) && !theCues().sentences[Cause].MatchString(lower(report)) &&
		!slices.ContainsFunc(said, Finding.Retracts)
}

// longestReply is how much of the person's words an outcome quotes.
const longestReply = 100

func (t teller) reply(lead string, prompt int) Finding {
	return Finding{Text: markdown.Ended(lead + `: "` + prose.Clip(prose.OneLine(t.Entries[prompt].Text), longestReply) + `"`), Kind: Decisive}
}

var (
	// leave is a question that asks for it.
	leave = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:shall|should|may|can) (?:i|we)\b|\b(?:want|like) me to\b|\b(?:go ahead|proceed)\b|\bok(?:ay)?\b|\bsoll ich\b|quieres que|veux-tu|voulez-vous|quer que|\bprocedo\b|можно|要我|是否`)
	})
	// declining is a no of any kind, at the start of a reply.
	declining = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:(?:absolutely|definitely|certainly|please|let's|better|rather|god|hell|oh),? )?(?:no|not|nope|nah|never|don't|do not|leave it|nein|non|não|nee|nie|нет|いいえ|不要|不行|不用|아니)(?:$|[ ,.!;，。、])`)
	})
)

// declined returns what the assistant had asked leave for, if a prompt refuses that and nothing is then done.
func (t teller) declined(prompt int) string {
	const longest = 300
	reply := t.Entries[prompt].Text
	if t.question(prompt) == "" || len(reply) > longest || !declining().MatchString(lower(reply)) || t.acted(prompt, t.nextPrompt(prompt, len(t.Entries))) {
		return ""
	}
	return t.leaveAsked(prompt)
}

// leaveAsked is the last sentence before a prompt, if it asks for leave to do something.
func (t teller) leaveAsked(prompt int) (question string) {
	const ending = 300
	said := t.question(prompt)
	for _, sentence := range prose.Sentences(said[max(0, len(said)-ending):]) {
		question = strings.ReplaceAll(sentence, "**", "") // the last
	}
	if low := lower(question); !leave().MatchString(low) || strings.HasPrefix(low, "how ") || strings.HasPrefix(low, "wh") {
		return ""
	}
	return prose.Clip(question, longestReply)
}
