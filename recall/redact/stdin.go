package redact

import "strings"

// stdinTriggers mark a command that reads a secret from its input.
var stdinTriggers = []string{
	"-stdin", "--with-token", "chpasswd", "sudo -s", "passphrase-fd", "kinit", "cryptsetup ", "secret create ", "secret set ", "secret put ", "smbpasswd", "| passwd",
	"| convertto-securestring",
}

// stdin masks what echo, printf or a here-string gives to such a command.
func (s *scan) stdin(trigger span) {
	word := trigger.in(s.text)
	if word == "sudo -s" { // a shell, where -S is a password
		return
	}
	isLogin := word == "chpasswd"
	line := span{lineStart(s.text, trigger.start, longestValue), lineEnd(upTo(s.text, trigger.end+longestValue), trigger.end)}
	rest := s.text[trigger.end:line.end]
	if i := strings.Index(rest, "<<<"); i >= 0 && !strings.ContainsAny(rest[:i], ";|&") {
		c := commandAt(s.text[:line.end], trigger.end+i+len("<<<"), "")
		if word, ok := c.next(); ok {
			s.input(word, isLogin)
		}
		return
	}
	before := s.text[line.start : trigger.start+1]
	pipe := strings.LastIndexByte(before, '|')
	if pipe < 0 || strings.ContainsAny(before[pipe:], ";&") {
		return
	}
	if isPassword := !strings.HasSuffix(word, "stdin") || mentionsSecret(s.text[line.start+pipe:line.end]); !isPassword {
		return
	}
	start := max(strings.LastIndex(before[:pipe], "echo "), strings.LastIndex(before[:pipe], "printf "))
	if literal := strings.TrimRight(before[:pipe], " "); start < 0 && word[0] == '|' && quotes[byteAt(literal, len(literal)-1)] { // PowerShell needs no echo
		if from := strings.LastIndexByte(literal[:len(literal)-1], literal[len(literal)-1]); from >= 0 {
			s.argument(span{line.start + from, line.start + len(literal)})
		}
	}
	if start < 0 {
		return
	}
	c := commandAt(s.text[:line.start+pipe], line.start+start, "")
	c.next()
	var last span
	for word, ok := c.next(); ok; word, ok = c.next() {
		last = word
	}
	if c.at == len(c.text) {
		s.input(last, isLogin)
	}
}

func (s *scan) input(word span, isLogin bool) {
	if isLogin {
		s.loginArgument(unquoted(s.text, word))
	} else {
		s.argument(word)
	}
}
