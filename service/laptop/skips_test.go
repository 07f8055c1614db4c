//go:build linux

package laptop

import (
	"os"
	"os/exec"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	"gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

func TestARunThatChecksNothingSaysSo(t *testing.T) {
	need.FullRun(t, "running go test inside itself")
	run := exec.Command("go", "test", "-count=1", "./service/eval")
	run.Dir, run.Env = goosetest.Checkout(t), append(os.Environ(), "CI=false", "GANDER_TEST_SHARED="+t.TempDir())
	r := rig.Finish(run)
	expect.Equal(t, r.Status, 0)
	expect.Holds(t, r.Output(), "SKIPPED in eval, because the public test data is missing", "TestLabelledSets")
}
