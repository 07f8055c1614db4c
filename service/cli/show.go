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
	"gander/service/internal/phrase"
)

func (a *app) show() *cobra.Command {
	var markdown, talk bool
	var window recall.Window
	cmd := a.reports(&cobra.Command{
		Use: "show ID", Short: "Print a session, or with `last` the project's latest", Args: needsOne("a session id"),
		RunE: func(_ *cobra.Command, args []string) error {
			if markdown && a.json {
				return usagef("--markdown and --json exclude each other")
			}
			if window.From < 0 || window.Limit < 0 {
				return usagef("--from and --limit take a number above 0")
			}
			ref, _, err := a.named(args[0])
			if err != nil {
				return err
			}
			t, err := a.transcript(ref, window)
			if err != nil {
				return err
			}
			if talk {
				t = t.Talk()
			}
			err = a.report(t, func() {
				if markdown {
					printMarkdown(a.out, t)
				} else {
					a.page(func(p *printer) { a.printTranscript(p, t) })
				}
			})
			if len(t.Messages) < t.Total {
				a.err.line("That is %d of its %s.", len(t.Messages), phrase.Count(t.Total, "message"))
			}
			if what := t.Agent + " no longer has this session"; t.Expired && !t.Cleared {
				a.err.line("%s. gander keeps it until `gander forget %s`.", what, recall.ShortID(t.ID))
			} else if t.Deleted {
				if t.Cleared {
					what = "This was cleared from the session"
				}
				a.err.line("%s. gander keeps it for %.0f days, or until `gander forget %s`.", what, store.DeletedFor.Hours()/24, t.Ref)
			}
			for _, part := range t.Parts {
				a.err.line("More of this session, cleared or said in another folder (%s, %s): gander show %s", a.tilde(part.Dir), part.Title, part.Ref)
			}
			for _, other := range t.Others {
				a.err.line("An older session had this id (%s, %s): gander show %s", phrase.Date(other.Time), other.Title, other.Ref)
			}
			return err
		},
	})
	cmd.Flags().BoolVar(&markdown, "markdown", false, "print Markdown")
	cmd.Flags().BoolVar(&talk, "talk", false, "leave out what the tools put out")
	cmd.Flags().BoolVar(&window.Diffs, "diffs", false, "print edits as diffs")
	cmd.Flags().IntVar(&window.From, "from", 0, "start at message `N`")
	cmd.Flags().IntVarP(&window.Limit, "limit", "n", 0, "print at most `N` messages")
	return cmd
}

// transcript asks in the older way if that will do, since an older daemon may still be running.
func (a *app) transcript(ref string, window recall.Window) (recall.Transcript, error) {
	if window == (recall.Window{}) {
		return call(a, daemon.ShowOp, daemon.Question{Text: ref, All: true})
	}
	return call(a, daemon.ShowPartOp, daemon.ShowPart{Ref: ref, Window: window})
}

// outputOf is what stands below a call: an edit's diff if that was asked for and it worked, or else its output.
func outputOf(m recall.Message) string {
	if m.Status == "failed" {
		return m.Output
	}
	return cmp.Or(m.Diff, m.Output)
}

func (a *app) printTranscript(p *printer, t recall.Transcript) {
	p.line("%s  %s  %s  %s", p.paint(bold, t.ID), phrase.Date(t.Time), p.paint(faint, a.tilde(t.Dir)), t.Title)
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
		p.indented("  │ ", outputOf(m))
	}
}

func printMarkdown(p *printer, t recall.Transcript) {
	p.line("# %s\n\nSession %s, %s, in `%s`", cmp.Or(t.Title, t.ID), t.ID, phrase.Date(t.Time), t.Dir)
	for _, m := range t.Messages {
		if m.Status == "" {
			p.line("\n## %s\n\n%s", m.Kind, m.Text)
			continue
		}
		body, fence := recall.Printable(strings.TrimSpace(m.Text+"\n"+outputOf(m))), "```"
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
