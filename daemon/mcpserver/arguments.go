package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type paged struct {
	Page int `json:"page,omitempty"`
}

type listing struct {
	Limit int `json:"limit,omitempty"`
	paged
}

// most is how many results to fetch, to be served a page at a time.
func (l listing) most() int {
	const usual = 40
	if l.Limit < 1 {
		return usual
	}
	return min(l.Limit, usual)
}

type searchInput struct {
	Query string `json:"query"`
	listing
}

type readInput struct {
	ID    string `json:"id"`
	Entry int    `json:"entry,omitempty"`
	paged
}

type sessionsInput struct {
	Since string `json:"since,omitempty"`
	listing
}

type blameInput struct {
	Path string `json:"path"`
	listing
}

type howInput struct {
	Command string `json:"command"`
	listing
}

type fixInput struct {
	Error string `json:"error"`
	listing
}

type rememberInput struct {
	Text string `json:"text"`
}

// arguments are a call's, by name.
type arguments map[string]json.RawMessage

// tolerating puts a tool's arguments in order before its schema judges them.
func tolerating[Input any](tool string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && call.Params.Name == tool {
				call.Params.Arguments = inOrder(call.Params.Arguments, reflect.TypeFor[Input]())
			}
			return next(ctx, method, request)
		}
	}
}

// inOrder reads arguments as a model may have meant them: an object that is encoded
// twice, a name in another case, a number as a string or the reverse, and null for
// none. Once the required one is there, those that the tool lacks are dropped. What
// is still wrong is left for the schema to explain.
func inOrder(given json.RawMessage, input reflect.Type) json.RawMessage {
	var loose arguments
	if json.Unmarshal([]byte(unquoted(given)), &loose) != nil {
		return given
	}
	ordered := arguments{}
	for _, field := range reflect.VisibleFields(input) {
		name, optional, _ := strings.Cut(field.Tag.Get("json"), ",")
		for other, value := range loose {
			if _, exact := loose[name]; name != "" && (other == name || !exact && strings.EqualFold(other, name)) && !slices.Contains([]string{"null", `""`}, string(value)) {
				ordered[name] = as(field.Type.Kind(), value)
			}
		}
		if name != "" && optional == "" && ordered[name] == nil {
			return given
		}
	}
	encoded, _ := json.Marshal(ordered) // each value is JSON
	return encoded
}

func as(kind reflect.Kind, value json.RawMessage) json.RawMessage {
	number, err := strconv.ParseFloat(strings.TrimSpace(unquoted(value)), 64)
	switch {
	case err != nil:
	case kind == reflect.Int && number == float64(int32(number)):
		return fmt.Append(nil, int32(number))
	case kind == reflect.String && value[0] != '"':
		return fmt.Appendf(nil, `"%s"`, value)
	}
	return value
}

// unquoted is a string's text, or any other value as it is written.
func unquoted(value json.RawMessage) string {
	text := string(value)
	_ = json.Unmarshal(value, &text) // which leaves it as it was, unless it is a string
	return text
}
