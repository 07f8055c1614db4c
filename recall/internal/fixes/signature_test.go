package fixes

import (
	"strings"
	"testing"

	"gander/testdata/support/expect"
)

func TestAnErrorIsTheSameWhateverVaries(t *testing.T) {
	sign := func(output string) string {
		text, _ := signature(ErrorLine(output + "\n\nCommand exited with code 1"))
		return text
	}
	for _, c := range [][2]string{
		{"/home/a/x/main.go:12:3: undefined: Foo", "cmd/util.go:7:1: undefined: Foo"},
		{"main.go:12:3: undefined: Foo", `C:\src\b.go:1:1: undefined: Foo`},
		{"src/a.ts(3,9): error TS2304: Cannot find name 'x'", "b.ts(10,1): error TS2304: Cannot find name 'x'"},
		{"dial tcp 127.0.0.1:5432: connection refused", "dial tcp localhost:6543: connection refused"},
		{"2026-01-02T03:04:05.678Z ERROR lock held by 9fceb02d for 1.5s", "2025-11-12T13:14:15Z ERROR lock held by aa41c07e77 for 300ms"},
		{"Mon Jan 5 10:00:01 job 123e4567-e89b-12d3-a456-426614174000 failed at 0xc000123", "Tue Feb 17 09:10:11 job aaae4567-aaab-12d3-a456-42661417400f failed at 0xdead"},
		{"Traceback (most recent call last):\n  File \"/a/b.py\", line 3\n    except ImportError:\nModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'yaml'"},
		{"--- FAIL: TestA (0.01s)\n    a_test.go:4: want cents, got floats\nFAIL\nFAIL\tshop/a\t0.2s", "\x1b[31mb_test.go:9: want cents, got floats\x1b[0m"},
		{"compiling\nerror: linker `cc` not found\nmake: *** [all] Error 1", "warning: unused\nerror: linker `cc` not found"},
	} {
		if sign(c[0]) == "" || sign(c[0]) != sign(c[1]) {
			t.Errorf("%q and %q differ", sign(c[0]), sign(c[1]))
		}
	}
	for _, c := range [][2]string{
		{"a.go:1: undefined: Foo", "a.go:1: undefined: Bar"}, {"No module named 'yaml'", "No module named 'toml'"}, {"error: status 404", "error: status 500"},
		{"error TS2304: x", "error TS2551: x"}, {"cannot find package net/http", "cannot find package net/url"},
	} {
		if sign(c[0]) == sign(c[1]) {
			t.Errorf("%q and %q are both %q", c[0], c[1], sign(c[0]))
		}
	}
	expect.Equal(t, sign("FAIL\nexit status 1\nmake: *** [test] Error 1"), "")
}

func TestAnErrorOfPowerShellOrCmdIsItsMessageAndNotItsFrame(t *testing.T) {
	sign := func(output string) string {
		text, _ := signature(ErrorLine(strings.ReplaceAll(output, "\n", "\r\n") + "\n\nCommand exited with code 1"))
		return text
	}
	const frame = "\nAt line:1 char:1\n+ Invoke-Thing -ErrorAction Stop\n+ ~~~~~~~~~~~~\n    + CategoryInfo          : NotSpecified: (x:String) [], RemoteExc\n   eption\n" +
		"    + FullyQualifiedErrorId : NativeCommandError\n"
	for output, want := range map[string]string{
		"'pnpm' is not recognized as an internal or external command,\noperable program or batch file.":                                             "sh: 1: pnpm: not found",
		"pnpm : The term 'pnpm' is not recognized as the name of a cmdlet, function, script file, or operable program. Check\nthe spelling" + frame: "sh: 1: pnpm: not found",
		"pnpm: The term 'pnpm' is not recognized as a name of a cmdlet, function, script file, or executable program.\nCheck the spelling":          "sh: 1: pnpm: not found",
		"cargo : linker exited badly" + frame: "cargo : linker exited badly",
		"Import-Module: C:\\a\\b.ps1:3\nLine |\n   3 |  Import-Module Az -ErrorAction Stop\n     |  ~~~~~~~~~~~~~~~~\n     | The module 'Az' was not loaded.": "Import-Module: The module 'Az' was not loaded.",
	} {
		if expect.Equal(t, sign(output), sign(want)); sign(want) == "" {
			t.Errorf("%q has no signature", want)
		}
	}
	expect.Equal(t, sign("The system cannot find the path specified."), "") // which says nothing of which
}
