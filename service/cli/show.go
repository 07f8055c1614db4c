package cli

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"gander/daemon"
	"gander/recall"
	"gander/recall/store"
)

func (a *app) show() *cobra.Command {
	var markdown bool
	cmd := a.reports(&cobra.Command{
		Use: "show ID", Short: "Print a session", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			if markdown && a.json {
				return usagef("--markdown and --json exclude each other")
			}
			t, err := call(a, daemon.ShowOp, daemon.Question{Text: args[0], All: true})
			if err != nil {
				return err
			}
			err = a.report(t, func() {
				if markdown {
					printMarkdown(a.out, t)
				} else {
					a.page(func(p *printer) { a.printTranscript(p, t) })
				}
			})
			if what := "goose no longer has this session"; t.Deleted {
				if t.Cleared {
					what = "This was cleared from the session"
				}
				a.err.line("%s. gander keeps it for %.0f days, or until `gander forget %s`.", what, store.DeletedFor.Hours()/24, t.Ref)
			}
			for _, part := range t.Parts {
				a.err.line("More of this session, cleared or said in another folder (%s, %s): gander show %s", a.tilde(part.Dir), part.Title, part.Ref)
			}
			for _, other := range t.Others {
				a.err.line("An older session had this id (%s, %s): gander show %s", date(other.Time), other.Title, other.Ref)
			}
			return err
		},
	})
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print Markdown")
	return cmd
}

func (a *app) printTranscript(p *printer, t recall.Transcript) {
	p.line("%s  %s  %s  %s", p.paint(bold, t.ID), date(t.Time), p.paint(faint, a.tilde(t.Dir)), t.Title)
	for _, m := range t.Messages {
		switch m.Status {
		case "":
			p.line("\n%s", p.paint(bold, m.Kind))
			p.indented("  ", m.Text)
		case "failed":
			p.line("\n%s %s %s", p.paint(faint, m.Kind), m.Text, p.paint(red, "(failed)"))
		default:
			p.line("\n%s %s", p.paint(faint, m.Kind), m.Text)
		}
		p.indented("  │ ", m.Output)
	}
}

func printMarkdown(p *printer, t recall.Transcript) {
	p.line("# %s\n\nSession %s, %s, in `%s`", cmp.Or(t.Title, t.ID), t.ID, date(t.Time), t.Dir)
	for _, m := range t.Messages {
		if m.Status == "" {
			p.line("\n## %s\n\n%s", m.Kind, m.Text)
			continue
		}
		body, fence := recall.Printable(strings.TrimSpace(m.Text+"\n"+m.Output)), "```"
		for strings.Contains(body, fence) {
			fence += "`"
		}
		p.line("\n**%s** (%s)\n\n%s\n%s\n%s", m.Kind, m.Status, fence, body, fence)
	}
}

// page sends text through the user's pager, on a terminal that has one.
func (a *app) page(write func(*printer)) {
	var text strings.Builder
	write(&printer{w: &text, colour: a.out.colour})
	words := strings.Fields(cmp.Or(os.Getenv("PAGER"), "less"))
	if a.out.terminal && len(words) > 0 {
		pager := exec.Command(words[0], words[1:]...)
		pager.Stdin, pager.Stdout, pager.Stderr = strings.NewReader(text.String()), os.Stdout, os.Stderr
		pager.Env = append(os.Environ(), "LESS="+cmp.Or(os.Getenv("LESS"), "FX")+" -R")
		signal.Ignore(os.Interrupt) // it is the pager's
		if pager.Start() == nil {
			_ = pager.Wait() // quitting early is no failure
			return
		}
	}
	_, _ = io.WriteString(a.out.w, text.String())
}
