package fixes

import (
	"fmt"
	"testing"

	"gander/testdata/support/expect"
)

func TestAFailureCanBeWantedWithoutBeingNamed(t *testing.T) {
	for prompt, wanted := range map[string]bool{
		"Write a regression test that reproduces the bug, no fix yet": true,
		"add a test that demonstrates the crash. I'll fix it myself":  true,
		"add a test that reproduces the bug, then fix it":             false,
		"The login test should pass but it fails, make it work":       false,
	} {
		expect.Equal(t, fmt.Sprint(prompt, WantsAFailure(prompt)), fmt.Sprint(prompt, wanted))
	}
}
