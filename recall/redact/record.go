package redact

import "strings"

var (
	// nameFields hold a name whose value is in another field.
	nameFields = wordsOf("name key id parameterkey parametername optionname")
	fieldMarks = classOf(" \t\"'\\:=")
)

// valueInRecord masks the field called value in a record that gives the name in
// a field of its own, whatever their order and whatever lies between.
func (s *scan) valueInRecord(n name) bool {
	const longestGap = 8
	end := fieldMarks.skipBack(s.text, dotted.skipBack(s.text, n.start, longestName), longestGap)
	field := span{letters.skipBack(s.text, end, longestName), end}
	if !nameFields.of(field.in(s.text)) || end+1 >= n.start {
		return false
	}
	record := recordAround(s.text, span{field.start, n.end})
	for at := record.start; at < record.end; at++ {
		if !hasFolded(s.text[at:], "value") || !startsWord(s.text, at) {
			continue
		}
		end := at + len("value")
		if marks := s.text[end:fieldMarks.skip(upTo(s.text, end+longestGap), end)]; strings.ContainsAny(marks, ":=") {
			n.span = span{at, end} // the field stands in for the name
			w := s.walkFrom(n)
			return w.run()
		}
	}
	return false
}

// recordAround returns the list item, object or tag that holds a field.
func recordAround(text string, field span) span {
	isBorder := func(at int) bool {
		c := text[at]
		return strings.IndexByte("{}<>()", c) >= 0 || c == '\n' && byteAt(text, at+1) == '\n' ||
			c == '-' && byteAt(text, at+1) == ' ' && spaces[byteAt(text, at-1)]
	}
	record := field
	for record.start > max(0, field.start-reach) && !isBorder(record.start-1) {
		record.start--
	}
	for record.end < min(len(text), field.end+reach) && !isBorder(record.end) {
		record.end++
	}
	return record
}
