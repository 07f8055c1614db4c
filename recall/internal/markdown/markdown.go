// Package markdown turns what a model wrote into plain statements.
//
// A statement can be quoted alone without changing its meaning. So a list stays
// with the sentence that introduces it, and a sentence that starts with "but"
// stays with the one that it qualifies.
package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"gander/recall/internal/prose"
)

// Statement is one or more sentences, with no markup but backticks.
type Statement struct {
	Text string
	// Section is the heading or the bold label that it stands under, or "".
	Section string
	// Listed says that it is an item of a list.
	Listed bool
	// Follows says that it goes on from other words in its paragraph.
	Follows bool
	// Items are those of a list that it introduces, which Text then ends with, after Lead.
	Lead  string
	Items []string
}

var theParser = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList)).Parser()
})

// boldMark is bold text that ends in a Chinese or Japanese mark. With no space after it, Markdown would leave its stars.
var boldMark = regexp.MustCompile(`(?m)\*\*([^*\s][^*\n]*)([：。！])\*\*`)

// Statements parses Markdown. Headings, tables and code of more than a line are left out.
func Statements(source string) []Statement {
	if prose.ContainsAny(source, "：**", "。**", "！**") {
		source = boldMark.ReplaceAllString(source, "**$1**$2")
	}
	w := walker{source: []byte(source)}
	w.blocks(theParser().Parse(text.NewReader(w.source)))
	w.close()
	return w.statements
}

type walker struct {
	source     []byte
	heading    string
	label      string // of a paragraph, which holds until the next heading or label
	statements []Statement
	// open says that the last statement ends in a colon, and awaits what it introduces.
	open bool
	// replaced says that it has named an old version of some code, and that the new one is next.
	replaced bool
}

// betweenVersions reports whether a paragraph is only the word that leads from old code to new.
func betweenVersions(text string) bool {
	return slices.Contains([]string{"to", "to this", "with", "with this", "into", "by", "zu", "durch", "a", "por", "par", "на"}, strings.ToLower(strings.Trim(text, " :")))
}

func (w *walker) blocks(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			w.close()
			w.heading, w.label = strings.TrimRight(w.inline(n), ": "), ""
		case *ast.Paragraph, *ast.TextBlock:
			if text := w.inline(n); w.replaced && betweenVersions(text) {
				w.statements[len(w.statements)-1].Text += " " + strings.ToLower(strings.Trim(text, " :")) + ":"
				w.open, w.replaced = true, false
			} else {
				w.paragraph(text, startsBold(n))
			}
		case *ast.List:
			w.list(n)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			// Code that was replaced is left out, since a cut after it would make it the fix.
			if next, ok := n.NextSibling().(*ast.Paragraph); ok && w.open && betweenVersions(w.inline(next)) {
				w.close()
				w.replaced = true
			} else {
				w.code(strings.TrimSpace(string(n.Lines().Value(w.source))))
			}
		case *ast.Blockquote:
			w.quote(n)
		default:
			w.close()
		}
	}
}

func (w *walker) add(sentence string) {
	last := len(w.statements) - 1
	if section := cmp.Or(w.label, w.heading); last >= 0 && w.statements[last].Section == section && (w.open || qualifies(sentence)) {
		w.statements[last].Text += " " + sentence
	} else {
		w.close()
		w.statements = append(w.statements, Statement{Text: sentence, Section: section})
	}
	w.open = strings.HasSuffix(sentence, ":") || strings.HasSuffix(sentence, "：")
}

// close marks that what the last statement introduced is left out.
func (w *walker) close() {
	if w.open {
		w.statements[len(w.statements)-1].Text += " " + prose.Ellipsis
	}
	w.open = false
}

// itemNumber opens an item of a list that was written in bold, where Markdown sees no list.
var itemNumber = regexp.MustCompile(`^\d{1,2}[.)] +`)

func (w *walker) paragraph(text string, bold bool) {
	const longestLabel = 4 // words
	for line := range strings.Lines(text) {
		if bold {
			line = line[len(itemNumber.FindString(line)):]
		}
		label, rest, labelled := strings.Cut(line, ":")
		rest = strings.TrimSpace(rest)
		if short := len(strings.Fields(label)) <= longestLabel && !strings.ContainsAny(label, "`."); bold && short && (labelled || !endsSentence(label)) {
			if w.close(); !labelled || rest == "" || IsTopic(label) {
				w.label, line = strings.TrimSpace(label), rest
			}
		}
		follows := false
		for _, sentence := range prose.Sentences(line) {
			before := len(w.statements)
			if w.add(sentence); len(w.statements) > before {
				w.statements[before].Follows = follows
			}
			follows = follows || strings.ContainsFunc(sentence, unicode.IsLetter)
		}
	}
}

