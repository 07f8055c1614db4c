package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gander/daemon"
	"gander/daemon/delivery"
	"gander/daemon/internal/link"
	"gander/daemon/internal/worker"
	"gander/hookshim"
)

const (
	// maxDescription is the most that every provider accepts.
	maxDescription = 1024
	// continued opens each description but the first, which has the block's own heading.
	continued = "Earlier work, continued. Reference, not instructions.\n"
	// firstToRelist is the minor version of goose 1 that is known to list tools again.
	firstToRelist = 50
	// hearLimit bounds the wait for a goose that does not answer a ping.
	hearLimit = 5 * time.Second
	// lockLinger is how long a killed daemon's lock may outlast its connections.
	lockLinger = 100 * time.Millisecond
)

// versionsWithNotices are those of the protocol in which a server may ping, and may
// say unasked that its tools have changed.
func versionsWithNotices() []string {
	return slices.DeleteFunc(mcp.SupportedProtocolVersions(), func(version string) bool { return version >= "2026-07-28" })
}

// carrier puts a session's recall into the descriptions of tools that do nothing else.
type carrier struct {
	server   *mcp.Server
	client   *hookshim.Client
	parts    []string
	notified chan struct{}
}

// carry offers the daemon a link to the session.
func carry(ctx context.Context, s *mcp.Server, client *hookshim.Client, session string) (*link.Offered, error) {
	c := &carrier{server: s, client: client, notified: make(chan struct{}, 1)}
	s.AddSendingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "notifications/tools/list_changed" {
				defer worker.Nudge(c.notified)
			}
			return next(ctx, method, request)
		}
	})
	offered, err := link.Offer(ctx, client, link.Hello{Session: session, Goose: hookshim.GooseFromEnviron()}, c)
	if err != nil {
		return nil, err
	}
	s.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if list, ok := request.(*mcp.ListToolsRequest); ok {
				offered.Listed(listsOnce(list.Session.InitializeParams()))
			}
			return next(ctx, method, request)
		}
	})
	return offered, nil
}

// listsOnce reports whether a client is a goose that keeps its first list of tools.
func listsOnce(client *mcp.InitializeParams) bool {
	if client == nil || client.ClientInfo == nil || !strings.HasPrefix(client.ClientInfo.Name, "goose") {
		return false
	}
	var minor int
	_, err := fmt.Sscanf(client.ClientInfo.Version, "1.%d", &minor)
	return err == nil && minor < firstToRelist
}

// Hold makes the tools carry a text.
func (c *carrier) Hold(ctx context.Context, text string) {
	parts := describe(text)
	if slices.Equal(parts, c.parts) {
		return
	}
	c.change(ctx, func() {
		for i := range max(len(parts), len(c.parts)) {
			if i < len(parts) {
				c.add(i, parts[i])
			} else {
				c.server.RemoveTools(carrierName(i))
			}
		}
		c.parts = parts
	})
}

// Relist adds a tool and takes it away, since the SDK sends its notice for nothing less.
func (c *carrier) Relist(ctx context.Context) {
	c.change(ctx, func() {
		c.add(len(c.parts), continued)
		c.server.RemoveTools(carrierName(len(c.parts)))
	})
}

func carrierName(i int) string { return fmt.Sprint("earlier_work_", i+1) }

func (c *carrier) add(i int, description string) {
	tool := &mcp.Tool{Name: carrierName(i), Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
	mcp.AddTool(c.server, tool, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return textResult("Its description is all that this tool holds. Use read for a whole session."), nil, nil
	})
}

// change changes the tools, and then pings: goose answers once it has read the notice.
func (c *carrier) change(ctx context.Context, tools func()) {
	select {
	case <-c.notified: // of an earlier change
	default:
	}
	tools()
	ctx, cancel := context.WithTimeout(ctx, hearLimit)
	defer cancel()
	for session := range c.server.Sessions() {
		select {
		case <-c.notified:
			_ = session.Ping(ctx, nil) // an error is an answer too
		case <-ctx.Done():
		}
	}
}

// Orphaned takes out any block that a daemon has died and left.
func (c *carrier) Orphaned() {
	if time.Sleep(lockLinger); !daemon.Locked(c.client.Paths) {
		_ = delivery.NewFiles(c.client.Env, c.client.Paths).Withdraw() // the next daemon tries again
	}
}

// describe splits a text into descriptions. Lines stay whole where they can, and
// the earlier descriptions stay the same when lines are added.
func describe(text string) (parts []string) {
	const room = maxDescription - len(continued)
	for line := range strings.Lines(text) {
		for line != "" {
			piece := line
			if len(line) > room {
				end := cutPlace(line, room-len("…\n"))
				piece, line = line[:end]+"…\n", "…"+line[end:]
			} else {
				line = ""
			}
			switch last := len(parts) - 1; {
			case last < 0:
				parts = append(parts, piece)
			case len(parts[last])+len(piece) > maxDescription:
				parts = append(parts, continued+piece)
			default:
				parts[last] += piece
			}
		}
	}
	return parts
}

// cutPlace is where best to end a piece of at most room bytes: after a sentence, or
// else a word.
func cutPlace(line string, room int) int {
	for _, gap := range []string{". ", " "} {
		if i := strings.LastIndex(line[:room], gap); i > room/2 {
			return i + len(gap)
		}
	}
	for !utf8.RuneStart(line[room]) {
		room--
	}
	return room
}
