package excerpt

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"gander/recall/internal/convert"
	"gander/recall/internal/markdown"
	"gander/recall/internal/prose"
	"gander/recall/internal/session"
)

// Finding is a statement of an answer, and the part that it plays there.
type Finding struct {
	Text string
	Kind Kind
}

// Kind is the part that a Finding plays.
type Kind int

// The kinds.
const (
	Plain      Kind = iota
	Aside           // how it was tested, where output went, what else was thought of
	Problem         // the request, said again
	Cause           // or a decision's reason
	Fix             // or the decision
	Decisive        // it must be told if anything is
	Retraction      // it takes back what was said before
)

// Texts lists what findings say.
func Texts(findings []Finding) []string {
	return convert.Each(findings, func(f Finding) string { return f.Text })
}

// cues are the patterns by which an answer is read. They are matched in lower case.
type cues struct {
	cheer, idle, retraction, restatement, progress, explanation *prose.Pattern
	sections, sentences                                         [Fix + 1]*prose.Pattern
}

var theCues = sync.OnceValue(func() (c cues) {
	c.cheer = prose.MustCompile(`^(?:¡?(?:okay|ok|sure|alright|all right|great|perfect|excellent|awesome|wonderful|good|nice|success|done|all done|all set|got it|found it|sorry(?: about that)?|ótimo|now|first|next|then|so|` +
		`(?:good|great|excellent|nice) (?:question|catch|point|call|idea|news)|you'?re (?:absolutely )?right|perfekt|super|perfecto|genial|listo|excelente|perfetto|parfait|perfeito|отлично|(?:вс[её] )?готово|完美|太好了|好的|搞定)(?: ?[,.!:！，。]+| [—–-]|$) *)+`)
	c.idle = prose.MustCompile(`^(?:(?:now|first|next|then|so) )?(?:let me |let's |i'll |i will |i'm going to |i am going to |i need to |i can help|i'd be happy|looking into|one moment|would you like|do you want|` +
		`which (?:one )?(?:do|would) you|want me to|shall i |should i |feel free|you're welcome|is there anything|anything else|happy to |glad |hope (?:this|that)|let me know|if you(?:'d)? (?:want|like)|say the word|ping me|` +
		`¡?avísame|¿quieres que|sag (?:mir )?bescheid|soll ich |n'hésite|veux-tu que|voulez-vous que|quer que eu|me avise|fammi sapere|дай(?:те)? знать|если нужно, |需要我)|` +
		`^(?:and )?(?:i apologi[sz]e|(?:my )?apologies|(?:i'm )?sorry) for [^,;:—]*$|^¡?(?:everything (?:works|is working)|todo funciona|tudo funciona|alles funktioniert|tout fonctionne|вс[её] работает)(?: \S+){0,2}[.!]*$|^(?:encontrei o problema|j'ai trouvé le problème|encontré el problema)[.!]*$|^问题已经?(?:解决|修复)了?[。！]?$|^(?:\w+ ){1,6}production[- ]ready[.!]*$|` +
		`^(?:here(?:'s| is| are) (?:(?:a |the |my )(?:\w+ )?(?:summary|recap|overview|rundown)|what )[^:]*|(?:in )?summary(?: of \w+)?)(?:[.:] ?…?)?$|` +
		`^(?:i(?:'ve| have)? )?(?:now )?(?:successfully )?(?:fixed|completed|resolved|finished|implemented) (?:the|this|that|your) (?:bug|issue|task|problem|fix|request)(?: (?:for|in|described in|reported in) (?:(?:\S+ )?(?:issue|ticket) )?\S+| and \w+ (?:the|all|a) \w+)?[.!]*$|` +
		`^(?:the|this|all) (?:bug|issue|task|problem|fix)s? (?:is|are|ha(?:s|ve) been) (?:now )?(?:successfully )?(?:fixed|complete|completed|resolved|done|implemented|applied)(?: successfully| and \w+)?[.!]*$|` +
		`^(?:the|this|my) (?:fix|change|solution) (?:is working|works)(?: \w+ly| as \w+ed)?[.!]*$`)
	c.retraction = prose.MustCompile(`made no (?:\w+ )?difference|(?:didn't|did not|doesn't|does not|hasn't|has not) (?:actually |really )?(?:help|work out|pan out|fix (?:it|the)|solve|change anything|make (?:a|any) difference)|` +
		`\b(?:i|we)(?:'ve| have| had)? (?:\w+ )?(?:reverted|rolled (?:\w+ )?back|backed (?:\w+ )?out|undid|abandoned|gave up|(?:dropped|removed|took) (?:it|that|them)\b)|` +
		`\bi was (?:wrong|mistaken)|scratch that|\bthat (?:was not|wasn't) (?:it\b|the (?:cause|problem|issue|reason))|^correction:|turn(?:s|ed) out (?:not |to be (?:wrong|unrelated|a red herring))|(?:was|is) a (?:dead end|red herring)|had no effect, |still fail(?:s|ing)\b|` +
		`(?:couldn't|could not|was unable to|wasn't able to) (?:fix|reproduce|get it|find the cause)|` +
		`keinen unterschied|nichts gebracht|nicht geholfen|no (?:sirvió|ayudó|funcionó)|ninguna diferencia|rien changé|aucune différence|não (?:ajudou|fez diferença)|не помог|ничего не (?:дал|изменил)|没有效果|効果がな`)
	// A restatement says that something was fixed, or where, and not how or why.
	c.restatement = prose.MustCompile(`^(?:i(?:'ve| have)? )?(?:fixed|resolved) (?:the|a|an|this) (?:\S+ ){0,3}?(?:bug|issue|problem)\b|^the (?:bug|issue|problem|root cause) (?:was|is) (?:located )?in |^(?:modified|updated|changed) \S+(?: \(?(?:at )?lines? \S+)?: …$`)
	c.explanation = prose.MustCompile(` by \w+ing |because| where (?:the|it|a) .* (?:was|were|is|did)|, (?:which|where) |: \w`)
	c.progress = prose.MustCompile(`^i'm (?:now |also )?\w+ing\b`)
	c.sections = [...]*prose.Pattern{
		Aside:   prose.MustCompile(`\btest|verif|validat|output|artifact|deliverable|next step|alternativ|rejected|not work|n't work|considered|tried|usage|example|^files?\b|patch|benefit|impact`),
		Problem: prose.MustCompile(`problem|issue|\bbug\b|symptom|background`),
		Cause:   prose.MustCompile(`cause|\bwhy\b|diagnos|reason|analysis|wrong|ursache|causa|причин|原因`),
		Fix:     prose.MustCompile(`\bfix|solution|change|decision|resolution|implement|recommend|what i did|lösung|soluci|solução|решени|修复|解决|修正`),
	}
	c.sentences = [...]*prose.Pattern{
		Aside: prose.MustCompile(`^(?:all |the |both |\d+ |existing |new )*(?:\w+ )?tests? (?:now |still |all )?pass|^(?:i )?(?:verified|verification|validation|ran|tested)\b|(?:has been|was|is) (?:\w+ )?(?:saved to|cleaned up)|^(?:all|everything(?:'s| is)?) (?:green|passing)|^the fix is in\b.*\bpass\w*[.!]$|\btests?\b.* (?:all pass(?:ing|ed)?|green)[.!]$`),
		Cause: prose.MustCompile(`\b(?:because|since|caused|causing|causes|due to|root cause|the (?:real |actual |true )?(?:cause|reason|culprit|bug|issue|problem) (?:was|is)|turn(?:s|ed) out|weil|porque|parce que|perché)\b|потому что|из-за|因为`),
		Fix: prose.MustCompile(`^(?:(?:i|we)(?:'ve| have)? )?(?:also )?(?:fixed|changed|added|replaced|modified|removed|moved|switched|updated|implemented|chose|decided|went with|renamed|made|set|use)\b|` +
			`\b(?:the (?:fix|solution) (?:is|was)|to fix (?:this|it)|now \w+s)\b`),
	}
	return c
})

