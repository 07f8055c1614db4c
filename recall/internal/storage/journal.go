package storage

import (
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	"gander/recall/internal/session"
)

// The journal is the log of recalls, and what each conversation has been given.
// Here both are JSON that names, by its ref, every session that it quotes. Its
// oldest rows go first.
const (
	MaxRecalls       = 500
	MaxConversations = 1000
	maxDays          = 366
)

// Recall is a row of the log.
type Recall struct {
	Time    time.Time
	Project string
	HasHits bool
	JSON    []byte
}

// Conversation is the state of a running session.
type Conversation struct {
	session.Key
	JSON []byte
}

// WriteJournal stores recalls and the latest state of conversations.
func (u *UserData) WriteJournal(recalls []Recall, conversations []Conversation, now time.Time) error {
	return u.write(func(tx *sql.Tx) error {
		b := batch{tx: tx}
		for _, r := range recalls {
			b.exec(`INSERT INTO recalls (time, project, injected, json) VALUES (?, ?, ?, ?)`, r.Time.Unix(), r.Project, r.HasHits, string(r.JSON))
			if r.HasHits {
				b.exec(`INSERT INTO recall_days VALUES (?, 1) ON CONFLICT DO UPDATE SET recalls = recalls + 1`, r.Time.Local().Format(time.DateOnly))
			}
		}
		for _, c := range conversations {
			b.exec(`REPLACE INTO conversations VALUES (?, ?, ?, ?)`, c.ID, c.Created, now.Unix(), string(c.JSON))
		}
		b.exec(`DELETE FROM recalls WHERE serial <= (SELECT max(serial) FROM recalls) - ?`, MaxRecalls)
		b.exec(`DELETE FROM conversations WHERE rowid <= (SELECT rowid FROM conversations ORDER BY rowid DESC LIMIT 1 OFFSET ?)`, MaxConversations)
		b.exec(`DELETE FROM recall_days WHERE day < ?`, now.AddDate(0, 0, -maxDays).Format(time.DateOnly))
		return b.err
	})
}

// EraseFromJournal drops every recall and conversation that is of some sessions
// or quotes them, and all those of project. It counts them.
func (u *UserData) EraseFromJournal(keys []session.Key, project string) (dropped int64, err error) {
	err = u.write(func(tx *sql.Tx) error {
		b := batch{tx: tx}
		b.eraseFromJournal(keys, []string{project})
		dropped = b.changed
		return b.err
	})
	return dropped, err
}

func (b *batch) eraseFromJournal(keys []session.Key, projects []string) {
	for _, project := range projects {
		b.exec(`DELETE FROM recalls WHERE project = ?1 AND ?1 != ''`, project)
		b.exec(`DELETE FROM conversations WHERE ?1 != '' AND json ->> 'project' = ?1`, project)
	}
	for _, key := range keys {
		ref := inJSON(key)
		b.exec(`DELETE FROM recalls WHERE instr(json, ?)`, ref)
		b.exec(`DELETE FROM conversations WHERE instr(json, ?) OR id = ? AND created = ?`, ref, key.ID, key.Created)
	}
}

// inJSON is how a session's ref starts in the journal. It may go on to name a turn.
func inJSON(key session.Key) string {
	quoted, _ := json.Marshal(key.Ref()) // any string can be encoded
	return strings.TrimSuffix(string(quoted), `"`)
}

// Quotes reports whether the journal names any of some sessions.
func (u *UserData) Quotes(keys []session.Key) (quoted bool, err error) {
	for i := 0; i < len(keys) && !quoted && err == nil; i++ {
		err = u.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM recalls WHERE instr(json, ?1)) OR
			EXISTS (SELECT 1 FROM conversations WHERE instr(json, ?1) OR id = ?2 AND created = ?3)`, inJSON(keys[i]), keys[i].ID, keys[i].Created).Scan(&quoted)
	}
	return quoted, u.named(err)
}

// Recalls decodes the latest recalls, newest first: all, or those with a hit.
func Recalls[T any](u *UserData, limit int, onlyHits bool) ([]T, error) {
	return collectJSON[T](u.database, `SELECT json FROM recalls WHERE injected >= ? ORDER BY serial DESC LIMIT ?`, onlyHits, limit)
}

// Conversations decodes the stored conversations, oldest first.
func Conversations[T any](u *UserData) ([]T, error) {
	return collectJSON[T](u.database, `SELECT json FROM conversations ORDER BY rowid`)
}

// RecallsPerDay counts the prompts that got a hit on each of the last days,
// oldest first.
func (u *UserData) RecallsPerDay(now time.Time, days int) ([]int, error) {
	counts := make([]int, days)
	for i := range counts {
		day := now.AddDate(0, 0, i+1-days).Format(time.DateOnly)
		if err := u.db.QueryRow(`SELECT coalesce(sum(recalls), 0) FROM recall_days WHERE day = ?`, day).Scan(&counts[i]); err != nil {
			return nil, u.named(err)
		}
	}
	return counts, nil
}

func collectJSON[T any](d database, query string, args ...any) ([]T, error) {
	rows, err := collect(d, func(data *[]byte) []any { return []any{data} }, query, args...)
	values := make([]T, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		err = d.named(json.Unmarshal(rows[i], &values[i]))
	}
	return values, err
}
