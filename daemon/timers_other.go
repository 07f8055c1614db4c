//go:build !linux

package daemon

func relaxTimers() {}
