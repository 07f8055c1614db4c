package markdown

import (
	"strings"

	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Rows tells each row of some Markdown's tables as a statement, with each cell after its column's name.
func Rows(source string) (rows []Statement) {
	w := walker{source: []byte(source)}
	for n := theParser().Parse(text.NewReader(w.source)).FirstChild(); n != nil; n = n.NextSibling() {
		if n.Kind() != east.KindTable {
			continue
		}
		header := n.FirstChild()
		for row := header.NextSibling(); row != nil; row = row.NextSibling() {
			var cells []string
			for name, cell := header.FirstChild(), row.FirstChild(); name != nil && cell != nil; name, cell = name.NextSibling(), cell.NextSibling() {
				if value := strings.TrimSpace(w.inline(cell)); value != "" {
					cells = append(cells, strings.TrimPrefix(w.inline(name)+": "+value, ": "))
				}
			}
			if len(cells) == 2 && strings.TrimSpace(w.inline(header)) == "" { // a label and its value
				cells = []string{cells[0] + ": " + cells[1]}
			}
			rows = append(rows, Statement{Text: Ended(strings.Join(cells, "; ")), Listed: true})
		}
	}
	return rows
}
