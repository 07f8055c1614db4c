package storage

var sessionsFormat = format{"index.db", []migration{
	// 1: sessions, and their entries in pages (see page.go).
	statements(`
CREATE TABLE sessions (
	id TEXT NOT NULL, created INTEGER NOT NULL, revision INTEGER NOT NULL, reader INTEGER NOT NULL,
	source TEXT NOT NULL, legacy INTEGER NOT NULL, title TEXT NOT NULL, dir TEXT NOT NULL, project TEXT NOT NULL,
	cursor_rows INTEGER NOT NULL, cursor_last INTEGER NOT NULL, cursor_stamp TEXT NOT NULL,
	messages INTEGER NOT NULL, skipped INTEGER NOT NULL, cut INTEGER NOT NULL, compacted INTEGER NOT NULL,
	entries INTEGER NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL, subject TEXT NOT NULL,
	PRIMARY KEY (id, created)
);
CREATE TABLE pages (
	id TEXT NOT NULL, created INTEGER NOT NULL, page INTEGER NOT NULL, talk BLOB NOT NULL, outputs BLOB NOT NULL,
	PRIMARY KEY (id, created, page)
)`),
	// 2: a session may be any agent's. goose's get the very heads that its sources
	// list, so that none has to be read again.
	statements(`
ALTER TABLE sessions RENAME TO goose_sessions;
CREATE TABLE sessions (
	id TEXT NOT NULL, created INTEGER NOT NULL, revision INTEGER NOT NULL, reader INTEGER NOT NULL,
	agent TEXT NOT NULL, format TEXT NOT NULL, source TEXT NOT NULL, title TEXT NOT NULL, dir TEXT NOT NULL, project TEXT NOT NULL,
	cursor TEXT NOT NULL, size INTEGER NOT NULL, recency INTEGER NOT NULL, unique_id INTEGER NOT NULL,
	messages INTEGER NOT NULL, skipped INTEGER NOT NULL, cut INTEGER NOT NULL, compacted INTEGER NOT NULL,
	entries INTEGER NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL, subject TEXT NOT NULL,
	PRIMARY KEY (id, created)
);
INSERT INTO sessions SELECT
	id, created, revision, reader,
	'goose', iif(legacy, 'legacy', 'database'), source, title, dir, project,
	cursor_rows || ':' || cursor_last || ':' || cursor_stamp, iif(legacy, (cursor_rows + 999) / 1000, cursor_rows), iif(legacy, created, cursor_last), legacy,
	messages, skipped, cut, compacted, entries, started, ended, subject
FROM goose_sessions;
DROP TABLE goose_sessions`),
	// 3: a session may be archived.
	statements(`ALTER TABLE sessions ADD COLUMN archived INTEGER NOT NULL DEFAULT 0`),
	// 4: a session is in a place, and may be in parts.
	statements(`
ALTER TABLE sessions ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN worked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN part INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sessions ADD COLUMN began INTEGER NOT NULL DEFAULT 0`),
	// 5: pages may have additions, and hold both sides of an edit. Older ones read as they are.
	statements(`SELECT 1`),
}}

var userDataFormat = format{"gander.db", []migration{
	// 1: notes, bans, deleted sessions and the journal.
	statements(`
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, text TEXT NOT NULL, time INTEGER NOT NULL);
CREATE TABLE bans (source TEXT NOT NULL, id TEXT NOT NULL, created INTEGER NOT NULL, PRIMARY KEY (source, id, created));
CREATE TABLE deleted (
	id TEXT NOT NULL, created INTEGER NOT NULL, time INTEGER NOT NULL, project TEXT NOT NULL, dir TEXT NOT NULL,
	subject TEXT NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL, talk BLOB NOT NULL, outputs BLOB NOT NULL,
	PRIMARY KEY (id, created)
);
CREATE TABLE recalls (serial INTEGER PRIMARY KEY, time INTEGER NOT NULL, project TEXT NOT NULL, injected INTEGER NOT NULL, json TEXT NOT NULL);
CREATE TABLE recall_days (day TEXT PRIMARY KEY, recalls INTEGER NOT NULL);
CREATE TABLE conversations (id TEXT NOT NULL, created INTEGER NOT NULL, time INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, created))`),
	// 2: places, the stays of sessions in them, and upkeep that a crash must not cut short.
	statements(`
CREATE TABLE places (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE stays (
	id TEXT NOT NULL, created INTEGER NOT NULL, stay INTEGER NOT NULL, entry INTEGER NOT NULL, time INTEGER NOT NULL,
	dir TEXT NOT NULL, root TEXT NOT NULL, place INTEGER NOT NULL, edited TEXT NOT NULL, forgotten INTEGER NOT NULL,
	crossed INTEGER NOT NULL, seen TEXT NOT NULL,
	PRIMARY KEY (id, created, stay)
) WITHOUT ROWID;
CREATE TABLE upkeep (redacted INTEGER NOT NULL, scrub INTEGER NOT NULL);
INSERT INTO upkeep VALUES (0, 0);
ALTER TABLE notes ADD COLUMN place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deleted RENAME TO earlier_deleted;
CREATE TABLE deleted (
	id TEXT NOT NULL, created INTEGER NOT NULL, time INTEGER NOT NULL, project TEXT NOT NULL, dir TEXT NOT NULL,
	subject TEXT NOT NULL, started INTEGER NOT NULL, ended INTEGER NOT NULL,
	place INTEGER NOT NULL, worked INTEGER NOT NULL, part INTEGER NOT NULL, began INTEGER NOT NULL, cursor TEXT NOT NULL,
	talk BLOB NOT NULL, outputs BLOB NOT NULL,
	PRIMARY KEY (id, created)
);
INSERT INTO deleted SELECT id, created, time, project, dir, subject, started, ended, 0, 0, 0, 0, '', talk, outputs FROM earlier_deleted;
DROP TABLE earlier_deleted`),
	// 3: muted sessions, and suggested rules that were dismissed.
	statements(`
CREATE TABLE muted (id TEXT NOT NULL, created INTEGER NOT NULL, PRIMARY KEY (id, created));
CREATE TABLE dismissed (id TEXT PRIMARY KEY) WITHOUT ROWID`),
}}
