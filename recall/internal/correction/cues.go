package correction

import (
	"strings"
	"sync"

	"gander/recall/internal/prose"
)

// cues are the patterns by which a message is read. They are matched in lower case.
type cues struct {
	// opening is what may stand before the point, and objection the part of that which speaks against the work.
	opening, objection *prose.Pattern
	// A rule forbids, prescribes or lifts something.
	forbids, prescribes, lifts *prose.Pattern
	// idle undoes the look of a rule.
	idle *prose.Pattern
	// normative says how things should be. It makes a rule only after an objection.
	normative *prose.Pattern
	// habit says what the team does, and undertaking takes that back. It makes a rule only in reply to work.
	habit, undertaking *prose.Pattern
	// lasting, temporary and pointing say how far a rule reaches.
	lasting, temporary, pointing *prose.Pattern
	// henceforth says outright that a rule lasts, and foreign is one whose cue need not come first.
	henceforth, foreign *prose.Pattern
	// demand asks for something else than was done, and musing only wonders about it.
	demand, musing *prose.Pattern
	// A question is no rule, unless it is a request.
	question, request *prose.Pattern
	// contrast is a rule only as the whole of a short reply. reason explains the sentence before.
	contrast, reason *prose.Pattern
	// bare forbids with a plain no, and discard leads up to a rule by throwing out what breaks it.
	bare, discard *prose.Pattern
	// dictates asks for some text to be written, and picks chooses one thing over another just now.
	dictates, picks *prose.Pattern
	// goesOn turns to other work.
	goesOn *prose.Pattern
	// reported is where words that are not the person's own rule begin.
	reported *prose.Pattern
}

const (
	// clause is where one may begin.
	clause = `(?:^|[,;:—–(] ?| - |\b(?:and|but|so|please|pls|just) )`
	// person is who a rule is laid on.
	person   = `(?:we|you)(?: really| just)?`
	negation = `(?:do not|don't|dont|never|no longer|(?:must|should|may|can)(?: not| never)|mustn't|shouldn't|shouldnt)`
	project  = `(?:in|for|on) (?:this|our|the whole) (?:repo|repository|project|codebase|code base|team|monorepo|shop|crate|solution)`
	// habits are what a team says that it does.
	habits  = `(?:write|name|keep|put|run|format|indent|store|install|deploy|test|log|follow|commit|merge|squash|rebase|build|pin|sort|wrap|prefix|treat|manage|track|document|version)`
	forGood = `from now on|from here on|going forward|in (?:the )?future,|next time(?:,| please| use| don|\W*$)|for good\W*$|as a rule|(?:our|house|team|the) (?:convention|rule|policy|style|standard) (?:is|here)|(?:^|\b(?:new|house|team|ground) )(?:rule|policy|convention):|` +
		`ab (?:jetzt|sofort)|in zukunft|künftig|a partir de (?:ahora|agora)|de ahora en adelante|désormais|dorénavant|à partir de maintenant|d'ora in poi|впредь|отныне|以后|今後|これから|앞으로`
	bareNo = `^no (?:(?:\S+ ){1,3}(?:in|inside|on|for) [^,]*\b(?:please|pls|ever|allowed)\b|more \S+(?:,| in | for | on )|\S+ in (?:\w+ ){0,2}code\b|(?:[\w\x60.()-]+ ){1,2}(?:please|pls|at all|any ?more)\b)`
	// acts are what must not be done again because an old message asked for it.
	acts = `(?:bump|commit|delete|deploy|drop|finish|fix|merge|push|remove|rename|reset|revert|undo|wipe)`
	// retired says of the word before it that it is no longer used.
	retired = ` (?:is|was|has been) (?:now |being )?(?:out(?:[,.;]|$)|gone|dead|deprecated|retired|obsolete|phased out|replaced|deleted,)`
	// notByHand says that what was edited is a program's output.
	notByHand = `^(?:(?:that|this|those|these)(?: files?| folder| code)?|\S+[./]\w*)(?: is| are|'s) (?:auto-?)?(?:generated|vendored)(?: code| from \S+| by \S+)?(?:[,;:!.]| —| -|$)`
	// Other languages put their words for never and always within the sentence.
	otherNever = `\b(?:nie(?:mals)?|nunca|jamás|jamais|nooit|nigdy)\b|никогда|永远不要|絶対に`
	otherUse   = `\b(?:wir (?:\pL+ )?(?:benutzen|verwenden|nutzen|nehmen)|(?:benutzen|verwenden|nutzen|nehmen) wir|usamos|utilizamos|on utilise|nous utilisons|usiamo|używamy|we gebruiken)\b|\bwir immer\b|\b(?:siempre|sempre) \pL+[aei]mos\b|мы всегда|(?:мы|у нас) (?:\pL+ )?использу|我们(?:都|只)?(?:使)?用`
	otherDont  = `^(?:kein\pL* |nicht |no (?:uses?|usar|hagas|edites|toques|ejecutes|instales|subas|pongas|modifiques)\b|não (?:us[ae]|faça|edite|mexa|rode)|n'(?:utilise|ajoute|édite|installe)\pL* (?:pas|plus)|ne \pL+ (?:pas|plus)|non (?:usare|fare|modificare)|не (?:используй|трогай|запускай|делай|надо|коммить|пушь))|` +
		`\b(?:benutz|verwend|nimm|nutz)\pL* (?:\pL+ ){0,2}?(?:kein|nicht)|\bbitte (?:kein\pL*|nicht)\b|不要|别用|使わないで|하지 마|쓰지 마`
)

