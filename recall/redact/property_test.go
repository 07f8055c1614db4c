package redact

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"gander/testdata/support/expect"
)

// pieces are what the rules react to. Those with a mask are as earlier versions left them.
var pieces = []string{
	"password", "Password", "DB_PASSWORD", "--password", "--token", "api_key", "token", "key", "pass", "pw", "secret", "auth", "пароль", "密码", "value", "name",
	"Authorization", "Bearer", "Cookie:", "is", "to", "for", "as", "the", "string", "ENV", "machine a login b", "IDENTIFIED BY", "(a, password) VALUES (",
	"mysql", "curl", "sshpass", "htpasswd -b", "docker login", "sqlplus", "echo", "--password-stdin", "chpasswd", "<<<", "-p", "-u", "https://", "@", "@tcp(",
	" ", " ", " ", " ", "  ", "\t", "\n", "\r\n", `\n`, "=", "=", ":", ": ", " = ", "：", "=>", ":-", "||", `"`, `"`, "'", "`", "```", `\"`, `\`, "“", "”", "&quot;",
	"(", ")", "[", "]", "{", "}", "<", ">", "</", "<![CDATA[", "|", ",", ";", "&", ".", "/", "**", "$", "%", "#", "-", "--value", "\x1b[0m", `\u001b[K`, "\x1b",
	"a", "bob", "hunter2", "changeme", "Summer2024!", "Xk9mQ2vLp8RtY4wZ", "q7#Vd2!pLx9@Rt4m", "é", hex, random, "sk-", "ghp_", "eyJ" + random + ".",
	"-----BEGIN PRIVATE" + " KEY-----", "-----END PRIVATE" + " KEY-----", "MIIEpAIB" + "AAKCAQEA", "Private-Lines: 2",
	Mask, Mask, "-p" + Mask, "--token " + Mask, `password="` + Mask, "a:" + Mask + "@", "Cookie: " + Mask,
}

// settles checks what must hold of any text.
func settles(t interface{ Fatalf(string, ...any) }, text string) {
	once := Text(text)
	if twice := Text(once); twice != once {
		t.Fatalf("%q became %q, then %q", text, once, twice)
	}
	if utf8.ValidString(text) && !utf8.ValidString(once) {
		t.Fatalf("%q became %q, which is not UTF-8", text, once)
	}
}

func TestRedactingTwiceChangesNothing(t *testing.T) {
	expect.Property(t, 5000, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 4, 40).Draw(t, "pieces"), "")
		settles(t, text)
		if got := Text(text); strings.Count(got, "redacted") != strings.Count(got, Mask) {
			t.Fatalf("%q became %q, with a mask cut in two", text, got)
		}
	})
}

func TestALongListOfSecretsKeepsItsNames(t *testing.T) {
	for _, line := range []string{"pass: §\n", "password=§ ", "密码§，", "mysql -p§; "} {
		masks(t, []string{"hunter2"}, strings.Repeat(line, 100))
	}
}

func FuzzText(f *testing.F) {
	f.Add(strings.Join(pieces, ""))
	f.Add(strings.Join(pieces, " "))
	f.Fuzz(func(t *testing.T, text string) { settles(t, text) })
}

func TestATriggerIsFoundAtEveryPlace(t *testing.T) {
	for indent := range 2*stretch + 2 {
		margin := strings.Repeat(" ", indent)
		masks(t, []string{"Xk9mQ2vLp8RtY4wZ"}, margin+"pwd=§", margin+"pass=§", margin+"passphrase=§", margin+"密码：§", margin+"§ is the pwd")
	}
}

// BenchmarkHostileText repeats each piece, alone and after a name. The rate must
// not fall as the text grows.
func BenchmarkHostileText(b *testing.B) {
	for name, size := range map[string]int{"16KB": 16 << 10, "256KB": 256 << 10} {
		var texts []string
		for _, piece := range pieces {
			for _, unit := range []string{piece, piece + " ", "password" + piece} {
				texts = append(texts, strings.Repeat(unit, size/len(unit)))
			}
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size * len(texts)))
			for b.Loop() {
				for _, text := range texts {
					Text(text)
				}
			}
		})
	}
}
