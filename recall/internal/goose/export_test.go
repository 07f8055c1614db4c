package goose

import "gander/recall/internal/session"

// FoldRows reads a row, as the model's and as the user's, and then a good one.
func FoldRows(content, metadata []byte) *session.Session {
	var s session.Session
	var r rowReader
	r.decode(true, content, metadata, len(content)).addTo(recorder(&s))
	r.decode(false, content, metadata, maxRow+1).addTo(recorder(&s))
	r.decode(false, []byte(`[{"type":"text","text":"after"}]`), nil, 1).addTo(recorder(&s))
	return &s
}
