package storage

import (
	"database/sql"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"

	"gander/recall/internal/session"
	"gander/recall/redact"
)

// RedactAgain applies today's redaction to the text that an earlier reader stored
// here, all or none. If any changes, a scrub is owed.
func (u *UserData) RedactAgain() error {
	var version int
	if err := u.db.QueryRow(`SELECT redacted FROM upkeep`).Scan(&version); err != nil || version == session.Version {
		return u.named(err)
	}
	return u.write(func(tx *sql.Tx) error {
		b := batch{tx: tx}
		b.rewrite("notes", "text", redact.Text)
		b.rewrite("recalls", "json", redactJSON)
		b.rewrite("conversations", "json", redactJSON)
		b.rewrite("deleted", "subject", redact.Text)
		b.redactArchive()
		b.exec(`UPDATE upkeep SET redacted = ?, scrub = scrub OR ?`, session.Version, b.changed > 0)
		return b.err
	})
}

func (b *batch) rowIDs(table string) (ids []int64) {
	var list string
	if b.err == nil {
		b.err = b.tx.QueryRow(`SELECT json_group_array(rowid) FROM ` + table).Scan(&list)
	}
	if b.err == nil {
		b.err = json.Unmarshal([]byte(list), &ids)
	}
	return ids
}

func (b *batch) rewrite(table, column string, change func(string) string) {
	for _, id := range b.rowIDs(table) {
		var text string
		if b.err == nil {
			b.err = b.tx.QueryRow(`SELECT `+column+` FROM `+table+` WHERE rowid = ?`, id).Scan(&text)
		}
		if changed := change(text); changed != text {
			b.exec(`UPDATE `+table+` SET `+column+` = ? WHERE rowid = ?`, changed, id)
		}
	}
}

func (b *batch) redactArchive() {
	var encoder Encoder
	for _, id := range b.rowIDs("deleted") {
		var page Page
		if b.err == nil {
			b.err = b.tx.QueryRow(`SELECT talk, outputs FROM deleted WHERE rowid = ?`, id).Scan(&page.talk, &page.outputs)
		}
		if entries, err := page.decode(nil); err == nil && session.RedactAgain(entries) { // one that is damaged shows nothing
			page = encoder.page(entries)
			b.exec(`UPDATE deleted SET talk = ?, outputs = ? WHERE rowid = ?`, page.talk, page.outputs, id)
		}
	}
}

// redactJSON redacts each string of a journal's row. A secret that is found in one is
// also taken out of the others, such as the words that earned a hit, where nothing
// around it would give it away.
func redactJSON(row string) string {
	secrets := map[string]bool{}
	redacted := eachString(row, func(text string) string {
		cleaned := redact.Text(text)
		for word := range strings.FieldsFuncSeq(text, isBreak) {
			if cleaned != text && !strings.Contains(cleaned, word) {
				secrets[strings.ToLower(word)] = true
			}
		}
		return cleaned
	})
	return eachString(redacted, func(text string) string {
		for word := range strings.FieldsFuncSeq(text, isBreak) {
			const shortest = 6 // less could be part of anything
			if len(word) >= shortest && secrets[strings.ToLower(word)] {
				text = strings.ReplaceAll(text, word, redact.Mask)
			}
		}
		return text
	})
}

func isBreak(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*":?`)

// eachString changes the strings of some JSON, but not its keys.
func eachString(data string, change func(string) string) string {
	return jsonString.ReplaceAllStringFunc(data, func(quoted string) string {
		var text string
		if json.Unmarshal([]byte(quoted), &text) != nil {
			return quoted
		}
		if changed := change(text); changed != text {
			data, _ := json.Marshal(changed) // any string can be encoded
			return string(data)
		}
		return quoted
	})
}
