package token

import "strings"

// stopWords are English function words, and what contractions leave behind.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		about above after again against all also am an and any are aren as at be because been before being below
		between both but by can cannot could couldn did didn do does doesn doing don done during each few for from
		further had hadn has hasn have haven having he her here hers herself him himself his how if in into is isn it its
		itself just ll me might more most must my myself no nor not now of off on once only or other our ours
		ourselves out over own re same shall she should shouldn so some such than that the their theirs them themselves
		then there these they this those through to too under until up us ve very was wasn we were weren what when where
		which while who whom whose why will with would wouldn you your yours yourself`) {
		set[word] = true
	}
	return set
}()

// IsStopWord reports whether a folded word is too common in English to be indexed.
func IsStopWord(word string) bool { return stopWords[word] }

const longestIrregular = len("overwritten")

// irregular maps the forms that a stemmer cannot reach to their base.
var irregular = func() map[string]string {
	bases := map[string]string{}
	for group := range strings.FieldsSeq(`
		become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
		child:children choose:chose,chosen come:came draw:drew,drawn drive:drove,driven eat:ate,eaten fall:fell,fallen
		feel:felt find:found fly:flew,flown forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given
		go:went,gone,goes grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held index:indices keep:kept
		know:knew,known lose:lost make:made mean:meant meet:met overwrite:overwrote,overwritten pay:paid
		rebuild:rebuilt rewrite:rewrote,rewritten run:ran say:said see:saw,seen sell:sold send:sent show:shown
		sleep:slept speak:spoke,spoken spend:spent stick:stuck take:took,taken teach:taught tell:told think:thought
		throw:threw,thrown understand:understood win:won write:wrote,written`) {
		base, forms, _ := strings.Cut(group, ":")
		for form := range strings.SplitSeq(forms, ",") {
			bases[form] = base
		}
	}
	return bases
}()
