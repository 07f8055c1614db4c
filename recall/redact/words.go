package redact

func isUpperCase(text string) bool {
	for i := range len(text) {
		if isLower(text[i]) {
			return false
		}
	}
	return true
}

// nextWord splits the first run of letters off an identifier of any style.
func nextWord(text string) (word, rest string) {
	start := 0
	for start < len(text) && !letters[text[start]] {
		start++
	}
	end := start
	for end < len(text) && isUpper(text[end]) {
		end++
	}
	if end-start > 1 && isLower(byteAt(text, end)) { // HTTPServer
		return text[start : end-1], text[end-1:]
	}
	for end < len(text) && isLower(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// lastWord returns the word of an identifier that ends at end.
func lastWord(text string, end int) string {
	const longest = 16
	start, first := end, max(0, end-longest)
	for start > first && isLower(text[start-1]) {
		start--
	}
	for wasLower := start < end; start > first && isUpper(text[start-1]); {
		if start--; wasLower {
			break
		}
	}
	if start < end && isSpelledSpace(text, start-1) {
		start++
	}
	return text[start:end]
}

// mentionsSecret reports whether text speaks of a secret, as a variable's name
// or a label does.
func mentionsSecret(text string) bool {
	for word, rest := nextWord(text); word != ""; word, rest = nextWord(rest) {
		if mentions.of(word) {
			return true
		}
	}
	return false
}

var mentions = wordsOf(`password passwords passwd passphrase pwd pass pw secret token key apikey credential credentials creds auth passwort senha`)
