// Package hookshim is the gander-hook program and what it needs when no daemon
// runs: gander's own paths, the socket protocol and its client.
//
// goose starts the shim several times a turn and waits for it, so the package
// keeps three rules. It imports only the standard library, and
// not even net, which would link the C resolver. A hook returns within
// HookLimit whatever state the daemon is in. It prints only to block.
package hookshim
