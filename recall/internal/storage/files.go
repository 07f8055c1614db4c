package storage

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// WriteFile replaces one of gander's own files in one step.
func WriteFile(path string, durable bool, data []byte) error {
	return replace(path, durable, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteCompressed is WriteFile for a frame with a checksum, that is never all in memory.
func WriteCompressed(path string, write func(io.Writer) error) error {
	return replace(path, false, func(file io.Writer) error {
		w := newEncoder(file)
		return errors.Join(write(w), w.Close())
	})
}

// ReadCompressed hands on what WriteCompressed wrote. Damage is an error from the reader, by its end at the latest.
func ReadCompressed(path string, read func(io.Reader)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	r := newDecoder(file, 1)
	defer r.Close()
	read(r)
	return file.Close()
}

func replace(path string, durable bool, write func(io.Writer) error) error {
	file, err := os.OpenFile(path+".new", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err = write(file); err == nil && durable {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func remove(path string) error {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
