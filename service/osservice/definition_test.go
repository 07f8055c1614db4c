package osservice

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"gander/testdata/support/expect"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestDefinitionsMatchTheirGoldenFiles(t *testing.T) {
	unix := Definition{"gander", `/opt/my "tools"/gander`, []string{"daemon", `--env=HOME=/home/é & <b> {{x}} 100% $a \`}}
	windows := Definition{Name: "gander", Program: `C:\Program Files\gander\gander.exe`}
	for name, text := range map[string]string{
		"gander.service": unix.Systemd(),
		"gander.plist":   unix.Launchd(),
		"logon.txt":      windows.Logon(`C:\Users\é b\AppData\Local\gander\data\installed.json`) + "\n",
	} {
		path := filepath.Join("..", "..", "testdata", "golden", name)
		if *update {
			expect.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		}
		golden, err := os.ReadFile(path)
		expect.NoError(t, err)
		expect.Equal(t, text, string(golden))
		expect.Lacks(t, text, "{{") // the library would take it for a template
	}
}
