// Package wrapper starts goose with a MOIM file of its own.
//
// Where the system allows, the wrapper becomes goose, so that the terminal,
// signals and exit status are goose's own. The file is named for the process.
// It goes at SessionEnd or, if none comes, once that process has ended.
package wrapper

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gander/daemon/delivery"
	"gander/daemon/process"
	"gander/hookshim"
)

const (
	// trailVariable is "DEPTH:PATH", for the last program that a wrapper took
	// for goose. It exposes an alias that hid from leadsBack.
	trailVariable = "GANDER_WRAPPER_TRAIL"
	// maxDepth is more gooses than anyone nests.
	maxDepth = 16
)

// ErrNoGoose means that no real goose is on PATH.
var ErrNoGoose = errors.New("goose is not on PATH: install goose's command line, or add its folder to PATH")

// FindGoose returns the first goose on PATH that is not an alias for gander.
func FindGoose() (string, error) {
	self, _ := os.Executable() // without it only scripts are recognised
	depth, last := trail()
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path, err := exec.LookPath(filepath.Join(dir, "goose"))
		if err == nil && filepath.IsAbs(path) && !hookshim.SameFile(path, self) && !leadsBack(path) && (depth < maxDepth || path != last) {
			return path, nil
		}
	}
	return "", ErrNoGoose
}

func trail() (depth int, last string) {
	count, last, _ := strings.Cut(os.Getenv(trailVariable), ":")
	depth, _ = strconv.Atoi(count) // unset is 0
	return depth, last
}

// leadsBack recognises a script that runs `gander goose`.
func leadsBack(path string) bool {
	const longestScript = 4 << 10
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, longestScript))
	text := strings.NewReplacer(`"`, "", "'", "", ".exe", "").Replace(string(start))
	return !strings.Contains(text, "\x00") && strings.Contains(text, "gander goose")
}

// Run runs goose in dir, or here if dir is empty, and returns its exit status.
// A problem of gander's own is told to warn, and goose starts all the same.
func Run(files delivery.Files, home, dir string, args []string, warn io.Writer) (int, error) {
	goose, err := FindGoose()
	if err != nil {
		return 0, err
	}
	if dir != "" {
		if err := os.Chdir(dir); err != nil {
			return 0, err
		}
	}
	depth, _ := trail()
	environ := setVariable(os.Environ(), trailVariable, strconv.Itoa(depth+1)+":"+goose)
	if dir != "" {
		environ = setVariable(environ, "PWD", dir)
	}
	private, own := files.PrivatePath(os.Getpid()), usersFile(files, home)
	if err = process.MakePrivate(files.Paths.State); err == nil {
		files.SweepPrivate()
		err = delivery.WritePrivate(private, own, "")
	}
	if err != nil {
		_, _ = fmt.Fprintf(warn, "gander: starting goose without a private MOIM file: %v\n", err)
		return become(goose, args, environ)
	}
	defer func() { _ = os.Remove(private) }()
	return become(goose, args, setVariable(setVariable(environ, hookshim.MOIMVariable, private), hookshim.UserMOIMVariable, own))
}

// usersFile is the MOIM file that goose would have read without the wrapper.
func usersFile(files delivery.Files, home string) string {
	path := os.Getenv(hookshim.MOIMVariable)
	if filepath.Dir(path) == files.Paths.MOIMDir() { // an outer wrapper's
		return os.Getenv(hookshim.UserMOIMVariable)
	}
	if path == "" {
		config, _ := files.Layout.Load() // goose will complain of it
		path = config.MOIMFile
	}
	if path != "" {
		path, _ = filepath.Abs(hookshim.ExpandHome(path, home))
	}
	return path
}

func setVariable(environ []string, name, value string) []string {
	environ = slices.DeleteFunc(environ, func(pair string) bool { return strings.HasPrefix(pair, name+"=") })
	if value == "" {
		return environ
	}
	return append(environ, name+"="+value)
}
