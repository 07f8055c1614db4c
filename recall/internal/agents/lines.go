package agents

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"
)

const (
	// longestLine bounds memory. A longer line is a picture or a dump, and is skipped.
	longestLine = 48 << 20
	readAhead   = 64 << 10
)

func isCompressed(path string) bool { return strings.HasSuffix(path, ".zst") }
func isDocument(path string) bool   { return strings.HasSuffix(path, ".json") }

// eachRecord visits the lines of a file between two offsets, or all of it if it is one document,
// until visit returns false. A line that is no object comes as nil. It returns the offset to go
// on from: a last line that is not whole yet is left for then.
func eachRecord(ctx context.Context, path string, from, to int64, visit func(o object, raw []byte) bool) (next int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return from, err
	}
	defer func() { _ = file.Close() }()
	var in io.Reader = io.NewSectionReader(file, from, to-from)
	if isCompressed(path) {
		plain, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(longestLine))
		if err != nil {
			return from, err
		}
		defer plain.Close()
		in = plain
	}
	lines := lineReader{Reader: bufio.NewReaderSize(in, readAhead), end: '\n'}
	if isDocument(path) {
		lines.end = 0
	}
	for next = from; ctx.Err() == nil; {
		line, size, err := lines.next()
		if err != nil && !errors.Is(err, io.EOF) && !isCompressed(path) { // of which a damaged one ends here
			return next, err
		}
		o, whole := parse(bytes.TrimPrefix(line, []byte("\ufeff")))
		if !whole {
			o = nil
		}
		if err != nil && !whole {
			return next, nil
		}
		if next += size; (line == nil || len(bytes.TrimSpace(line)) > 0) && !visit(o, line) || err != nil {
			return next, nil
		}
	}
	return next, ctx.Err()
}

// lineReader is bufio.Scanner, but that a line too long costs only itself.
type lineReader struct {
	*bufio.Reader
	end  byte
	long []byte
}

// next returns a line, or nil for one that is too long, and its size in the file.
func (r *lineReader) next() (line []byte, size int64, err error) {
	for r.long = r.long[:0]; ; {
		piece, err := r.ReadSlice(r.end)
		more := errors.Is(err, bufio.ErrBufferFull)
		if size == 0 && !more {
			return piece, int64(len(piece)), err
		}
		if size += int64(len(piece)); size <= longestLine {
			r.long = append(r.long, piece...)
		}
		switch {
		case more:
		case size > longestLine:
			return nil, size, err
		default:
			return r.long, size, err
		}
	}
}
