package yamledit

import (
	"fmt"
	"strings"
	"testing"

	"gander/testdata/support/expect"
)

var (
	mapped = Place{Section: "extensions", Name: "gander"}
	listed = Place{Section: "slash_commands", Name: "gander", ListField: "command"}
	fields = []Field{{"command", "gander"}, {"args", List([]string{`a "b", \c}`, "é\u2028#"})}}
)

// roundTrip adds an entry and removes it, and returns the text in between.
func roundTrip(t *testing.T, text string, p Place) (string, error) {
	found, origin, err := Get(text, p, new(struct{}))
	if err != nil || found {
		return "", err
	}
	added, err := Add(text, p, fields)
	if err != nil {
		return "", err
	}
	if back, err := Remove(added, p, origin); err != nil || back != text {
		t.Errorf("%q\n  with the entry: %q\n  without: %q, %v", text, added, back, err)
	}
	return added, nil
}

var samples = []string{
	"", "\n", "# only a comment", "---\n", "a: 1", "a: 1\n...\n", "a: |\n  text", "a: |+\n  text\n\n", "{}", "{a: 1}\n", "{\n  \"a\": 1\n}\n", "  a: 1\n  b: 2\n",
	"S:\n", "S:", "S:   # none yet\nb: 1\n", "S: null\n", "S: ~ # none\n", "S: E\n", "{S: E}", "{é: ü, S: null}", "\"S\":\n",
	"a: 1\nS:\n  # first\n  ITEM\n\n# next\nb: 2\n", "S:\n        ITEM", "S: &anchor\n  ITEM\n", "S: FLOW # c\n", "S:\n  FLOW\n", "b: \"x\u2028y\"\nS:\n  ITEM\n",
}

func TestEveryLayoutTakesAnEntryAndGivesItBack(t *testing.T) {
	for p, words := range map[Place]*strings.Replacer{
		mapped: strings.NewReplacer("S", mapped.Section, "ITEM", "other: {enabled: true}", "E", "{}", "FLOW", "{ other: {a: 'it''s, }'} }"),
		listed: strings.NewReplacer("S", listed.Section, "ITEM", "- command: other", "E", "[ ]", "FLOW", "[{command: other},]"),
	} {
		for _, sample := range append(samples, "slash_commands:\n- command: other\n  x: 1\n") {
			text := words.Replace(sample)
			for _, variant := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
				added, err := roundTrip(t, variant, p)
				if err != nil || strings.Contains(variant, "\r\n") && strings.Count(added, "\n") != strings.Count(added, "\r\n") {
					t.Errorf("%q became %q, %v", variant, added, err)
				}
			}
		}
	}
}

func TestTheFilesOwnIndentationIsFollowed(t *testing.T) {
	added, _ := Add("extensions:\n    other:\n        a: 1\n", mapped, fields[:1])
	expect.Equal(t, added, "extensions:\n    gander:\n        command: gander\n    other:\n        a: 1\n")
}

func TestAnEntryIsRemovedFromAFileThatGooseRewrote(t *testing.T) {
	const rewritten = "extensions:\n  a:\n    x: 1\n  gander:\n    args:\n    - mcp\n\n    envs: {}\n  # about b\n  b: 2\nslash_commands:\n- command: a\n-\n  command: gander\n  recipe_path: p\nlast: {x: 1}\n"
	text, err1 := Remove(rewritten, mapped, Origin{})
	text, err2 := Remove(text, listed, Origin{})
	expect.Equal(t, fmt.Sprint(text, err1, err2), "extensions:\n  a:\n    x: 1\n  # about b\n  b: 2\nslash_commands:\n- command: a\nlast: {x: 1}\n<nil> <nil>")
	text, _ = Remove("{extensions: {a: 1, gander: {b: [1, 2]} }}", mapped, Origin{})
	expect.Equal(t, text, "{extensions: {a: 1 }}")
}

func TestWhatCannotBeEditedIsRefused(t *testing.T) {
	for _, text := range []string{"a: [", "a: 1\na: 2\n", "- a list\n", "extensions: text\n", "extensions:\n- a\n", "a: &x {b: 1}\nextensions: *x\n", "\xff\xfea\x00"} {
		if added, err := Add(text, mapped, fields); err == nil {
			t.Errorf("%q became %q", text, added)
		}
	}
}

func FuzzSplice(f *testing.F) {
	for _, sample := range samples {
		f.Add(strings.NewReplacer("S", mapped.Section, "ITEM", "a: 1", "E", "{}", "FLOW", "{a: 1}").Replace(sample))
	}
	f.Add("slash_commands:\n- command: a\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range []Place{mapped, listed} {
			_, _ = roundTrip(t, text, p) // refusing is allowed
			_, _ = Remove(text, p, Origin{})
		}
	})
}
