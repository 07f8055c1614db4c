package redact_test

import (
	"strings"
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

// Nearly all that is masked in these sets is made up for a test or an example. So
// every mask counts against the ceiling, which is a little above today's figure.
func TestLittleOfRealSessionsIsMasked(t *testing.T) {
	for half, ceiling := range []tally{{masks: 310, bytes: 3800, messages: 155}, {masks: 490, bytes: 4250, messages: 180}} {
		var masked, all tally
		for _, message := range realMessages(t, half) {
			before := masked.masks
			for _, text := range message {
				got := redact.Text(text)
				added := strings.Count(got, redact.Mask) - strings.Count(text, redact.Mask)
				masked.masks += added
				masked.bytes += len(text) - len(got) + added*len(redact.Mask)
				all.bytes += len(text)
			}
			if all.messages++; masked.masks > before {
				masked.messages++
			}
		}
		t.Logf("half %d: %d masks, over %d of %d bytes, in %d of %d messages", half+1, masked.masks, masked.bytes, all.bytes, masked.messages, all.messages)
		if masked.masks > ceiling.masks || masked.bytes > ceiling.bytes || masked.messages > ceiling.messages {
			t.Errorf("half %d: masked %+v, above the ceiling of %+v", half+1, masked, ceiling)
		}
	}
}

type tally struct{ masks, bytes, messages int }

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