func lower(text string) string { return strings.ToLower(strings.ReplaceAll(text, "’", "'")) }

// Retracts reports whether it takes back something that was said.
func (f Finding) Retracts() bool { return f.Kind == Retraction }

// saysSomething reports whether findings are about anything, unlike "Done."
func (t teller) saysSomething(all []Finding) bool {
	return t.Substantial(strings.Join(Texts(all), " "))
}

// makeDecisive has findings outlast what they follow, where room is short.
func makeDecisive(all []Finding) {
	for i := range all {
		all[i].Kind = max(all[i].Kind, Decisive)
	}
}

// findings reads an answer, without its praise and without the sentences that only
// announce work or offer more. A table is read only if the answer says little else.
func findings(answer string) []Finding {
	if len(answer) > scanned {
		answer = session.Shorten(answer, scanned)
	}
	all := findingsOf(markdown.Statements(fromJSON(answer)))
	tells := func(f Finding) bool {
		return f.Kind != Aside && strings.Count(strings.TrimSuffix(f.Text, " "+prose.Ellipsis), " ") > 1
	}
	if strings.Contains(answer, "|") && !slices.ContainsFunc(all, tells) {
		if rows := findingsOf(markdown.Rows(answer)); len(rows) > 0 {
			return append(convert.Each(all, func(f Finding) Finding { return Finding{markdown.Ended(f.Text), f.Kind} }), rows...)
		}
	}
	return all
}

