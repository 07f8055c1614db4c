package index_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gander/recall/internal/index"
	"gander/recall/internal/index/indextest"
	"gander/recall/token"
	"gander/testdata/support/expect"
)

func TestHoweverAnIndexCameToBeItFindsWhatAScanFinds(t *testing.T) {
	expect.Property(t, 200, func(t *rapid.T) {
		shards, living := indextest.Draw(t)
		for n := range indextest.Vocabulary + 1 {
			var want []index.Occurrence
			for _, d := range living {
				o := index.Occurrence{Doc: d.Doc}
				for _, text := range d.Texts {
					if slices.ContainsFunc(text.Tokens, func(t token.Token) bool { return t.Term == indextest.Term(n) }) {
						o.Entries = append(o.Entries, text.Entry)
					}
				}
				if o.Entries != nil {
					want = append(want, o)
				}
			}
			got := index.Find(shards, indextest.Term(n))
			slices.SortFunc(got, func(a, b index.Occurrence) int { return cmp.Compare(a.Doc.ID, b.Doc.ID) })
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("term %d is in %v, want %v", n, got, want)
			}
		}
		var docs []index.Doc
		for _, d := range living {
			docs = append(docs, d.Doc)
		}
		slices.SortFunc(docs, index.Newer)
		if got, want := index.Latest(shards, 3, math.MaxInt64), docs[:min(3, len(docs))]; !slices.Equal(got, want) {
			t.Fatalf("the latest are %v, want %v", got, want)
		}
	})
}
