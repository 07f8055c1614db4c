package redact

import "strings"

// longestCommand bounds what is read of one command.
const longestCommand = 1 << 10

// A command reads the words of one simple shell command, and no further. It is
// no parser, since a command may stand in a sentence, a log or JSON.
type command struct {
	text string
	at   int
	// program ends the command when it comes again, so that no word is read
	// over and over.
	program string
}

func commandAt(text string, at int, program string) command {
	return command{upTo(text, at+longestCommand), at, program}
}

var (
	commandEnds = classOf("\r\n;|&`)]#")
	wordEnds    = classOf(" \t\r\n;|`")
)

// next returns the next word with its quotes, and false at the command's end.
func (c *command) next() (span, bool) {
	c.skipGap()
	start := c.at
	if commandEnds[byteAt(c.text, start)] || isSpelledSpace(c.text, start) {
		return span{}, false
	}
	for c.at < len(c.text) && !wordEnds[c.text[c.at]] && !isSpelledSpace(c.text, c.at) && !strings.HasPrefix(c.text[c.at:], "&&") {
		inside, closing := quoteAt(c.text, c.at)
		if closing == "" {
			c.at++
			continue
		}
		v := quotedValue(c.text, inside, closing)
		if v.after == v.end || c.at > start && afterClosingQuote[byteAt(c.text, inside)] { // it closes the string that holds the command
			c.text = c.text[:c.at]
			break
		}
		if c.at = v.after; byteAt(c.text, c.at) == ',' || byteAt(c.text, c.at) == ']' {
			break
		}
	}
	word := span{start, c.at}
	isAgain := c.program != "" && hasFolded(word.in(c.text), c.program) && word.end-start == len(c.program) && byteAt(c.text, blanks.skip(c.text, c.at)) == '-'
	return word, word.end > start && !isAgain
}

// skipGap skips blanks, a line's continuation, and the comma of a list of arguments.
func (c *command) skipGap() {
	for {
		c.at = blanks.skip(c.text, c.at)
		switch rest := c.text[c.at:]; {
		case strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, ",\n"):
			c.at += 2
		case strings.HasPrefix(rest, "\\\r\n"):
			c.at += 3
		case len(rest) > 2 && (rest[0] == '`' || rest[0] == '^') && blanks[byteAt(c.text, c.at-1)] && (rest[1] == '\n' || rest[1:3] == "\r\n"): // PowerShell's and cmd's
			c.at += 1 + strings.IndexByte(rest, '\n')
		case strings.HasPrefix(rest, ","):
			c.at++
		default:
			return
		}
	}
}

// unquoted returns a word without the quotes around it.
func unquoted(text string, word span) span {
	if start, closing := quoteAt(text[:word.end], word.start); closing != "" {
		if strings.HasSuffix(text[start:word.end], closing) {
			return span{start, word.end - len(closing)}
		}
		return span{start, word.end}
	}
	return word
}
