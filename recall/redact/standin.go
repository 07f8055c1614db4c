package redact

import "strings"

// nonValues are what stands where a value would, in types, schemas and messages.
var nonValues = wordsOf(`true false null nil none yes no on off undefined empty blank unset string str text int integer bool boolean bytes any
	object number varchar char required optional missing invalid incorrect wrong expired hidden redacted masked omitted removed unknown enabled disabled
	include omit same-origin read write inherit auto always never todo tbd n/a value error failed ok set correct mismatch unchanged changed updated
	bearer basic not the and or`)

// isStandIn recognises what stands for a secret kept elsewhere: a variable, a
// placeholder, a path or a mask.
func isStandIn(value string) bool {
	return value == "" || strings.HasPrefix(value, Mask) || nonValues.of(value) || strings.HasPrefix(value, "required|") || isReference(value) || isPlaceholder(value) || isLocation(value)
}

var formatBytes = classOf(alnumBytes + "_%()#+.:")

// isReference recognises a variable of a shell, a template or a format.
func isReference(value string) bool {
	rest := strings.TrimLeft(value, `\`)
	if len(rest) < 2 {
		return rest == "" || !alnums[rest[0]]
	}
	switch last := rest[len(rest)-1]; rest[0] {
	case '$':
		return rest[1] == '{' || rest[1] == '(' && (len(rest) == 2 || !measure(rest).isGenerated()) || hasFolded(rest, "$env:") || isVariableName(rest[1:])
	case '%':
		return len(rest) <= 3 || rest[1] == '{' || rest[1] == 's' && !alnums[rest[2]] || formatBytes.all(rest) && (last == '%' || rest[1] == '(')
	case '{':
		return rest[1] == '{' || rest[1] == '%' || last == '}' || !measure(rest).isGenerated()
	case '#':
		return rest[1] == '{'
	case '<':
		return last == '>' || !measure(rest).isGenerated()
	case '[':
		return last == ']'
	case '!', '@', '*', '&', ':': // !vault, cmd's !NAME!, @file, *anchor, :symbol
		return !digits.any(rest) && (isVariableName(rest[1:]) || rest[0] == '!' && last == '!' && len(rest) > 2 && rest == strings.ToUpper(rest) && isVariableName(rest[1:len(rest)-1]))
	}
	return strings.Contains(rest, "${") || strings.Contains(rest, "{{") || strings.Contains(value, `\x00`) || strings.HasPrefix(rest, "/^") || strings.HasPrefix(rest, "//") && len(rest) <= len("//gp")
}

var variableBytes = classOf(alnumBytes + "_./:$>-")

func isVariableName(text string) bool {
	if !variableBytes.all(text) {
		return false
	}
	m := measure(text)
	return len(text) <= 2 || !m.isGenerated() && (m.numbers == 0 || isUpperCase(text) || m.separators > 0)
}

// isPlaceholder recognises what documentation puts in a secret's place.
func isPlaceholder(value string) bool {
	switch {
	case strings.Trim(value, "*xX.-_#?•…●") == "":
		return true
	case strings.HasSuffix(value, "...") || strings.HasSuffix(value, "…") || strings.Contains(value, "***") || strings.HasSuffix(value, "xxx") || strings.HasSuffix(value, "XXX"):
		const longestHint = 12 // as in sk-proj-…, too little to be of use
		return len(strings.TrimRight(value, ".…*xX")) <= longestHint
	}
	return (hasFolded(value, "your") || strings.EqualFold(lastWord(value, len(value)), "here")) && mentionsSecret(value) && !digits.any(value)
}

var (
	pathBytes = classOf(alnumBytes + `_-./\~:@`)
	// sources say where a secret is. What follows pass: is found as a name's value.
	sources    = wordsOf("arn env file fd pass")
	extensions = wordsOf(`go py js ts tsx jsx rs rb java c h cpp cs php sh md txt json yaml yml toml ini conf cfg xml html env pem key crt pub p12 jks
		log sql db gpg lock com org net io dev`)
)

// isLocation recognises a path, a file's name or a URL.
func isLocation(value string) bool {
	if scheme := letters.skip(value, 0); strings.HasPrefix(value[scheme:], "://") || byteAt(value, scheme) == ':' && sources.of(value[:scheme]) {
		return true
	}
	if !pathBytes.all(value) || !strings.ContainsAny(value, `./\`) {
		return false
	}
	if strings.HasPrefix(value, "./") || strings.HasPrefix(value, "../") || strings.HasPrefix(value, "~/") || strings.HasPrefix(value[1:], `:\`) {
		return true
	}
	if dot := strings.LastIndexByte(value, '.'); dot >= 0 && extensions.of(value[dot+1:alnums.skip(value, dot+1)]) {
		return true
	}
	// Base64 has slashes too, but seldom whole words between them.
	words := 0
	for part := range strings.SplitSeq(value, "/") {
		if len(part) >= 3 && letters.any(part) && measure(part).odd == 0 {
			words++
		}
	}
	return words > 0 && value[0] == '/' || words > 1 && strings.Count(value, "/") > 1
}

var (
	selectorBytes = classOf(alnumBytes + "_.?:>-&*!$@")
	typeEndings   = wordsOf(`str string field type input bytes buffer error hash text ref value array object options config provider store`)
)

// isCode recognises an unquoted call, index or selector.
func isCode(value string) bool {
	head := value[:selectorBytes.skip(value, 0)]
	opens := strings.IndexByte("([{<", byteAt(value, len(head))) >= 0
	if !opens && (head != value || !strings.Contains(value, ".") && !strings.Contains(value, "::") && !strings.Contains(value, "->")) {
		return false
	}
	m := measure(strings.TrimLeft(head, "&*!$@"))
	switch {
	case opens && m.numbers+m.symbols == 0 && strings.Contains(head, ".") && lowerLetters.all(head[:strings.IndexByte(head, '.')]):
		return true
	case m.isGenerated() || m.symbols > 0 && m.numbers > 0:
		return false
	case opens:
		return m.odd*2 < m.letters || !measure(value).isGenerated()
	}
	return m.digits <= 1 || mentionsSecret(head) && m.symbols == 0
}

// isAmount recognises a number with its unit, such as 256-bit.
func isAmount(value string) bool {
	end := digits.skip(value, 0)
	unit := strings.TrimPrefix(value[end:], "-")
	return end > 0 && end <= len("3600") && unit != "" && lowerLetters.all(unit) && (len(unit) < len(value)-end || len(unit) <= len("chars"))
}

// isTicket recognises the number of an issue or a standard, such as PROJ-1234.
func isTicket(value string) bool {
	project, number, ok := strings.Cut(value, "-")
	return ok && letters.all(project) && isUpperCase(project) && digits.all(number)
}

// isIdentifier recognises a word that more likely names a variable or a type
// than is a password.
func isIdentifier(value string) bool {
	if !identifiers.all(value) {
		return false
	}
	first, rest := nextWord(value)
	return mentionsSecret(value) || typeEndings.of(lastWord(value, len(value))) || letters.any(rest) && isLower(first[0])
}
