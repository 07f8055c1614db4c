package fixes

import (
	"regexp"
	"slices"
	"strings"

	"gander/recall/internal/prose"
	"gander/recall/token"
)

var (
	testWords    = regexp.MustCompile(`\b(?:tests?|specs?|testcase|testfall|prueba|teste|repro\w*)\b|тест|测试|測試|テスト|테스트`)
	failureWords = regexp.MustCompile(`\b(?:fail\w*|red|reproduces|demonstrates|exposes|fehlschl\w+|fehlgeschl\w+|scheiter\w+|fall[ae]\w*|falh\w+|fallis\w+|echou\w+|rouge|faalt|falende)\b|пада|упа[лд]|провал|失败|失敗|실패`)
	writingWords = regexp.MustCompile(`\b(?:write|add|create|make (?:a|an|me)|give me|start with|need an?|want an?|leave|keep|should|must|supposed to|expect\w*|meant to|` +
		`schreib\w*|erstell\w*|fuge|escrib\w+|agrega\w*|anade|crea\w*|escrev\w+|adicion\w+|crie|ecri\w+|ajoute\w*|scriv\w+|aggiung\w+|schrijf)\b|напиш|добав|созда|写|寫|添加|書い|追加|작성|추가`)
	// mending is a request to make a failure go away.
	mending = regexp.MustCompile(`\b(?:fix|mend|repair|debug|why|investigate)\b[^,;]{0,30}\b(?:fail\w*|tests?)\b|\bfailing tests? (?:to )?pass|(?:should|must)(?: not|n't) fail|keeps? failing|should pass\b|\b(?:go(?:es)?|turns?) green`)
	// goesOn asks for the failure only as a step.
	goesOn = regexp.MustCompile(`\b(?:then|and|afterwards),? (?:(?:make|get) (?:it|them|the tests?) (?:to )?(?:pass|green)|(?:fix|implement) (?:it|the|that)\b)`)
	// testFirst asks for a failure without naming one.
	testFirst = regexp.MustCompile(`\btdd\b|\btests?[ -]first\b|\bred (?:phase|step)\b|\bred[ /-]green\b|\b(?:don't|do not|without|not yet) (?:fix|implement)\w*\b|\bno (?:fix|implementation)\b|\bi(?:'ll| will) (?:fix|implement)\b`)
)

// WantsAFailure reports whether a prompt asks for a test that fails. A turn that
// ends on one has then done its job.
func WantsAFailure(prompt string) bool {
	const read = 4 << 10
	text := strings.ReplaceAll(token.Fold(prompt[:min(len(prompt), read)]), "’", "'")
	if !testWords.MatchString(text) && !strings.Contains(text, "tdd") || goesOn.MatchString(text) && !prose.ContainsAny(text, "i'll", "i will", "later") {
		return false
	}
	return testFirst.MatchString(text) || slices.ContainsFunc(prose.Sentences(text), func(sentence string) bool {
		wants := writingWords.FindStringIndex(sentence)
		mends := mending.FindStringIndex(sentence)
		return failureWords.MatchString(sentence) && wants != nil && (mends == nil || wants[0] < mends[0] && !strings.Contains(sentence[mends[0]:mends[1]], "pass"))
	})
}
