package eval

import (
	"testing"

	"gander/testdata/support/goosetest"
)

func TestReshapedHadoop(t *testing.T) {
	all := replay(t, goosetest.Reshaped(t))
	report(t,
		figure{"two sessions, right one injected", all.of("two").share(outcome.injected), atLeast(50)},
		figure{"two sessions, another bug's title injected", all.of("two, other").share(outcome.spoke), atMost(0)},
		figure{"long sessions, right one injected", all.of("long").share(outcome.injected), atLeast(32)},
		figure{"long sessions, off-topic or small talk injected", all.of("long, off-topic").share(outcome.spoke), atMost(4)},
		figure{"LoCoMo's questions of Hadoop, anything injected", all.of("foreign").share(outcome.spoke), atMost(0)},
	)
}
