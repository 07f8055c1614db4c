//go:build unix

package wrapper

import (
	"errors"
	"fmt"
	"syscall"
)

// become returns only if goose could not be started.
func become(goose string, args, environ []string) (int, error) {
	argv := append([]string{goose}, args...)
	err := syscall.Exec(goose, argv, environ)
	if errors.Is(err, syscall.ENOEXEC) { // a script with no #! line, which a shell would run
		err = syscall.Exec("/bin/sh", append([]string{"sh"}, argv...), environ)
	}
	return 0, fmt.Errorf("starting %s: %w", goose, err)
}
