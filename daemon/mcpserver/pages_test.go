package mcpserver

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"gander/recall"
	"gander/testdata/support/expect"
)

func TestPagesAreBoundedAndLoseNothing(t *testing.T) {
	var session recall.Transcript
	for i := range 50 {
		session.Messages = append(session.Messages, recall.Message{Kind: "user", Text: fmt.Sprintf("m%dx ", i+1) + strings.Repeat("語", i*i)})
	}
	whole := ""
	for page, more := 1, true; more; page++ {
		text := transcript(session, 0, page)
		if len(text) > pageSize+100 || !utf8.ValidString(text) {
			t.Errorf("page %d is %d bytes", page, len(text))
		}
		whole, more = whole+text, strings.Contains(text, "for more]")
	}
	expect.Equal(t, strings.Count(whole, "語"), 49*50*99/6)
	expect.Holds(t, transcript(session, 33, 0), "m33x")
	expect.Holds(t, transcript(session, 0, 999), "There is no page 999")
}
