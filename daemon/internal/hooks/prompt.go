package hooks

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/sourcegraph/conc"

	"gander/daemon/delivery"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
)

const (
	// maxAdditions is how often hits may join a session's AGENTS.md block.
	// Each time costs the user the provider's prompt cache.
	maxAdditions = 3
	// maxSent bounds what is remembered of one session's hits.
	maxSent = 200
	// briefSent stands among the sent refs for a brief that went by MOIM file.
	briefSent = "brief"
)

// offer is what one prompt is to be given.
type offer struct {
	agents, moim []store.Line
	hits         []recall.Hit
	silence      string
	// next is the conversation once the model has it all.
	next store.Conversation
}

// prompt makes goose's files say what this session should see.
func (h *Handler) prompt(ctx context.Context, r *request) {
	if r.database != nil && h.Memory.Behind(r.database, r.live.LastRow) {
		h.Follower.Await(ctx, h.Follower.Request(recall.Look), freshUp)
	}
	h.newTurn(r)
	command := slashCommand(r.Event.Message)
	reach := h.Inspector.Inspect(r.Goose, r.live, r.settings.AllowTracked)
	o := offer{silence: r.off}
	if r.off == "" {
		o = h.compose(r, reach, command)
	}
	wanted := wants(reach, recall.Block(r.project, o.agents), recall.Block(r.project, o.moim))
	errs := h.Board.Prompt(ctx, r.reader(), wanted)
	if history.IsHousekeeping(command) {
		h.Board.EndTurn(r.Event.SessionID)
	}

	carrier := errs[0] // that of the file which holds the hits
	if reach.MOIM.Works() {
		carrier = errs[len(errs)-1]
	}
	if carrier != nil {
		o.silence, o.hits = cmp.Or(o.silence, carrier.Error()), nil
	} else if r.off == "" {
		h.Journal.Update(o.next, r.began())
	}
	h.logPrompt(r, o, wanted, errs)
}

func (h *Handler) compose(r *request, reach delivery.Reach, command string) offer {
	c := h.Journal.Conversation(r.live.Key, r.project)
	if c.FirstRow != 0 && c.FirstRow != r.live.FirstRow {
		c.Sent = nil // compaction has dropped the turn contexts
	}
	c.FirstRow = r.live.FirstRow
	switch {
	case !reach.Agents.Works() && !reach.MOIM.Works():
		return offer{next: c, silence: "no file reaches this goose: run `gander doctor`"}
	case history.IsHousekeeping(command):
		return offer{next: c, silence: "goose runs " + command + " itself"}
	}

	var briefing conc.WaitGroup
	var brief []store.Line
	briefing.Go(func() { brief = h.brief(r, c) })
	block := h.valid(c.Block)
	var o offer
	if command != "" {
		o.silence = "it is a slash command"
	} else {
		o.hits, o.silence = h.hits(r, c, reach.MOIM.Works(), slices.Concat(c.Sent, refs(block)))
	}
	briefing.Wait()
	if c.Prompts == 0 {
		c.Brief = brief
	}

	var fresh []store.Line
	for _, hit := range o.hits {
		fresh = append(fresh, hit.Line)
	}
	if reach.MOIM.Works() {
		if !reach.Agents.Works() && !slices.Contains(c.Sent, briefSent) {
			o.moim, c.Sent = brief, append(c.Sent, briefSent)
		}
		o.moim = slices.Concat(o.moim, fresh)
		c.Sent = append(c.Sent[max(0, len(c.Sent)-maxSent):], refs(fresh)...)
	} else if len(fresh) > 0 {
		block = slices.Concat(block, fresh)
		c.Block = slices.DeleteFunc(c.Block, func(old store.Line) bool { return slices.Contains(refs(fresh), old.Ref) })
		c.Block, c.Additions = append(c.Block, fresh...), c.Additions+1
	}
	if reach.Agents.Works() {
		o.agents = slices.Concat(brief, block)
	}
	c.Prompts++
	o.next = c
	return o
}

// brief is made at a session's first prompt, and only checked after that.
func (h *Handler) brief(r *request, c store.Conversation) []store.Line {
	if c.Prompts > 0 {
		return h.valid(c.Brief)
	}
	return h.Memory.Brief(r.settings.Scope(r.project), c.Key, recall.BriefBudget-recall.FrameSize(r.project))
}

// valid leaves out the lines that cannot be vouched for now. They stay in the
// conversation, since goose's store may only have been busy.
func (h *Handler) valid(lines []store.Line) []store.Line {
	return slices.DeleteFunc(slices.Clone(lines), func(line store.Line) bool { return !h.Memory.Valid(line) })
}

// hits returns a prompt's new hits, or why it gets none.
func (h *Handler) hits(r *request, c store.Conversation, byMOIM bool, given []string) ([]recall.Hit, string) {
	const leastShare = 3 // of the budget, however long the project's name makes the frame
	prompt := recall.Prompt{
		Redacted: r.prompt(), Scope: r.settings.Scope(r.project), Self: c.Key, Given: given, Private: !h.mayQuote(r), Forbids: r.forbids,
		Strictness: r.settings.Strictness, Budget: max(r.settings.Budget-recall.FrameSize(r.project), r.settings.Budget/leastShare),
	}
	switch {
	case byMOIM || c.Prompts == 0:
	case c.Additions >= maxAdditions:
		return nil, "AGENTS.md has changed three times in this session; `gander goose` has no such limit"
	default:
		prompt.Strictness *= recall.Strict
	}
	return h.Memory.Recall(prompt)
}

// slashCommand returns the command that a prompt is, or "". A path is not one.
func slashCommand(prompt string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(prompt), " ")
	if len(word) < 2 || word[0] != '/' || strings.ContainsAny(word[1:], "/.\n") {
		return ""
	}
	if _, err := os.Lstat(word); err == nil && !history.IsHousekeeping(word) { // as in "/tmp is full"
		return ""
	}
	return word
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
