package index

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/recall/token"
	"gander/testdata/support/expect"
)

func TestTheReleasedNamesStillIndexAndRank(t *testing.T) {
	tokens := func(text string) []token.Token { return token.New(4).Append(nil, text, true) }
	var builder Builder
	for i, text := range []string{"the otter burrow", "a heron", "an otter", "otter burrow again"} {
		builder.Add(Doc{ID: uint64(i)}, slices.Values([]Text{{Entry: 5, Talk: true, Tokens: tokens(text)}}))
	}
	shard := Load(Shard{}.With(builder.Finish()).Without(func(id uint64) bool { return id == 3 }).Tidy().Snapshot())
	words := tokens("otter burrow")
	query := Query{Depth: 9, Terms: []QueryTerm{{Term: words[0].Term, Weight: Damped(1, false), Follows: -1}, {Term: words[1].Term, Weight: 1}}}
	var got []string
	for _, m := range Rank([]Shard{shard}, query) {
		got = append(got, fmt.Sprint(m.Doc.ID, m.Entry, m.Terms))
	}
	expect.Equal(t, strings.Join(got, ", "), "0 5 [0 1], 2 5 [0]")
	expect.Equal(t, Frequency([]Shard{shard}, words[0].Term), 2)
	query.Entries = func(Doc) int { return 5 }
	expect.Equal(t, len(Rank([]Shard{shard}, query)), 0)
}
