package porter

import (
	"testing"

	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }
