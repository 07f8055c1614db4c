package session

// Totals counts sessions.
type Totals struct {
	Sessions int // those with anything in them
	Messages int
	Skipped  int
	Cut      int
}

// Add counts a record, which may be a further part of a session that has been counted.
func (t *Totals) Add(r *Record, further bool) {
	if !further {
		t.Sessions += min(r.Entries, 1)
	}
	t.Messages, t.Skipped, t.Cut = t.Messages+r.Messages, t.Skipped+r.Skipped, t.Cut+r.Cut
}
