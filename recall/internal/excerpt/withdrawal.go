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
		return prose.MustCompile(hesitation + `(?:(?:(?:scratch|ignore|forget|disregard|cancel) (?:that|it|what i (?:just )?said|my (?:last|previous) \w+)|i take (?:it|that) back)(?: ?[,.;:!—–-]|$)|never ?mind\W*$)|` +
			`\b(?:wrong|thinking of (?:another|a different|the other|my other)) (?:repo|repository|project|codebase|window|chat)\b`)
	})
	// waiver answers a list of what is left.
	waiver = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(`^(?:\w+, )?(?:that's|that is) (?:intended|on purpose|by design|not needed)|` +
			`(?:^|, |\b(?:we|i|just) )(?:skip|drop|forget(?: about)?|ignore|(?:don't|do not) (?:need|want)|won't (?:do|need)|no need (?:for|to do)|(?:already )?(?:did|fixed|handled)) (?:any of |all of )?(?:both|those|these|them|all that|any of that)(?: of \w+)?(?: myself| already)?(?:[,.!;]|$)`)
	})
	// apology may be about anything.
	apology = sync.OnceValue(func() *prose.Pattern {
		return prose.MustCompile(hesitation + `(?:never ?mind|nvm|my (?:mistake|bad)|i was wrong|you(?:'re| were) right)\W`)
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
func Waives(reply string) bool { return waiver().MatchString(lower(prose.FirstLine(reply))) }
