package pathname

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"gander/testdata/support/expect"
)

// disk has a system resolve some paths, each given as it is spelled there or as "link>target".
func disk(s System, paths ...string) System {
	s.Resolve = func(name string) (string, bool) {
		for _, entry := range paths {
			link, target, isLink := strings.Cut(entry, ">")
			if rest, ok := s.Relative(name, link); ok && isLink {
				name = s.Abs(rest, target)
			} else if !isLink && s.Same(name, entry) {
				return entry, true
			}
		}
		return "", false
	}
	return s
}

var systems = map[string]System{
	"linux":   disk(System{}, "/srv>/home/Src", "/", "/home", "/home/Src", "/home/Src/API"),
	"windows": disk(System{Windows: true, Ignores: OnWindows}, `J:\>C:\Src`, `C:\`, `C:\Src`, `C:\Src\API`, `\\nas\Team\`),
	"macos": disk(System{Ignores: func(name string) Folding {
		return Folding{Case: !strings.HasPrefix(name, "/Volumes/Exact"), Composition: true}
	}}, "/tmp>/private/tmp", "/var>/private/var", "/", "/private/tmp", "/private/var", "/Users/Src/API", "/Users/Src/Cafe\u0301"),
}

func TestEverySpellingOfAFolderResolvesToOne(t *testing.T) {
	for _, c := range [][3]string{
		{"linux", "/srv/API/", "/home/Src/API"}, {"linux", "/home/src/api", "/home/src/api"}, {"linux", "/srv/API/new//a", "/home/Src/API/new/a"},
		{"linux", `C:\Src`, `C:\Src`}, {"linux", "/gone/a", "/gone/a"},
		{"windows", `c:/src/api`, `C:\Src\API`}, {"windows", `\\?\C:\src\api`, `C:\Src\API`}, {"windows", `\\.\c:\SRC\x\..\api. \`, `C:\Src\API`},
		{"windows", `j:\api\New\a.txt::$DATA`, `C:\Src\API\New\a.txt`}, {"windows", `\\?\UNC\NAS\team\a`, `\\nas\Team\a`}, {"windows", `d:/gone`, `D:\gone`},
		{"macos", "/tmp/a", "/private/tmp/a"}, {"macos", "/VAR", "/private/var"}, {"macos", "/users/src/api/New", "/Users/Src/API/New"},
		{"macos", "/Users/Src/CAF\u00c9", "/Users/Src/Cafe\u0301"},
	} {
		expect.Equal(t, c[1]+" is "+systems[c[0]].Real(c[1]), c[1]+" is "+c[2])
	}
}

func TestAPathIsWithinAFolderAsItsVolumeSeesIt(t *testing.T) {
	for _, c := range []struct {
		system, name, dir string
		want              bool
	}{
		{"linux", "/a/b", "/a", true}, {"linux", "/a", "/a/", true}, {"linux", "/a", "/", true}, {"linux", "/ab", "/a", false}, {"linux", "/A/b", "/a", false},
		{"linux", "/caf\u00e9", "/cafe\u0301", false}, {"linux", "a/b", "/a", false}, {"linux", `/a\b`, "/a", false}, {"linux", "/a/../b", "/a", false}, {"linux", "/a", "", false},
		{"windows", `c:/src/api/x`, `C:\Src\API`, true}, {"windows", `\\?\C:\src\api`, `c:\SRC`, true}, {"windows", `D:\src`, `C:\src`, false},
		{"windows", `C:\srcs`, `C:\src`, false}, {"windows", `C:\ÜBER\a`, `c:\über`, true}, {"windows", "C:\\caf\u00e9", "C:\\cafe\u0301", false},
		{"windows", `\\NAS\team\a`, `//nas/Team`, true}, {"windows", `\\wsl$\Debian\Src\a`, `\\wsl$\Debian\src`, false},
		{"macos", "/Users/SRC/a", "/users/src", true}, {"macos", "/x/caf\u00e9/a", "/x/CAFE\u0301", true}, {"macos", "/x/cafe", "/x/caf\u00e9", false},
		{"macos", "/x/한글", "/x/" + norm.NFD.String("한글"), true}, {"macos", "/Volumes/Exact/A", "/Volumes/Exact/a", false},
		{"macos", "/Volumes/Exact/\u00e9", "/Volumes/Exact/e\u0301", true},
	} {
		if systems[c.system].Within(c.name, c.dir) != c.want {
			t.Errorf("on %s, that %s is within %s is not %v", c.system, c.name, c.dir, c.want)
		}
	}
}

func TestAGlobCoversWhatItsVolumeTakesForTheSame(t *testing.T) {
	for _, c := range []struct {
		system, glob, dir, typed string
		want                     bool
	}{
		{"linux", "secrets/**", "/p", "secrets/key.pem", true}, {"linux", "secrets/**", "/p", "SECRETS/key.pem", false}, {"linux", "secrets/**", "/p", `secrets\key.pem`, false},
		{"linux", `\[id]`, "/p", "[id]/a", true}, {"linux", "secrets/**", "/p", "/q/secrets/a", false},
		{"windows", "secrets/**", `C:\p`, `secrets\key.pem`, true}, {"windows", "secrets/**", `C:\p`, `SECRETS\key.pem`, true}, {"windows", `secrets\**`, `C:\p`, `secrets/key.pem`, true},
		{"windows", "secrets/**", `C:\p`, `\\?\c:\P\Secrets.\a`, true}, {"windows", "secrets/**", `C:\p`, `\p\secrets\a`, true}, {"windows", "secrets/**", `C:\p`, `c:secrets\a`, true},
		{"windows", "**/*.pem", `C:\p`, `a\KEY.PEM::$DATA`, true}, {"windows", `app/\[id]`, `C:\p`, `app\[id]\a`, true},
		{"windows", "secrets/**", `C:\p`, `D:\p\secrets\a`, false}, {"windows", "secrets/**", `C:\p`, `no-secrets\a`, false},
		{"macos", "secrets/**", "/p", "Secrets/key.pem", true}, {"macos", "cl\u00e9s/**", "/p", "CLE\u0301S/a", true}, {"macos", "CL?S", "/p", "cl\u00e9s", true},
		{"macos", "secrets/**", "/Volumes/Exact", "Secrets/key.pem", false},
	} {
		s := systems[c.system]
		if name := s.Abs(c.typed, c.dir); s.Covers(c.glob, c.dir, name) != c.want || !strings.Contains(c.glob, `\[`) && s.Covers(c.dir+"/"+c.glob, "", name) != c.want {
			t.Errorf("on %s, that %s covers %s is not %v", c.system, c.glob, c.typed, c.want)
		}
	}
}

func TestLettersComeApartAsUnicodeSays(t *testing.T) {
	for r := range rune(0x10000) {
		if ideograph := r >= 0xF900 && r <= 0xFAFF; !ideograph && r != '\n' && decomposed(string(r)) != norm.NFD.String(string(r)) {
			t.Errorf("%U comes apart as %+q", r, decomposed(string(r)))
		}
	}
}

func TestThisSystemsRulesAgreeWithItsDisk(t *testing.T) {
	dir := Native.Real(t.TempDir())
	for spelled, typed := range map[string]string{"Src": "sRC", "caf\u00e9": "cafe\u0301"} {
		spelled, typed = filepath.Join(dir, spelled), filepath.Join(dir, typed)
		expect.NoError(t, os.Mkdir(spelled, 0o700))
		_, err := os.Stat(typed)
		expect.Equal(t, Native.Same(spelled, typed), err == nil)
		expect.Equal(t, Native.Real(spelled) == Native.Real(typed), err == nil)
	}
}
