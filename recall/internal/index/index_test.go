package index_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gander/recall/internal/convert"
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
				if slices.Sort(o.Entries); o.Entries != nil {
					want = append(want, o)
				}
			}
			if got := index.Holds(shards, indextest.Term(n)); got != (want != nil) {
				t.Fatalf("Holds says %v of term %d", got, n)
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

func TestCountingAndLoadingSomeDocumentsAgreeWithLoadingAll(t *testing.T) {
	expect.Property(t, 100, func(t *rapid.T) {
		shards, _ := indextest.Draw(t)
		var builder index.Builder // and some lists that are long enough for a digest
		for id := range uint64(40) {
			texts := make([]index.Text, rapid.IntRange(1, 60).Draw(t, "entries"))
			for i := range texts {
				texts[i] = index.Text{Entry: i, Field: index.Field(i * 5 / len(texts)), Tokens: []token.Token{{Term: indextest.Term(i % 2)}}}
			}
			builder.Add(index.Doc{ID: 1000 + id}, slices.Values(texts))
		}
		dead := rapid.SliceOfN(rapid.Uint64Range(1000, 1039), 0, 5).Draw(t, "dead")
		v := index.Open([]index.Shard{shards[0].With(builder.Finish()).Without(func(id uint64) bool { return slices.Contains(dead, id) }), shards[1]})
		defer v.Close()
		byDoc := func(postings []index.Posting, runs []index.Run) map[uint32][]index.Posting {
			own := map[uint32][]index.Posting{}
			for _, r := range runs {
				own[r.Doc] = slices.Clone(postings[r.From:r.To])
			}
			return own
		}
		for n := range 6 {
			postings, runs := v.Load(indextest.Term(n))
			if got, want := v.Count(indextest.Term(n)), index.TallyOf(runs); got != want {
				t.Fatalf("term %d counts %v, want %v", n, got, want)
			}
			runs = slices.DeleteFunc(runs, func(index.Run) bool { return rapid.IntRange(0, 3).Draw(t, "left out") > 0 })
			some := v.Select(convert.Each(runs, func(r index.Run) uint32 { return r.Doc }))
			if want, got := byDoc(postings, runs), byDoc(v.LoadIn(some, indextest.Term(n))); !reflect.DeepEqual(got, want) {
				t.Fatalf("term %d has %v, want %v", n, got, want)
			}
		}
	})
}
