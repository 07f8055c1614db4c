package excerpt

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
	"gander/recall/internal/query"
	"gander/recall/internal/session"
	"gander/recall/internal/shell"
	"gander/recall/internal/work"
)

var (
	// complaint says that something did not work, or asks for it to be taken back.
	complaint = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`(?:n't|n’t|\bnot|\bnever|\bdidnt|\bdoesnt) (?:work|help|fix|right|correct|what i|it\b|the (?:cause|problem|issue))|\bno (?:luck|change|difference|good)\b|` +
			`\bstill (?:fail|broke|crash|happen|hang|the same|get|see|slow|time|wrong|there|not|does)|\bsame (?:error|problem|issue|result)|\b(?:wrong|worse|broke|breaks)\b|` +
			`funktioniert (?:immer noch )?nicht|geht (?:immer noch )?nicht|falsch|no (?:funciona|sirve)|sigue fallando|marche (?:toujours )?pas|fonctionne (?:toujours )?pas|` +
			`n[aã]o funcion|non funziona|werkt niet|nie działa|не (?:работает|помогло|сработало)|不行|不对|没用|还是不|動かない|ダメ|안 돼|안돼|` + undoWords)
	})
	undoing = sync.OnceValue(func() *prose.Pattern { return prose.MustCompile(undoWords) })
	// unmeant has the words of a complaint, but denies them or only supposes.
	unmeant = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`(?:\b(?:don't|don’t|dont|do not|never|no need to|not going to|won't|shouldn't|needn't|nicht|no lo|não|non) (?:(?:need|have|want) to )?|\bn'|не (?:надо |нужно )?|不要|不用|别|別)(?:` + undoWords + `)(?: it| that| this)?|` +
			`\b(?:nothing|nobody) (?:\w+ )?(?:broke|breaks|wrong|worse)|(?:\bnot|n't|n’t|\bno) (?:wrong|worse)|` +
			`^(?:(?:and|ok|so),? )?(?:how (?:would|do|can|could|should|to|hard)|(?:does|did|will|would) (?:this|that|it)|what if|is it possible|if|in case)\b.*|\b(?:if|in case|unless) [^,.;]*`)
	})
	// pick is a reply that names an option by its place.
	pick = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:former|latter|erste|zweite|dritte|letztere|primer[ao]?|segund[ao]|tercer[ao]?|primeir[ao]|terceir[ao]|premi[eè]re?|deuxi[eè]me|troisi[eè]me|prim[ao]|second[aoe]|eerste|tweede|pierwsz\w|drug[ai]e?|birinci|ikinci)\b|` +
			`перв[аыо]|втор[ао]|трет[иь]|вариант|第[一二三]|方案|前者|後者|后者|番目|つ目|번째|전자|후자`)
	})
	// refusal opens a reply with a plain no.
	refusal = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:(?:no|nope|nah|nein|non|não|nee|nie|нет|hayır|いいえ|不|不行|不对|아니)(?: ?[,.!;，。、—–-]| no\b| that| it\b| don't| do not)|don't |do not |stop[,.!])`)
	})
	// content says that all is well, whatever word it opens with.
	content = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:no|nope|nah)\W+(?:(?:that|it|this)(?:'s| is) |all |we're |i'm )?(?:all )?(?:good|fine|ok|okay|great|perfect|enough)\b|^(?:no|nope|nah)\W+(?:keep|leave) (?:it|that|them)(?:$|[,.;!]| as )|\bworks now\b|\byou(?:'re| are| were) right\b`)
	})
	// again says that the work has to be done anew, if it then is.
	again = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\S+ ){0,2}?(?:try again|same thing|nochmal|otra vez|réessaie|ещ[её] раз)\W*$|^(?:\S+ ){0,4}?(?:is|are|it's|its|that's|it|they|they're) still\b|^still\b|` +
			`^(?:\S+ ){0,4}?(?:immer noch|sigue|toujours|ainda|вс[её] ещ[её])(?: |$)|^(?:actually|wait|hmm+)\b.*\binstead\b`)
	})
	// undoneReport is an answer that says that it has put things back.
	undoneReport = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+[,.!] )?(?:i(?:'ve| have)? )?(?:reverted|undid|rolled back|backed out|restored the (?:original|previous|old|earlier)|removed .* again\.)|\bback to (?:how|the way) it was|` +
			`\b(?:is|are|it's|went|gone|switched|put it) back to (?:the |its )?(?:\w+ )?(?:original|previous|old|earlier|version)\b|\brevertid[oa]\b|\bannulé|\bannullat[oa]|zurückgenommen|rückgängig gemacht|como estaba|\bdeshice\b|\brevertí|j'ai annulé|\bdesfiz\b|откатил|已(?:撤销|回滚)|元に戻しました`)
	})
	// takeBack asks for an undoing only if the same file is then edited again.
	takeBack = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:get rid of|remove|scrap|drop|ditch) (?:it|that|this|them)(?: again| all| please)?(?:$|[,.!])|\bback to (?:how|what|the way) (?:it|we|things)\b|\bback the way\b|` +
			`como estaba|como antes|reviens en arrière|comme avant|wie vorher|wieder (?:weg|raus)|come prima|как было`)
	})
	// offer ends an answer that waits for a choice, with no question mark.
	offer = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:let me know|tell me) (?:which|what you)|\b(?:pick|choose) (?:one|an option)|\byour call\b|\bup to you\b`)
	})
	// wanting ends an answer by asking for evidence.
	wanting = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:(?:can|could) you (?:please )?(?:paste|share|send|show|post)|what (?:does|did|do) [^.?]* (?:print|say|show|log|see|return|get)|what(?:'s| is) the (?:exact |full )?(?:error|output|message)|which version)\b[^.?]*\?$`)
	})
	// backReference shows that a prompt is about what has just been done.
	backReference = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\S+ ){0,3}?(?:that|this|it|those|these|still|same|now|your?|das|es|eso|ça|isso|это)\b|(?:undo|revert|roll|take|put|back) (?:that|this|it|those|them)\b|(?:撤销|回滚)(?:吧|掉|它|这|刚)|戻して|되돌려`)
	})
)

const undoWords = `\b(?:undo|revert|roll (?:\w+ )?back|rollback|back (?:\w+ )?out|(?:take|put|change) (?:it|that) (?:out|back))\b|rückgängig|deshaz|revierte|annule|desfa[zç]|annulla|cofnij|откат|отмени|верни|撤销|回滚|元に戻|되돌`

// opens reports whether an entry is a new request, rather than a reply to what the
// assistant has just said or done.
func (t teller) opens(i int) bool {
	e := t.Entries[i]
	return e.Kind == session.User && t.Substantial(e.Text) && (i == 0 || !t.objects(i) && !t.answers(i))
}

// question returns what the assistant said just before an entry, if it ends by
// asking something.
func (t teller) question(i int) string {
	const ending = 300
	if i == 0 || t.Entries[i-1].Kind != session.Assistant {
		return ""
	}
	said := t.Entries[i-1].Text
	if end := said[max(0, len(said)-ending):]; !prose.Asks(end) && !offer().MatchString(strings.ToLower(end)) {
		return ""
	}
	return said
}

// answers reports whether a prompt is a short reply, which picks an option or is in the question's own words.
func (t teller) answers(i int) bool {
	const longest = 10 // words
	question, reply := t.question(i), t.Entries[i].Text
	// After work, a choice that goes on to say more is the next request.
	if choice, more := t.chosen(i); choice != "" && (more == "" || !t.followsEdits(i)) || t.declined(i) != "" {
		return true
	}
	if t.supplies(question, i) {
		return true
	} else if question == "" || len(reply) > 20*longest || len(strings.Fields(reply)) > longest || prose.Asks(reply) {
		return false
	}
	const longestPick = 40 // bytes
	if len(reply) <= longestPick && len(strings.Fields(reply)) <= 4 && pick().MatchString(strings.ToLower(reply)) {
		return true
	}
	offered, shared, own := t.Terms(question[max(0, len(question)-scanned):]), 0, 0
	for _, term := range slices.DeleteFunc(t.Terms(reply), query.IsGeneric) {
		if _, ok := slices.BinarySearch(offered, term); ok {
			shared++
		}
		own++
	}
	return 3*shared >= own
}

// supplies reports whether a prompt gives what the assistant had asked for, before it could do anything.
func (t teller) supplies(question string, prompt int) bool {
	const ending = 200
	reply := prose.FirstLine(t.Entries[prompt].Text)
	return wanting().MatchString(lower(strings.TrimSpace(question[max(0, len(question)-ending):]))) && !t.followsEdits(prompt) && !prose.Asks(reply) && !additive().MatchString(lower(reply))
}

// meant is the start of a prompt, in lower case, without what it denies or only supposes.
func meant(prompt string) string {
	start := strings.ToLower(prose.FirstLine(prompt))
	if unmeant().MatchString(start) {
		return unmeant().ReplaceAllString(start, "")
	}
	return start
}

// objects reports whether a prompt speaks against what came just before it.
func (t teller) objects(i int) bool {
	const longest = 400
	if i == 0 || t.Entries[i].Kind != session.User {
		return false
	}
	return t.saysNo(i) || len(t.Entries[i].Text) <= longest && (t.undoesTheLast(i) || t.redoesTheLast(i) || t.putsAside(i))
}

// putsAside reports whether a prompt wants the last edits gone, and they are then stashed and left there.
func (t teller) putsAside(i int) bool {
	if !takeBack().MatchString(meant(t.Entries[i].Text)) {
		return false
	}
	var effects []shell.GitEffect
	for at, end := i, t.nextPrompt(i, len(t.Entries)); at < end; at++ {
		effects = append(effects, t.Git(at)...)
	}
	return slices.Equal(effects, []shell.GitEffect{shell.Stashes}) && t.followsEdits(i)
}

// redoesTheLast reports whether edits came both before and after a prompt, and it or its answer says that the first did not stand.
func (t teller) redoesTheLast(i int) bool {
	edits := func(from, to int) bool {
		return slices.ContainsFunc(t.Entries[from:to], func(e session.Entry) bool { return e.Kind == session.Edit })
	}
	return edits(i, t.nextPrompt(i, len(t.Entries))) && edits(t.previousPrompt(i), i) &&
		(again().MatchString(meant(t.Entries[i].Text)) || t.undoesByEditing(i))
}

// undoesByEditing reports whether a prompt's edits put back some file of the exchange before, by
// what they are or by what is said of them.
func (t teller) undoesByEditing(i int) bool {
	next := t.nextPrompt(i, len(t.Entries))
	last := t.Entries[next-1]
	said := last.Kind == session.Assistant && undoneReport().MatchString(lower(prose.FirstLine(last.Text))) || takeBack().MatchString(meant(t.Entries[i].Text))
	return said && t.editsAgain(i) || t.PutsBack(t.previousPrompt(i), i, next)
}

// editsAgain reports whether a prompt's exchange edits some file of the exchange before.
func (t teller) editsAgain(i int) bool {
	earlier := t.Files(t.previousPrompt(i), i)
	return slices.ContainsFunc(t.Files(i, t.nextPrompt(i, len(t.Entries))), func(f work.File) bool { return f.IsAmong(earlier) })
}

// followsEdits reports whether anything was edited before a prompt, since the last that had a subject.
func (t teller) followsEdits(prompt int) bool {
	for i := prompt - 1; i >= 0; i-- {
		if e := t.Entries[i]; e.Kind == session.Edit || e.Kind == session.User && t.Substantial(e.Text) {
			return e.Kind == session.Edit
		}
	}
	return false
}

func (t teller) previousPrompt(i int) int {
	for i--; i > 0 && t.Entries[i].Kind != session.User; {
		i--
	}
	return i
}

func (t teller) saysNo(i int) bool {
	const opening = 60
	text := t.Entries[i].Text
	if all := strings.ToLower(prose.FirstLine(text)); !complaint().MatchString(all) && !refusal().MatchString(all) || content().MatchString(all) && !undoing().MatchString(all) {
		return false
	}
	start := meant(text)
	if complaint().MatchString(start) && complaint().FindStringIndex(start)[0] < opening && (refusal().MatchString(start) || backReference().MatchString(start) || !t.Substantial(start)) {
		return true
	}
	// After a question, "no" is an answer.
	return refusal().MatchString(start) && t.question(i) == "" && !prose.ContainsAny(start, "thank", "that's all", "that is all", "worry", "bother", "forget", " yet")
}

// undoesTheLast reports whether what follows a prompt throws away the edits that
// followed the one before. It needs no word of any language.
func (t teller) undoesTheLast(i int) bool {
	next := t.nextPrompt(i, len(t.Entries))
	if !slices.ContainsFunc(t.Entries[i:next], func(e session.Entry) bool {
		return e.Kind == session.Command && prose.ContainsAny(e.Text, "restore", "checkout", "revert", "--hard", "stash drop")
	}) {
		return false
	}
	files := slices.DeleteFunc(t.Files(t.previousPrompt(i), i), func(f work.File) bool { return f.Standing == work.Scratch })
	return len(files) > 0 && !slices.ContainsFunc(files, func(f work.File) bool { return !f.UndoneBetween(i, next) })
}

// nextPrompt is where the exchange that an entry is in ends.
func (t teller) nextPrompt(i, limit int) int {
	for i++; i < limit && t.Entries[i].Kind != session.User; {
		i++
	}
	return i
}
