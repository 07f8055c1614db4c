package storage

import "database/sql"

// batch runs statements in a transaction until one fails, and counts the rows
// that they change.
type batch struct {
	tx      *sql.Tx
	ready   map[string]*sql.Stmt // SQLite takes longer to parse one than to run it
	changed int64
	err     error
}

func (b *batch) exec(statement string, args ...any) {
	if b.ready == nil {
		b.ready = map[string]*sql.Stmt{}
	}
	if b.ready[statement] == nil && b.err == nil {
		b.ready[statement], b.err = b.tx.Prepare(statement)
	}
	if b.err != nil {
		return
	}
	var result sql.Result
	if result, b.err = b.ready[statement].Exec(args...); b.err == nil {
		n, _ := result.RowsAffected() // SQLite always knows
		b.changed += n
	}
}
