package redact

import (
	"slices"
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
		{[]string{":5432:"}, (*scan).pgpass},
		{stdinTriggers, (*scan).stdin},
		{[]string{" -p "}, (*scan).passwordFlag},
		{[]string{"key--", "key --", "key block-", "-end "}, (*scan).keyMarker},
		{keyBodyTriggers, (*scan).keyBody},
		{colourTriggers, (*scan).colour},
	}))
})

// A scan is one pass over a text.
type scan struct {
	text    string
	secrets []span
	// Nothing before these places needs reading again: by any rule, as a name,
	// as a table, or as a value near a name.
	done, nameDone, tableDone, nearbyDone int
	coloured                              bool
}

// scans saves an allocation, which would cost a short text as much as its scan.
var scans = sync.Pool{New: func() any { return new(scan) }}

func find(text string) []span {
	s := scans.Get().(*scan)
	defer func() { *s = scan{}; scans.Put(s) }()
	s.text = text
	if s.run(); !s.coloured {
		return s.secrets
	}
	plain, gaps := withoutColour(text)
	*s = scan{text: plain, coloured: true}
	s.run()
	return gaps.restore(s.secrets)
}

func (s *scan) run() {
	triggers().scan(s)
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
