package redact

import "strings"

// A look is how much a value, taken alone, looks like a secret.
type look uint8

const (
	nothing   look = iota // empty, or standing in for a secret kept elsewhere
	wordy                 // changeme, db_password
	mixed                 // hunter2, prod-db-01
	chosen                // Summer2024!
	generated             // Xk9mQ2vLp8RtY4wZ
	never                 // more than any value has
)

// passwordSymbols are those that people put in passwords and not in names.
var passwordSymbols = classOf("!@#$%^&*+?~")

var separators = classOf("-_./: ")

// lookOf grades a value by how little of it reads as words.
func lookOf(value string) look {
	const shortestChosen = 8
	if isStandIn(value) {
		return nothing
	}
	if !digits.any(value) { // emphasis, or a sentence's end
		value = strings.Trim(value, "*?!")
	}
	m := measure(value)
	switch {
	case m.isGenerated(), hasEveryClass(value):
		return generated
	case m.numbers+m.symbols == 0:
		return wordy
	case len(value) >= shortestChosen && m.letters >= 3 && (m.symbols > 0 && m.numbers > 0 || m.separators == 0 && m.digits+m.symbols > 1):
		return chosen
	}
	return mixed
}

var (
	upperLetters  = classOf(letterBytes[26:])
	passwordBytes = classOf(alnumBytes + "!@#$%^&*")
)

// hasEveryClass recognises what a policy for passwords asks for, and no name has.
func hasEveryClass(value string) bool {
	const least = 10
	return len(value) >= least && letters[value[0]] && passwordBytes.all(value) &&
		passwordSymbols.any(value) && digits.any(value) && upperLetters.any(value) && lowerLetters.any(value)
}

// A makeup counts what a value is made of.
type makeup struct {
	letters, digits, symbols, separators int
	odd                                  int // letters that are in no likely word
	numbers                              int // runs of digits
}

func (m makeup) isGenerated() bool {
	length := m.letters + m.digits + m.symbols
	switch {
	case length < 8 || m.separators*4 > length:
		return false
	case m.numbers+m.symbols >= 3 && m.separators == 0:
		return m.odd >= 2
	case m.numbers >= 2:
		return m.odd >= 4 && m.odd*5 >= m.letters*2
	}
	return m.odd >= 7 && m.odd*2 >= m.letters && m.separators*8 <= length
}

func measure(value string) (m makeup) {
	word := ""
	for at := 0; at < len(value); {
		switch c := value[at]; {
		case letters[c]:
			word, _ = nextWord(value[at:])
			at += len(word)
			m.letters += len(word)
			if !isLikelyWord(word) {
				m.odd += len(word)
			}
			continue
		case digits[c]:
			end := digits.skip(value, at)
			if !numbered.of(word) || len(word) == 1 && at > 1 && !separators[value[at-2]] {
				m.numbers++
				m.digits += end - at
			}
			at = end - 1
		case passwordSymbols[c]:
			m.symbols++
		case separators[c]:
			m.separators++
		case !isASCII(c):
			m.letters++
		}
		if at++; value[at-1] != '-' {
			word = ""
		}
	}
	return m
}

// numbered words take a number that is part of a technical name, as in sha256.
var numbered = wordsOf(`sha md utf base oauth auth aes rsa ed ec es hs rs ps x v int uint float http tls ssl ipv pkcs pbkdf argon blake chacha poly
	crc iso rfc python py win amd arm curve secp sqlite mb`)

var shortLikelyWords = wordsOf(`a id to is of db ok on in by go io os at as or an if it no up my be do we ui ip js ts py fn
	ctx cfg jwt http https ssh ssl tls sql xml html json url aws gcp src dst tmp msg pkg cmd pwd csrf smtp tcp rpc grpc pbkdf hmac sdk`)

// followers lists, for each letter, those that often follow it in English and in code.
var followers = [26]string{
	"bcdfgiklmnprstuvwxyz", "aeijlorstuy", "acehiklorstuy", "adegilorsuy", "abcdefgilmnopqrstuvwxy", "aefilorstuy", "aeghilnorsu",
	"aeiortuy", "abcdefglmnoprstvxz", "aeosu", "aeisu", "adeilostuvy", "abeimopsuy", "acdefgiklmnopstuvy", "abcdefgiklmnoprstuvwx",
	"adehiloprstuy", "u", "abcdefgiklmnoprstuvwy", "acefhiklmopstuwy", "acehilmoprstuy", "abcdefgilmnoprst", "aeio", "aehinors",
	"ceipt", "eimnpst", "aeio",
}

func isRarePair(a, b byte) bool { return strings.IndexByte(followers[lower(a)-'a'], lower(b)) < 0 }

// isLikelyWord reports whether letters could be a word, or words run together.
func isLikelyWord(word string) bool {
	if len(word) >= 3 {
		rare := 0
		for i := 1; i < len(word); i++ {
			if isRarePair(word[i-1], word[i]) {
				rare++
			}
		}
		if rare <= (len(word)-1)/4 && vowels.any(word) {
			return true
		}
	}
	return shortLikelyWords.of(word) || len(word) > 1 && numbered.of(word)
}

var (
	vowels   = classOf("aeiouyAEIOUY")
	hexBytes = classOf(digitBytes + "abcdefABCDEF-.")
)

// isHash recognises a commit hash or range, a digest or a UUID. Many tokens have these
// shapes too, so only a name can tell.
func isHash(value string) bool {
	const shortest = 7
	value = strings.TrimPrefix(strings.TrimPrefix(value, "@"), "0x")
	return len(value) >= shortest && hexBytes.all(value) && digits.any(value) && letters.any(value)
}
