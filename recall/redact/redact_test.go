package redact

import (
	"strings"
	"testing"
)

// The examples are put together here, so that no scanner takes them for leaks.
const (
	random = "Zq7Lm2Xw9Rt4Vb8Nc1Kd5Hs3Jf6Gp0YaQe2Ui7Oo"
	hex    = "0a1b2c3d4e5f60718293a4b5c6d7e8f9"
)

func TestEachSecretIsMasked(t *testing.T) {
	const pem = "-----BEGIN RSA PRIVATE KEY-----\n" + random + "\n" + random + "\n-----END RSA PRIVATE KEY-----"
	// § stands for the secret.
	for _, c := range [][2]string{
		{"key § here", "sk-" + random}, {"§", "sk-proj-" + random}, {"§", "sk-ant-api03-" + random + "-x_y"}, {"§", "sk-or-v1-" + hex},
		{`"a\n§"`, "sk-" + random}, {"§", "sk_live_" + random}, {"§", "whsec_" + random},
		{"id §.", "AKIA" + "IOSFODNN7EXAMPLE"}, {"aws_secret_access_key = §", "wJalr/K7MDENG/" + random}, {"aws configure set aws_secret_access_key §", random},
		{"§", "AIza" + random}, {"§", "ya29." + random}, {"§", "GOCSPX-" + random},
		{"https://§@github.com/a/b", "ghp_" + random}, {"§", "github_pat_" + random}, {"§", "glpat-" + random},
		{"§", "xoxb-1234-" + random}, {"https://hooks.slack.com/services/§", "T01/B02/" + random}, {"https://discord.com/api/webhooks/§", "1/" + random},
		{"§", "hf_" + random}, {"§", "npm_" + random}, {"§", "gsk_" + random}, {"§", "xai-" + random}, {"§", "pypi-" + random},
		{"§", "dapi" + hex}, {"§", "hvs." + random}, {"§", "SG." + random + "." + random}, {"§", "AGE-SECRET-KEY-1" + strings.ToUpper(random+random)},
		{"jwt § ok", "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + random},
		{"-H 'Authorization: Bearer §'", "abcdefgh"}, {"Authorization: Basic §", "dXNlcjpwYXNz"}, {"use Bearer § there", random},
		{"Cookie: §\nHost: x", "session=" + random + "; a=b"}, {"https://a/b?sv=1&sig=§&c=d", random},
		{"curl -s -u admin:§ https://a", "hunter2"}, {"mysql -u root -p§ db", "hunter2"}, {"sshpass -p § ssh a", "hunter2"}, {"docker login -u a -p § b", "hunter2"},
		{"postgres://app:§@db:5432/x", "hunter2"}, {"redis://:§@db", "p@ss"}, {"amqp://a:§@b/c", "x/y+z"},
		{"before\n§\nafter.", pem}, {"§", strings.ReplaceAll(pem, "\n", `\n`)},
		{"§", pem[:80]}, {"cut. §", pem[40:]}, {"§", strings.ReplaceAll(pem, "RSA PRIVATE KEY", "PGP PRIVATE KEY BLOCK")},
		{"psql --password=§ -h db", "hunter"}, {"tool --token § --verbose", "abc"}, {"tool --api-key '§'", "two words"},
		{"DB_PASSWORD=§\nPORT=1", "correct.horse"}, {`export API_KEY="§"`, "abc"}, {"SECRET_KEY=§", "a(b)c"}, {"DB_PASS=§", "abc"}, {"STRIPE_KEY=§", random},
		{"PGPASSWORD=§ psql", "$ecr3t!"}, {"//host/:_authToken=§", hex}, {"password: §\n", "hunter"}, {`{"password": "§"}`, "open sesame"}, {`{\"apiKey\": \"§"}`, random},
		{`{"password": "§", "a": "b"}`, `ab\"cd\\`}, {`secret='§' x`, `it\'s`},
		{"x-api-key: §", random}, {"the password is § now", "hunter2"}, {"/cb?access_token=§&state=1", hex}, {"AccountKey=§", random + "=="},
	} {
		text, want := strings.ReplaceAll(c[0], "§", c[1]), strings.ReplaceAll(c[0], "§", Mask)
		if got := Text(text); got != want || Text(got) != got {
			t.Errorf("%q\n got %q, then %q\nwant %q", text, got, Text(got), want)
		}
	}
}

func TestOrdinaryTextSurvives(t *testing.T) {
	for _, text := range []string{
		"commit 9fceb02d0ae598e95dc970b74767f19372d61af8", "id 123e4567-e89b-12d3-a456-426614174000", "sha256:" + hex + hex,
		"/home/a/.ssh/id_ed25519 and src/auth/token.go:42", "internal/secret: no such package", "git@github.com:a/b.git",
		"http://localhost:8080/users/@me", "https://a.example:443/x?email=a@b.c", "task-runner-for-the-very-long-name-2024", "sk-learn-is-a-library-for-learning",
		"token := scanner.Next()", "token = self.token", "password=getpass()", "max_tokens=4096", "TOKEN_URL=https://a/b", "PWD=/home/a", "if token == other {",
		"API_KEY=$API_KEY", "PASSWORD=${DB_PASSWORD}", "--password-stdin", "--token-file ./t", "SECRET_KEY=<your key>", "password: required", "Password: string;",
		"--- PASS: TestRefresh2 (0.01s)", "the token: expired yesterday", "invalid password: try again", "primary key: id", "cache_key=user42profile",
		"mysql -p db", "ssh -p 22 a", "Bearer tokens are described elsewhere", "GOOGLE_APPLICATION_CREDENTIALS=/etc/app/key.json", "The Asia region",
		"-----BEGIN PUBLIC KEY-----", "the private key is in the vault",
	} {
		if got := Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
