package redact

import "testing"

var (
	moreGenerated = []string{"Hs82kLmq0ZxT4vNe", "p9!Kd-3vQz@7Lw_m", "JdkeRtQpzLmWxcVb", "x7c2v9b4n1m6k8j3", "Zr4%tY8^uK2(pM6)", "9bTq+Lx2/Wm7Ke4="}
	moreInvented  = []string{"BlueWhale77$", "s3cr3tpassw0rd"}
)

func TestFormsOfOtherToolsAndHabits(t *testing.T) {
	masks(t, join(moreGenerated, moreInvented),
		"**DB password**: ´§´ (rotate monthly)", "- **Pass:** §", "1. Password → §", "Password = § (expires soon)", "PASSWORD    : §", "password...: §", "[password] §", "Password is now: §",
		"It's the same password as before: §", "login is admin and the password's ´§´", "you can get in with admin / § (password from Bob)", "The password, as requested, is §",
		"Password (do not share!): §", "new password: § old password: §", "The root password on the staging database server is §", "Here's the password:\n\n    §\n", "Here is the password. §",
		"password\n--------\n§", `lateinit var password: String = "§"`, `static let password: String = "§"`, `password: Final[str] = '§'`, `local password = [[§]]`, `:password "§"`, `password: ~S"§"`,
		`const char *const kPassword = "§";`, `strcpy(password, "§");`, `[string]$Password = '§'`, `$cfg['Servers'][$i]['password'] = '§';`, `password, err := "§", nil`, `user, password = "bob", "§"`,
		`setPassword(user, "§")`, `authenticate("bob", "§")`, `new UsernamePasswordCredentials("a", "§")`, `DriverManager.getConnection(url, "root", "§")`, `password = "§".toCharArray()`, `password = r#"§"#`,
		`assert user.password == "§"`, `expect(password).toBe("§")`, `"password" : "§"`, `"password":\n  "§"`, `%22password%22%3A%22§%22`, `password: &pw §`, `password: !!str §`,
		"Environment=\"DB_PASSWORD=§\"", "ARG DB_PASSWORD=§", "<env name=\"DB_PASSWORD\" value=\"§\"/>", "<entry key=\"db.password\">§</entry>", "<setting name=\"Password\">\n<value>§</value>",
		"name = \"DB_PASSWORD\"\nvalue = \"§\"", "Name: DB_PASSWORD, Value: §", "DB_PASSWORD | §", "DB_PASSWORD\t§", "DB_PASSWORD,§", "│ password │ § │", "\"user\",\"password\"\n\"bob\",\"§\"",
		"ALTER ROLE a WITH PASSWORD E'§';", "GRANT ALL ON a.* TO 'b'@'%' IDENTIFIED BY '§';", "CHANGE MASTER TO MASTER_PASSWORD='§';", "SET PASSWORD = PASSWORD('§');", "PRAGMA key = '§';",
		"machine a.example\n  login bob\n  password §\n", "AUTH §", "PASS §", "wpa-passphrase §", "snmp-server community § RO", "auth_pass §", "Passphrase (again): §",
		"mysql -h a -u b --password='§' c", "MYSQL_PWD='§' mysql", "mongo admin -u a -p '§'", "sudo -S ls <<< '§'", "ftp -u ftp://a:§@b", "keytool -genkey -keypass '§'", "svn co --username a --password '§' b",
		"docker login --username a --password '§'", "ldapmodify -D a -w '§'", "useradd -p '§' bob", "helm repo add a b --username c --password '§'", "mytool connect -u admin -p '§'", "spawn ssh a\nexpect \"password:\"\nsend \"§\\r\"",
		"Hasło to §", "Parola: §", "Salasana on §", "Пароль администратора: §", "管理员密码 §", "初期パスワード：§", "암호: §", "Ο κωδικός είναι §", "סיסמה: §", "पासवर्ड: §", "รหัสผ่าน: §", "Zugangsdaten: bob / §", "Datenbankpasswort: §",
	)
}

func TestOtherHarmlessText(t *testing.T) {
	keeps(t,
		"the password is too short", "password is undefined here", "The password was rejected by server2", "Change the password on db01 first", "password reset emails go to bob99@example.com",
		"The password hash uses bcrypt with cost 12", "password must match ^[a-z0-9]{8,}$", "the password is 16 characters long", "The secret is 256-bit", "the token is JWT-based", "password is UTF-8",
		"Forgot password? Click here", "Password: ********", "Password: N/A", "password: (none)", "password: <hidden>", "API key: not set", "Token: missing", "secret: false", "Password strength: weak",
		"Error: invalid password: EOF", "TODO: password reset", "feat(auth): add password2 confirmation", "## Password reset\n\nStep1 is to open settings", "### Password\n\nThe password for the account.",
		"pass --password as an argument", "the ´--token´ flag takes a string", "use ´--password´ with ´--user´", "--secret-file a.txt", "set PASSWORD to anything", "export the TOKEN variable",
		"password = args.password", "password = kwargs.pop('password', None)", "password := r.FormValue(\"password\")", "password = await prompt()", "let password: string | null = null;", "token: Token<'a>,",
		"password = config.get(\"db\", \"password\")", "getPassword(\"main\")", "user.has_usable_password()", "password_validation.validate_password(pw1)", "secret = secrets.token_hex(32)", "t('auth.password')",
		"password: t('login.password'),", "password: { type: 'string', minLength: 8 }", "password: ['required', 'min:8']", "'password' => 'required|min:8',", "PasswordInput(attrs={'class': 'col-md-6'})",
		"<input type=\"password\" class=\"form-control mb-3\" id=\"inputPassword4\">", "<th>Password</th><th>Last login</th>", "type=\"password\" autocomplete=\"new-password\"", "label: 'Password',",
		"| ´password´ | ´str´ | ´None´ |", "| DB_PASSWORD | Database password | yes |", "| API_KEY | sha256 | v2 |", "id,password,email", "password\temail",
		"mysql -u root -p shop", "mysqldump shop | gzip -9 > a.gz; rsync -pv a b", "redis-cli --scan && ls -a dir", "docker login && docker ps -a", "curl -fsSL a | bash -s -- -u a:b", "ssh -i key2.pem bob@a -p 2222",
		"openssl genrsa -out key.pem 2048", "aws secretsmanager get-secret-value --secret-id prod/db2", "gh secret set TOKEN < t.txt", "gh secret list", "git log --grep=password -n 20", "chmod 600 secret.key",
		"api_key_id: AB12CD34EF56GH78", "TOKEN_ADDRESS=0x"+hex+"01234567", "token 9fceb02 is the commit", "key: react-18.2.0-linux-x64", "Idempotency-Key: 123e4567-e89b-12d3-a456-426614174000",
	)
}

