package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"gander/recall"
)

// printer is the only way text leaves a command. It drops control characters
// from every argument, so that history cannot command the terminal.
type printer struct {
	w        io.Writer
	terminal bool
	colour   bool
}

func newPrinter(f *os.File) *printer {
	terminal := term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
	return &printer{w: f, terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == ""}
}

// styled is text that is already printable, and may hold gander's own colours.
type styled string

const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "1;33"
)

func (p *printer) paint(style, text string) styled {
	if text = recall.Printable(text); !p.colour || text == "" {
		return styled(text)
	}
	return styled("\x1b[" + style + "m" + text + "\x1b[0m")
}

func (p *printer) line(format string, args ...any) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = recall.Printable(arg)
		case error:
			args[i] = recall.Printable(arg.Error())
		}
	}
	_, _ = fmt.Fprintf(p.w, format+"\n", args...) // a closed pipe ends the program by itself
}

// indented prints text of several lines.
func (p *printer) indented(margin, text string) {
	for line := range strings.Lines(text) {
		p.line("%s", strings.TrimRight(margin+line, " \r\n"))
	}
}

// json also escapes the control characters that JSON allows bare.
func (p *printer) json(value any) error {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	_, err := io.WriteString(p.w, out.String())
	return err
}
