//go:build !linux

package ingest

// yieldProcessor does nothing where a priority belongs to the whole process.
func yieldProcessor() {}
