package redact

import (
	"slices"
	"strings"
	"sync"
)

// A rule finds one kind of secret, given the place of one of its triggers.
type rule struct {
	triggers []string // three bytes or more, with ASCII letters in lower case
	find     func(s *scan, trigger span)
}

var triggers = sync.OnceValue(func() *triggerTable {
	return newTriggerTable(slices.Concat(nameRules(), prefixRules(), commandRules(), []rule{
		{[]string{"://"}, (*scan).url},
		{[]string{"eyj"}, (*scan).jwt},
		{[]string{"cookie"}, (*scan).cookie},
		{[]string{"identified "}, (*scan).identifiedBy},
		{stdinTriggers, (*scan).stdin},
		{[]string{" -p "}, (*scan).passwordFlag},
		{[]string{"key--", "key --", "key block-", "-end "}, (*scan).keyMarker},
		{keyBodyTriggers, (*scan).keyBody},
		{[]string{"1b[", "33[", `\e[`}, (*scan).spelledColour},
	}))
})

// A scan is one pass over a text.
type scan struct {
	text    string
	secrets []span
	// Nothing before these places needs reading again: by any rule, as a name,
	// or as a table.
	done, nameDone, tableDone int
	coloured                  bool
}

func find(text string) []span {
	s := scan{text: text, coloured: strings.IndexByte(text, escape) >= 0}
	if !s.coloured {
		s.run()
	}
	if !s.coloured {
		return s.secrets
	}
	plain, gaps := withoutColour(text)
	s = scan{text: plain}
	s.run()
	return gaps.restore(s.secrets)
}

func (s *scan) run() {
	triggers().each(s.text, func(t *trigger, at int) {
		if at >= s.done {
			t.find(s, span{at, at + len(t.word)})
		}
	})
	s.logins()
}

// add records a secret, unless it is empty or masked already.
func (s *scan) add(secret span) {
	if secret.end > secret.start && secret.in(s.text) != Mask {
		s.secrets = append(s.secrets, secret)
	}
}

// take records a secret that holds its own trigger, and so need not be scanned.
func (s *scan) take(secret span) {
	s.add(secret)
	s.done = max(s.done, secret.end)
}
