//go:build linux

package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

const (
	projects = 20
	// storeVersion names the cached stores, and changes with what goes in them.
	storeVersion = 1
)

func cacheDir(b *testing.B) string {
	cache, err := os.UserCacheDir()
	expect.NoError(b, err)
	return filepath.Join(cache, "gander-test", fmt.Sprint("bench-", storeVersion))
}

func projectDir(b *testing.B, session int) string {
	return filepath.Join(cacheDir(b), fmt.Sprint("project", session%projects))
}

// turn is ten messages: two of prose, and four shell calls with 1 KB results.
func turn(corpus *gt.Corpus, r *rand.Rand) []gt.Message {
	messages := gt.User(corpus.Prose(r, 150+r.IntN(300)))
	for range 4 {
		words := append(strings.Fields(corpus.Code(r, 80)), "main", "main")
		command := []string{"grep -rn '%s' ./%s", "go test -run '%s' ./%s", "sed -n '/%s/,+30p' %s.go"}[r.IntN(3)]
		exit := 0
		if r.IntN(10) == 0 {
			exit = 1
		}
		messages = append(messages, gt.Shell(fmt.Sprintf(command, words[0], words[1]), corpus.Code(r, 1024), exit)...)
	}
	return slices.Concat(messages, gt.Assistant(corpus.Prose(r, 300+r.IntN(900))))
}

// generate returns a store of sessions of 100 messages each, from the cache if it is there.
func generate(b *testing.B, corpus *gt.Corpus, sessions int) string {
	path := filepath.Join(cacheDir(b), fmt.Sprint(sessions, ".db"))
	for i := range projects {
		expect.NoError(b, os.MkdirAll(filepath.Join(projectDir(b, i), ".git"), 0o755))
	}
	if _, err := os.Stat(path); err == nil {
		return path
	}
	_ = os.Remove(path + ".new")
	store, r := gt.Open(b, path+".new"), rand.New(rand.NewPCG(1, 1))
	store.Exec(`PRAGMA journal_mode = OFF; BEGIN`)
	for i := range sessions {
		var turns [][]gt.Message
		for range 10 {
			turns = append(turns, turn(corpus, r))
		}
		store.Add(gt.Session{ID: fmt.Sprint("s", i), Dir: projectDir(b, i), Time: time.Unix(1700000000+int64(i)*3600, 0)}, turns...)
	}
	store.Exec(`COMMIT; PRAGMA journal_mode = WAL`)
	store.Close()
	expect.NoError(b, os.Rename(path+".new", path))
	return path
}

// prompt is twenty words of what was said in a session.
func prompt(b *testing.B, store *gt.Store, r *rand.Rand, session int) string {
	var text string
	expect.NoError(b, store.DB.QueryRow(`SELECT content_json ->> '$[0].text' FROM messages WHERE session_id = ? ORDER BY id LIMIT 1 OFFSET ?`,
		fmt.Sprint("s", session), 10*r.IntN(10)+9).Scan(&text))
	words := strings.Fields(text)
	from := r.IntN(max(1, len(words)-20))
	return strings.Join(words[from:min(len(words), from+20)], " ")
}
