//go:build !linux

package recall

// yieldProcessor does nothing where a priority belongs to the whole process.
func yieldProcessor() {}
