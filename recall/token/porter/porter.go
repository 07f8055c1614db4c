// Package porter is the Porter2 stemmer for English, done in place.
//
// Every new identifier in a history is stemmed, and Snowball's generated Go
// allocates at each step: with it a whole first index takes about 15% longer. The
// tests hold this package to Snowball's answers.
//
// The algorithm takes suffixes off in five steps. Most apply only within R1,
// which starts after the first consonant that follows a vowel, or within R2,
// which is R1's own R1. A y that acts as a consonant is written Y meanwhile.
package porter

import "slices"

// Stem returns the stem of a lower-case word, in the word's own memory. Words
// of up to three letters are left alone.
func Stem(word []byte) []byte {
	if len(word) <= 3 || !hasEnding(word) {
		return word
	}
	if stem, ok := exception(word); ok {
		return append(word[:0], stem...)
	}
	s := stemming{word: word}
	s.markRegions()
	s.plural()
	if !keepsEnding(s.word) {
		s.tense()
		s.finalY()
		s.replace(&derivations)
		s.replace(&adjectives)
		s.replace(&residues)
		s.finalLetter()
	}
	for i := 0; s.marked && i < len(s.word); i++ {
		if s.word[i] == 'Y' {
			s.word[i] = 'y'
		}
	}
	return s.word
}

// hasEnding is false of a word that no step could change.
func hasEnding(word []byte) bool {
	switch last := word[len(word)-2:]; string(last) {
	case "ed", "ng", "al", "er", "or", "ic", "nt", "on", "sm", "ul", "ll", "li", "ci", "ti", "gi":
		return true
	default:
		return last[1] == 's' || last[1] == 'e' || last[1] == 'y'
	}
}

type stemming struct {
	word   []byte
	r1, r2 int
	marked bool // it holds a Y
}

var vowel = [256]bool{'a': true, 'e': true, 'i': true, 'o': true, 'u': true, 'y': true}

func hasVowel(letters []byte) bool {
	return slices.ContainsFunc(letters, func(c byte) bool { return vowel[c] })
}

func (s *stemming) markRegions() {
	for i, c := range s.word {
		if c == 'y' && (i == 0 || vowel[s.word[i-1]]) {
			s.word[i], s.marked = 'Y', true
		}
	}
	s.r1 = s.regionAfter(0)
	for _, prefix := range [...]string{"gener", "commun", "arsen"} {
		if s.word[0] == prefix[0] && string(s.word[:min(len(s.word), len(prefix))]) == prefix {
			s.r1 = len(prefix)
		}
	}
	s.r2 = s.regionAfter(s.r1)
}

func (s *stemming) regionAfter(from int) int {
	for i := from + 1; i < len(s.word); i++ {
		if vowel[s.word[i-1]] && !vowel[s.word[i]] {
			return i + 1
		}
	}
	return len(s.word)
}

// cut returns the word less a suffix, if it has that suffix.
func (s *stemming) cut(suffix string) (stem []byte, ok bool) {
	at := len(s.word) - len(suffix)
	if at < 0 || string(s.word[at:]) != suffix {
		return nil, false
	}
	return s.word[:at], true
}

func (s *stemming) plural() {
	if stem, ok := s.cut("sses"); ok {
		s.word = append(stem, "ss"...)
		return
	}
	stem, ok := s.cut("ies")
	if !ok {
		stem, ok = s.cut("ied")
	}
	switch n := len(s.word); {
	case ok && len(stem) > 1:
		s.word = append(stem, 'i')
	case ok:
		s.word = append(stem, "ie"...)
	case s.word[n-1] == 's' && s.word[n-2] != 's' && s.word[n-2] != 'u' && hasVowel(s.word[:n-2]):
		s.word = s.word[:n-1]
	}
}

func (s *stemming) tense() {
	if last := s.word[len(s.word)-1]; last != 'd' && last != 'g' && last != 'y' {
		return
	}
	for _, suffix := range [...]string{"eedly", "eed", "ingly", "edly", "ing", "ed"} {
		stem, ok := s.cut(suffix)
		if !ok {
			continue
		}
		if isEed := suffix[:2] == "ee"; isEed && len(stem) >= s.r1 {
			s.word = append(stem, "ee"...)
		} else if !isEed && hasVowel(stem) {
			s.word = s.mend(stem)
		}
		return
	}
}

// mend undoes the change of spelling that -ed or -ing brought: hop(p), hop(e).
func (s *stemming) mend(stem []byte) []byte {
	switch string(stem[max(0, len(stem)-2):]) {
	case "at", "bl", "iz":
		return append(stem, 'e')
	case "bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt":
		return stem[:len(stem)-1]
	}
	if len(stem) == s.r1 && endsShort(stem) {
		return append(stem, 'e')
	}
	return stem
}

// endsShort reports whether a word ends in a short syllable.
func endsShort(word []byte) bool {
	n := len(word)
	if n < 2 || vowel[word[n-1]] || !vowel[word[n-2]] {
		return false
	}
	return n == 2 || !vowel[word[n-3]] && word[n-1] != 'w' && word[n-1] != 'x' && word[n-1] != 'Y'
}

func (s *stemming) finalY() {
	if n := len(s.word); n > 2 && (s.word[n-1] == 'y' || s.word[n-1] == 'Y') && !vowel[s.word[n-2]] {
		s.word[n-1] = 'i'
	}
}

// replace applies the rule of the longest suffix that the word has. If that
// rule's conditions fail, no shorter one is tried.
func (s *stemming) replace(step *step) {
	n := len(s.word)
	if n < 2 {
		return
	}
	rules := step[ending(s.word[n-2], s.word[n-1])]
	for i := range rules {
		r := &rules[i]
		stem, ok := s.cut(r.suffix)
		if !ok {
			continue
		}
		region := s.r1
		if r.inR2 {
			region = s.r2
		}
		if len(stem) >= region && (r.after == "" || slices.Contains([]byte(r.after), stem[len(stem)-1])) {
			s.word = append(stem, r.with...)
		}
		return
	}
}

func (s *stemming) finalLetter() {
	n := len(s.word) - 1
	switch stem := s.word[:n]; {
	case s.word[n] == 'e' && (n >= s.r2 || n >= s.r1 && !endsShort(stem)):
		s.word = stem
	case s.word[n] == 'l' && n >= s.r2 && stem[n-1] == 'l':
		s.word = stem
	}
}
