package goose

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// statements are every question that gander asks of goose's store.
type statements struct {
	lastRow *sql.Stmt // the newest message's row id
	heads   *sql.Stmt // every sessionRow, and a mark that means nothing
	// changed has the sessionRows with a message after a row id, marked
	// hasNewRows, and those updated since a time, marked wasUpdated. One more row
	// is marked with the count of all sessions. Counted by another statement, a
	// session that began in between would look like a deletion.
	changed  *sql.Stmt
	cursors  *sql.Stmt // each session's id and Cursor
	cursorOf *sql.Stmt // the Cursor of one session's rows between two row ids
	rows     *sql.Stmt // a session's messages between two row ids, oldest first
	tail     *sql.Stmt // its last messages, newest first
	prompts  *sql.Stmt // those among them that may be the user's words
	holds    *sql.Stmt // its creation time, and the stamp of one of its rows
	live     *sql.Stmt // its Live
	progress *sql.Stmt // its Progress after a row id
	ending   *sql.Stmt // the id and Ending of its last row
	contexts *sql.Stmt // its Contexts from a row id
}

const hasNewRows, wasUpdated = -1, -2

// table is the columns that one of goose's tables has today.
type table []string

func readTable(db *sql.DB, name string, required ...string) (table, error) {
	var columns string
	if err := db.QueryRow(`SELECT coalesce(group_concat(name), '') FROM pragma_table_info(?)`, name).Scan(&columns); err != nil {
		return nil, err
	}
	t := table(strings.Split(columns, ","))
	for _, column := range required {
		if !slices.Contains(t, column) {
			return nil, fmt.Errorf("it has no %s.%s, so it is not a goose store that this gander knows", name, column)
		}
	}
	return t, nil
}

// as is a column cast to a type, or NULL where this schema lacks it.
func (t table) as(kind, column string) string {
	if !slices.Contains(t, column) {
		return "NULL"
	}
	return "CAST(" + column + " AS " + kind + ")"
}

// text is a list of columns as text that is never NULL.
func (t table) text(columns ...string) string {
	list := make([]string, len(columns))
	for i, column := range columns {
		list[i] = "coalesce(" + t.as("TEXT", column) + ", '')"
	}
	return strings.Join(list, ", ")
}

