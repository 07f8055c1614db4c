package shell

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

func TestAPlainLineIsSplitAsTheParserWould(t *testing.T) {
	const word = `(go|sh|-c|cd|sudo|time|if|elif|done|let|export|coproc|function|[a=./:,+#;-]{1,3}|'[ a$"\\;]{0,3}'a?|')`
	plain := 0
	expect.Property(t, 2000, func(t *rapid.T) {
		line := rapid.StringMatching(word+`( `+word+`){0,3}`).Draw(t, "line")
		if plainWords(line) != nil {
			plain++
		}
		parsed := reader{source: line}
		parsed.parse(Step{})
		if got, want := fmt.Sprintf("%#v", Parse(line)), fmt.Sprintf("%#v", parsed.steps); got != want && !mayBeWindows(line) {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
	expect.Equal(t, plain > 200, true)
}
