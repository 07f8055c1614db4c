package excerpt

import (
	"slices"
	"strings"
	"sync"

	"gander/recall/internal/prose"
)

var (
	// disclaimer opens an answer by saying that there is none.
	disclaimer = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:.{0,40}[,.] )?(?:but |so )?(?:i (?:don't|do not) (?:have|see|find) (?:any |a |the |enough )?(?:\w+ )?(?:record|memory|access|information|context|history|recollection|knowledge|details|way)|` +
			`i (?:don't|do not) (?:know|recall|remember)|i have no (?:\w+ )?(?:record|memory|access|information|context|idea|way)|i (?:can't|cannot|couldn't|could not|am unable to|'m unable to) (?:find|recall|remember|see|access) (?:any|that|it|a record|our|previous|past|earlier)|` +
			`no (?:idea|clue)(?:[,.!]|$)|i (?:can't|cannot|couldn't) (?:say|tell)(?: you)?(?:[.!]| that| from|$)|(?:that|this|it)(?: is not| isn't|'s not) something i |i'm not (?:sure|aware)|there(?:'s| is) no record|no response requested|api error|` +
			`(?:dazu |darüber |davon )?(?:ich )?habe? (?:ich )?(?:dazu |darüber |leider )*keine|ich weiß (?:es )?nicht|no tengo (?:ning\S+|registro|información|acceso|constancia)|no lo sé|je n'ai (?:aucun|pas (?:de trace|accès|d'info))|je ne sais pas|` +
			`não tenho (?:nenhum|registro|informaç|acesso)|non ho (?:alcun|nessun|informazioni)|у меня нет|я не (?:знаю|помню)|.{0,8}没有.{0,12}(?:记录|信息)[。！]?$|我没有.{0,12}(?:记录|信息)|.{0,8}我不(?:知道|清楚)|` +
			`.{0,30}(?:(?:記録|情報)[がはを](?:ありません|見つかりません|持って(?:い|おり)ません)|(?:わ|分)かりません)|.{0,30}(?:모르겠|(?:기록이|정보가) 없))`)
	})
	// fruitless says in any part of a sentence that nothing was found, or asks what is meant.
	fruitless = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`(?:n't|\bnot|\bcannot|\bunable to)(?: able to)? (?:\w+ly )?(?:find|locate|determine|see (?:that|it|this|any|where)|have (?:\w+ )?access)\b|` +
			`(?:n't|\b(?:no|not|nothing|cannot))\b.{0,40}\b(?:my (?:memory|context|records?|history|notes)|(?:earlier|previous|past|prior|our last) (?:conversation|session|chat|discussion)s?)\b|` +
			`\byou (?:please )?(?:clarify|specify|point me|provide|share|tell me)\b|\b(?:do|did) you mean\b|` +
			`\bnicht (?:finden|gefunden)|\bnichts (?:dazu )?gefunden|\bno (?:encontré|encuentro|pude encontrar|he encontrado)|\bn'ai (?:pas|rien) trouvé|\bn'ai trouvé aucun|\bne trouve pas|` +
			`\bnão (?:encontrei|consegui encontrar)|\bnon ho trovato|не (?:наш[её]л|нашла|смог\S* найти|удалось найти)|没有?找到|找不到|見つかりませんでした|찾을 수 없`)
	})
	// guess is where the answer might be found.
	guess = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:you (?:could|might|may|can) (?:want to )?(?:check|try|look|ask|search)|(?:try|perhaps|maybe) (?:check|look|ask|search)|(?:it|that|this) (?:may|might|could) (?:be|live|have been) (?:\w+ )?(?:elsewhere|somewhere|outside|in (?:another|a different)))`)
	})
	// goesOnToTell is a further clause that is not only an offer or a request.
	goesOnToTell = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`(?:[,;:—] ?(?:but|however,?|though|so|aber|pero|mais|mas|ma|но)|[;—]) ?(?:the|it|its|it's|this|that|your|according|in|by|der|die|das|el|la|le|o|il|в) `)
	})
)

// ProviderFailure opens what goose says in the assistant's name when a request fails.
const ProviderFailure = "Ran into this error:"

// evades reports whether a short answer only says that there is no answer.
func evades(answer string) bool {
	const longest = 500
	if strings.HasPrefix(answer, ProviderFailure) {
		return true
	} else if len(answer) > longest {
		return false
	}
	low := lower(answer)
	if disclaimer().MatchString(low) && !strings.Contains(answer, "`") {
		return !goesOnToTell().MatchString(low)
	}
	return fruitless().MatchString(low) && !goesOnToTell().MatchString(low) && !slices.ContainsFunc(prose.Sentences(low), func(sentence string) bool {
		return !fruitless().MatchString(sentence) && !guess().MatchString(sentence) && !theCues().idle.MatchString(sentence) && !strings.HasSuffix(sentence, "?")
	})
}
