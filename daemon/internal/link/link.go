// Package link joins each `gander mcp` to the daemon for as long as both run.
//
// The MCP server listens on a socket of its own, and the daemon dials it. So a
// daemon that has only just started finds every session that is already open,
// and a session never has to start a daemon. Both ends then send lines of JSON:
// the server a Hello and then states, and the daemon texts. In place of a text,
// null asks that goose be made to list its tools again.
package link

import (
	"gander/hookshim"
)

// DialOp asks the daemon to dial any link that is new, and answers when it has.
const DialOp hookshim.Op[struct{}, struct{}] = "dial-links"

// ListingOp says that goose is listing its tools as it was asked to. The list waits for the answer.
const ListingOp hookshim.Op[Hello, struct{}] = "listing"

// Hello says whose link this is.
type Hello struct {
	Session string         `json:"session"`
	Goose   hookshim.Goose `json:"goose"`
}

// state is how the server's end stands. It is sent whenever it changes.
type state struct {
	// Taken counts the texts on this connection that goose has heard of.
	Taken int `json:"taken"`
	// Used and Listed are as in delivery.Link.
	Used   bool `json:"used"`
	Listed bool `json:"listed"`
	// Fixed says that goose will not list its tools again.
	Fixed bool `json:"fixed"`
}
