package redact_test

import (
	"testing"

	"gander/recall/redact"
	"gander/testdata/support/goosetest"
)

// realMessages returns the texts of each message in every other real session,
// starting with the first or the second.
func realMessages(t testing.TB, half int) (messages [][]string) {
	for _, name := range []string{"swe", "git-sync"} {
		sessions := goosetest.ReadSet(t, goosetest.Shared(t, "data/coding/"+name+".jsonl.gz")).Sessions()
		for i := half; i < len(sessions); i += 2 {
			for _, m := range sessions[i].Messages {
				messages = append(messages, []string{m.Text, m.Command, m.After, m.Content, m.Output})
			}
		}
	}
	return messages
}

func BenchmarkRealSessions(b *testing.B) {
	var texts []string
	var size int64
	for _, message := range append(realMessages(b, 0), realMessages(b, 1)...) {
		for _, text := range message {
			if text != "" {
				texts, size = append(texts, text), size+int64(len(text))
			}
		}
	}
	b.SetBytes(size)
	for b.Loop() {
		for _, text := range texts {
			redact.Text(text)
		}
	}
}
