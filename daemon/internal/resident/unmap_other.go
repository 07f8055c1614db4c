//go:build !linux

package mcpserver

func unmapCode() {}
