package daemon

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc"

	"gander/daemon/delivery"
	"gander/hookshim"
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
	briefSent    = "brief"
	loggedPrompt = 300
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
func (d *daemon) prompt(ctx context.Context, v *visit) {
	if v.database != nil && d.memory.Behind(v.database, v.live.LastRow) {
		d.follower.await(ctx, d.follower.request(recall.Look), freshUp)
	}
	d.newTurn(v)
	reach := d.inspector.Inspect(v.Goose, v.live, v.settings.AllowTracked)
	o := offer{silence: v.off}
	if v.off == "" {
		o = d.compose(v, reach)
	}
	wanted := wants(reach, recall.Block(v.project, o.agents), recall.Block(v.project, o.moim))
	errs := d.board.Prompt(ctx, v.reader(), wanted)
	if isHousekeeping(slashCommand(v.Event.Message)) {
		d.board.Stop(v.Event.SessionID, false)
	}

	entry := d.entry(v)
	entry.Silence = o.silence
	for i, w := range wanted {
		name := []string{"AGENTS.md", "MOIM"}[i]
		if w.Problem != "" {
			entry.Remarks = append(entry.Remarks, w.Problem)
		} else if errs[i] != nil {
			entry.Remarks = append(entry.Remarks, name+" was left empty: "+errs[i].Error())
		} else if w.Body != "" {
			entry.Injected, entry.Bytes = append(entry.Injected, store.Injection{Channel: name, Text: w.Body}), entry.Bytes+len(w.Body)
		}
	}
	carrier := errs[0]
	if reach.MOIM.Works() {
		carrier = errs[1]
	}
	if carrier != nil {
		entry.Silence, o.hits = cmp.Or(entry.Silence, carrier.Error()), nil
	} else if v.off == "" {
		d.journal.update(o.next)
	}
	for _, hit := range o.hits {
		entry.Hits = append(entry.Hits, store.Given{SessionID: hit.Key.ID, Words: hit.Words})
	}
	entry.Refs = append(entry.Refs, refs(slices.Concat(o.agents, o.moim))...)
	d.finish(entry)
}

func (d *daemon) compose(v *visit, reach delivery.Reach) offer {
	scope, frame := v.settings.Scope(v.project), recall.FrameSize(v.project)
	c := d.journal.conversation(v.live.Key, v.project)
	if c.FirstRow != 0 && c.FirstRow != v.live.FirstRow {
		c.Sent = nil // compaction has dropped the turn contexts
	}
	c.FirstRow = v.live.FirstRow
	command := slashCommand(v.Event.Message)
	var briefing conc.WaitGroup
	switch {
	case !reach.Agents.Works() && !reach.MOIM.Works():
		return offer{next: c, silence: "no file reaches this goose: run `gander doctor`"}
	case isHousekeeping(command):
		return offer{next: c, silence: "goose runs " + command + " itself"}
	case c.Prompts == 0:
		briefing.Go(func() { c.Brief = d.memory.Brief(scope, v.live.Key, recall.BriefBudget-frame) })
	default:
		stale := func(line store.Line) bool { return !d.memory.Valid(line) }
		c.Brief, c.Block = slices.DeleteFunc(c.Brief, stale), slices.DeleteFunc(c.Block, stale)
	}

	var o offer
	prompt := recall.Prompt{
		Text: v.Event.Message, Scope: scope, Self: c.Key, Given: slices.Concat(c.Sent, refs(c.Block)),
		Strictness: v.settings.Strictness, Budget: max(v.settings.Budget-frame, v.settings.Budget/3),
	}
	switch {
	case command != "":
		o.silence = "it is a slash command"
	case reach.MOIM.Works() || c.Prompts == 0:
		o.hits, o.silence = d.memory.Recall(prompt)
	case c.Additions >= maxAdditions:
		o.silence = "AGENTS.md has changed three times in this session; `gander goose` has no such limit"
	default:
		prompt.Strictness *= recall.Strict
		o.hits, o.silence = d.memory.Recall(prompt)
	}
	briefing.Wait()
	var fresh []store.Line
	for _, hit := range o.hits {
		fresh = append(fresh, hit.Line)
	}
	if reach.MOIM.Works() {
		if !reach.Agents.Works() && !slices.Contains(c.Sent, briefSent) {
			o.moim, c.Sent = c.Brief, append(c.Sent, briefSent)
		}
		o.moim = slices.Concat(o.moim, fresh)
		c.Sent = append(c.Sent[max(0, len(c.Sent)-maxSent):], refs(fresh)...)
	} else if len(fresh) > 0 {
		c.Block, c.Additions = append(c.Block, fresh...), c.Additions+1
	}
	if reach.Agents.Works() {
		o.agents = slices.Concat(c.Brief, c.Block)
	}
	c.Prompts++
	o.next = c
	return o
}

// isHousekeeping reports whether goose answers a command itself. It then reads
// neither file, and fires no Stop.
func isHousekeeping(command string) bool {
	return command == "/compact" || command == "/summarize" || command == "/clear"
}

// slashCommand returns the command that a prompt is, or "". A path is not one.
func slashCommand(prompt string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(prompt), " ")
	if len(word) < 2 || word[0] != '/' || strings.ContainsAny(word[1:], "/.\n") {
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

// entry starts a line of `gander log`. It quotes no prompt that the user has
// asked goose or gander not to keep.
func (d *daemon) entry(v *visit) store.Recall {
	entry := store.Recall{
		Time: time.Unix(0, v.Started), SessionID: v.Event.SessionID, Project: v.project, Event: v.Event.Name,
		Hits: []store.Given{}, Injected: []store.Injection{}, Refs: []string{v.live.Ref()},
	}
	if v.off == "" && !v.live.Ignored && !d.memory.Banned(v.live.Key) {
		entry.Prompt = history.Clean(v.Event.Message, loggedPrompt)
	}
	if v.Cut {
		entry.Remarks = append(entry.Remarks, fmt.Sprintf("only the first %d KiB of the prompt were searched", hookshim.MaxPrompt>>10))
	}
	return entry
}

func (d *daemon) finish(entry store.Recall) {
	entry.Millis = millis(time.Since(entry.Time))
	d.journal.record(entry)
}
