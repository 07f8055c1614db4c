package markdown

import (
	"strings"
	"testing"

	"gander/testdata/support/expect"
)

func read(source string) string {
	var all []string
	for _, s := range Statements(source) {
		all = append(all, strings.TrimPrefix(s.Section+"/"+s.Text, "/"))
	}
	return strings.Join(all, " | ")
}

func TestMarkupGoesAndItsMeaningStays(t *testing.T) {
	for source, want := range map[string]string{
		"## Cause\n\nThe **key** was _stale_. It was cached.":   "Cause/The key was stale. | Cause/It was cached.",
		"1. Renew the lease first.\n2. Flush the journal next.": "Renew the lease first. | Flush the journal next.",
		"See [the guide](https://example.com/a) on `a**b`.":     "See the guide on `a**b`.",
		"It calls `__init__` twice.":                            "It calls `__init__` twice.",
		"> Keep the lock.\n\n---\n\nIt is needed.":              `"Keep the lock." | It is needed.`,
	} {
		expect.Equal(t, read(source), want)
		expect.Equal(t, read(strings.ReplaceAll(source, "\n", "\r\n")), want)
	}
}