func findingsOf(statements []markdown.Statement) (all []Finding) {
	c := theCues()
	for _, s := range statements {
		text := prose.OneLine(s.Text)
		low := lower(text)
		if c.cheer.MatchString(low) {
			cheer := c.cheer.FindString(low)
			text, low = capital(string([]rune(text)[min(utf8.RuneCountInString(cheer), utf8.RuneCountInString(text)):])), low[len(cheer):]
		}
		text, low = strings.Replace(text, " successfully ", " ", 1), strings.Replace(low, " successfully ", " ", 1)
		kind := c.kindOf(low, lower(s.Section))
		idle := c.idle.MatchString(low) || kind == Plain && c.progress.MatchString(low)
		if idle && s.Section == "" && strings.Contains(low, "summar") && prose.ContainsAny(low, "let me ", "i'll ") { // what came before the report was about its last step
			for i := range all {
				all[i].Kind = cmp.Or(all[i].Kind, Aside)
			}
		}
		if idle && kind != Retraction || !strings.ContainsFunc(low, unicode.IsLetter) {
			continue
		}
		if last := len(all) - 1; last >= 0 {
			all[last].Text = markdown.Ended(all[last].Text)
		}
		all = append(all, Finding{text, kind})
	}
	return all
}

func capital(text string) string {
	if text != "" && text[0] >= 'a' && text[0] <= 'z' && !strings.ContainsAny(strings.SplitN(text, " ", 2)[0], "._(/ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

func (c cues) kindOf(sentence, section string) Kind {
	under := Plain
	for _, kind := range [...]Kind{Cause, Aside, Fix, Problem} {
		if section != "" && under == Plain && c.sections[kind].MatchString(section) {
			under = kind
		}
	}
	if under != Problem && under != Cause && c.retraction.MatchString(sentence) {
		return Retraction
	}
	if under != Aside && c.restatement.MatchString(sentence) && !c.explanation.MatchString(sentence) {
		return Problem
	}
	for _, kind := range [...]Kind{Aside, Fix, Cause} {
		if (under == Plain || under == Problem && kind == Cause) && c.sentences[kind].MatchString(sentence) {
			return kind
		}
	}
	return under
}

// fromJSON takes the sentences out of an answer that was asked for as JSON.
func fromJSON(answer string) string {
	if !strings.HasPrefix(answer, "{") || !json.Valid([]byte(answer)) {
		return answer
	}
	var sentences []string
	for decoder := json.NewDecoder(strings.NewReader(answer)); ; {
		value, err := decoder.Token()
		if err != nil {
			return strings.Join(sentences, "\n\n")
		}
		if text, ok := value.(string); ok && strings.Count(text, " ") > 2 {
			sentences = append(sentences, text)
		}
	}
}
