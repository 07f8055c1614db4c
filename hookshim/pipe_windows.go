package hookshim

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// Any user may make a pipe of any name that is free, so nothing is sent until its owner is known.

// dial opens the named pipe that a file stands for, if it is this user's.
func dial(file string, deadline time.Time) (*os.File, error) {
	const (
		pipeBusy = syscall.Errno(231)
		// anonymous keeps the other end from acting as this user.
		anonymous = 0x00100000
	)
	name := Address(file)
	wide, err := syscall.UTF16PtrFromString(name)
	if err != nil || !exists(file) {
		return nil, ErrDown
	}
	if deadline.IsZero() {
		deadline = time.Now().Add(startLimit)
	}
	for {
		pipe, err := syscall.CreateFile(wide, syscall.GENERIC_READ|syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_EXISTING, syscall.FILE_FLAG_OVERLAPPED|anonymous, 0)
		switch {
		case err == nil && owned(pipe):
			return os.NewFile(uintptr(pipe), name), nil
		case err == nil || errors.Is(err, syscall.ERROR_ACCESS_DENIED):
			_ = syscall.CloseHandle(pipe)
			return nil, fmt.Errorf("%s %w: end the program that holds it, or set GANDER_HOME to another folder", name, ErrUntrusted)
		case !errors.Is(err, pipeBusy):
			return nil, ErrDown
		case time.Now().After(deadline):
			return nil, os.ErrDeadlineExceeded
		}
		time.Sleep(time.Millisecond) // the listener is between two clients
	}
}

var getSecurityInfo = syscall.NewLazyDLL("advapi32.dll").NewProc("GetSecurityInfo")

// owned reports whether this user is a pipe's owner, which nobody but an administrator can make another.
func owned(pipe syscall.Handle) bool {
	const kernelObject, ownerInformation = 6, 1
	var owner *syscall.SID
	var descriptor syscall.Handle
	failed, _, _ := getSecurityInfo.Call(uintptr(pipe), kernelObject, ownerInformation, uintptr(unsafe.Pointer(&owner)), 0, 0, 0, uintptr(unsafe.Pointer(&descriptor)))
	if failed != 0 || owner == nil {
		return false
	}
	defer func() { _, _ = syscall.LocalFree(descriptor) }()
	theirs, err1 := owner.String()
	own, err2 := userSID()
	return err1 == nil && err2 == nil && theirs == own
}

func userSID() (string, error) {
	token, err := syscall.OpenCurrentProcessToken()
	if err != nil {
		return "", err
	}
	defer func() { _ = token.Close() }()
	user, err := token.GetTokenUser()
	if err != nil {
		return "", err
	}
	return user.User.Sid.String()
}
