package userfile

import (
	"os"
	"time"
)

// patiently tries again for a moment while another program holds the file, which only Windows minds.
func patiently(try func() error) error {
	err := try()
	for began := time.Now(); HeldOpen(err) && time.Since(began) < writerWait; err = try() {
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func rename(from, to string) error { return patiently(func() error { return os.Rename(from, to) }) }
