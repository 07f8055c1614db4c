package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestValue bounds what is read of a value to judge it.
const longestValue = 256

// A value is a stretch of text that may be a secret.
type value struct {
	span
	// quote is the closing mark, if the value is quoted.
	quote string
	// after is the place past the value and its closing mark.
	after int
}

func (v value) quoted() bool { return v.quote != "" }

var quotePairs = [...][2]string{
	{`"""`, `"""`}, {"'''", "'''"}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"&quot;", "&quot;"}, {"%22", "%22"}, {"<![CDATA[", "]]>"},
	{"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"}, {"「", "」"}, {"『", "』"},
}

var quoteStarts = classOf("\"'`&%<\xe2\xc2\xe3")

// quoteAt returns the end of the quote at at, and its closing mark. Where the
// quote is escaped, as in JSON inside JSON, so is that mark.
func quoteAt(text string, at int) (end int, closing string) {
	const deepest = 7
	mark := backslashes.skip(upTo(text, at+deepest), at)
	if !quoteStarts[byteAt(text, mark)] {
		return at, ""
	}
	for _, pair := range quotePairs {
		if strings.HasPrefix(text[mark:], pair[0]) {
			if end = mark + len(pair[0]); mark > at {
				return end, text[at:end]
			}
			return end, pair[1]
		}
	}
	return at, ""
}

// quotedValue reads up to the closing mark, or to the line's end if there is none.
func quotedValue(text string, start int, closing string) value {
	for end := start; ; end++ {
		switch c := byteAt(text, end); {
		case c == '\n' || c == '\r':
			end = min(end, len(text))
			return value{span{start, end}, closing, end}
		case c == closing[0] && strings.HasPrefix(text[end:], closing):
			if (closing == "'" || closing == `"` && alnums[byteAt(text, end+2)]) && byteAt(text, end+1) == c && end > start { // SQL's escape, and PowerShell's
				end++
				continue
			}
			return value{span{start, end}, closing, end + len(closing)}
		case c == '\\' && closing[0] == '\\' && quotes[byteAt(text, end+1)]:
			end++
		case c == closing[len(closing)-1] && closing[0] == '\\': // the outer string ends
			return value{span{start, end}, closing, end}
		case c == '\\' && closing == `"` && strings.HasPrefix(text[end+1:], `"; `) && !strings.Contains(text[end+2:lineEnd(upTo(text, end+longestValue), end)], `"`): // no escape there
		case c == '\\' && byteAt(text, end+1) != '\n',
			c == '`' && closing == `"` && byteAt(text, end+1) == '"' && alnums[byteAt(text, end+2)]: // PowerShell's escape
			end++
		}
	}
}

var (
	valueStops = classOf(" \t\r\n\"'`\x00")
	// mayStop holds the bytes at which bareValue has to look closer.
	mayStop = classOf(`\<;&,|`)
)

// bareValue reads an unquoted value, less the punctuation of the sentence or
// the command around it.
func bareValue(text string, start int) value {
	end := start
	for end < len(text) && !valueStops[text[end]] {
		if !isASCII(text[end]) {
			r, size := utf8.DecodeRuneInString(text[end:])
			if !isSpacedLetter(r) && !unicode.Is(unicode.Sc, r) && r != '§' {
				break
			}
			end += size
			continue
		}
		if mayStop[text[end]] && endsValue(text, end) {
			break
		}
		end++
	}
	end = start + len(trimmed(text[start:end]))
	return value{span{start, end}, "", end}
}

// isSpacedLetter is true of the letters of scripts that put spaces between words.
func isSpacedLetter(r rune) bool {
	const firstUnspaced, firstVietnamese, lastVietnamese = 0x0e00, 0x1e00, 0x1eff
	return (r < firstUnspaced || r >= firstVietnamese && r <= lastVietnamese) && (unicode.IsLetter(r) || unicode.IsMark(r))
}

// endsValue tells the marks that end a value from the same marks inside a password.
func endsValue(text string, at int) bool {
	const longestField = 32
	rest := text[at:]
	switch rest[0] {
	case '\\':
		next := backslashes.skip(upTo(rest, 8), 0)
		return valueStops[byteAt(rest, next)] || isSpelledSpace(rest, next-1)
	case '<':
		return strings.HasPrefix(rest, "</") || strings.HasPrefix(rest, "<br") || strings.HasPrefix(rest, "<![")
	case '|':
		return byteAt(rest, 1) == '|'
	}
	if strings.HasPrefix(rest, "&&") && valueStops[byteAt(rest, 2)] || strings.HasPrefix(rest, "&quot;") || strings.HasPrefix(rest, "&amp;") {
		return true
	}
	// The next field of a query or a connection string.
	end := fieldBytes.skip(upTo(rest, longestField), 1)
	if rest[0] == ';' && byteAt(rest, end) == ' ' && end > 3 {
		end = letters.skip(upTo(rest, longestField), end+1)
	}
	return end > 1 && byteAt(rest, end) == '=' && (end <= 3 || !measure(rest[1:end]).isGenerated())
}

var fieldBytes = classOf(alnumBytes + "_-.")

func trimmed(value string) string {
	const mostMarks = 8
	for range mostMarks {
		last := len(value) - 1
		switch c := byteAt(value, last); {
		case strings.HasSuffix(value, "..."):
			return value
		case strings.HasSuffix(value, "**") && !strings.HasSuffix(value, "***"):
			last--
		case c == '.' || c == ',' || c == ';' || c == ':':
		case c == ')' && !strings.Contains(value, "("), c == ']' && !strings.Contains(value, "["), c == '}' && !strings.Contains(value, "{"):
		default:
			return value
		}
		value = value[:last]
	}
	return value
}

// endsLine reports whether nothing but a comment follows at.
func endsLine(text string, at int) bool {
	const longestGap = 40
	if strings.HasPrefix(text[at:], "**") {
		at += 2
	}
	next := blanks.skip(upTo(text, at+longestGap), at)
	c := byteAt(text, next)
	return c == '\n' || c == '\r' || c == '#' && next > at || isSpelledSpace(text, next) || strings.HasPrefix(text[next:], "</") || !isASCII(c) && next == at
}
