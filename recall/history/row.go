package history

import (
	"database/sql"

	"github.com/go-faster/jx"
)

// rowReader decodes rows, reusing its buffers.
type rowReader struct {
	id      int64
	decoder jx.Decoder
	message message
}

func (r *rowReader) scan(rows *sql.Rows) (*message, error) {
	var metadata, content sql.RawBytes
	var assistant sql.NullBool
	var created int64
	var size int
	err := rows.Scan(&r.id, &assistant, &created, &metadata, &size, &content)
	m := r.decode(assistant.Bool, content, metadata, size)
	m.time = unixSeconds(created)
	return m, err
}

// decode reads a row whose whole content is size bytes.
func (r *rowReader) decode(assistant bool, content, metadata []byte, size int) *message {
	m := &r.message
	if *m = (message{blocks: m.blocks[:0]}); assistant {
		m.role = "assistant"
	}
	r.decoder.ResetBytes(metadata)
	if _ = m.metadata(&r.decoder); m.hidden { // unreadable metadata means visible, as in goose
		return m
	}
	var err error
	if size > maxRow {
		content, err = closeJSON(content)
	}
	if err == nil {
		r.decoder.ResetBytes(content)
		m.blocks, err = parseBlocks(&r.decoder, m.blocks)
	}
	m.broken = err != nil
	return m
}
