package redact

import "testing"

// Other made-up passwords, for forms as tools and people write them.
var (
	otherGenerated = []string{"n8TfR3wKe6Hy2BdU", "Gv-4pZ_r9Wc.1sJe", "h&5Lq*Ze^8uM$2ca", "RwbTqeLzuKhnPaXm", "zrmuqjtwdkoxhbya", "7f3KdP0aLs9xQe1B"}
	otherInvented  = []string{"Winter#Fox42", "letmein99"}
)

func TestConfigurationAndCodeInTheWild(t *testing.T) {
	masks(t, join(otherGenerated, otherInvented),
		"[client]\nuser = root\npassword = §\n", `db.password="§"`, "ansible_become_pass: §", `password "§";`, "rootpw §", "bindpw §", "masterauth §", `psk="§"`,
		`let dbPass: &str = "§";`, `private static final String DB_PWD = "§";`, `NSString *password = @"§";`, `my $passwd = '§';`, `(def db-password "§")`, `(setq smtp-password "§")`,
		`password = SecretStr("§")`, `password := []byte("§")`, `let password = String::from("§");`, `std::string password{"§"};`, `std::string password("§");`,
		`props.put("password", "§");`, `.withPassword("§")`, `.password("§").build()`, `ENV.fetch("SMTP_PASSWORD") { "§" }`, `@Value("${db.password:§}")`,
		`env('DB_PASSWORD', '§')`, `os.environ.setdefault("PGPASSWORD", "§")`, `password: process.env.PW ?? '§',`, `password = os.getenv("X", "§")`,
		`parser.add_argument("--password", default="§")`, `flag.String("password", "§", "the password")`, `page.fill("#password", "§")`, `cy.get('#password').type('§')`,
		`driver.find_element(By.ID, "password").send_keys("§")`, `DECLARE @pwd NVARCHAR(50) = N'§';`, `Password = @"§";`,
		"ParameterKey=DBPassword,ParameterValue=§", `{"Key": "db_password", "Type": "SecureString", "Value": "§"}`, "- key: SMTP_PASSWORD\n  sync: false\n  value: §",
		"{\n  \"name\": \"ADMIN_PASSWORD\",\n  \"value\": \"§\"\n}", "- value: §\n  name: DB_PASSWORD", `<Parameter Name="AdminPassword" Value="§"/>`, "<password>\n  §\n</password>",
		`<wsse:Password Type="PasswordText">§</wsse:Password>`, `<input type="password" value="§">`, "password: >-\n  §", "password =\n    \"§\"", "password:\t§",
		".env:3:DB_PASSWORD=§", "     7\tpassword: §", "PASSWORD ?= §", "set -gx DB_PASSWORD §", "setx DB_PASSWORD §", "SetEnv DB_PASSWORD §", "fastcgi_param DB_PASSWORD §;",
		"user=bob&password=§&next=/", "jdbc:sqlserver://a;user=sa;password=§;encrypt=true", "map[password:§ user:bob]", "User{name=bob, password=§}", "{Password:§ Port:5432}",
		`Config(user='a', password='§')`, `level=info password=§ msg=ok`, "CREATE LOGIN a WITH PASSWORD = '§';", `CREATE USER a IDENTIFIED BY "§";`, "UPDATE users SET password = crypt('§', gen_salt('bf'));",
		`db.createUser({user: "a", pwd: "§"})`, "username admin secret 0 §", "enable password §", "db:5432:shop:bob:§ >> ~/.pgpass", "default login anon password §",
	)
}

