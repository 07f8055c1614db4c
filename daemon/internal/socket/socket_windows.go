package socket

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"

	"gander/daemon/process"
	"gander/hookshim"
)

// Listen makes a pipe that this user owns and alone may open, and then the empty file by which
// it is found. The library refuses remote clients, and fails if the name is taken.
func Listen(file string) (net.Listener, error) {
	const buffer = 64 << 10
	if err := process.MakePrivate(filepath.Dir(file)); err != nil {
		return nil, err
	}
	_ = os.Remove(file)
	address := hookshim.Address(file)
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	access := fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user.User.Sid)
	listener, err := winio.ListenPipe(address, &winio.PipeConfig{SecurityDescriptor: access, InputBufferSize: buffer, OutputBufferSize: buffer})
	if err != nil {
		return nil, err
	}
	// The library holds the name with an instance that it never serves. Windows lets no client
	// have that one, but Wine does, so it is used up here.
	if first, err := os.OpenFile(address, os.O_RDWR, 0); err == nil {
		_ = first.Close()
	}
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return marked{listener, file}, nil
}

type marked struct {
	net.Listener
	file string
}

func (m marked) Close() error { return errors.Join(os.Remove(m.file), m.Listener.Close()) }