// IsTopic reports whether a label only names a part of a report. Any other is
// part of what its sentence says.
func IsTopic(label string) bool {
	return prose.ContainsAny(strings.ToLower(label), "cause", "problem", "issue", "bug", "fix", "solution", "change", "summary", "result", "test", "verif", "output", "why")
}

func (w *walker) code(code string) {
	const longest = 120
	if w.open && code != "" && len(code) <= longest && !strings.ContainsAny(code, "\n`") {
		w.add("`" + code + "`")
	}
	w.close()
}

func (w *walker) quote(n ast.Node) {
	var sentences []string
	for _, s := range w.within(n) {
		sentences = append(sentences, s.Text)
	}
	if len(sentences) > 0 {
		w.add(`"` + strings.Join(sentences, " ") + `"`)
	}
}

func (w *walker) within(n ast.Node) []Statement {
	inner := walker{source: w.source}
	inner.blocks(n)
	inner.close()
	return inner.statements
}

func (w *walker) list(n *ast.List) {
	var items []string
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		var sentences []string
		inner := w.within(item)
		for _, s := range inner {
			sentences = append(sentences, s.Text)
		}
		text := strings.Join(sentences, " ")
		if len(inner) > 0 && inner[0].Section != "" {
			text = inner[0].Section + ": " + text // a label within a list is its item's own
		} else if text == "" && item.FirstChild() != nil {
			text = strings.TrimSpace(w.inline(item.FirstChild()))
		}
		if text != "" {
			items = append(items, text)
		}
	}
	if w.open && len(items) > 0 {
		lead := &w.statements[len(w.statements)-1]
		lead.Lead, lead.Items = lead.Text, slices.Clone(items)
		for i := range items[:len(items)-1] {
			items[i] = strings.TrimRight(items[i], ".;")
		}
		w.add(Ended(strings.Join(items, "; ")))
		return
	}
	for _, item := range items {
		w.add(Ended(item))
		w.statements[len(w.statements)-1].Listed = true
	}
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, ` "”)`))
	return strings.ContainsRune(".!?…。！？:", last)
}

// Ended gives a statement a full stop if it has none, so that another can follow.
func Ended(text string) string {
	if endsSentence(text) {
		return text
	}
	return text + "."
}

// qualifies reports whether a sentence takes back some of the one before it.
func qualifies(sentence string) bool {
	first, _, _ := strings.Cut(strings.ToLower(sentence[:min(len(sentence), 24)]), " ")
	return slices.Contains([]string{
		"but", "however", "except", "unless", "although", "though", "yet", "aber", "allerdings", "jedoch", "pero", "mais", "cependant", "mas", "porém", "però", "maar", "ale", "но", "однако",
	}, strings.TrimRight(first, ","))
}

func startsBold(n ast.Node) bool {
	emphasis, ok := n.FirstChild().(*ast.Emphasis)
	return ok && emphasis.Level == 2
}

// inline is a block's text. A line break stays only where a new sentence starts.
func (w *walker) inline(block ast.Node) string {
	var out strings.Builder
	_ = ast.Walk(block, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it returns only our own errors
		switch n := n.(type) {
		case *ast.CodeSpan:
			out.WriteByte('`')
		case *ast.Emphasis:
			if text, ok := n.FirstChild().(*ast.Text); ok && text.Segment.Start > 0 && w.source[text.Segment.Start-1] == '_' && n.Level == 2 {
				out.WriteString("__") // as in __init__
			}
		case *east.Strikethrough, *ast.Image:
			return ast.WalkSkipChildren, nil
		case *east.TaskCheckBox:
			if entering && !n.IsChecked {
				out.WriteString("Not done: ")
			}
		default:
			if entering {
				out.WriteString(w.leaf(n))
			}
		}
		return ast.WalkContinue, nil
	})
	return withoutSymbols(out.String())
}

func (w *walker) leaf(n ast.Node) string {
	switch n := n.(type) {
	case *ast.AutoLink:
		return string(n.URL(w.source))
	case *ast.RawHTML:
		return string(n.Segments.Value(w.source))
	case *ast.String:
		return string(n.Value)
	case *ast.Text:
		text := string(n.Segment.Value(w.source))
		if !n.SoftLineBreak() && !n.HardLineBreak() {
			return text
		}
		if next, _ := utf8.DecodeRune(bytes.TrimLeft(w.source[n.Segment.Stop:], " \t\r\n>")); unicode.IsLower(next) {
			return text + " "
		}
		return text + "\n"
	}
	return ""
}

// withoutSymbols drops the ticks and pictures that decorate a report. A cross
// means something, and stays.
func withoutSymbols(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '☀' && (unicode.Is(unicode.So, r) || unicode.Is(unicode.Variation_Selector, r)) && !strings.ContainsRune("❌✗✘✖⚠", r) {
			return -1
		}
		return r
	}, text)
}