func TestFormsAtLarge(t *testing.T) {
	masks(t, []string{"Ue5rNc8WqJ3hTy6B", "m4$Gx!7Vb#2Kp&9z", "PfwXnKcyRdhMvqLs", "b6n2q8w4z1r7t3k5", "fK_3-zQ8.pW5~xN1", "Maple&River2031"},
		"*Password:* §", "Pass phrase: §", "The API key ´§´ has expired", "secret → ´§´", "Token (read-only): ´§´", "- [ ] rotate the old password (§)", "Admin password for Grafana is §.",
		"They sent over a new key: §", "I think the password might be § now", "export the token § first", "Temporary credentials: user=bob pass=§", "OTP secret: §",
		`final String apiSecret = "§";`, `let api_key: Option<&str> = Some("§");`, `private val token: String by lazy { "§" }`, `API_KEY : constant String := "§";`, `@password = '§'`,
		`const [password, setPassword] = useState("§");`, `password: cdk.SecretValue.unsafePlainText('§'),`, `viper.SetDefault("db.password", "§")`, `config.secret_key = ENV["X"] || "§"`,
		`System.setProperty("javax.net.ssl.keyStorePassword", "§");`, `Password = new SecureString("§")`, `{password, "§"}`, `"Authorization" => "Bearer §"`, `storePassword '§'`,
		"  - name: API_TOKEN\n    description: for the job\n    value: '§'", "<server><id>a</id><password>§</password></server>", `<Resource username="a" password="§"/>`, "<string name=\"api_key\">§</string>",
		"[db]\npass=§", "ENV DB_PASS §", "smtp_password §", "proxy_set_header X-Api-Key §;", "IdentityPassphrase §", "CREATE SERVER a OPTIONS (user 'b', password '§');",
		"ALTER USER a IDENTIFIED BY § ;", "redis-cli -u 'redis://default:§@a'", "mysqlsh --password='§'", "pg_restore 'host=a password=§'", "gitlab-runner register --registration-token '§'",
		"argocd login a --username b --password '§'", "openssl aes-256-cbc -d -pass 'pass:§'", "rclone config create a sftp pass '§'", "echo \"§\" | gpg --passphrase-fd 0 -d a", "doctl auth init -t '§'",
		"\x1b[32mpassword\x1b[39m: \x1b[33m'§'\x1b[39m", "2026-01-01 DEBUG login attempt user=bob password='§' ip=1.2.3.4", "Wachtwoord is §", "Clave de acceso: §", "Пароль для входа §", "API密钥：§", "접속 비밀번호 §", "Mật khẩu là §",
	)
}

func TestHarmlessTextAtLarge(t *testing.T) {
	keeps(t,
		"The password field should be masked", "Add --token to every call", "provide --password when prompted", "The token expires at 2026-01-01T00:00:00Z", "rotate the API key every Q4", "secret scanning found 3 alerts in a1b2c3d",
		"password reset link: https://a.example/reset", "Password must contain 1 uppercase letter", "the token was revoked by admin01", "Secret Santa 2024 planning", "password complexity: medium",
		"token = tokens[i+1]", "password = base64.b64decode(raw)", "apiKey := cfg.APIKeys[0]", "func (s *Store) Token(ctx context.Context) (*oauth2.Token, error) {", "secret_key: Annotated[str, Field(min_length=32)]",
		"password: bytes | None", "PASSWORD_REGEX = r'^(?=.*[A-Z])(?=.*\\d).{8,}$'", "tokenizer = AutoTokenizer.from_pretrained('gpt2-medium')", "pad_token = '<pad>'", "class PasswordResetV2Test(TestCase):",
		"api_key: ${API_KEY:?missing}", "password: $(DB_PASSWORD)", "secret: arn:aws:secretsmanager:us-east-1:123456789012:secret:db", "password_file: /run/secrets/db", "API_KEY=op://vault/item/key",
		"mysql -e 'select 1' | grep -pv a", "curl -I a && id -u bob:x", "ssh-keygen -y -f key && tar -P a", "unzip a.zip; ls -P b", "kubectl describe secret regcred-7x9k2", "docker logout && docker run -p 443 a",
		"Passwort ändern", "Пароль изменён", "密码已更新", "La contraseña es incorrecta", "auth failed: 401 Unauthorized", "FAIL: test_token_expiry (tests.auth.TokenTests2)", "PASS src/auth/login2.test.ts", "1 passed, 2 warnings in 0.31s",
	)
}
