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
var hasKin = wordsOf("mysql mariadb mongo mosquitto_") //nolint:misspell // a program's name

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
					if end += len(".exe"); quotes[byteAt(s.text, end)] && blanks[byteAt(s.text, end+1)] { // a path with a space in it
						end++
					}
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
		isFlag := strings.HasPrefix(text, "-") || (u.last || strings.HasPrefix(u.program.spaced, "/")) && strings.HasPrefix(text, "/") // as Windows has them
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
