package redact

import (
	"encoding/base64"
	"strings"
)

const (
	// shortestKeyLine tells a line of a key from a word.
	shortestKeyLine = 20
	// widestMargin bounds what stands between two lines of a key: an indent, a
	// line's number, a file's name, the quotes of source code.
	widestMargin = 96
)

var (
	dashes    = classOf("-")
	labelText = classOf(letterBytes[26:] + digitBytes + " ")
)

// keyMarker masks a PEM, PGP or SSH key from one of its markers. Either marker
// may be missing, or cut in two.
func (s *scan) keyMarker(trigger span) {
	const longestLabel, mostDashes = 48, 5
	inside := trigger.start + 1
	label := span{labelText.skipBack(s.text, inside, longestLabel), labelText.skip(upTo(s.text, inside+longestLabel), inside)}
	marker := span{dashes.skipBack(s.text, label.start, mostDashes), dashes.skip(upTo(s.text, label.end+mostDashes), label.end)}
	words := strings.TrimSpace(label.in(s.text))
	isEnd := strings.HasPrefix(words, "END ")
	if !strings.Contains(words, "PRI") && !strings.Contains(words, "SECRET") && !strings.HasSuffix(" PRIVATE KEY", words) || len(words) < len("KEY") {
		return
	}
	if isEnd {
		if start := keyStart(s.text, marker.start, s.done); start < marker.start {
			s.take(span{start, marker.end})
		}
	} else if end := keyEnd(s.text, marker.end); end > marker.end {
		s.take(span{marker.start, end})
	}
}

var keyBodyTriggers = []string{
	"miib", "miic", "miid", "miie", "miig", "miih", "miij", "mighagea", "migk", "mig2", "mihc", "mihu",
	"mhccaqee", "mhqcaqee", "mc4caqaw", "b3blbnnzac1rzxkt", "ls0tls1crudjti", "private-lines: ",
}

// keyBody masks a key that has no marker, by how its encoding starts.
func (s *scan) keyBody(trigger span) {
	const enough = 64
	if !startsWord(s.text, trigger.start) {
		return
	}
	if trigger.in(s.text) == "Private-Lines: " { // PuTTY
		at := digits.skip(upTo(s.text, trigger.end+4), trigger.end)
		if line := nextKeyLine(s.text, at); line.end > line.start {
			s.take(span{line.start, keyEnd(s.text, at)})
		}
		return
	}
	head := s.text[trigger.start:base64Text.skip(upTo(s.text, trigger.start+enough), trigger.start)]
	if bytes, _ := base64.StdEncoding.DecodeString(head[:len(head)&^3]); len(head) >= shortestKeyLine && startsKey(string(bytes)) {
		s.take(span{trigger.start, keyEnd(s.text, base64Text.skip(s.text, trigger.start))})
	}
}

// startsKey recognises the first bytes of a private key. In DER that is a
// sequence that opens with a version, as no certificate or public key does.
func startsKey(bytes string) bool {
	if strings.HasPrefix(bytes, "openssh-key-v1") || strings.HasPrefix(bytes, "-----BEGIN") && strings.Contains(bytes, "PRIVATE") {
		return true
	}
	if len(bytes) < 8 || bytes[0] != 0x30 {
		return false
	}
	content := 2
	if bytes[1] == 0x81 || bytes[1] == 0x82 {
		content += int(bytes[1] - 0x80)
	}
	return bytes[content:content+2] == "\x02\x01" && bytes[content+2] <= 1
}

// keyEnd follows the lines of a key from at, and takes in its closing marker.
func keyEnd(text string, at int) int {
	for line := nextKeyLine(text, at); line.end > line.start; line = nextKeyLine(text, at) {
		at = line.end
	}
	// The last line may be short.
	rest := upTo(text[at:], 2*widestMargin)
	if i := strings.Index(rest, "---END "); i >= 0 && isKeyTail(rest[:i]) {
		const mostDashes = 5
		end := labelText.skip(upTo(text, at+i+widestMargin), at+i+len("---"))
		return dashes.skip(upTo(text, end+mostDashes), end)
	}
	start := lineBreaks.skip(rest, 0)
	if isSpelledSpace(rest, 0) {
		start = 2
	}
	if end := base64Text.skip(rest, start); start > 0 && end > start && endsLine(text, at+end) && lookOf(rest[start:end]) != wordy {
		return at + end
	}
	return at
}

var lineBreaks = classOf("\r\n")

// isKeyTail tells a key's last lines from a sentence or code that names both markers.
func isKeyTail(text string) bool {
	text = strings.TrimRight(text, "-")
	words := 0
	for field := range strings.FieldsSeq(text) {
		if len(field) > 2 && letters.all(field) {
			words++
		}
	}
	return words <= 1 && !strings.Contains(text, "...") && !strings.ContainsAny(text, "({") && !strings.Contains(text, " = ") &&
		(strings.Contains(text, "\n") || strings.Contains(text, `\n`) || words == 0 && base64Text.all(strings.TrimSpace(text)))
}

// nextKeyLine finds the line of a key that follows at, past any margin or header.
func nextKeyLine(text string, at int) span {
	const mostBreaks, mostHeaders = 2, 4
	breaks, headers := 0, 0
	for limit := at + widestMargin; at < min(limit, len(text)) && breaks <= mostBreaks && !strings.HasPrefix(text[at:], "---"); {
		switch {
		case text[at] == '\n':
			breaks++
			at++
		case isSpelledSpace(text, at):
			at += 2
		case isKeyHeader(text[at:]) && headers < mostHeaders:
			line := upTo(text, at+widestMargin)
			for at < len(line) && line[at] != '\n' && line[at] != '\\' {
				at++
			}
			headers, breaks, limit = headers+1, 0, at+widestMargin
		case base64Text[text[at]]:
			line := span{at, base64Text.skip(text, at)}
			if isKeyLine(line.in(text)) {
				return line
			}
			at = line.end
		default:
			at++
		}
	}
	return span{}
}

func isKeyHeader(text string) bool {
	for _, header := range [...]string{"Proc-Type:", "DEK-Info:", "Version:", "Comment:"} {
		if strings.HasPrefix(text, header) {
			return true
		}
	}
	return false
}

func isKeyLine(text string) bool {
	const fullLine = 64
	if len(text) < shortestKeyLine || isHash(text) {
		return false
	}
	m := measure(upTo(text, longestValue))
	return m.isGenerated() || len(text) >= fullLine && m.letters > 0 && m.separators < 4
}

// keyStart follows the lines of a key back from its closing marker, to first at most.
func keyStart(text string, marker, first int) int {
	const mostBreaks = 3
	start, breaks := marker, 0
	for at := marker; at > first && start-at < 2*widestMargin && breaks <= mostBreaks; {
		line := span{base64Text.skipBack(text, at, at-first), at}
		if line.start == at {
			if at--; text[at] == '\n' {
				breaks++
			}
			continue
		}
		if at = line.start; isSpelledSpace(text, at-1) {
			line.start++
		}
		// A key that was cut may start with a short line.
		isCut := start < marker && line.end > line.start && start-line.end <= 2 && byteAt(text, at-1) != '\\' && (lineBreaks[text[line.end]] || text[line.end] == '\\') &&
			(at == 0 || lookOf(line.in(text)) >= chosen)
		if isKeyLine(line.in(text)) || isCut {
			start, breaks = line.start, 1
		}
	}
	return start
}
