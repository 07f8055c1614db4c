package daemon

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"gander/daemon/delivery"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
)

// loggedText is how much of a prompt or a command `gander log` keeps.
const loggedText = 300

// mayQuote is false of a session that the user has asked goose or gander not to keep.
func (d *daemon) mayQuote(v *visit) bool {
	return v.off == "" && !v.live.Ignored && !d.memory.Banned(v.live.Key)
}

// logPrompt records an offer, and what came of writing each of its files.
func (d *daemon) logPrompt(v *visit, o offer, wanted []delivery.Want, errs []error) {
	entry := d.entry(v)
	entry.Silence = o.silence
	for i, w := range wanted {
		switch {
		case w.Problem != "":
			entry.Remarks = append(entry.Remarks, w.Problem)
		case errs[i] != nil:
			entry.Remarks = append(entry.Remarks, w.Name+" was left empty: "+errs[i].Error())
		case w.Body != "":
			entry.Injected = append(entry.Injected, store.Injection{Channel: w.Name, Text: w.Body})
			entry.Bytes += len(w.Body)
		}
	}
	for _, hit := range o.hits {
		entry.Hits = append(entry.Hits, store.Given{SessionID: hit.Key.ID, Words: hit.Words})
	}
	entry.Refs = append(entry.Refs, refs(slices.Concat(o.agents, o.moim))...)
	d.record(entry)
}

// logRefusal records a block, by a guard rule or with advice.
func (d *daemon) logRefusal(v *visit, reason string, advice *recall.Advice) {
	entry := d.entry(v)
	entry.Injected = []store.Injection{{Channel: v.Event.Name, Text: history.Clean(reason, hookshim.MaxPrompt)}}
	entry.Bytes = len(reason)
	if call := cmp.Or(v.Event.ToolInput.Path, v.Event.ToolInput.Command); call != "" && d.mayQuote(v) {
		entry.Remarks = append(entry.Remarks, "refused: "+history.Clean(call, loggedText))
	}
	if advice != nil {
		entry.Hits = []store.Given{{SessionID: advice.ID, Words: strings.Fields(advice.Signature)}}
		entry.Refs = append(entry.Refs, advice.Ref)
	}
	d.record(entry)
}

func (d *daemon) entry(v *visit) store.Recall {
	entry := store.Recall{
		Time: time.Unix(0, v.Started), SessionID: v.Event.SessionID, Project: v.project, Event: v.Event.Name,
		Hits: []store.Given{}, Injected: []store.Injection{}, Refs: []string{v.live.Ref()},
	}
	if d.mayQuote(v) {
		entry.Prompt = history.Clean(v.Event.Message, loggedText)
	}
	if v.Cut {
		entry.Remarks = append(entry.Remarks, fmt.Sprintf("only the first %d KiB of the prompt were searched", hookshim.MaxPrompt>>10))
	}
	return entry
}

func (d *daemon) record(entry store.Recall) {
	entry.Millis = millis(time.Since(entry.Time))
	d.journal.record(entry)
}
