package redact

import "strings"

// flag masks the value of a word that is one of a program's secret flags.
func (s *scan) flag(u *usage, c *command, word span) bool {
	text := word.in(s.text)
	valueOf := func(flag string, spaced bool) (span, bool) {
		switch rest, ok := strings.CutPrefix(text, flag); {
		case spaced && (text == flag || len(u.login) > 0 && len(u.spaced) == 0 && inCluster(text, flag) && strings.HasSuffix(text, flag[1:])):
			return c.next()
		case ok && strings.HasPrefix(rest, "=") && len(flag) > 2:
			return span{word.start + len(flag) + 1, word.end}, true
		default:
			return span{word.start + len(flag), word.end}, ok && rest != "" && (!spaced || len(flag) == 2 && (u.wraps || lookOf(rest) != wordy))
		}
	}
	for _, flag := range u.joined {
		if v, ok := valueOf(flag, false); ok {
			if !portBytes.all(v.in(s.text)) || !strings.Contains(v.in(s.text), ":") {
				s.argument(v)
			}
			return true
		}
	}
	for _, flag := range u.spaced {
		if v, ok := valueOf(flag, true); ok {
			if !portBytes.all(v.in(s.text)) || !strings.Contains(v.in(s.text), ":") && (u.wraps || v.end-v.start > len("65535")) {
				s.argument(v)
			}
			return true
		}
	}
	for _, flag := range u.login {
		if flag == "/" {
			return s.oracleLogin(word)
		}
		if v, ok := valueOf(flag, true); ok {
			s.loginArgument(unquoted(s.text, v))
			return true
		}
	}
	return false
}

var portBytes = classOf(digitBytes + ":.")

// loginArgument masks what follows the user in user:password, user%password or
// openssl's pass:password.
func (s *scan) loginArgument(word span) {
	text := word.in(s.text)
	i := strings.IndexAny(text, ":%,")
	switch {
	case i < 0 || text[:i] == "env" || text[:i] == "file" || text[:i] == "fd":
	case i == len(text)-1 && lookOf(text[:i]) == generated: // a key as the user
		s.add(span{word.start, word.start + i})
	case quotes[byteAt(s.text, word.start-1)]:
		s.addUnlessStandIn(span{word.start + i + 1, word.end})
	default:
		s.argument(span{word.start + i + 1, word.end})
	}
}

func (s *scan) oracleLogin(word span) bool {
	text := word.in(s.text)
	slash, end := strings.IndexByte(text, '/'), strings.LastIndexByte(text, '@')
	if end < 0 {
		end = len(text)
	}
	if slash <= 0 || slash >= end || !identifiers.all(text[:slash]) {
		return false
	}
	s.argument(span{word.start + slash + 1, word.start + end})
	return true
}

// passwordFlag masks what follows -p in any command, if it looks like a
// password, or less so where a user is given too.
func (s *scan) passwordFlag(trigger span) {
	c := command{text: upTo(s.text, trigger.end+longestValue), at: trigger.end}
	word, ok := c.next()
	if !ok {
		return
	}
	word = unquoted(s.text, word)
	line := s.text[lineStart(s.text, trigger.start, reach):trigger.start]
	line = line[strings.LastIndexAny(line, ";|&")+1:]
	hasUser := strings.Contains(line, " -u ") || strings.Contains(line, " -U ") || strings.Contains(line, " --user")
	if text := word.in(s.text); !strings.Contains(line, "mkdir") && (looksLikeALoneSecret(text, generated) ||
		hasUser && letters.any(text) && !separators.any(text) && !isHash(text) && lookOf(text) >= mixed) {
		s.argument(word)
	}
}
