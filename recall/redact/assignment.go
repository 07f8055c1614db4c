package redact

import (
	"strings"
	"unicode"
)

// longestName bounds the name around a trigger.
const longestName = 64

// assignment finds the value given to a name that says it is secret, in a .env
// line, a flag, a query string, YAML, JSON or source code.
func assignment(text string, at, after int) (int, int) {
	end := after
	for end < len(text) && end-after < longestName && isNameByte(text[end]) {
		end++
	}
	begin := at
	for begin > 0 && at-begin < longestName && isNameByte(text[begin-1]) {
		begin--
	}
	name := text[begin:end]
	start, tight := valueStart(text, end, name)
	if start < 0 {
		return 0, 0
	}
	kind := kindOf(name)
	if kind == notSecret {
		return 0, 0
	}
	rest := text[start:min(len(text), start+reach)]
	if quote := rest[0]; quote == '"' || quote == '\'' {
		value := quotedValue(rest, text[start-1] == '\\')
		if isPlaceholder(value) || !tight && kind != password && !looksRandom(value) || kind == maybeSecret && !looksRandom(value) {
			return 0, 0
		}
		return start + 1, start + 1 + len(value)
	}
	stops := " \t\r\n\"'`"
	if begin > 0 && (text[begin-1] == '?' || text[begin-1] == '&') {
		stops += "&" // a query string
	}
	value := rest
	if i := strings.IndexAny(rest, stops); i >= 0 {
		value, rest = rest[:i], rest[i:]
	} else {
		rest = ""
	}
	if !bareIsSecret(name, value, kind, tight, rest == "" || rest[0] == '\n' || rest[0] == '\r') {
		return 0, 0
	}
	return start, start + len(value)
}

// quotedValue returns what follows a quote, up to its match or the line's end.
// Where the opening quote was itself escaped, so is the closing one.
func quotedValue(text string, escaped bool) string {
	end := 1
	for ; end < len(text) && text[end] != text[0] && text[end] != '\n'; end++ {
		if !escaped && text[end] == '\\' && end+1 < len(text) && text[end+1] != '\n' {
			end++
		}
	}
	return text[1:end]
}

// bareIsSecret judges an unquoted value. In NAME=value anything is a secret.
// After a colon or a spaced sign it is as likely prose or code.
func bareIsSecret(name, value string, kind secretKind, tight, endsLine bool) bool {
	switch {
	case isPlaceholder(value):
		return false
	case tight && kind != maybeSecret && (name == strings.ToUpper(name) || !isCode(value)):
		return true
	case isCode(value):
		return false
	case kind == password:
		const shortest = 6
		return len(value) >= shortest && (endsLine || strings.ContainsAny(value, "0123456789"))
	}
	return looksRandom(value)
}

// valueStart skips what joins a name to its value, and returns -1 if no value
// follows. tight is the shell's form, NAME=value or --name value.
func valueStart(text string, at int, name string) (start int, tight bool) {
	skip := func(set string) {
		for n := 0; at < len(text) && n < longestName && strings.IndexByte(set, text[at]) >= 0; n++ {
			at++
		}
	}
	nameEnd := at
	skip("\"'\\]")
	skip(" \t")
	switch rest := text[at:]; {
	case strings.HasPrefix(rest, "=="), strings.HasPrefix(rest, "::"):
		return -1, false
	case strings.HasPrefix(rest, ":="), strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "is ") && at > nameEnd:
		at += 2
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		at++
		tight = rest[0] == '=' && at == nameEnd+1 && !strings.HasPrefix(rest, "= ")
	case at > nameEnd && strings.HasPrefix(name, "--") && !strings.HasPrefix(rest, "-"):
		tight = true
	case at > nameEnd && strings.Contains(name, "_secret_"): // aws configure set NAME value
	default:
		return -1, false
	}
	skip(" \t\\")
	if at >= len(text) {
		return -1, false
	}
	return at, tight
}

type secretKind int

const (
	notSecret   secretKind = iota
	maybeSecret            // a key that may be a map's: only a random value counts
	credential
	password // chosen by a person, so it need not look random
)

// kindOf goes by a name's ending: TOKEN_URL and max_tokens hold no secret.
func kindOf(name string) secretKind {
	lower := strings.TrimRight(strings.ToLower(name), "0123456789_")
	flat := func(s string) string { return strings.ReplaceAll(strings.ReplaceAll(s, "_", ""), "-", "") }
	endsIn := func(s string, suffixes ...string) bool {
		for _, suffix := range suffixes {
			if strings.HasSuffix(s, suffix) {
				return true
			}
		}
		return false
	}
	switch {
	case endsIn(lower, "password", "passwd", "passphrase", "_pass", "-pass", "_pwd"):
		return password
	case endsIn(lower, "secret", "token", "credentials", "credential", "_auth", "secret_key_base"):
		return credential
	case endsIn(lower, "key") && lower != "key":
		if endsIn(flat(lower), "apikey", "accesskey", "secretkey", "privatekey", "accountkey", "signingkey", "encryptionkey", "masterkey", "licensekey") {
			return credential
		}
		if name == strings.ToUpper(name) && !strings.Contains(lower, "public") {
			return maybeSecret
		}
	case lower == "auth", lower == "pwd" && name != "PWD", lower == "pass", strings.Contains(lower, "password_"), strings.Contains(lower, "secret_"), strings.Contains(lower, "key_") && strings.Contains(lower, "api"):
		if !endsIn(lower, "_id", "_name", "_file", "_path", "_url", "_arn") && name != "PASS" {
			return maybeSecret
		}
	}
	return notSecret
}

// isPlaceholder recognises values that stand for a secret kept elsewhere.
func isPlaceholder(value string) bool {
	switch strings.ToLower(strings.TrimRight(value, ",;.")) {
	case "", "true", "false", "null", "nil", "none", "string", "required", "undefined":
		return true
	}
	if len(value) > 1 && value[0] == '$' {
		name := value[1:]
		return name[0] == '{' || name[0] == '(' || strings.IndexFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }) < 0
	}
	isPath := strings.HasPrefix(value, "./") || strings.HasPrefix(value, "~/") ||
		value[0] == '/' && strings.Count(value, "/") > 1 && (value == strings.ToLower(value) || strings.Contains(value, "."))
	return isPath || value[0] == '<' || strings.HasPrefix(value, "{{") || strings.Trim(value, "*x") == "" || value == "%s"
}

// isCode recognises a call, an index or a selector.
func isCode(value string) bool {
	head := strings.IndexAny(value, "([{.")
	if head < 0 || strings.IndexFunc(value[:head], func(r rune) bool { return r != '_' && r != '&' && r != '*' && !unicode.IsLetter(r) }) >= 0 {
		return false
	}
	return value[head] != '.' || !strings.ContainsAny(value, "0123456789") || strings.Contains(value, "(")
}

// looksRandom is true of a long word of letters and digits, or a very long one.
func looksRandom(value string) bool {
	const withDigits, without = 8, 24
	if strings.ContainsAny(value, " \t") || strings.IndexFunc(value, unicode.IsLetter) < 0 {
		return false
	}
	return len(value) >= without || len(value) >= withDigits && strings.ContainsAny(value, "0123456789")
}

func isNameByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }
