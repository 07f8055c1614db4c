//go:build unix

package socket

import (
	"net"
	"os"
	"path/filepath"

	"gander/daemon/process"
)

// Listen takes a file that nobody else listens on, so any that is there is stale.
func Listen(file string) (net.Listener, error) {
	if err := process.MakePrivate(filepath.Dir(file)); err != nil {
		return nil, err
	}
	_ = os.Remove(file)
	listener, err := net.Listen("unix", file)
	if err == nil {
		_ = os.Chmod(file, 0o600) // the folder is what keeps others out on every system
	}
	return listener, err
}
