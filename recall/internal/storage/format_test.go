package storage

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"gander/recall/internal/dsn"
	"gander/testdata/support/expect"
)

func tables(t *testing.T, dir string) (text string) {
	db, err := sql.Open("sqlite", dsn.Of(filepath.Join(dir, "test.db"), ""))
	expect.NoError(t, err)
	err = db.QueryRow(`SELECT user_version || ' ' || group_concat(name, ' ' ORDER BY name) FROM sqlite_master, pragma_user_version`).Scan(&text)
	expect.NoError(t, errors.Join(err, db.Close()))
	return text
}

func openAndClose(dir string, steps ...migration) error {
	d, err := open(dir, format{"test.db", steps})
	if err != nil {
		return err
	}
	return d.Close()
}

var a, b, c = statements(`CREATE TABLE a (x)`), statements(`CREATE TABLE b (x)`), statements(`CREATE TABLE c (x)`)

func TestAFileGetsEachStepOnceAndInOrder(t *testing.T) {
	dir := t.TempDir()
	expect.NoError(t, openAndClose(dir, a))
	for range 2 {
		expect.NoError(t, openAndClose(dir, a, b, statements(`ALTER TABLE b RENAME TO d`)))
		expect.Equal(t, tables(t, dir), "3 a d")
	}
	expect.Equal(t, versionInHeader(filepath.Join(dir, "test.db")), 3)
	expect.Equal(t, errors.Is(openAndClose(dir, a, b), ErrNewer), true)
}

func TestAStepThatFailsLeavesNothingOfItselfAndKeepsThoseBefore(t *testing.T) {
	dir := t.TempDir()
	err := openAndClose(dir, a, b, statements(`DROP TABLE a; CREATE TABLE c (x); SELECT nonsense`))
	expect.Holds(t, fmt.Sprint(err), "test.db", "upgrading to format 3")
	expect.Equal(t, tables(t, dir), "2 a b")
	expect.NoError(t, openAndClose(dir, a, b, c))
	expect.Equal(t, tables(t, dir), "3 a b c")
}

func TestEachFileHasItsOwnVersion(t *testing.T) {
	for _, f := range []format{sessionsFormat, userDataFormat} {
		dir := t.TempDir()
		for _, steps := range [][]migration{f.migrations, append(slices.Clone(f.migrations), a)} {
			d, err := open(dir, format{f.file, steps})
			expect.NoError(t, err)
			expect.NoError(t, d.Close())
			expect.Equal(t, errors.Is(CheckVersion(dir), ErrNewer), len(steps) > f.version())
		}
	}
}

func TestARowThatAStepCannotTakeIsDamage(t *testing.T) {
	err := openAndClose(t.TempDir(), a, statements(`CREATE TABLE b (x NOT NULL); INSERT INTO b VALUES (NULL)`))
	expect.Equal(t, Damaged(err), true)
}
