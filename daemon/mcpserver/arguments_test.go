package mcpserver

import (
	"encoding/json"
	"reflect"
	"testing"

	"gander/testdata/support/expect"
)

func TestLooseArgumentsAreReadAsTheyWereMeant(t *testing.T) {
	for given, want := range map[string]string{
		`{"query":"jwt","limit":"5"}`:         `{"limit":5,"query":"jwt"}`,
		`{"query":"jwt","page":2.0}`:          `{"page":2,"query":"jwt"}`,
		`{"query":"jwt","page":" 2 "}`:        `{"page":2,"query":"jwt"}`,
		`{"query":404}`:                       `{"query":"404"}`,
		`{"query":"404"}`:                     `{"query":"404"}`,
		`{"Query":"jwt","PAGE":1}`:            `{"page":1,"query":"jwt"}`,
		`{"Query":"other","query":"jwt"}`:     `{"query":"jwt"}`,
		`{"query":"jwt","page":null}`:         `{"query":"jwt"}`,
		`{"query":"jwt","page":"","why":"x"}`: `{"query":"jwt"}`,
		`"{\"query\":\"jwt\"}"`:               `{"query":"jwt"}`,
		// These are left for the schema to explain.
		`{"query":"jwt","page":"two"}`: `{"page":"two","query":"jwt"}`,
		`{"query":"jwt","page":1.5}`:   `{"page":1.5,"query":"jwt"}`,
		`{"q":"jwt"}`:                  `{"q":"jwt"}`,
		`["jwt"]`:                      `["jwt"]`,
	} {
		expect.Equal(t, string(inOrder(json.RawMessage(given), reflect.TypeFor[searchInput]())), want)
	}
}
