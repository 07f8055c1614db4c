package hooks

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
func (h *Handler) mayQuote(r *request) bool {
	return r.off == "" && !r.live.Ignored && !h.Memory.Banned(r.live.Key)
}

// logPrompt records an offer, and what came of writing each of its files.
func (h *Handler) logPrompt(r *request, o offer, wanted []delivery.Want, errs []error) {
	entry := h.entry(r)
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
	h.record(entry)
}

// logRefusal records a block, by a guard rule or with advice.
func (h *Handler) logRefusal(r *request, reason string, advice *recall.Advice) {
	entry := h.entry(r)
	entry.Injected = []store.Injection{{Channel: r.Event.Name, Text: history.Clean(reason, hookshim.MaxPrompt)}}
	entry.Bytes = len(reason)
	if call := cmp.Or(r.Event.ToolInput.Path, r.Event.ToolInput.Command); call != "" && h.mayQuote(r) {
		entry.Remarks = append(entry.Remarks, "refused: "+history.Clean(call, loggedText))
	}
	if advice != nil {
		entry.Hits = []store.Given{{SessionID: advice.ID, Words: strings.Fields(advice.Signature)}}
		entry.Refs = append(entry.Refs, advice.Ref)
	}
	h.record(entry)
}

func (h *Handler) entry(r *request) store.Recall {
	entry := store.Recall{
		Time: r.began(), SessionID: r.Event.SessionID, Project: r.project, Event: r.Event.Name,
		Hits: []store.Given{}, Injected: []store.Injection{}, Refs: []string{r.live.Ref()},
	}
	if h.mayQuote(r) {
		entry.Prompt = r.prompt().Shorten(loggedText)
	}
	if r.Cut {
		entry.Remarks = append(entry.Remarks, fmt.Sprintf("only the first %d KiB of the prompt were searched", hookshim.MaxPrompt>>10))
	}
	return entry
}

func (h *Handler) record(entry store.Recall) {
	entry.Millis = millis(time.Since(entry.Time))
	h.Journal.Record(entry)
}
