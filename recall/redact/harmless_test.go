package redact

import (
	"strings"
	"testing"
)

// keeps checks that each text, where ´ stands for a backtick, is left alone.
func keeps(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		text = strings.ReplaceAll(text, "´", "`")
		if got := Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestCommandsSurvive(t *testing.T) {
	keeps(t,
		"mysql shop < a.sql && cp -pr a b", "curl URL && sort -u a:b", "curl a | sort -u a:b", "mysql shop; mkdir -pv a", "mysql -P3306 -h db\ncp -pr a b",
		"docker run --name mysql -p3306:3306 mysql", "docker run -p 8080:80 nginx", "docker login ghcr.io && docker run -p 80:80 a", "sshpass -f pw ssh -p 2222 a",
		"redis-cli -p 6380 ping", "mysql -p$DB_PASSWORD shop", `mysql -p"$PW" shop`, `curl -u "$USER:$TOKEN" a`, "echo $TOKEN | docker login --password-stdin",
		"cat token.txt | gh auth login --with-token", "htpasswd -c .htpasswd bob", "openssl rsa -passin env:PW", "openssl rsa -passin file:pw.txt", "ssh-keygen -N '' -f key",
		"git log -p 9fceb02d0ae5", "sed -n 's/^password=//p'", "kubectl get secret db-credentials -o yaml", "kubectl create secret generic app-v2 --from-file=a", "passwd bob", "zip -r a.zip a",
		"docker build --secret id=npm,src=.npmrc .", "sort --key 2 a", "grep -rn password src/", "go test -run TestToken2 ./auth", "echo done | sudo tee a", "export TOKEN=$(cat t)",
		"psql --no-password shop", "use the mysql client and then cp -pr a b to copy", "unset API_TOKEN && make", "  --token string   The token to send", "  --password PASSWORD",
	)
}

func TestProseSurvives(t *testing.T) {
	keeps(t,
		"pass --token to the script", "the --password flag is deprecated", "use --api-key or --token instead", "The password is incorrect.", "the password is stored in Vault",
		"Passwords are hashed with argon2id", "the password is sha256 hashed", "The token is base64-encoded", "token refresh was fixed in 9fceb02d0ae598e95dc970b74767f19372d61af8",
		"9fceb02 Fix the password reset", "password reset for user 123e4567-e89b-12d3-a456-426614174000", "The secret is in config/prod2.yaml", "tokens: 12345", "token count: 4096",
		"set API_TOKEN before you start", "API_TOKEN is required", "**Password:** see the vault", "the password must be 12+ characters", "uses an OAuth2 token with RS256",
		"Passwort vergessen?", "введите пароль и нажмите Enter", "请输入密码，然后登录", "the key is ´user_id´", "the token is ´ErrTokenExpired´", "password changed on 2024-01-15T10:00:00Z",
		"password: incorrect", "Permission denied (publickey,password).", `password authentication failed for user "app2"`, "unexpected token '<' at line 3",
		"invalid token request_id=Xk9mQ2vLp8RtY4wZ", "all tests pass on python3.12", "the ´password´ field is a ´CharField´", "identified by ´name´ and version",
		"Access denied for user 'root'@'localhost' (using password: YES)", "| password | string | The user's password |", "| Name | Token |\n|---|---|\n| a | required |",
		"a key starts with -----BEGIN RSA PRIVATE KEY----- and ends with -----END RSA PRIVATE KEY-----.", "Authorization: Bearer <token>", "Basic authentication is off",
	)
}

func TestCodeSurvives(t *testing.T) {
	keeps(t,
		"connect(user=user, password=password)", "f(\n    token=token,\n)", "Password: cfg.Password,", "Password: password,", "password = raw_password\n", "password: str",
		"password: SecretStr\n", "password: Optional[str] = None", `password = input("Password: ")`, `print("password: " + password)`, `url + "?token=" + token + "&a=b"`,
		`password = os.environ["DB_PASSWORD"]`, `password := os.Getenv("DB_PASSWORD")`, `request.POST.get("password", "")`, `fields = ["password", "email"]`,
		"Password string ´json:\"password\"´", `const passwordField = "password1"`, `func setPassword(password string) error {`, `fmt.Errorf("read token: %w", err)`,
		`"password": "Enter your password"`, `<input type="password" name="pw" id="field2">`, "<label>Password</label><b>Required</b>", "password: ${{ secrets.DB_PASSWORD }}",
		"password: !vault |", "password: \"{{ db_password }}\"", "PASSWORD=%DB_PASSWORD%", `f"password={password}"`, "API_KEY=your-api-key-here", "API_KEY=...", "PASSWORD=\nUSER=bob2",
		"- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db2\n      key: password", "password:\n  type: string", "secretName: tls-cert-2024", "token_type: bearer",
		"key = sha256.Sum256(data)", `key: "user_profile_v2"`, "cache key: 9fceb02d0ae598e95dc970b74767f19372d61af8", "token = jwt.NewWithClaims(jwt.SigningMethodHS256, c)",
		"PASSWORD_HASHERS = [\"PBKDF2SHA1PasswordHasher\"]", "PASSWORD_MIN_LENGTH=12", "password VARCHAR(255) NOT NULL,", "bypass=always", "compass: northwest", "author: bob2024",
		"+++ b/password.py\nindex 3f9a1c07be..d41e8b25a6 100644", "uses: a/make-app-token@"+hex+"01234567", "// use the access token\n\tfmt.Fprintf(out, s)",
		"value = a.b, name: api_key", "id-token: write", "credentials: 'include'", "auth.go:42: token_test.go:17", "golang.org/x/oauth2 v0.35.0", "image: app:v1.2@sha256:"+hex+hex, "mailto:bob2@example.com",
		"postgres://app:${PW}@db/x", "https://user:<password>@host", "public_key: "+random, "-----BEGIN CERTIFICATE-----\n"+random+"\n-----END CERTIFICATE-----",
	)
}
