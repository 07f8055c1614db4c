package storage

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"gander/recall/internal/session"
)

// PageEntries is how many entries are stored to a page. A page is two zstd frames, because a recall rarely needs the
// second, which is several times the size:
//
//	talk:    for each entry, byte(kind) byte(status) varint(time) string(text) string(call)
//	outputs: for each entry, string(output); then, unless the frame ends there,
//	         for each edit, string(before) string(after)
//	string:  uvarint(length) bytes
const PageEntries = 128

// A new turn is stored as an addition: a short page, numbered firstAddition plus its
// first entry, which replaces any entries from there on. Only a session's last page has
// additions, and is written again with them every foldEvery entries.
const firstAddition, foldEvery = 1 << 32, PageEntries / 2

// Page is a run of entries, encoded.
type Page struct{ talk, outputs []byte }

var (
	// encoders are large, and an idle daemon keeps none.
	encoders = sync.Pool{New: func() any { return newEncoder(nil) }}
	decoder  = sync.OnceValue(func() *zstd.Decoder { return newDecoder(nil, 2) })
)

func newEncoder(w io.Writer) *zstd.Encoder {
	e, _ := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<18), zstd.WithAllLitEntropyCompression(true)) // the options are valid
	return e
}

func newDecoder(r io.Reader, atOnce int) *zstd.Decoder {
	d, _ := zstd.NewReader(r, zstd.WithDecoderConcurrency(atOnce), zstd.WithDecoderMaxMemory(1<<30)) // likewise
	return d
}

// Compress returns data as a frame with a checksum.
func Compress(data []byte) []byte { return appendFrame(make([]byte, 0, len(data)/2), data) }

func appendFrame(to, data []byte) []byte {
	encoder, _ := encoders.Get().(*zstd.Encoder)
	defer encoders.Put(encoder)
	return encoder.EncodeAll(data, to)
}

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
	size := 0
	for i := range entries {
		size += len(entries[i].Text) + binary.MaxVarintLen64
	}
	en.plain = slices.Grow(en.plain, size) // at once, since a page of pastes has megabytes
	for i := range entries {
		e := &entries[i]
		en.plain = binary.AppendVarint(append(en.plain, byte(e.Kind), byte(e.Status)), e.Time)
		en.plain = appendString(appendString(en.plain, e.Text), e.Call)
	}
	talk := en.flush()
	for i := range entries {
		en.plain = appendString(en.plain, entries[i].Output)
	}
	for i := range entries {
		if e := &entries[i]; e.Kind == session.Edit {
			en.plain = appendString(appendString(en.plain, e.Change.Before), e.Change.After)
		}
	}
	return Page{talk, en.flush()}
}

// next takes a page off some entries.
func (en *Encoder) next(entries *[]session.Entry) Page {
	n := min(len(*entries), PageEntries)
	page := en.page((*entries)[:n])
	*entries = (*entries)[n:]
	return page
}

func (en *Encoder) flush() []byte {
	en.frame = appendFrame(en.frame[:0], en.plain)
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
	for i := from; i < len(entries) && r.at < len(r.data); i++ {
		if entries[i].Kind == session.Edit {
			entries[i].Change = session.Change{Before: r.string(), After: r.string()}
		}
	}
	return entries, nil
}
