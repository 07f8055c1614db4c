package rank

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gander/recall/internal/index"
	"gander/recall/internal/index/indextest"
	"gander/recall/internal/query"
	"gander/testdata/support/expect"
)

func TestRankingAgreesWithANaiveScorer(t *testing.T) {
	expect.Property(t, 200, func(t *rapid.T) {
		shards, living := indextest.Draw(t)
		var q query.Query
		for i, n := range rapid.SliceOfNDistinct(rapid.IntRange(0, indextest.Vocabulary), 1, 6, rapid.ID).Draw(t, "query") {
			q.Terms = append(q.Terms, query.Term{Hash: indextest.Term(n), Weight: rapid.Float64Range(0.5, 3).Draw(t, "weight"), Follows: i - 1})
		}
		got, want := Rank(shards, &q, Limits{Depth: len(living) + 1}), naiveScores(living, q.Terms)
		if len(got) != len(want) {
			t.Fatalf("%d matches, want %d", len(got), len(want))
		}
		for i, m := range got {
			if naive := want[m.Doc.ID]; math.Abs(m.Score-naive[0]) > 1e-5 || math.Abs(m.Coverage-naive[1]) > 1e-9 || i > 0 && m.Score > got[i-1].Score {
				t.Fatalf("match %d is %+v, want a score and coverage of %v", i, m, naive)
			}
		}
	})
}

func TestReadingOnlyTheRarestTermsInFullChangesNoScore(t *testing.T) {
	narrowed := 0
	expect.Property(t, 300, func(t *rapid.T) {
		shards, living := indextest.Draw(t)
		var q query.Query
		for i, n := range rapid.SliceOfNDistinct(rapid.IntRange(0, indextest.Vocabulary), 4, 12, rapid.ID).Draw(t, "query") {
			q.Terms = append(q.Terms, query.Term{Hash: indextest.Term(n), Weight: 1, Follows: i - 1})
		}
		limits, want := Limits{Depth: 1, Postings: 1}, naiveScores(living, q.Terms)
		got := Rank(shards, &q, limits)
		if len(got) != min(1, len(want)) || len(got) > 0 && math.Abs(got[0].Score-want[got[0].Doc.ID][0]) > 1e-5 {
			t.Fatalf("the matches are %+v, want one of %v", got, want)
		}
		view := index.Open(shards)
		defer view.Close()
		r := ranking{View: view, Query: &q, Limits: limits, buffers: takeBuffers(view)}
		if slices.ContainsFunc(r.readTerms(), func(t term) bool { return len(t.runs) < t.Docs }) {
			narrowed++
		}
	})
	if narrowed < 10 {
		t.Errorf("only %d histories were large enough to narrow", narrowed)
	}
}

func TestTheGateIsAFunctionOfTheEvidence(t *testing.T) {
	for name, c := range map[string]struct {
		Evidence
		admittedBy string
	}{
		"most of a question in one place": {Evidence{Shared: 2, Coverage: 0.9, Rarity: 1.5}, "loose normal strict"},
		"barely":                          {Evidence{Shared: 2, Coverage: 0.6, Rarity: 1.5}, "loose normal"},
		"a like report":                   {Evidence{Shared: 9, Coverage: 0.2, Rarity: 5, Asked: 0.9 * Fitted().Asked}, "loose"},
		"two words make no likeness":      {Evidence{Shared: 2, Coverage: 0.2, Rarity: 1.5, Likeness: 1}, ""},
		"common words that met by chance": {Evidence{Shared: 3, Coverage: 1, Rarity: 0.3, Likeness: 1}, ""},
		"one rare name":                   {Evidence{Shared: 1, Coverage: 1, Rarity: 1, Pointed: true}, "loose normal strict"},
		"one everyday word":               {Evidence{Shared: 1, Coverage: 1, Rarity: 1}, ""},
	} {
		var got []string
		for i, s := range []Strictness{Loose, Normal, Strict} {
			if Fitted().Admits(Match{Score: 1, Evidence: c.Evidence}, 0, s) {
				got = append(got, []string{"loose", "normal", "strict"}[i])
			}
			expect.Equal(t, Fitted().Admits(Match{Score: 1, Evidence: c.Evidence}, 3, s), false) // far behind the best
		}
		expect.Equal(t, name+": "+strings.Join(got, " "), name+": "+c.admittedBy)
	}
	barely := Match{Score: 1, Evidence: Evidence{Shared: 2, Coverage: 0.6, Rarity: 1.5}}
	expect.Equal(t, Fitted().Admits(barely, 1, Normal), false) // a short prompt's second hit needs more
}
