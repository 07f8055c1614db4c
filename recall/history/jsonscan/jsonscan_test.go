package jsonscan

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

// decode builds what encoding/json would.
func decode(s *Scanner) (value any, err error) {
	switch s.Next() {
	case String:
		var text string
		err = s.String(&text)
		return text, err
	case Number:
		var number float64
		err = s.Number(&number)
		return number, err
	case Bool:
		var truth bool
		err = s.Bool(&truth)
		return truth, err
	case Array:
		items := []any{}
		err = s.Items(func(s *Scanner) error {
			item, err := decode(s)
			items = append(items, item)
			return err
		})
		return items, err
	case Object:
		fields := map[string]any{}
		err = s.Fields(func(s *Scanner, key []byte) (err error) {
			fields[string(key)], err = decode(s)
			return err
		})
		return fields, err
	case Null, Invalid:
	}
	return nil, s.Skip()
}

// agree holds the Scanner to encoding/json on what that accepts, and on the
// rest only to returning.
func agree(fail func(format string, args ...any), text string) {
	reader, skipper := New([]byte(text)), New([]byte(text))
	got, readErr := decode(reader)
	skipErr := skipper.Skip()
	var want any
	if json.Unmarshal([]byte(text), &want) != nil || !utf8.ValidString(text) || strings.Count(text, "[")+strings.Count(text, "{") > maxDepth {
		return
	}
	if readErr != nil || skipErr != nil || !reflect.DeepEqual(got, want) || reader.peek() != 0 || skipper.peek() != 0 {
		fail("%s\n got %#v (%v, %v)\nwant %#v", text, got, readErr, skipErr, want)
	}
}

func document(depth int) *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{"a", "seven b", "é", "]", "}", `\"`, `\\`, `\n`, `\/`, `\u0000`, `\u00e9`, `\ud83d`, `\ude00`, `\uFFFD`})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 12), func(p []string) string { return `"` + strings.Join(p, "") + `"` })
	kinds := []*rapid.Generator[string]{text, rapid.SampledFrom([]string{"true", "false", "null", "0", "-1.5e3 "})}
	if depth > 0 {
		inner := document(depth - 1)
		field := rapid.Custom(func(t *rapid.T) string { return text.Draw(t, "key") + " :\t" + inner.Draw(t, "value") })
		kinds = append(kinds,
			rapid.Map(rapid.SliceOfN(inner, 0, 3), func(p []string) string { return "[" + strings.Join(p, ",") + "]" }),
			rapid.Map(rapid.SliceOfN(field, 0, 3), func(p []string) string { return "{ " + strings.Join(p, ",\n") + "}" }))
	}
	return rapid.OneOf(kinds...)
}

func TestValidDocumentsReadAsInEncodingJSON(t *testing.T) {
	documents := document(3)
	expect.Property(t, 3000, func(t *rapid.T) { agree(t.Fatalf, documents.Draw(t, "document")) })
}

func TestATornDocumentIsAnError(t *testing.T) {
	const whole = `{"a\"":[true,{"b":"c\\\u00e9 and more"},-1],"d":null}`
	for size := range len(whole) {
		if _, err := decode(New([]byte(whole[:size]))); err == nil || New([]byte(whole[:size])).Skip() == nil {
			t.Errorf("%s was accepted", whole[:size])
		}
	}
}

func TestOnlyVisitingIsLimitedInDepth(t *testing.T) {
	deep := []byte(strings.Repeat("[", 1<<20) + strings.Repeat("]", 1<<20))
	expect.NoError(t, New(deep).Skip())
	if _, err := decode(New(deep)); err == nil {
		t.Error("a million levels were visited")
	}
}

func FuzzScanner(f *testing.F) {
	f.Add(`{"a\"":[true,{"b":"c\\\ud83d\ude00 and more"},-1],"d":null}`)
	f.Fuzz(func(t *testing.T, text string) { agree(t.Errorf, text) })
}
