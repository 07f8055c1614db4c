package redact

import "strings"

// widestRow bounds a row of a table.
const widestRow = 512

// table masks the column that a name heads, in Markdown, CSV, a program's
// output or an INSERT. It reports whether the name is such a heading.
func (s *scan) table(n name) bool {
	if n.start < s.tableDone {
		return false
	}
	divider := dividerBeside(s.text, n)
	if divider == "" {
		return false
	}
	line := span{lineStart(s.text, n.start, widestRow), lineEnd(upTo(s.text, n.end+widestRow), n.end)}
	if divider == "," && s.insert(n, line) {
		return true
	}
	if notInHeadings.any(line.in(s.text)) {
		s.tableDone = line.end
		return false
	}
	var room [16]span
	var kinds []kind
	if next := s.text[line.end:lineEnd(upTo(s.text, line.end+widestRow), min(line.end+1, len(s.text)))]; strings.Contains(next, divider) || rulers.all(strings.TrimSpace(next)) && len(next) > 3 {
		kinds = s.headingKinds(cells(room[:0], s.text, line, divider))
	}
	if kinds == nil {
		s.tableDone = line.end
		return false
	}
	before := len(s.secrets)
	for s.tableDone = line.end; s.tableDone < len(s.text); s.tableDone = line.end {
		line.start = s.tableDone + 1
		line.end = lineEnd(upTo(s.text, line.start+widestRow), line.start)
		if rulers.all(line.in(s.text)) && line.end-line.start > 2 {
			continue
		}
		row := cells(room[:0], s.text, line, divider)
		if len(row) != len(kinds) {
			break
		}
		s.row(row, kinds)
	}
	return len(s.secrets) > before
}

var (
	rulers        = classOf("-=+|: \t\r─┼├┤")
	cellPadding   = classOf(" \r\"'`*")
	notInHeadings = classOf(":={}")
)

// dividerBeside returns what sets a name off as a cell, if anything does.
func dividerBeside(text string, n name) string {
	const widestPadding = 32
	after := text[cellPadding.skip(upTo(text, n.end+widestPadding), n.end):]
	lastInRow := after == "" || after[0] == '\n' || after[0] == ')'
	before := text[:cellPadding.skipBack(text, n.start, widestPadding)]
	for _, divider := range [...]string{"|", ",", "\t", ";", "│"} {
		if strings.HasPrefix(after, divider) || lastInRow && strings.HasSuffix(before, divider) {
			return divider
		}
	}
	if strings.HasPrefix(text[n.end:], "  ") || lastInRow && strings.HasSuffix(text[:n.start], "  ") {
		return "  "
	}
	return ""
}

// cells appends the cells of a line to row, without their padding.
func cells(row []span, text string, line span, divider string) []span {
	text = text[:line.end]
	for at := line.start; at <= line.end; {
		end := line.end
		if i := strings.Index(text[at:], divider); i >= 0 {
			end = at + i
		}
		start := cellPadding.skip(text[:end], at)
		if cell := (span{start, cellPadding.skipBack(text, end, end-start)}); cell.end > cell.start || divider != "  " {
			row = append(row, cell)
		}
		at = end + len(divider)
	}
	return row
}

// headingKinds returns the kind of each heading, or nil if they are no headings.
func (s *scan) headingKinds(headings []span) []kind {
	const longest = 32
	filled := 0
	for _, h := range headings {
		if text := h.in(s.text); len(text) > longest {
			return nil
		} else if text != "" {
			filled++
		}
	}
	if filled < 2 {
		return nil
	}
	kinds := make([]kind, len(headings))
	for i, h := range headings {
		kinds[i] = kindOfLabel(h.in(s.text))
	}
	return kinds
}

// row masks the cells that look like what their headings promise.
func (s *scan) row(row []span, kinds []kind) {
	for i, cell := range row {
		text, k := cell.in(s.text), kinds[i]
		if k >= token && len(text) >= shortest[k][beside] && !blanks.any(text) && !isCode(text) && lookOf(text) >= needed[k][beside] {
			s.add(cell)
		}
	}
}

// insert masks the values of INSERT INTO t (a, password) VALUES (…), (…).
func (s *scan) insert(n name, line span) bool {
	open, end := strings.LastIndexByte(s.text[line.start:n.start], '('), strings.IndexByte(s.text[n.end:line.end], ')')
	if open < 0 || end < 0 {
		return false
	}
	at := spaces.skip(upTo(s.text, line.end+widestRow), n.end+end+1)
	if !hasFolded(s.text[at:], "values") {
		return false
	}
	kinds := s.headingKinds(cells(nil, s.text, span{line.start + open + 1, n.end + end}, ","))
	for at += len("values"); kinds != nil; {
		if at = tupleGaps.skip(s.text, at); byteAt(s.text, at) != '(' {
			break
		}
		var row []span
		if row, at = tuple(upTo(s.text, at+widestRow), at+1); len(row) == len(kinds) {
			s.row(row, kinds)
		}
	}
	s.tableDone = at
	return true
}

var tupleGaps = classOf(" \t\r\n,")

// tuple reads SQL values up to the closing bracket. Each is the first string in
// it, so that crypt('x', …) gives x.
func tuple(text string, at int) (row []span, end int) {
	row = []span{{}}
	for depth := 1; at < len(text) && depth > 0; at++ {
		switch c := text[at]; {
		case c == '\'' || c == '"':
			v := quotedValue(text, at+1, text[at:at+1])
			if last := &row[len(row)-1]; last.end == 0 {
				*last = v.span
			}
			at = v.after - 1
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 1:
			row = append(row, span{})
		}
	}
	return row, at
}
