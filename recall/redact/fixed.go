package redact

import "strings"

var headerStops = classOf("\r\n'\"`\\")

// cookie masks the whole of a Cookie or Set-Cookie header.
func (s *scan) cookie(trigger span) {
	const shortestValue = 8
	text := upTo(s.text, trigger.end+longestName)
	colon := closingMarks.skip(text, trigger.end)
	if byteAt(text, colon) != ':' {
		return
	}
	start := closingMarks.skip(text, colon+1)
	sign := dotted.skip(text, start)
	if sign == start || byteAt(text, sign) != '=' {
		return
	}
	if isReference(s.text[sign+1 : wordBytes.skip(upTo(s.text, sign+longestName), sign+1)]) {
		return
	}
	end := sign
	for end < len(s.text) && !headerStops[s.text[end]] {
		end++
	}
	if end-sign > shortestValue {
		s.take(span{start, end})
	}
}

// identifiedBy masks the password in SQL's IDENTIFIED [WITH plugin] BY 'x'.
func (s *scan) identifiedBy(trigger span) {
	text, at := upTo(s.text, trigger.end+longestValue), trigger.end
	if hasFolded(text[at:], "with ") {
		at = blanks.skip(text, wordOrQuote.skip(text, at+len("with ")))
	}
	if !hasFolded(text[at:], "by ") && !hasFolded(text[at:], "as '") {
		return
	}
	at = blanks.skip(text, at+len("by "))
	if start, closing := quoteAt(text, at); closing != "" && closing != "`" {
		if isUpper(text[trigger.start+1]) || strings.Contains(strings.ToLower(text[lineStart(text, trigger.start, reach):trigger.start]), "user ") ||
			byteAt(text, trigger.start-2) == '\'' {
			s.addUnlessStandIn(quotedValue(text, start, closing).span)
		}
	} else if v := bareValue(text, at); isUpper(text[trigger.start+1]) && !isUpperCase(v.in(text)) || byteAt(text, v.end) == ';' && lookOf(v.in(text)) >= mixed {
		s.addUnlessStandIn(v.span)
	}
}

var wordOrQuote = classOf(alnumBytes + "_'")

// pgpass masks the last field of PostgreSQL's host:port:database:user:password.
func (s *scan) pgpass(trigger span) {
	line := bareValue(upTo(s.text, trigger.end+longestValue), trigger.end)
	if fields := strings.SplitN(line.in(s.text), ":", 3); len(fields) == 3 && !digits.all(fields[0]) && nameBytes.all(fields[1]) {
		s.addUnlessStandIn(span{line.end - len(fields[2]), line.end})
	}
}
