package goosetest

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	"gander/testdata/support/need"
)

// Corpus is text with a real vocabulary, from the Go distribution.
type Corpus struct {
	prose, code string
}

// ReadCorpus gathers the distribution's comments, and its code.
func ReadCorpus(t testing.TB) *Corpus {
	t.Helper()
	need.Program(t, "go")
	root, err := exec.Command("go", "env", "GOROOT").Output()
	expect.NoError(t, err)
	var prose, code strings.Builder
	expect.NoError(t, filepath.WalkDir(filepath.Join(strings.TrimSpace(string(root)), "src")+"/", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if strings.Contains(string(data[:min(len(data), 1000)]), "DO NOT EDIT") {
			return err // generated tables are not anyone's vocabulary
		}
		_, source, _ := strings.Cut(string(data), "\npackage ") // past the licence
		for line := range strings.Lines(source) {
			if comment, ok := strings.CutPrefix(strings.TrimSpace(line), "// "); ok {
				prose.WriteString(comment + " ")
			} else {
				code.WriteString(line)
			}
		}
		return err
	}))
	return &Corpus{prose.String(), code.String()}
}

// Prose returns about size bytes of comments.
func (c *Corpus) Prose(r *rand.Rand, size int) string { return piece(c.prose, " ", r, size) }

// Code returns about size bytes of code.
func (c *Corpus) Code(r *rand.Rand, size int) string { return piece(c.code, "\n", r, size) }

func piece(text, separator string, r *rand.Rand, size int) string {
	from := r.IntN(len(text) - 2*size)
	from += strings.Index(text[from:from+size], separator) + 1
	return strings.ToValidUTF8(text[from:from+size], "")
}
