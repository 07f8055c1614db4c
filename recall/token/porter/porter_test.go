package porter

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"pgregory.net/rapid"

	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
)

func differs(word string) (got, want string, wrong bool) {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	got, want = string(Stem([]byte(word))), env.Current()
	return got, want, len(word) > 3 && got != want
}

func TestRealWordsGetSnowballsStems(t *testing.T) {
	const special = "news howe atlas cosmos bias andes skis skies dying lying tying idly gently singly ugly early only " +
		"innings outing canning herrings earring proceeds exceed succeed generously communism arsenal "
	prose := special + goosetest.ReadCorpus(t).Prose(rand.New(rand.NewPCG(1, 1)), 4<<20)
	seen := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(prose), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if seen[word] {
			continue
		}
		seen[word] = true
		if got, want, wrong := differs(word); wrong {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
	if len(seen) < 10_000 {
		t.Errorf("only %d words were compared", len(seen))
	}
}

func TestAnyRunOfSuffixesGetsSnowballsStem(t *testing.T) {
	pieces := strings.Fields("a e i o u y b l t w x s 2 ss us sses ies ied eed eedly ed edly ing ingly ly at bl iz pp ll gener commun")
	for _, step := range []*step{&derivations, &adjectives, &residues} {
		for _, rules := range step {
			for _, r := range rules {
				pieces = append(pieces, r.suffix)
			}
		}
	}
	expect.Property(t, 20_000, func(t *rapid.T) {
		word := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, "pieces"), "")
		if got, want, wrong := differs(word); wrong {
			t.Fatalf("%s: got %s, want %s", word, got, want)
		}
	})
}
