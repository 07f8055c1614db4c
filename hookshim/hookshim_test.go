package hookshim

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gander/testdata/support/need"
)

func TestMain(m *testing.M) { need.Main(m) }

// imports lists what packages depend on, leaving out the standard library unless asked.
func imports(t *testing.T, pattern string, standard bool) []string {
	t.Helper()
	need.Program(t, "go")
	format := "{{if not .Standard}}{{.ImportPath}}{{end}}"
	if standard {
		format = "{{.ImportPath}}"
	}
	out, err := exec.Command("go", "list", "-deps", "-f", format, pattern).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list %s: %v", pattern, err)
	}
	return strings.Fields(string(out))
}

func TestTheShimImportsOnlyTheStandardLibrary(t *testing.T) {
	for _, path := range imports(t, "gander/hookshim/...", false) {
		if !strings.HasPrefix(path, "gander/hookshim") {
			t.Errorf("the shim imports %s", path)
		}
	}
	if slices.Contains(imports(t, "gander/hookshim/...", true), "net") {
		t.Error("the shim imports net, and so would be linked dynamically")
	}
}

func TestEachLayerImportsOnlyThoseBelowIt(t *testing.T) {
	for layer, forbidden := range map[string][]string{
		"recall": {"hookshim", "daemon", "install", "service"}, "daemon": {"install", "service"}, "install": {"service"},
	} {
		for _, path := range imports(t, "gander/"+layer+"/...", false) {
			if parts := strings.Split(path, "/"); parts[0] == "gander" && slices.Contains(forbidden, parts[1]) {
				t.Errorf("%s imports %s", layer, path)
			}
		}
	}
}

func TestPathsKeepRootsApartAndSocketsShort(t *testing.T) {
	home := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	plain, _ := Env{"HOME=" + home}.Paths()
	rooted, _ := Env{"HOME=" + home, "GOOSE_PATH_ROOT=" + home}.Paths()
	if len(plain.Socket()) > maxSocketPath || plain.Socket() == rooted.Socket() || plain.Data == rooted.Data {
		t.Errorf("sockets %s and %s", plain.Socket(), rooted.Socket())
	}
	moved, _ := Env{"HOME=/a", "XDG_DATA_HOME=/b", "GANDER_HOME=" + home}.Paths()
	for _, dir := range []string{moved.Config, moved.Data, moved.State} {
		if !strings.HasPrefix(dir, home) {
			t.Errorf("GANDER_HOME did not move %s", dir)
		}
	}
	if _, err := (Env{}).Paths(); err == nil {
		t.Error("no home gave no error")
	}
}

func TestARelativeGooseRootIsIgnored(t *testing.T) {
	t.Setenv("GOOSE_PATH_ROOT", "relative")
	t.Setenv("DEJA_GOOSE_DB", "relative.db")
	dir, _ := os.Getwd()
	if env := ProcessEnv(); env.Get("GOOSE_PATH_ROOT") != "" || env.Get("DEJA_GOOSE_DB") != filepath.Join(dir, "relative.db") {
		t.Error(env)
	}
}

func TestBadInputIsMetWithSilence(t *testing.T) {
	for _, input := range []string{"", "{", "null", "[]", "\xff\x00", strings.Repeat("[", 1<<20)} {
		var out bytes.Buffer
		if status := Main([]string{EnvFlag + "HOME=" + t.TempDir(), "--from-the-future"}, strings.NewReader(input), &out, &out); status != 0 || out.Len() > 0 {
			t.Errorf("%.20q: status %d, output %q", input, status, &out)
		}
	}
}

func TestToolArgumentsOfAnotherShapeCostOnlyThemselves(t *testing.T) {
	event, err := readEvent(strings.NewReader(`{"event":"PreToolUse","tool_input":{"command":["a"],"path":"p"},"tool_name":"x__write","session_id":"s"}`))
	if err != nil || event.Tool() != "write" || event.ToolInput.Path != "p" || event.SessionID != "s" {
		t.Errorf("%+v, %v", event, err)
	}
}

func TestAnOversizedRequestIsRefusedAtBothEnds(t *testing.T) {
	huge := strings.Repeat("x", MaxRequest)
	if err := WriteRequest(&bytes.Buffer{}, Header{}, huge); !errors.Is(err, ErrTooLarge) {
		t.Errorf("writing: %v", err)
	}
	if _, _, err := ReadRequest(strings.NewReader("{}\n" + huge + "\n")); !errors.Is(err, ErrTooLarge) {
		t.Errorf("reading: %v", err)
	}
	if err := WriteRequest(&bytes.Buffer{}, Header{}, Hook{Event: Event{Message: strings.Repeat("\x01", MaxPrompt)}}); err != nil {
		t.Errorf("the longest prompt does not fit: %v", err)
	}
}

func FuzzProtocol(f *testing.F) {
	f.Add("{\"op\":\"hook\",\"deadline\":1}\n{}\n")
	f.Add(`{"event":"Stop","tool_input":[1]}`)
	f.Fuzz(func(t *testing.T, input string) {
		if _, body, err := ReadRequest(strings.NewReader(input)); err == nil && !strings.Contains(input, string(body)) {
			t.Errorf("body %q is not in the input", body)
		}
		_, _ = readEvent(strings.NewReader(input))

		var wire bytes.Buffer
		var got Hook
		sent := Hook{Event: Event{Message: input}}
		if WriteRequest(&wire, Header{Op: input}, sent) != nil || !utf8.ValidString(input) {
			return
		}
		header, body, err := ReadRequest(&wire)
		if err != nil || json.Unmarshal(body, &got) != nil || header.Op != input || got != sent {
			t.Errorf("sent %q, got %+v %+v, %v", input, header, got, err)
		}
	})
}

func TestAPanicInTheShimIsNoRefusal(t *testing.T) {
	env := EnvFlag + "HOME=" + t.TempDir()
	var noInput *strings.Reader // which panics when it is read
	if open, closed := Main([]string{env}, noInput, io.Discard, io.Discard), Main([]string{env, FailClosedFlag}, noInput, io.Discard, io.Discard); open != 0 || closed != 1 {
		t.Errorf("it exits %d, and failing closed %d", open, closed)
	}
}