func TestCommandsInTheWild(t *testing.T) {
	masks(t, join(otherGenerated, otherInvented),
		"kubectl create secret generic a --from-literal=password='§'", "aws ssm put-parameter --name /a/db-password --value '§'", "aws rds create-db-instance --master-user-password '§' --engine pg",
		"az keyvault secret set --name db --value '§'", "vault kv put secret/db password='§'", "heroku config:set SMTP_PASSWORD='§'", "git config --global sendemail.smtpPass '§'",
		"wget --http-password='§' a", "gpg --batch --passphrase '§' -d a", "nmcli dev wifi connect home password '§'", "ssh a \"mysql -uroot -p'§' -e 'select 1'\"",
		"docker exec db mysql -u root -p'§'", "mysqladmin -u root password '§'", "podman login quay.io -u a -p '§'", "oc login -u a -p '§'", "influx -username a -password '§'",
		"sshpass -p'§' scp a b:", "openssl pkcs12 -export -passout 'pass:§'", "unzip -P '§' a.zip", "echo -n '§' | podman login -u a --password-stdin r", "printf 'root:§' | chpasswd",
		"echo '§' | passwd --stdin bob", "curl -X POST -d 'user=a&password=§' b", "curl --proxy-user 'a:§' b", "net use Z: \\\\a\\b /user:bob §", "cmdkey /add:a /user:b /pass:§",
		"mount -t cifs -o username=a,password=§ //a/b /mnt", "plink -pw '§' bob@a", "clickhouse-client --password '§'", "security add-generic-password -a bob -s db -w '§'",
		"htpasswd -bc f bob '§' && ls", "neo4j-admin dbms set-initial-password '§'", "dotnet user-secrets set \"Db:Password\" \"§\"", "redis-cli CONFIG SET requirepass '§'",
	)
}

func TestTalkInTheWild(t *testing.T) {
	masks(t, join(otherGenerated, otherInvented),
		"my password's § if you need it", "The new admin password will be §", "pw: §", "Username: bob, Password: §", "user bob, pass §", "Password - §",
		"try the password \"§\"", "I set the DB password to ´§´ for now", "Your temporary password is: §", "Generated root password: §", "A temporary password is generated for root@localhost: §",
		"Password for the elastic user (reset with bin/reset):\n  §", "### Password\n\n´§´", "* __Password__: §", "> **Admin password** — ´§´", "<b>Password:</b> <code>§</code>",
		"| Service | Login | Password | Notes |\n| :-- | :-- | :-- | :-- |\n| db | root | ´§´ | old |", " id | password\n----+----------\n  1 | §\n", "name\tpassword\nbob\t§",
		"password     §", "Enter password: §", "the wifi passphrase is §, all one word", "Mein Passwort lautet §.", "Le mot de passe est §", "La contraseña es §",
		"A senha é §", "Пароль — §", "мой пароль §", "密碼: §", "パスワード「§」", "비밀번호는 § 입니다", "mật khẩu: §", "كلمة المرور: §", "Lösenord: §", "kata sandi: §", "dbPasswort = \"§\"",
		"\x1b[35m.env\x1b[m\x1b[K\x1b[36m\x1b[K:\x1b[m\x1b[KDB_\x1b[01;31m\x1b[KPASS\x1b[m\x1b[KWORD=§", "\x1b[34;1m\"password\"\x1b[0m\x1b[1;39m: \x1b[0m\x1b[0;32m\"§\"\x1b[0m",
	)
}

func TestKeysInTheWild(t *testing.T) {
	masks(t, otherGenerated,
		`openai.api_key = "§"`, `const apiToken: Readonly<string> = '§'`, `client = Client(api_key="§")`, `SetBasicAuth("bob", "§")`, `jwt.sign(payload, "§") // secret`, "PRIVATE-TOKEN: §",
		"Ocp-Apim-Subscription-Key: §", "Root Token: §", "Unseal Key 1: §", "token    §", "API Key\n§", "Use this token to log in: §", "kubeadm join a --token §", "ngrok config add-authtoken §",
		"vault login §", "<ApiKey>§</ApiKey>", `<meta name="api-key" content="§">`, "SECRET_KEY_BASE=§", "API-Schlüssel: §", "API 密钥为 §", "bearer §",
		"accessKeySecret: §", "the client secret (prod) is §", "AccessKeyId,SecretAccessKey\nabc,§", `TOKENS = ["§"]`, "OPENAI_KEY=§", `"private_key": "§"`,
	)
}

func TestAValueLooselyBeforeItsNameMustLookStrong(t *testing.T) {
	masks(t, append([]string{"Winter#Fox42"}, otherGenerated...), `bcrypt.hash("§", 10) // admin password`, "§ (that's the password)")
}

func TestWhatIsJoinedToASecretGoesWithIt(t *testing.T) {
	masks(t, []string{"admin/" + otherGenerated[0], "admin/" + otherInvented[0]}, "creds are §")
	masks(t, []string{"base64:" + random + "="}, "APP_KEY=§")
	masks(t, []string{otherGenerated[0] + "?"}, "I think the password might be §")
	masks(t, []string{"$$" + otherGenerated[0] + "$$"}, "CREATE USER a WITH PASSWORD §;")
}

