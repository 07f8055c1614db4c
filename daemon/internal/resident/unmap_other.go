//go:build !linux

package resident

// UnmapProgram does nothing here.
func UnmapProgram() {}
