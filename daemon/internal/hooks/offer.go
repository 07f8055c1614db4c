package hooks

import (
	"slices"

	"github.com/sourcegraph/conc"

	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
)

const (
	// maxAdditions is how often hits may join a session's standing text.
	// Each time costs the user the provider's prompt cache.
	maxAdditions = 3
	// maxSent bounds what is remembered of one session's hits.
	maxSent = 200
	// briefSent stands among the sent refs for a brief that went by MOIM file.
	briefSent = "brief"
)

// offer is what one prompt is to be given.
type offer struct {
	// standing is for AGENTS.md or the link, and is in every request of the turn.
	// passing is for the MOIM file, which goose stores beside the prompt.
	standing, passing []store.Line
	hits              []recall.Hit
	silence, fix      string
	// next is the conversation once the model has it all.
	next store.Conversation
	// joined is the same offer with nothing passing, where there is a MOIM file.
	joined *offer
}

// ways are those that are open to one prompt.
type ways struct {
	agents, moim, link bool
}

// compose works out what a prompt gets. command is the slash command that it is, or "". While the
// hits are looked for, foresee is told the standing text, unless they are likely to change that.
func (h *Handler) compose(r *request, open ways, command string, foresee func(standing []store.Line)) offer {
	c := h.conversation(r)
	c.Sent = slices.Concat(c.Sent, h.Memory.HandedOver(r.prompt(), r.scope()))
	block := h.valid(c.Block)
	var briefing conc.WaitGroup
	var whole, brief []store.Line
	briefing.Go(func() {
		if whole = h.brief(r, c); !slices.Contains(c.Sent, briefSent) {
			brief = whole
		}
		if command == "" && (open.moim || c.Prompts > 0) {
			foresee(slices.Concat(brief, block))
		}
	})
	o := offer{silence: "it is a slash command"}
	if command == "" {
		o.hits, o.silence = h.hits(r, c, open.moim, slices.Concat(c.Sent, refs(block)))
	}
	briefing.Wait()
	if c.Prompts == 0 {
		c.Brief = whole
	}
	c.Prompts++

	var fresh []store.Line
	for _, hit := range o.hits {
		fresh = append(fresh, hit.Line)
	}
	joined := o
	joined.standing, joined.next = slices.Concat(brief, block, fresh), withBlock(c, fresh)
	if !open.moim {
		return joined
	}
	if c.Sending = refs(fresh); !open.agents && len(brief) > 0 {
		o.passing, brief, c.Sending = brief, nil, append(c.Sending, briefSent)
	}
	if open.agents || open.link {
		o.standing = slices.Concat(brief, block)
	}
	c.Sent = slices.Concat(c.Sent[max(0, len(c.Sent)-maxSent):], c.Sending)
	o.passing, o.next, o.joined = slices.Concat(o.passing, fresh), c, &joined
	return o
}

// withBlock adds hits to a conversation's standing text.
func withBlock(c store.Conversation, fresh []store.Line) store.Conversation {
	if len(fresh) > 0 {
		kept := slices.DeleteFunc(slices.Clone(c.Block), func(old store.Line) bool { return slices.Contains(refs(fresh), old.Ref) })
		c.Block, c.Additions = append(kept, fresh...), c.Additions+1
	}
	return c
}

// conversation is what the model has been given, and still has.
func (h *Handler) conversation(r *request) store.Conversation {
	c := h.Journal.Conversation(r.Live.Key, r.project)
	if c.FirstRow != 0 && c.FirstRow != r.Live.FirstRow {
		c.Sent = nil // the old loop has compacted, and stored the rows anew without their turn contexts
	}
	if len(c.Sent) > 0 && r.Database != nil && r.stateMachine() {
		switch newest, dropped, err := r.Database.Contexts(r.Live.ID, c.Context); {
		case dropped: // the state machine compacts in place
			c.Sent = nil
		case err == nil && newest <= c.LastRow: // and stores no turn context for a request that fails
			c.Sent = slices.DeleteFunc(c.Sent, func(ref string) bool { return slices.Contains(c.Sending, ref) })
		default:
			c.Context = max(c.Context, newest)
		}
	}
	if len(c.Sent) == 0 {
		c.Context = r.Live.LastRow + 1
	}
	c.FirstRow, c.LastRow, c.Sending = r.Live.FirstRow, r.Live.LastRow, nil
	return c
}

// brief is made at a session's first prompt, and only checked after that.
func (h *Handler) brief(r *request, c store.Conversation) []store.Line {
	if c.Prompts > 0 {
		return h.valid(c.Brief)
	}
	return h.Memory.BriefFor(r.opening(c.Sent))
}

// valid leaves out the lines that cannot be vouched for now. They stay in the
// conversation, since goose's store may only have been busy.
func (h *Handler) valid(lines []store.Line) []store.Line {
	return slices.DeleteFunc(slices.Clone(lines), func(line store.Line) bool { return !h.Memory.Valid(line) })
}

// hits returns a prompt's new hits, or why it gets none.
func (h *Handler) hits(r *request, c store.Conversation, byMOIM bool, given []string) ([]recall.Hit, string) {
	prompt := h.asked(r, c.Key, given)
	switch {
	case byMOIM || c.Prompts == 0:
	case c.Additions >= maxAdditions:
		return nil, "hits have been added three times in this session; a `gander goose` with a MOIM file to itself has no such limit"
	default:
		prompt.Strictness *= recall.Strict
	}
	return h.Memory.Recall(prompt)
}

func (h *Handler) asked(r *request, self history.Key, given []string) recall.Prompt {
	const leastShare = 3 // of the budget, however long the project's name makes the frame
	return recall.Prompt{
		Redacted: r.prompt(), Scope: r.scope(), Dir: r.dir, Self: self, Given: given, Private: !h.mayQuote(r), Forbids: r.forbids,
		Strictness: r.settings.Strictness, Budget: max(r.settings.Budget-recall.FrameSize(r.project), r.settings.Budget/leastShare),
	}
}

func refs(lines []store.Line) []string {
	var all []string
	for _, line := range lines {
		if line.Ref != "" {
			all = append(all, line.Ref)
		}
	}
	return all
}
