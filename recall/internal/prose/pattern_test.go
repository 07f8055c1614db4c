package prose

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

func TestAPatternMatchesAsARegexpDoes(t *testing.T) {
	expressions := rapid.StringMatching(`((\^|\\b|\(\?i\))?(a|ab|é| |\.|\\w\+|b\?|b\+|\\b|\[aé\]\+?|\\\||\\\(|\[\^?\]?[(|)]\]|\(\?:\(\?i\)a\|b\)|\(\?:ab\|ba \|é\)[?*+]?){1,3}\$?\|?){1,4}`)
	expect.Property(t, 2000, func(t *rapid.T) {
		expression, text := expressions.Draw(t, "expression"), rapid.StringMatching(`[abABé |(]{0,8}`).Draw(t, "text")
		if got := MustCompile(expression).MatchString(text); got != regexp.MustCompile(expression).MatchString(text) {
			t.Fatalf("%q on %q gives %v", expression, text, got)
		}
	})
}

func TestAPatternOfManyWordsMatchesAsARegexpDoes(t *testing.T) {
	word := `(abb|bab|éab|a ba|\(\?:aba\|bb \|baé\|bba\|aab\)|\(ab\[ab\]\))`
	expressions := rapid.StringMatching(`((\^|\\b|\(\?m:\^\)|\(\?:\^\|b \))?` + word + `(\\b|\.\*b|a\?|` + word + `)?\$?\|){1,4}bbbb`)
	expect.Property(t, 2000, func(t *rapid.T) {
		expression, text := expressions.Draw(t, "expression"), rapid.StringMatching(`(a|b|é| |\n|abb|aba|(aabb ){9}){0,9}`).Draw(t, "text")
		if got := MustCompile(expression).MatchString(text); got != regexp.MustCompile(expression).MatchString(text) {
			t.Fatalf("%q on %q gives %v", expression, text, got)
		}
	})
}
