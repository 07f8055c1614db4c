package wording

import (
	"regexp"
	"strings"
	"testing"

	"gander/testdata/support/expect"
)

func TestEveryLineOfTheWeightsIsAFeatureAndTwoNumbers(t *testing.T) {
	line := regexp.MustCompile(`^[^\t]*\t-?\d+\t-?\d+\r?\n$`)
	for text := range strings.Lines(weights) {
		if !line.MatchString(text) {
			t.Fatalf("%q", text)
		}
	}
}

// A change to the features without a new fit would leave weights that mean nothing.
func TestTheWeightsSuitTheFeatures(t *testing.T) {
	rules, changes := count(fitted(), examples(t))
	for _, c := range []tally{rules, changes} {
		if 10*c.missed > c.found || 20*c.invented > c.passed {
			t.Errorf("%v: run `task fit`", c)
		}
	}
}

func TestAMessageIsJudgedTheSameHoweverItIsTyped(t *testing.T) {
	want := Of("we don't mock the clock here, inject it")
	for _, typed := range []string{"We don’t mock the clock here, inject it", "we dont  mock the clock here,\r\ninject it\n", "WE DON'T MOCK THE CLOCK HERE, INJECT IT"} {
		expect.Equal(t, Of(typed), want)
	}
	expect.Equal(t, want.Rule > 0 && want.Change < 0, true)
}

func FuzzAnyTextHasFiniteOdds(f *testing.F) {
	for _, seed := range []string{"", `"?"`, "\xff。不\xe4", "no."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		odds := Of(text)
		expect.Equal(t, odds.Rule-odds.Rule+odds.Change-odds.Change, 0)
	})
}
