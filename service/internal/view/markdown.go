package view

import (
	"bytes"
	"fmt"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"gander/recall"
)

// markdown renders talk, which a stranger may have written. HTML in it is shown as it was
// typed, an image becomes a link, and only a link to the web is one.
func markdown(text string) (template.HTML, error) {
	if isCostly(text) {
		return template.HTML(`<p class="keep">` + template.HTMLEscapeString(recall.Printable(text)) + "</p>"), nil
	}
	var out bytes.Buffer
	err := converter().Convert([]byte(recall.Printable(text)), &out)
	return template.HTML(out.String()), err
}

// isCostly finds text whose parsing would take the square of its length: a table that is
// both wide and long, deep nesting, or a paragraph of little but brackets and stars.
func isCostly(text string) bool {
	const mostCells, deepest, mostMarks = 10_000, 64, 1000
	var columns, marks, cells int
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			columns, marks = 0, 0
		}
		columns = max(columns, strings.Count(line, "|"))
		marks += strings.Count(line, "[") + strings.Count(line, "*") + strings.Count(line, "`")
		nesting := line[:len(line)-len(strings.TrimLeft(line, " \t>-+*.)0123456789"))]
		if cells += columns; cells > mostCells || marks > mostMarks || strings.Count(nesting, ">")+len(strings.Fields(nesting)) > deepest {
			return true
		}
	}
	return false
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	// These are goldmark's own parsers, less the two for HTML and the one that makes a
	// heading of any line above a rule, as pasted logs have.
	reader := parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200), util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400), util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600), util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800), util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(starsOnly{parser.NewEmphasisParser()}, 500)))
	return goldmark.New(
		goldmark.WithParser(reader),
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Linkify),
		goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))))
})

// starsOnly leaves underscores alone, which in talk of code are part of a name like __init__.
type starsOnly struct{ parser.InlineParser }

func (starsOnly) Trigger() []byte { return []byte{'*'} }

// inert renders whatever could lead somewhere, or pass for part of the page.
type inert struct{}

func (inert) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	write := func(kind ast.NodeKind, tags func(n ast.Node, source []byte) (opening, closing string)) {
		r.Register(kind, func(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
			tag, closing := tags(n, source)
			if !entering {
				tag = closing
			}
			_, err := w.WriteString(tag)
			return ast.WalkContinue, err
		})
	}
	write(ast.KindLink, func(n ast.Node, _ []byte) (string, string) { return linkTo(n.(*ast.Link).Destination) })
	write(ast.KindImage, func(n ast.Node, _ []byte) (string, string) {
		opening, closing := linkTo(n.(*ast.Image).Destination)
		return opening + "[image: ", "]" + closing
	})
	write(ast.KindAutoLink, func(n ast.Node, source []byte) (string, string) {
		link := n.(*ast.AutoLink)
		opening, closing := linkTo(link.URL(source))
		return opening + template.HTMLEscapeString(string(link.Label(source))), closing
	})
	write(ast.KindHeading, func(n ast.Node, _ []byte) (string, string) {
		level := min(n.(*ast.Heading).Level+2, 6) // below the page's own
		return fmt.Sprintf("<h%d>", level), fmt.Sprintf("</h%d>\n", level)
	})
}

func linkTo(destination []byte) (opening, closing string) {
	address := string(util.URLEscape(destination, true))
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return `<span class="nolink" title="` + template.HTMLEscapeString(string(destination)) + `">`, "</span>"
	}
	return `<a href="` + template.HTMLEscapeString(address) + `" rel="noreferrer noopener" target="_blank">`, "</a>"
}
