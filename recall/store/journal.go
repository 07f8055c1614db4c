package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"gander/recall/history"
)

// Bounds on the journal. Its oldest rows go first.
const (
	maxRecalls       = 500
	MaxConversations = 1000
	maxDays          = 366
)

// Recall is what happened at one hook: what the model was given, or why nothing.
type Recall struct {
	Time      time.Time `json:"time"`
	SessionID string    `json:"session_id"`
	Project   string    `json:"project"`
	Event     string    `json:"event"`
	Prompt    string    `json:"prompt"` // redacted, and only its start
	Hits      []Given   `json:"hits"`
	// Injected is each file's block, or a hook's reason, exactly as given.
	Injected []Injection `json:"injected"`
	Bytes    int         `json:"bytes"`
	Silence  string      `json:"silence,omitempty"`
	Remarks  []string    `json:"remarks,omitempty"`
	Millis   float64     `json:"latency_ms"`
	// Refs names every session whose text this holds.
	Refs []string `json:"refs"`
}

// Given is a hit and the words that earned it.
type Given struct {
	SessionID string   `json:"session_id"`
	Words     []string `json:"words"`
}

// Injection is text that was put before the model.
type Injection struct {
	Channel string `json:"channel"`
	Text    string `json:"text"`
}

// Conversation is what a running session has been given so far.
type Conversation struct {
	history.Key
	Project string `json:"project"`
	// FirstRow is the session's first row in goose's store when last seen.
	FirstRow int64 `json:"first_row"`
	Prompts  int   `json:"prompts"`
	// Brief is fixed once Prompts is above zero.
	Brief []Line `json:"brief"`
	// Block is the hits in AGENTS.md, which were added on Additions occasions.
	Block     []Line `json:"block"`
	Additions int    `json:"additions"`
	// Sent is the refs of the hits that went out in turn contexts.
	Sent []string `json:"sent"`
	// Helped marks each error that a hook has blocked for, and a turn whose Stop it has.
	Helped []string `json:"helped"`
}

// Line is text for the model, and what it was made from: a note or a session.
type Line struct {
	Text string         `json:"text"`
	Note int64          `json:"note,omitempty"`
	Ref  string         `json:"ref,omitempty"`
	Key  history.Key    `json:"key,omitzero"`
	Read history.Cursor `json:"read,omitzero"`
}

// Journal stores recalls and the latest state of conversations.
func (k *Kept) Journal(recalls []Recall, conversations []Conversation, now time.Time) error {
	return k.write(func(tx *sql.Tx) error {
		var err error
		exec := func(statement string, args ...any) {
			if err == nil {
				_, err = tx.Exec(statement, args...)
			}
		}
		encode := func(value any) string {
			data, failure := json.Marshal(value)
			err = errors.Join(err, failure)
			return string(data)
		}
		for _, r := range recalls {
			exec(`INSERT INTO recalls (time, project, injected, json) VALUES (?, ?, ?, ?)`, r.Time.Unix(), r.Project, len(r.Hits) > 0, encode(r))
			if len(r.Hits) > 0 {
				exec(`INSERT INTO recall_days VALUES (?, 1) ON CONFLICT DO UPDATE SET recalls = recalls + 1`, r.Time.Local().Format(time.DateOnly))
			}
		}
		for _, c := range conversations {
			exec(`REPLACE INTO conversations VALUES (?, ?, ?, ?)`, c.ID, c.Created, now.Unix(), encode(c))
		}
		exec(`DELETE FROM recalls WHERE serial <= (SELECT max(serial) FROM recalls) - ?`, maxRecalls)
		exec(`DELETE FROM conversations WHERE rowid <= (SELECT rowid FROM conversations ORDER BY rowid DESC LIMIT 1 OFFSET ?)`, MaxConversations)
		exec(`DELETE FROM recall_days WHERE day < ?`, now.AddDate(0, 0, -maxDays).Format(time.DateOnly))
		return err
	})
}

// Unquote drops every logged recall and every conversation that is of some
// sessions or quotes them, and all the logged recalls of project. It counts them.
func (k *Kept) Unquote(keys []history.Key, project string) (dropped int64, err error) {
	err = k.write(func(tx *sql.Tx) (err error) {
		drop := func(statement string, args ...any) {
			var result sql.Result
			if err == nil {
				result, err = tx.Exec(statement, args...)
			}
			if err == nil {
				n, _ := result.RowsAffected() // SQLite always knows
				dropped += n
			}
		}
		drop(`DELETE FROM recalls WHERE project = ?1 AND ?1 != ''`, project)
		for _, key := range keys {
			quoted, _ := json.Marshal(key.Ref())           // any string can be encoded
			ref := strings.TrimSuffix(string(quoted), `"`) // it may go on to name a turn
			drop(`DELETE FROM recalls WHERE instr(json, ?)`, ref)
			drop(`DELETE FROM conversations WHERE instr(json, ?) OR id = ? AND created = ?`, ref, key.ID, key.Created)
		}
		return err
	})
	return dropped, err
}

// Recalls lists the latest recalls, newest first: all, or those with a hit.
func (k *Kept) Recalls(limit int, onlyHits bool) ([]Recall, error) {
	return collectJSON[Recall](k.database, `SELECT json FROM recalls WHERE injected >= ? ORDER BY serial DESC LIMIT ?`, onlyHits, limit)
}

// Conversations lists the stored conversations, oldest first.
func (k *Kept) Conversations() ([]Conversation, error) {
	return collectJSON[Conversation](k.database, `SELECT json FROM conversations ORDER BY rowid`)
}

// RecallsPerDay counts the prompts that got a hit on each of the last days,
// oldest first.
func (k *Kept) RecallsPerDay(now time.Time, days int) ([]int, error) {
	counts := make([]int, days)
	for i := range counts {
		day := now.AddDate(0, 0, i+1-days).Format(time.DateOnly)
		if err := k.db.QueryRow(`SELECT coalesce(sum(recalls), 0) FROM recall_days WHERE day = ?`, day).Scan(&counts[i]); err != nil {
			return nil, k.named(err)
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
