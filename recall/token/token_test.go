package token

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

func terms(text string) []Term {
	var all []Term
	for _, t := range New(4).Append(nil, text, true) {
		all = append(all, t.Term)
	}
	return all
}

func TestATextHoldsEveryTermOfWhatShouldFindIt(t *testing.T) {
	for _, c := range [][2]string{
		{"call rotateKey now", "rotate key"}, {"rotateKey", "rotatekey"}, {"rotate_key", "RotateKey"}, {"parseHTTPHeader", "http header"},
		{"ERR_SSL_PROTOCOL", "ssl protocol"}, {"net::ERR_SSL_PROTOCOL", "err_ssl_protocol"}, {`import "net/http"`, "net/http"}, {"net/http", "http"},
		{"at src/auth.go:42:7", "auth.go:42"}, {`src\auth.go`, "src/auth.go"}, {"JDK11", "jdk 11"}, {"the URLs", "url"},
		{"refreshing tokens", "refreshed token"}, {"it broke", "breaks"}, {"Café RÉSUMÉ", "cafe resume"}, {"cafe\u0301", "café"}, {"Straße", "STRASSE"}, {"ＡＰＩ", "api"},
		{"9fceb02d0ae598e95dc970b74767f19372d61af8", "9fceb02"}, {"ОШИБКА", "ошибка"},
		{"サンドボックス修正テスト", "サンドボックス"}, {"ｻﾝﾄﾞﾎﾞｯｸｽ", "サンドボックス"}, {"修复数据库连接", "数据库"}, {"锁的问题", "锁"}, {"데이터베이스를 수정", "데이터베이스"}, {"JWTの更新", "jwt 更新"},
	} {
		have, want := terms(c[0]), terms(c[1])
		if len(want) == 0 || slices.ContainsFunc(want, func(t Term) bool { return !slices.Contains(have, t) }) {
			t.Errorf("%q does not find %q", c[1], c[0])
		}
	}
}

func TestJoinedWordsAreMoreThanTheirParts(t *testing.T) {
	for _, c := range [][2]string{{"net/http", "net http"}, {"rotateKey", "rotate key"}} {
		if len(terms(c[0])) != len(terms(c[1]))+1 {
			t.Errorf("%q has no term of its own", c[0])
		}
	}
	if got := terms("How did we do it, and why?"); got != nil {
		t.Errorf("function words gave %v", got)
	}
	if got := terms(strings.Repeat("aB", 1<<19)); len(got) > longestWord {
		t.Errorf("a 1 MB word gave %d terms", len(got))
	}
}

func TestEncodedDataIsOneTermAndANameIsItsParts(t *testing.T) {
	for word, want := range map[string]int{"Hq3mVb8XtLz0KpWdYn5RcJfG": 1, "Qx7ZpLk2RvT9wNc4": 1, "parseHTTPURLHeader": 4, "getUserIdKeyMap": 6, "MAX_TTL_MS_DB": 5} {
		if got := len(terms(word)); got != want {
			t.Errorf("%s gave %d terms, want %d", word, got, want)
		}
	}
}

func TestTheCacheChangesNothing(t *testing.T) {
	used := New(2)
	expect.Property(t, 500, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("abAB_1 ./é語ー"))), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) })).Draw(t, "text")
		got := used.Append(nil, text, true)
		if !slices.Equal(got, New(12).Append(nil, text, true)) {
			t.Fatal("a used tokenizer differs from a new one")
		}
		for _, token := range got {
			if token.Start >= token.End || int(token.End) > len(text) {
				t.Fatalf("%+v is outside the text", token)
			}
		}
	})
}
