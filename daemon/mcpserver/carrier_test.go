package mcpserver

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

func TestDescriptionsAreBoundedLoseNothingAndKeepTheirStart(t *testing.T) {
	word := rapid.SampledFrom([]string{"word ", "end. ", "語語語語", strings.Repeat("x", 300), strings.Repeat("語", 200)})
	line := rapid.Map(rapid.SliceOfN(word, 1, 30), func(words []string) string { return strings.Join(words, "") + "\n" })
	bare := strings.NewReplacer(continued, "", "…\n", "", "…", "")
	expect.Property(t, 200, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOfN(line, 1, 6).Draw(r, "lines"), "")
		parts := describe(text)
		if slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxDescription || !utf8.ValidString(part) }) {
			r.Fatalf("%q would be refused", parts)
		}
		if got := bare.Replace(strings.Join(parts, "")); got != text {
			r.Fatalf("it became %q", got)
		}
		if longer := describe(text + line.Draw(r, "added")); !slices.Equal(longer[:len(parts)-1], parts[:len(parts)-1]) {
			r.Fatal("an added line changed the earlier descriptions")
		}
	})
}