func TestHarmlessTextInTheWild(t *testing.T) {
	keeps(t,
		"Reset your password via /accounts/reset2/", "The password prompt appears on tty1", "password rotation every 90days", "The password policy requires 8-64 characters",
		"Fix password validation (#1234)", "password reset broke in v2.3.1-rc1", "see PROJ-1234 for the password bug", "the password bug is PROJ-1234", "Store the password in 1Password",
		"The password is URL-encoded", "the password is case-sensitive", "The token is valid for 3600s", "the secret is auto-generated", "The API key is read from ´OPENAI_API_KEY´",
		"the secret sauce is caching", "Use --password to supply it", "With --token unset, it prompts", "run with --api-key KEY", "Add a --secret option", "--token/--password conflict",
		"password: the user's password", ":param password: plaintext to hash", "@param {string} password - User password", "token (str): Access token.", "Password: (leave blank)",
		"[sudo] password for bob2: ", "Enter passphrase for key '/home/a/.ssh/id_ed25519': ", "bob@10.0.0.12's password: ", "Password for 'https://bob2@github.com': ", "New password:\nRetype new password:",
		"Failed password for root from 10.0.0.12 port 52144 ssh2", "Accepted publickey for bob: RSA SHA256:"+random, "secret/db-creds-2 created", "default-token-x7k2p   kubernetes.io/service-account-token   3   12d",
		"pod/auth-service-7d9f8b6c5d-x2k4p   1/1   Running", "ok  \tapp/internal/token\t0.123s", "test_password_reset.py::test_v2 PASSED", "Pass: 12, Fail: 0", "pass: true", "first pass: tokenize",
		"input_tokens=1523 output_tokens=211", "Token(type=NAME, value='x1')", `token = "ident"`, "Unexpected token: EOF", "next_page_token=None", "KeyError: 'user_id2'", "key=lambda x: x[1]", "key={item.id}",
		"password = request.form['password']", "const { password } = req.body;", "password: z.string().min(8),", "password: Option<String>,", "self.password = password", "password = make_password(raw)",
		"password = forms.CharField(label=\"Password\", max_length=128)", "if password != password2:", "check_password(password1, hash2)", "if (password.length < 8) {", "password: faker.internet.password()",
		"password = var.db_password", "password: !Ref DbPassword", "password: <%= ENV['PW'] %>", "DB_PASSWORD=$1", "PASSWORD=´cat pw´", "read -s -p \"Password: \" PW", "apiKey: process.env.API_KEY!,",
		"secret := base64.StdEncoding.EncodeToString(b)", "var secret [32]byte", "privateKey: Uint8Array", "apiKey?: string;", "secret: Buffer | undefined", "auth: OAuth2Client", "password_field = 'pw2'",
		"UPDATE users SET password = ? WHERE id = 12", "SET password = :password", "SELECT id, password, md5sum FROM users2", "PASSWORD_RESET = 'password_reset'", `log.Info("password changed", "user", u2)`,
		"secrets: inherit", "secretKeyRef: {name: pg16, key: password}", "existingSecret: postgres-auth-v2", "passwordSecretRef: db-2024", "key: ${{ runner.os }}-go-${{ hashFiles('go.sum') }}",
		"gpg --recv-key 3B4FE6ACC0B21F32", "ssh-keygen -t rsa -b 4096 -C bob@a2", "mkdir -p build2/x86_64", "docker run -u 1000:1000 -p 8080 app2", "psql -U app -p 5432 db2", "ps -u bob -p 1234", "cargo test -p auth2",
		"mysql -u root -p < dump.sql", "mysql --version && tar -pxf a.tar", "zip -r a.zip b && grep -P '\\d+' c", "curl -s a; date -u +%H:%M", "openssl rand -hex 32", "npm login && npx -p pkg2 run",
		"git checkout -b fix/token-refresh-2", "https://github.com/a/b/blob/9fceb02d0ae598e95dc970b74767f19372d61af8/auth/token.go#L12", "scp a bob@host2:/tmp", "npm i npm:pkg2@1.2.3",
		"Das Passwort ist falsch.", "Le mot de passe est obligatoire", "Неверный пароль: попробуйте снова", "密码错误，请重试3次", "密码：必填", "パスワードは8文字以上です", "密码使用bcrypt加密",
	)
}
