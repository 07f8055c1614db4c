package view

import (
	"fmt"
	"html/template"
	"net/url"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"gander/recall"
	"gander/service/internal/phrase"
)

// functions are the templates' own.
func (s *Server) functions() template.FuncMap {
	home := s.setup.Client.Env.Get("HOME")
	return template.FuncMap{
		"text":     recall.Printable,
		"markdown": markdown,
		"sentence": sentence,
		"marked":   marked,
		"count": func(n int, noun string) string {
			return strings.Replace(phrase.Count(n, noun), fmt.Sprint(n), number(n), 1)
		},
		"number": number,
		"bytes":  func(n int) string { return humanize.Bytes(uint64(n)) },
		"date":   phrase.Date,
		"moment": func(t time.Time) string { return t.Local().Format("2006-01-02 15:04") },
		"tilde":  func(path string) string { return phrase.Tilde(path, home) },
		"label":  func(name string) string { return recall.Printable(scope{Name: name}.Label()) },
		"short":  recall.ShortID,
		"id":     idOf,
		"lines":  strings.Lines,
		"link":   sessionLink,
	}
}

func number(n int) string { return humanize.Comma(int64(n)) }

func idOf(ref string) string {
	id, _, _ := strings.Cut(ref, "@")
	return id
}

// sessionLink leads to a session, at a message or with 0 at its start.
func sessionLink(ref string, message int) string {
	link := "session?id=" + url.QueryEscape(ref)
	if message > 0 {
		link += fmt.Sprintf("&at=%d#m%[1]d", message)
	}
	return link
}

// sentence words one of gander's own messages for a page: with a capital, and
// with what it has in backticks as code.
func sentence(message string) template.HTML {
	message = recall.Printable(message)
	if first, size := utf8.DecodeRuneInString(message); size > 0 && !strings.HasPrefix(message, "gander") && !strings.HasPrefix(message, "goose") {
		message = string(unicode.ToUpper(first)) + message[size:]
	}
	var html strings.Builder
	pieces := strings.Split(message, "`")
	for i, piece := range pieces {
		switch piece = template.HTMLEscapeString(piece); {
		case i%2 == 0:
			html.WriteString(piece)
		case i == len(pieces)-1:
			html.WriteString("`" + piece)
		default:
			html.WriteString("<code>" + piece + "</code>")
		}
	}
	return template.HTML(html.String())
}

// marked is text, with the words of a search marked.
func marked(search, text string) template.HTML {
	text = recall.Printable(text)
	var html strings.Builder
	at := 0
	for _, span := range recall.Spans(search, text) {
		html.WriteString(template.HTMLEscapeString(text[at:span[0]]) + "<mark>" + template.HTMLEscapeString(text[span[0]:span[1]]) + "</mark>")
		at = span[1]
	}
	return template.HTML(html.String() + template.HTMLEscapeString(text[at:]))
}
