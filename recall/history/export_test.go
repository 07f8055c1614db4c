package history

// FoldRows reads a row, as the model's and as the user's, and then a good one.
func FoldRows(content, metadata []byte) *Session {
	var s Session
	var r rowReader
	s.add(r.decode(true, content, metadata, len(content)))
	s.add(r.decode(false, content, metadata, maxRow+1))
	s.add(r.decode(false, []byte(`[{"type":"text","text":"after"}]`), nil, 1))
	return &s
}