// prepare writes the statements to suit the columns that the store has.
func (st *statements) prepare(db *sql.DB) error {
	var tables int
	if err := db.QueryRow(`SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name != 'schema_version'`).Scan(&tables); err != nil {
		return err
	}
	if tables == 0 {
		return errAbsent // goose is creating it
	}
	s, err := readTable(db, "sessions", "id")
	if err != nil {
		return err
	}
	m, err := readTable(db, "messages", "session_id", "role", "content_json")
	if err != nil {
		return err
	}
	head := "SELECT " + s.text("id", "created_at", "name", "description", "working_dir", "session_type", "updated_at", "archived_at")
	stamp := m.text("created_timestamp") + " || ':' || coalesce(octet_length(content_json), 0) || ':' || " + m.text("message_id")
	row := fmt.Sprintf(`SELECT rowid, role = 'assistant', %s, %s, octet_length(content_json),
		CASE WHEN octet_length(content_json) > %d THEN substr(CAST(content_json AS BLOB), 1, %d) ELSE CAST(content_json AS BLOB) END FROM messages`,
		m.as("INTEGER", "created_timestamp"), m.as("BLOB", "metadata_json"), maxRow, rowStart)
	updated := "?2 NOT NULL" // any may have been
	if slices.Contains(s, "updated_at") {
		updated = "updated_at >= ?2"
	}
	flag := func(text string) string { return "instr(" + m.text("metadata_json") + ", '" + text + "') > 0" }
	turnContext, unseen := flag(`"turnContext":true`), flag(`"agentVisible":false`)
	for _, q := range []struct {
		into **sql.Stmt
		text string
	}{
		{&st.lastRow, `SELECT coalesce(max(rowid), 0) FROM messages`},
		{&st.heads, head + `, 0 FROM sessions`},
		// Left to choose, SQLite walks the whole index of sessions, not the new rows.
		{&st.changed, fmt.Sprintf(`%[1]s, %[2]d FROM sessions WHERE id IN (SELECT session_id FROM messages NOT INDEXED WHERE rowid > ?1)
			UNION ALL %[1]s, %[3]d FROM sessions WHERE %[4]s
			UNION ALL SELECT '', '', '', '', '', '', '', '', count(*) FROM sessions`, head, hasNewRows, wasUpdated, updated)},
		{&st.cursors, `SELECT CAST(s AS TEXT), n, last, (SELECT ` + stamp + ` FROM messages WHERE rowid = last)
			FROM (SELECT id s, (SELECT count(*) FROM messages WHERE session_id = sessions.id) n, (SELECT max(rowid) FROM messages WHERE session_id = sessions.id) last FROM sessions LIMIT -1 OFFSET 0) WHERE n > 0`},
		{&st.cursorOf, `SELECT n, coalesce(last, 0), coalesce((SELECT ` + stamp + ` FROM messages WHERE rowid = last), '')
			FROM (SELECT count(*) n, max(rowid) last FROM messages WHERE session_id = ? AND rowid >= ? AND rowid <= ?)`},
		{&st.rows, row + ` WHERE session_id = ? AND rowid > ? AND rowid <= ? ORDER BY rowid LIMIT ?`},
		{&st.tail, row + ` WHERE session_id = ? AND rowid > ? ORDER BY rowid DESC LIMIT ?`},
		{&st.prompts, row + ` WHERE rowid IN (SELECT rowid FROM messages WHERE session_id = ? ORDER BY rowid DESC LIMIT ?)
			AND role != 'assistant' AND NOT instr(substr(content_json, 1, 40), 'toolResponse') ORDER BY rowid DESC`},
		{&st.holds, `SELECT ` + s.text("created_at") + `, coalesce((SELECT ` + stamp + ` FROM messages WHERE rowid = ?2 AND session_id = ?1), '') FROM sessions WHERE id = ?1`},
		{&st.live, `SELECT ` + s.text("created_at", "working_dir", "updated_at", "session_type", "provider_name", "extension_data", "model_config_json") + `,
			coalesce((SELECT min(rowid) FROM messages WHERE session_id = ?1), 0), coalesce((SELECT max(rowid) FROM messages), 0) FROM sessions WHERE id = ?1`},
		{&st.progress, `SELECT coalesce(max(role = 'assistant' AND NOT ` + unseen + `), 0), coalesce(max(` + turnContext + `), 0),
			coalesce((SELECT min(rowid) FROM messages WHERE session_id = ?1), 0), coalesce(max(rowid), ?2) FROM messages WHERE session_id = ?1 AND rowid > ?2`},
		{&st.ending, fmt.Sprintf(`SELECT rowid, CASE
			WHEN role = 'assistant' AND (instr(content_json, '"type":"toolRequest"') OR instr(content_json, '"type":"actionRequired"')) THEN %d
			WHEN instr(content_json, '"type":"error"') OR instr(content_json, '"type":"toolResponse","id":"bang_shell_')
				OR instr(content_json, '"text":"Tool call was interrupted before completing"') THEN %d
			WHEN role = 'assistant' AND %s THEN %d WHEN %s THEN %d ELSE %d END
			FROM messages WHERE session_id = ? ORDER BY rowid DESC LIMIT 1`, InCall, InHalt, unseen, InAside, turnContext, InContext, InOther)},
		{&st.contexts, `SELECT coalesce(max(rowid), 0), coalesce(max(` + unseen + `), 0) FROM messages WHERE session_id = ? AND rowid >= ? AND ` + turnContext},
	} {
		if *q.into, err = db.Prepare(q.text); err != nil {
			return err
		}
	}
	return nil
}
