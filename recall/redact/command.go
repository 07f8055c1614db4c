package redact

import (
	"slices"
	"strings"
)

// A usage is a program with its lists split.
type usage struct {
	program
	after, joined, spaced, login []string
}

// hasKin lists the programs whose names start those of others, as in mysqldump.
var hasKin = wordsOf("mysql mariadb mongo mosquitto_")

func commandRules() (rules []rule) {
	for _, p := range programs {
		u := &usage{p, strings.Fields(p.after), strings.Fields(p.joined), strings.Fields(p.spaced), strings.Fields(p.login)}
		for name := range strings.FieldsSeq(p.names) {
			word, kin := name, hasKin.of(name)
			if len(name) <= len("http") && !kin { // too short or too common to be a trigger by itself
				word += " "
			}
			if name == "http" {
				word += "-"
			}
			rules = append(rules, rule{[]string{word}, func(s *scan, trigger span) {
				end := trigger.start + len(name)
				if kin {
					end = nameBytes.skip(upTo(s.text, end+longestName), end)
				}
				if hasFolded(s.text[end:], ".exe") {
					end += len(".exe")
				}
				if quotes[byteAt(s.text, end)] && byteAt(s.text, end+1) == ',' {
					end += 2
				} else if !blanks[byteAt(s.text, end)] {
					return
				}
				if startsWord(s.text, trigger.start) {
					s.arguments(u, commandAt(s.text, end, name))
				}
			}})
		}
	}
	return rules
}

// arguments masks the secrets among the words that follow a program's name.
func (s *scan) arguments(u *usage, c command) {
	// Prose that names a program goes on for longer without a flag than a command does.
	const mostPlainWords, mostWords = 4, 48
	var last span
	ready, position, plain := len(u.after) == 0, 0, 0
	for range mostWords {
		word, ok := c.next()
		if !ok {
			break
		}
		word = unquoted(s.text, word)
		text := word.in(s.text)
		isFlag := strings.HasPrefix(text, "-") || u.last && strings.HasPrefix(text, "/") // as Windows has them
		if plain++; isFlag {
			plain = 0
		}
		switch {
		case plain > mostPlainWords, u.position == 0 && !u.last && plain > 1 && proseWords.of(text), !ready && plain > 1 && len(u.spaced) > 0, u.wraps && plain > 1:
			return
		case strings.HasPrefix(text, ">") || strings.HasPrefix(text, "2>") || text == "<":
			c.next()
		case !ready:
			ready = slices.ContainsFunc(u.after, func(after string) bool { return text == after || inCluster(text, after) })
			if !ready && u.first && !isFlag {
				return
			}
		case s.flag(u, &c, word):
			plain = 1
		case !isFlag:
			if position, last = position+1, word; position == u.position {
				s.positional(c, word)
			}
		}
	}
	if u.last && ready {
		s.positional(c, last)
	}
}

var proseWords = wordsOf("and then the or with is to")

// inCluster reports whether a word such as -nbB holds a one-letter flag.
func inCluster(word, flag string) bool {
	const longest = 6
	return len(flag) == 2 && flag[0] == '-' && len(word) <= longest && len(word) > 1 && word[0] == '-' && letters.all(word[1:]) && strings.Contains(word[1:], flag[1:])
}

// positional masks a word that only its place makes a secret, unless a sentence goes on after it.
func (s *scan) positional(c command, word span) {
	text := word.in(s.text)
	next, more := c.next()
	if text == "" || text[0] == '/' || text[0] == '\\' || text[len(text)-1] == ':' || roles.of(text) != 0 || more && letters.all(text) && letters.all(next.in(s.text)) {
		return
	}
	s.argument(word)
}

// argument masks a word of a command, less the bracket or the full stop of the text around it.
func (s *scan) argument(word span) {
	if inner := unquoted(s.text, word); inner != word || quotes[byteAt(s.text, word.start-1)] {
		word = inner
	} else if text := word.in(s.text); strings.HasPrefix(text, "-") || isFunctionWord(text) {
		return
	} else {
		word.end = word.start + len(trimmed(text))
	}
	s.addUnlessStandIn(word)
}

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
