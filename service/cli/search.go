package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/service/internal/phrase"
)

func (a *app) search() *cobra.Command {
	return a.asks(&cobra.Command{
		Use: "search QUERY", Short: "Search earlier sessions",
		Long:    "Search earlier sessions of the current project. Words in double quotes must appear\nas written, and a typo is forgiven. A QUERY of - is read from standard input.",
		Example: "  gander search jwt refresh bug\n  gander search --all '\"connection refused\" postgres last week'",
	}, "a query", func(q daemon.Question) error {
		reply, err := call(a, daemon.SearchOp, q)
		if err != nil {
			return err
		}
		if reply.Corrected != "" {
			a.err.line("Showing results for: %s", reply.Corrected)
		}
		err = a.answered(reply, len(reply.Hits)+len(reply.Notes)+len(reply.Corrections), reply.Caveats, "No hits", func() { a.printHits(reply, cmp.Or(reply.Corrected, q.Text)) })
		if len(reply.Elsewhere) > 0 {
			for i, name := range reply.Elsewhere {
				reply.Elsewhere[i] = a.tilde(name)
			}
			a.err.line("There are hits elsewhere: %s. Add --all to see them.", strings.Join(reply.Elsewhere, ", "))
		}
		return err
	})
}

func (a *app) printHits(reply daemon.SearchReply, query string) {
	for _, note := range reply.Notes {
		a.out.line("%s %d  %s\n", a.out.paint(bold, "note"), note.ID, a.highlight(note.Text, query))
	}
	for _, c := range reply.Corrections {
		a.out.line("%s %s  %s  %s\n", a.out.paint(bold, "correction"), c.ID, phrase.Date(c.Time), a.highlight(c.Line(), query))
	}
	for i, hit := range reply.Hits {
		if len(hit.Copies) > 0 {
			hit.Excerpts = append(hit.Excerpts, "copies: "+strings.Join(hit.Copies, ", "))
		}
		a.item(i, hit.Session, hit.Excerpts, query)
	}
}

func (a *app) highlight(text, query string) styled {
	text = recall.Printable(text)
	var out styled
	at := 0
	for _, span := range recall.Spans(query, text) {
		out, at = out+styled(text[at:span[0]])+a.out.paint(yellow, text[span[0]:span[1]]), span[1]
	}
	return out + styled(text[at:])
}
