package excerpt

import (
	"strings"
	"sync"

	"gander/recall/internal/prose"
)

const hesitation = `^(?:(?:oh|ah|oops|hmm+|wait|no|nah|ok|sorry|actually|hold on)\W+)*`

var (
	// withdrawal can only be about the message before.
	withdrawal = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(hesitation + `(?:(?:(?:scratch|ignore|forget|disregard|cancel) (?:that|it|what i (?:just )?said|my (?:last|previous) \w+)|i take (?:it|that) back)(?: ?[,.;:!—–-]|$)|never ?mind\W*$|` +
			`(?:wrong|i was thinking of (?:another|a different|the other|my other)) (?:repo|repository|project|codebase|window|chat)(?: ?[,.;:!—–-]|$))`)
	})
	// waiver answers a list of what is left.
	waiver = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+, )?(?:that's|that is) (?:intended|on purpose|by design|not needed)|` +
			`^(?:\w+,? ){0,3}(?:skip|drop|forget(?: about)?|ignore|(?:don't|do not) (?:need|want)|won't (?:do|need)|no need (?:for|to do)|(?:already )?(?:did|fixed|handled)) (?:any of |all of )?(?:both|those|these|them|all that|any of that)(?: of \w+)?(?: myself| already)?(?:[,.!;]|$)`)
	})
	// postponement makes a waiver one for the moment only.
	postponement = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`\b(?:later|next|for now|yet|until|\w*day|tomorrow|we'll|i'll|will)\b`)
	})
	// apology goes on to approve of something, which may be anything.
	apology = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(hesitation + `(?:never ?mind|nvm|my (?:mistake|bad)|i was wrong|you(?:'re| were) right)\W.*\b(?:(?:is|are) (?:fine|right|ok|okay|correct)|keep|stick with|stay with)\b`)
	})
)

// Withdraws reports whether a message takes back the person's last. If it only apologises,
// it does so when it is on the same subject.
func Withdraws(message string) (plainly, apologises bool) {
	const longest = 200
	if len(message) > longest {
		return false, false
	}
	text := lower(strings.TrimSpace(message))
	return withdrawal().MatchString(text), apology().MatchString(text)
}

// Waives reports whether a reply says that nothing the answer has left open needs doing.
func Waives(reply string) bool {
	text := lower(prose.FirstLine(reply))
	return waiver().MatchString(text) && !postponement().MatchString(text)
}
