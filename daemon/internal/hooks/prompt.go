package hooks

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/conc"

	"gander/daemon/delivery"
	"gander/daemon/internal/worker"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/history"
	"gander/recall/store"
)

// prompt gives this session what it should see. If something is forgotten, excluded or
// paused meanwhile, it starts again.
func (h *Handler) prompt(ctx context.Context, hook hookshim.Hook) {
	analysed := sync.OnceValue(func() recall.Redacted { return h.Memory.Analyse(hook.Event.Message) })
	var analysing conc.WaitGroup // while the session is looked up
	defer analysing.Wait()
	analysing.Go(func() { analysed() })
	for {
		begun, r := time.Now(), h.newRequest(hook)
		if r.prompt = analysed; !h.tryPrompt(ctx, begun, r) || ctx.Err() != nil {
			return
		}
	}
}

func (h *Handler) tryPrompt(ctx context.Context, begun time.Time, r *request) (overtaken bool) {
	h.freshen(ctx, r)
	h.newTurn(r)
	reach, reader := h.reach(r), r.reader()
	reader.NoLink = reach.MCP.Problem
	byMOIM, noLink := h.Board.Ways(reader, reach.MOIM)
	command := slashCommand(r.Event.Message)

	var o offer
	switch {
	case r.off != "":
		o.silence, o.fix = r.off, r.Fix
	case history.IsHousekeeping(command) || history.AsksGoose(r.Event.Message):
		o.silence = "goose runs " + command + " itself"
	case r.stateMachine() && strings.HasPrefix(r.Event.Message, "!"):
		o.silence = "goose runs a !command itself"
	case !reach.Agents.Works() && !byMOIM && noLink != "":
		o.silence, o.fix = "nothing reaches this goose's model: "+reach.Agents.Problem+", and "+noLink, reach.Agents.Fix
	default:
		o = h.compose(r, ways{reach.Agents.Works(), byMOIM, noLink == ""}, command, func(standing []store.Line) {
			h.Board.Foresee(reader, delivery.Parcel{Wants: wants(reach, recall.Block(r.project, standing), ""), Begun: begun})
		})
	}

	parcel := delivery.Parcel{Wants: wants(reach, recall.Block(r.project, o.standing), recall.Block(r.project, o.passing)), Stored: r.stored(), Begun: begun}
	if len(o.passing) > 0 {
		parcel.Joined = recall.Block(r.project, o.joined.standing)
	}
	var recording sync.Mutex // so that a move is recorded after the prompt
	recording.Lock()
	defer recording.Unlock()
	parcel.Moved = func(receipt delivery.Receipt) {
		go worker.Try(h.Log, "move", func() {
			recording.Lock()
			defer recording.Unlock()
			_ = h.keep(r, o, receipt) // the log tells of a failure
			h.logMove(r, o, parcel, receipt)
		})
	}
	receipt := h.Board.Deliver(ctx, reader, parcel)
	if errors.Is(receipt.Errs[0], delivery.ErrOvertaken) {
		return true
	}
	if history.IsHousekeeping(command) {
		h.Board.EndTurn(r.Name)
	}
	if err := h.keep(r, o, receipt); err != nil {
		o.silence, o.hits = cmp.Or(o.silence, err.Error()), nil
	}
	h.logPrompt(r, o, parcel, receipt)
	return false
}

// keep notes what the model now has, or returns why it does not have the hits.
func (h *Handler) keep(r *request, o offer, receipt delivery.Receipt) error {
	carrier := 0
	if o.joined != nil {
		carrier = len(receipt.Errs) - 1
	}
	if err := receipt.Errs[carrier]; err != nil || o.next.Prompts == 0 {
		return err
	}
	if o.joined != nil && receipt.Linked > carrier {
		o = *o.joined
	}
	h.Journal.Update(o.next, r.began())
	return nil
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
