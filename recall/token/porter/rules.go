package porter

import "slices"

type rule struct {
	suffix, with string
	after        string // the letters that may stand before the suffix; empty allows any
	inR2         bool   // otherwise R1 will do
}

// step is rules by their ending, the longest suffix first.
type step [256][]rule

// ending hashes a word's last two letters.
func ending(a, b byte) byte { return a*31 + b }

func newStep(rules []rule) (s step) {
	slices.SortFunc(rules, func(a, b rule) int { return len(b.suffix) - len(a.suffix) })
	for _, r := range rules {
		at := ending(r.suffix[len(r.suffix)-2], r.suffix[len(r.suffix)-1])
		s[at] = append(s[at], r)
	}
	return s
}

// becomes gives each of some suffixes one replacement.
func becomes(with string, suffixes ...string) (rules []rule) {
	for _, suffix := range suffixes {
		rules = append(rules, rule{suffix: suffix, with: with})
	}
	return rules
}

// goesInR2 removes each of some suffixes.
func goesInR2(suffixes ...string) (rules []rule) {
	for _, suffix := range suffixes {
		rules = append(rules, rule{suffix: suffix, inR2: true})
	}
	return rules
}

// Steps 2, 3 and 4 of the algorithm.
var (
	derivations = newStep(slices.Concat(
		becomes("tion", "tional"), becomes("ence", "enci"), becomes("ance", "anci"), becomes("able", "abli"), becomes("ent", "entli"),
		becomes("ize", "izer", "ization"), becomes("ate", "ational", "ation", "ator"), becomes("al", "alism", "aliti", "alli"),
		becomes("ful", "fulness", "fulli"), becomes("ous", "ousli", "ousness"), becomes("ive", "iveness", "iviti"),
		becomes("ble", "biliti", "bli"), becomes("less", "lessli"),
		[]rule{{suffix: "ogi", with: "og", after: "l"}, {suffix: "li", after: "cdeghkmnrt"}},
	))
	adjectives = newStep(slices.Concat(
		becomes("tion", "tional"), becomes("ate", "ational"), becomes("al", "alize"), becomes("ic", "icate", "iciti", "ical"),
		becomes("", "ful", "ness"), goesInR2("ative"),
	))
	residues = newStep(append(
		goesInR2("al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ism", "ate", "iti", "ous", "ive", "ize"),
		rule{suffix: "ion", after: "st", inR2: true},
	))
)

// exception gives the stems that the steps would get wrong.
func exception(word []byte) (stem string, ok bool) {
	switch string(word) {
	case "news", "howe", "atlas", "cosmos", "bias", "andes":
		return string(word), true
	case "skis":
		return "ski", true
	case "skies":
		return "sky", true
	case "dying", "lying", "tying":
		return string(word[:1]) + "ie", true
	case "idly", "gently", "singly":
		return string(word[:len(word)-1]), true
	case "ugly", "early", "only":
		return string(word[:len(word)-1]) + "i", true
	}
	return "", false
}

// keepsEnding is true of words that only look as if they had a tense.
func keepsEnding(word []byte) bool {
	switch string(word) {
	case "inning", "outing", "canning", "herring", "earring", "proceed", "exceed", "succeed":
		return true
	}
	return false
}
