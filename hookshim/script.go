package hookshim

import (
	"regexp"
	"strings"

	"gander/hookshim/guard"
)

// scriptCalls lists the commands and the writes that a script of Code Mode's spells
// out, as in Developer.shell({command: "make"}). What it builds as it runs cannot be seen.
func scriptCalls(script string) (calls []guard.Call) {
	const literal = `"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`(?:\\\\.|[^`\\\\])*`"
	// Each match is a comment, a call of a method, or a string with any name before it.
	tokens := regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|\b[A-Z]\w*\.(\w+)\s*\(\s*(\{)?|(?:("\w+"|'\w+'|\w+)\s*[:=]\s*)?(` + literal + `)`)
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, "\\`", "`", `\n`, "\n", `\t`, "\t")
	var writing bool
	for _, token := range tokens.FindAllStringSubmatch(script, -1) {
		method, opensArguments, name, text := strings.ToLower(token[1]), token[2] != "", strings.Trim(token[3], `"'`), token[4]
		if text != "" {
			text = unescape.Replace(text[1 : len(text)-1])
		}
		switch {
		case opensArguments:
			writing = strings.Contains(method, "write") || strings.Contains(method, "edit")
		case name == "command" && text == "view":
			writing = false
		case name == "command" || name == "cmd":
			calls = append(calls, guard.Call{Command: text})
		case name == "path" && writing:
			calls = append(calls, guard.Call{Path: text})
		}
	}
	return calls
}
