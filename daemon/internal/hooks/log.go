package hooks

import (
	"cmp"
	"errors"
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
	return r.off == "" && !r.doubtful && !r.Live.Ignored && !h.Memory.Banned(r.Live.Key)
}

// movedEvent stands in the log for a text that left its file in mid-turn.
const movedEvent = "Moved"

// logPrompt records an offer, and where it went.
func (h *Handler) logPrompt(r *request, o offer, parcel delivery.Parcel, receipt delivery.Receipt) {
	entry := h.entry(r)
	entry.Silence, entry.Fix = o.silence, o.fix
	for i, w := range parcel.Wants {
		switch {
		case receipt.Errs[i] != nil:
			entry.Remarks = append(entry.Remarks, w.Name+" was left empty: "+receipt.Errs[i].Error())
		case w.Problem != "":
			entry.Remarks = append(entry.Remarks, w.Problem)
		case w.Body != "" && i >= receipt.Linked:
			inject(&entry, w.Name, w.Body)
		}
	}
	injectLinked(&entry, parcel, receipt)
	entry.Hits = given(o.hits)
	entry.Refs = append(entry.Refs, refs(slices.Concat(o.standing, o.passing))...)
	h.record(entry)
}

func given(hits []recall.Hit) []store.Given {
	all := []store.Given{}
	for _, hit := range hits {
		all = append(all, store.Given{SessionID: hit.Key.ID, Words: hit.Words, Ref: hit.Key.Ref()})
	}
	return all
}

// logMove records that another goose has come while a prompt's text was in a file.
func (h *Handler) logMove(r *request, o offer, parcel delivery.Parcel, receipt delivery.Receipt) {
	entry := h.entry(r)
	entry.Time, entry.Event, entry.Remarks = time.Now(), movedEvent, []string{"another goose came in mid-turn, so the text left its file"}
	if err := errors.Join(receipt.Errs...); err != nil {
		entry.Silence = "the rest of the turn goes without it: " + err.Error()
	}
	injectLinked(&entry, parcel, receipt)
	entry.Refs = append(entry.Refs, refs(slices.Concat(o.standing, o.passing))...)
	if len(entry.Injected) == 0 || h.stillValid(o) {
		h.record(entry)
	}
}

func (h *Handler) stillValid(o offer) bool {
	lines := slices.Concat(o.standing, o.passing)
	return len(h.valid(lines)) == len(lines)
}

func injectLinked(entry *store.Recall, parcel delivery.Parcel, receipt delivery.Receipt) {
	if receipt.Linked > 0 && receipt.Errs[receipt.Linked-1] == nil {
		inject(entry, delivery.LinkName, parcel.Linked(receipt.Linked))
	}
}

func inject(entry *store.Recall, channel, text string) {
	entry.Injected = append(entry.Injected, store.Injection{Channel: channel, Text: text})
	entry.Bytes += len(text)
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
		credit(&entry, *advice)
	}
	h.record(entry)
}

// logFix records a fix that joined a turn's block.
func (h *Handler) logFix(r *request, line string, advice recall.Advice) {
	entry := h.entry(r)
	entry.Remarks = append(entry.Remarks, "a command failed with an error that has a known fix")
	inject(&entry, delivery.LinkName, line)
	credit(&entry, advice)
	h.record(entry)
}

func credit(entry *store.Recall, advice recall.Advice) {
	entry.Hits = []store.Given{{SessionID: advice.ID, Words: strings.Fields(advice.Signature)}}
	entry.Refs = append(entry.Refs, advice.Ref)
}

func (h *Handler) entry(r *request) store.Recall {
	entry := store.Recall{
		Time: r.began(), SessionID: r.Event.SessionID, Project: r.project, Event: r.Event.Name,
		Hits: []store.Given{}, Injected: []store.Injection{}, Refs: []string{r.Live.Ref()},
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
