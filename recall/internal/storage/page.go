package storage

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"gander/recall/internal/session"
)

// Entries are stored pageEntries to a page, so that a new turn rewrites only
// the last. A page is two zstd frames, because a recall rarely needs the
// second, which is several times the size:
//
//	talk:    for each entry, byte(kind) byte(status) varint(time) string(text) string(call)
//	outputs: for each entry, string(output)
//	string:  uvarint(length) bytes
const pageEntries = 128

// Page is a run of entries, encoded.
type Page struct{ talk, outputs []byte }

var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<18), zstd.WithAllLitEntropyCompression(true)) // the options are valid
		return e
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(2), zstd.WithDecoderMaxMemory(1<<30))
		return d
	})
)

// Compress returns data as a frame with a checksum.
func Compress(data []byte) []byte { return encoder().EncodeAll(data, make([]byte, 0, len(data)/2)) }

// Decompress is the inverse of Compress.
func Decompress(frame []byte) ([]byte, error) {
	data, err := decoder().DecodeAll(frame, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return data, nil
}

// Encoder compresses sessions, and keeps its buffers from one to the next. It
// is not safe for concurrent use.
type Encoder struct{ plain, frame []byte }

func (en *Encoder) page(entries []session.Entry) Page {
	for i := range entries {
		e := &entries[i]
		en.plain = binary.AppendVarint(append(en.plain, byte(e.Kind), byte(e.Status)), e.Time)
		en.plain = appendString(appendString(en.plain, e.Text), e.Call)
	}
	talk := en.flush()
	for i := range entries {
		en.plain = appendString(en.plain, entries[i].Output)
	}
	return Page{talk, en.flush()}
}

func (en *Encoder) flush() []byte {
	en.frame = encoder().EncodeAll(en.plain, en.frame[:0])
	en.plain = en.plain[:0]
	return slices.Clone(en.frame)
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

// pageReader takes values off a frame. Its strings share one allocation.
type pageReader struct {
	data []byte
	text string
	at   int
}

func newPageReader(frame []byte) (*pageReader, error) {
	data, err := Decompress(frame)
	return &pageReader{data: data, text: string(data)}, err
}

func (r *pageReader) string() string {
	size, n := binary.Uvarint(r.data[r.at:])
	r.at += n + int(size)
	return r.text[r.at-int(size) : r.at]
}

// decode appends the page's entries. The frames' checksums vouch for the layout.
func (p Page) decode(entries []session.Entry) ([]session.Entry, error) {
	r, err := newPageReader(p.talk)
	if err != nil {
		return nil, err
	}
	from := len(entries)
	for r.at < len(r.data) {
		e := session.Entry{Kind: session.Kind(r.data[r.at]), Status: session.Status(r.data[r.at+1])}
		time, n := binary.Varint(r.data[r.at+2:])
		r.at += 2 + n
		e.Time, e.Text, e.Call = time, r.string(), r.string()
		entries = append(entries, e)
	}
	if len(p.outputs) == 0 {
		return entries, nil
	}
	if r, err = newPageReader(p.outputs); err != nil {
		return nil, err
	}
	for i := from; i < len(entries) && r.at < len(r.data); i++ {
		entries[i].Output = r.string()
	}
	return entries, nil
}