var theCues = sync.OnceValue(func() (c cues) {
	const objections = `no+|nope|nah|stop|wait|ugh|argh|wrong(?: (?:tool|command|way|one))?|not again|again|no way|hold on|i (?:already |just )?(?:told you|said)|(?:as|like) i said|how many times|for the \w+ time|` +
		`(?:that's|that is|thats|this is) (?:wrong|not right|not how we do (?:it|things)(?: here)?|not what i (?:asked|meant|want)\w*(?: for)?)|nein|non|não|nee|нет|不对|不|いいえ|違う|아니`
	const pause = `(?: ?[,.:;!—–，。、-]+ ?)`
	c.objection = prose.MustCompile(`^(?:(?:oh|ah|hmm+|um+|hey|please|sorry|but)[, ]+)?(?:` + objections + `)(?:` + pause + `|$| (?:no|it|that|we|you|don't|dont|do not|never|always|use)\b)`)
	c.opening = prose.MustCompile(`^(?:(?:` + objections + `|ok|okay|oh|ah|hey|hmm+|um+|well|sorry|thanks|good|great|nice|yes|yeah|fine|btw|by the way|fyi|note|reminder|heads up|careful|important|correction|update|change of plans?|one (?:more )?thing|whoa|woah|for the record)` + pause +
		`|(?:please|pls|and|but|also|actually|so|just|no|oh|ok|btw|remember(?: that| to)?|i told you(?: to)?|i said|keep in mind(?: that)?|make sure (?:that )?(?:to|you))[,:]? )+`)
	c.forbids = prose.MustCompile(clause + `(?:(?:` + person + ` )?` + negation + ` (?:ever )?[\w\x60]|(?:stop|quit) \w+ing\b|avoid |no more |let's not |i(?:'d| would) rather (?:you |we )?(?:not|didn't)|i (?:don't|do not|dont|never) (?:like |want (?:you |us |any|to (?:use|see) |\S+ (?:in|here|used)\b))|i want .{1,40} (?:to not|not to|never to) |i hate |` +
		`hands off |leave .{1,40} alone|(?:leave|keep) .{1,50} out of |(?:can|could|would) you (?:please )?(?:not|stop) |why (?:did|do|are|would) you (?:keep |still )\w+ing)|` +
		`\b(?:is|are) (?:banned|forbidden|off[- ]limits|not allowed)|\b(?:must|should) (?:never|not) be (?:used|edited|touched|committed|run|changed)|^` + person + `(?:'re| are) not (?:supposed|allowed) to|` + notByHand + `|` + bareNo + `|` + otherNever + `|` + otherDont)
	c.prescribes = prose.MustCompile(clause + `(?:(?:` + person + ` (?:should |must |have to |need to )?)?always [\w\x60]|we (?:\w+ly |all |now )?(?:use|prefer) |(?:i )?prefer |only (?:ever )?use |stick (?:to|with) |` +
		`use .{1,60}(?:instead|rather than|, not | and not |, never ))|` +
		`\bwe (?:only|always|never) \w|\bwe (?:use|do|` + habits + `) .{0,60}\b(?:here|` + project + `)\b|` + project + `,? (?:we|you|all|every|use|always|never)\b|\bthis (?:repo|repository|project|codebase|team) (?:only )?(?:uses|is on|requires|is \S+[ -]only)|` +
		`\b(?:should|must) always be |\b(?:is|are) what we use|^you (?:forgot|missed|skipped) .{1,50} again|^you keep forgetting|` + forGood + `|` + otherUse)
	c.lifts = prose.MustCompile(`\bwe(?:'ve| have|'re| are)? (?:now |since |just )?(?:(?:switch|mov|migrat|chang|upgrad)\w* (?:\w+ ){0,2}?|(?:go|went)\w* (?:back|over) )(?:from \S+ )?to\b|\bwe(?:'re| are) back (?:on|to|with) |\bwe(?:'ve| have)? (?:dropped|ditched|abandoned|got rid of|ripped out) |\bwe(?:'re| are) (?:phasing out|dropping|retiring) |\bwe(?:'re| are) removing \S+$|^we've left \S+,|\b(?:is|are|'s) (?:fine|ok|okay|allowed) (?:now|again)|` +
		`\byou (?:can|may) (?:now \w+|.{1,50} (?:now|again|after all)\b)|\b(?:forget|ignore|scratch) (?:what i said|that rule|the \S+ rule)|\bany ?more\b.*\b(?:use|we)\b|^(?:use|we use) .{1,40} (?:now|again)\b|` +
		`\w` + retired + `|^we left \S+(?: last \w+| \w+ \w+ ago)?(?:,|\.?$)|\b(?:don't|do not) (?:need|have) to .{1,60} any ?more|\bno longer (?:need|have) to`)
	c.idle = prose.MustCompile(`(?:do not|don't|dont|never|shouldn't|should not) (?:really |even |actually |quite )?(?:worry|feel|know|think|see|understand|get|have|care|mind|remember|recall|forget|bother|hesitate|seem|believe|need|matter|work|wait|stop|ask|be afraid|apologi\w+|happen\w*|\w+ed)\b|` +
		`\b(?:always|never|don't|do not) (?:lose|receive|hit|end up|reach|hear|seem|time out|fail|crash|miss|find|pass|run (?:into|out))\b|\bnot (?:sure|yet|really|now|bad|much|quite|only|sure)\b|\balways (?:\w+s|\w+ed|\w+ing|the|a|an|been|get|see|have|had|same)\b|\bnever (?:\w+[^s]s|been|saw|seen|heard|got|ran|had|said)\b|\bi (?:don't|do not) like (?:it|that|this)\W*$|` +
		`\b(?:bekommen|kriegen|sehen|haben) wir immer|\bwir immer noch|(?:siempre|sempre) (?:tenemos|temos|vemos|obtenemos|recibimos|recebemos)|мы всегда (?:получа|вид)|` +
		`\bwe use (?:about|around|roughly|over|up to|too|more|less|a lot|\d+ ?[gmk%])|^no (?:rush|hurry|thanks|worries|luck|idea|change|difference|output|errors?|problems?)\b`)
	c.normative = prose.MustCompile(`\b(?:should|must|ha(?:s|ve) to|needs? to|supposed to|always|never|only|instead|rather|not|belongs?|go(?:es)? (?:in|under|through|to)|lives? (?:in|under|next)|use|keep|put|leave|we|our|after all|these days|nowadays|` +
		`immer|statt|sondern|siempre|sempre|toujours|plutôt)\b|n't\b|всегда|вместо|^(?:run|install|build|write|start|do|call|name) .* (?:with|via|through|using) `)
	c.habit = prose.MustCompile(`^we (?:\w+ly |all )?` + habits + ` \S+ \S`)
	c.undertaking = prose.MustCompile(`^we (?:run (?:into|out)|keep \w+ing)|\b(?:but|then|first|next|later|now|tomorrow|already|errors?|fail\w*)\b`)
	c.lasting = prose.MustCompile(clause + `(?:you |` + person + ` (?:should|must|have to|need to) )?(?:always|never) |\b(?:must|should) (?:never|always) be|\b(?:don't|do not|dont) ever\b|\bwe (?:\w+ly |all |now |don't |do not |dont |no longer )?(?:use|prefer)\b|^we (?:only|always|never) |` +
		`\bwe (?:use|do|don't|dont|` + habits + `) .{0,60}\bhere\b|` + project + `|\bthis (?:repo|repository|project|codebase|team) (?:only )?(?:uses|is on|requires|is \S+[ -]only)|\b(?:banned|forbidden|off[- ]limits)\b|\b(?:don't|do not|stop) (?:edit|chang|writ)\w* \S+ (?:by hand|manually)\b|` + notByHand + `|` + forGood + `|` + otherNever + `|` + otherUse)
	c.henceforth = prose.MustCompile(forGood + `|` + project + `,? (?:we )?(?:all|every|use|only|prefer|always|never|don't|do not|` + habits + `)\b|\b(?:always|never|don't|do not) .{1,60} ` + project)
	c.foreign = prose.MustCompile(otherNever + `|` + otherUse + `|` + otherDont)
	c.demand = prose.MustCompile(`\b(?:should|ha(?:s|ve) to|must|supposed|instead|undo|why did you|this is an?|we(?:'re| are) (?:an?|on|using)|replaced|(?:isn't|not) (?:our|what we)|it's \S+ (?:here|now|in this|not))\b|^use |, not \S+$|^\S+,? (?:please|only)\W*$`)
	c.musing = prose.MustCompile(`\b(?:maybe|might|perhaps|would|if|later|some ?day|also|should (?:we|i))\b|\btoo\W*$|^(?:is|are|does|do|what|how)\b`)
	c.temporary = prose.MustCompile(`\b(?:for now|yet|this time|just (?:this )?once|for the moment|at the moment|right now|today|for this (?:one|task|pr|change|session|run|review)|until (?:i|we)|do #?\d|i(?:'ll| will) (?:do|run|handle) (?:it|that|them)|(?:only|just) the \w+\W*$|erst ?mal|vorerst|por ahora|pour l'instant)\b|пока|` +
		`(?:do not|don't|dont) (?:edit|modify|change|touch|make|write|implement|fix|do) (?:any(?:thing| \w+)|files|code|changes|edits)\W*(?:$|just|only|and|or)`)
	c.pointing = prose.MustCompile(`\b(?:this|that|these|those|it|them|there)\b|^(?:make|change|set|move|rename) the |^the .{1,30} should be \d`)
	c.contrast = prose.MustCompile(`^[^,]{1,60}(?:, not|, never|,? instead of|,? rather than) [^,]{1,40}$`)
	c.question = prose.MustCompile(`[?？]$|^(?:error|fatal|warning|hint):|(?:^|, )(?:(?:can|could|would|should|shall|is|are|does|did|will)(?:n't)? (?:we|you|i|it|this|that|there)|do (?:we|you|i)|don't we|why|how|what) `)
	c.request = prose.MustCompile(`^(?:(?:can|could|would) you (?:please )?(?:not|stop)|why (?:did|do|are|would) you (?:keep|still)) `)
	c.reason = prose.MustCompile(`^(?:because|since|otherwise|instead|it|it's|its|that|that's|they|they're|those|we|we're|our|use|run|put|keep|edit|change|open|the|ci|i'll|i will|i do|\w+ (?:go|goes|belongs?|lives?|must))\b`)
	c.dictates = prose.MustCompile(`\b(?:the|an?) (?:\w+ )?(?:message|text|label|title|heading|error|warning|tooltip|banner|hint|placeholder|copy|wording)(?: to| with|:)? ["“]|\b(?:say|says|read|reads|display) ["“]`)
	c.picks = prose.MustCompile(`\b(?:use|take|pick|want|meant|try) (?:the|that|this) (?:other|\w+er|\w+est|first|second|last|old|new) one\W*$`)
	c.bare = prose.MustCompile(bareNo)
	c.discard = prose.MustCompile(`^(?:get rid of|remove|drop|ditch|take out) \S+(?: \S+)?$`)
	c.goesOn = prose.MustCompile(`^(?:thank|continue|carry on|go on)|^(?:(?:ok,? |and )?(?:now|next|then|also|anyway|after that),? (?:please |let's |(?:can|could) you )?|let's |(?:can|could) you |please )` +
		`(?:add|build|create|do|go|implement|make|move|run|show|start|try|update|write|` + acts + `) |^` + acts + ` (?:the|this|that|it)\b`)
	c.reported = prose.MustCompile(`\b(?:says?|reads?|saying|prints?|shows?|warns?|complains?|wrote|to|text|message|comment|label|following): `)
	return c
})

func lower(text string) string { return strings.ToLower(strings.ReplaceAll(text, "’", "'")) }

// after returns what follows a pattern at the start of text.
func after(p *prose.Pattern, text string) string { return text[len(p.FindString(text)):] }
