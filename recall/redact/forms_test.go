package redact

import (
	"strings"
	"testing"
)

// Made-up passwords, in the styles that generators and people use.
var (
	unguessable = []string{"Xk9mQ2vLp8RtY4wZ", "q7#Vd2!pLx9@Rt4m", "kQzvMxwPlrtNbhGd", "vqkzhwmxjrplbtfn", "t4k9w2m7x1q8z5v3"}
	invented    = []string{"hunter2", "Summer2024!", "Tr0ub4dor&3"}
	weak        = []string{"changeme"}
)

// masks checks that in each form, where § stands for a value and ´ for a
// backtick, the value goes and nothing else does.
func masks(t *testing.T, values []string, forms ...string) {
	t.Helper()
	for _, form := range forms {
		form = strings.ReplaceAll(form, "´", "`")
		want := strings.ReplaceAll(form, "§", Mask)
		for _, value := range values {
			text := strings.ReplaceAll(form, "§", value)
			if got := Text(text); got != want {
				t.Errorf("%q became %q", text, got)
				break
			}
		}
		if got := Text(want); got != want {
			t.Errorf("masked already, %q became %q", want, got)
		}
	}
}

func join(lists ...[]string) (all []string) {
	for _, list := range lists {
		all = append(all, list...)
	}
	return all
}

func TestAFirmLinkMasksEvenAWeakValue(t *testing.T) {
	masks(t, join(unguessable, invented, weak),
		"DB_PASSWORD=§", "export API_TOKEN=§; make", "TOKEN=§ && make", "DB_PW=§\r\nA=1", "+SMTP_PASS=§", "-JWT_SECRET=§", "DB_PASSWORD_PROD=§",
		"spring.datasource.password=§", "java -Ddb.password=§ -jar a.jar", "Server=a;Uid=b;Pwd=§;Database=c", "host=a password=§ dbname=b",
		`$env:API_KEY = "§"`, `set "PASSWORD=§"`, "helm install --set auth.rootPassword=§ db", "docker run -e POSTGRES_PASSWORD=§ postgres",
		"password: §\nuser: a", "  POSTGRES_PASSWORD: §\r\n", "JWT_SECRET: §", "user: bob\npass: §", "password = §\n", "password: § # rotate", "password: '§'",
		"**Password:** ´§´", "**Password**: §", "- *Password*: **§**", "Password：§",
		`var password string = "§"`, `password: str = "§"`, `const PASSWORD: &'static str = "§";`, `char password[] = "§";`,
		`password: Optional[str] = "§"`, `public string Password { get; set; } = "§";`, `Dim password As String = "§"`, `val dbPassword: String? = "§"`,
		`'password' => '§',`, `config["password"] = "§"`, `password <- "§"`, `password = b"§"`, `connect(user="a", password="§")`,
		`{\"password\": \"§\"}`, `{\\\"password\\\":\\\"§\\\"}`, `"A=1\nDB_PASSWORD=§\nB=2"`, `&quot;password&quot;: &quot;§&quot;`, `password = “§”`,
		"- name: DB_PASSWORD\n  value: §", "+ - name: DB_PASSWORD\r\n+   value: \"§\"", `{"name": "DB_PASSWORD", "value": "§"}`,
		`<add key="DbPassword" value="§" />`, "<password>§</password>", "<db:Password><![CDATA[§]]></db:Password>", `<property name="password">§</property>`,
		"<key>Password</key>\n<string>§</string>", "<name>db.password</name>\n  <value>§</value>", "variable \"db_password\" {\n  default = \"§\"\n}",
		`user.setPassword("§")`, `os.getenv("DB_PASSWORD", "§")`, `process.env.DB_PASSWORD || "§"`, `define('DB_PASSWORD', '§');`, "${DB_PASSWORD:-§}",
		"ENV API_TOKEN §", `#define WIFI_PASSWORD "§"`, "setenv DB_PASSWORD §", "machine example.com login bob password §", "requirepass §",
		"CREATE ROLE app LOGIN PASSWORD '§';", "CREATE USER a IDENTIFIED BY '§';", "ALTER USER a IDENTIFIED WITH mysql_native_password BY '§';",
		"alter user a with encrypted password '§';", "SET PASSWORD FOR 'a'@'%' = '§';", `the password is "§".`,
		"API_TOKEN\x1b[m\x1b[K=§", "API_\x1b[01;31m\x1b[KTOKEN\x1b[m\x1b[K=§", "\x1b[1mPassword:\x1b[0m \x1b[32m§\x1b[0m", `API_TOKEN\u001b[m\u001b[K=§`,
		"Passwort: §", "пароль: §", "ПАРОЛЬ=§", "密码：§", "パスワード: §", "비밀번호: §", "contraseña: §", "Mot de passe : §", "senha=§", "wachtwoord: §", "hasło: §", "şifre: §",
	)
}

func TestACommandsSecretIsMasked(t *testing.T) {
	masks(t, join(unguessable, invented, weak),
		"mysql -u root -p§ shop && cp -pr a b", "mysqldump -h db \\\n  -p'§' shop", `["mysql", "-u", "a", "-p§"]`, `sh -c "mysql -p§ shop"`, "/usr/bin/mariadb -p§",
		"sshpass -p '§' ssh -p 22 a", "redis-cli -h a -a § ping", "redis-cli AUTH §", "docker login -u a -p § reg.example", "az login --service-principal -u a -p §",
		"htpasswd -b .htpasswd bob §", "htpasswd -nbB bob §", "openssl rsa -in a -passin pass:§", "openssl enc -aes-256-cbc -k § -in a", "keytool -list -storepass §",
		"echo § | docker login -u a --password-stdin", `printf '%s' "§" | helm registry login --password-stdin r`, "echo 'bob:§' | sudo chpasswd", "echo '§' | sudo -S ls",
		"gh auth login --with-token <<< '§'", "curl -sS --user bob:§ https://a", "curl -su 'bob:§' a", "mongosh -u a -p § db", "sqlcmd -S a -U sa -P '§'",
		"ldapsearch -x -D cn=a -w § -b dc=b", "smbclient //a/b -U bob%§", "zip -P § a.zip a", "7z a -p§ a.7z a", "ssh-keygen -t ed25519 -N '§'",
		"rabbitmqctl add_user bob §", "net user bob § /add", "mosquitto_pub -u a -P § -t b", `ConvertTo-SecureString "§" -AsPlainText`, "gh secret set DEPLOY --body '§'", //nolint:misspell // a program's name
		"tool --password § --verbose", "wpa_passphrase home §", "sqlplus scott/§@orcl", "bob:§@tcp(db:3306)/shop", "mongodb+srv://bob:§@a.example/b",
	)
}

func TestALooserLinkMasksWhatLooksLikeAPassword(t *testing.T) {
	masks(t, join(unguessable, invented),
		"The password is §.", "I changed the password to § yesterday", "password has been set to §", "the password for the admin account is §",
		"Password for bob: §", "Password (staging): §", "log in with password § and retry", "Password:\n§\n", "password: |\n  §\n", "Password:\n´´´\n§\n´´´",
		"| Password | § |", "| user | password |\n|---|---|\n| bob | § |\n| amy | § |", "user,password,role\nbob,§,admin", "USER   PASSWORD\nbob    §\n",
		"<td>Password</td><td>§</td>", "INSERT INTO users (name, password) VALUES ('bob', '§');", "Das Passwort ist §", "пароль от базы: §", "数据库密码是§，请保存",
		"パスワードは§です", "账号bob密码§，旧密码§", "use § as the password", "§ is the root password", `if password == "§" {`, "password -> §",
	)
}

func TestAnyLinkMasksAGeneratedValue(t *testing.T) {
	masks(t, unguessable,
		`var apiKey string = "§"`, `api_key: str = "§"`, "Here is my API key: §", "the token we got from them yesterday, §, still works", "Your access token is ´§´",
		"client secret §", "X-Auth-Token: §", `req.Header.Set("X-Api-Key", "§")`, `os.environ.get("API_KEY", "§")`, "npm config set //r/:_authToken §",
		`smtp.login("bob", "§")`, `auth=("bob", "§")`, `new NetworkCredential("bob", "§")`, "credentials: bob / §", "key: §", `stripeKey = "§"`, "?key=§&q=a",
		"ключ API: §", "密钥：§", "токен §", "clave: §", `<input value="§" name="api_token">`, `x := "§" // the API key`, "tool -u bob -p § run", "bob:§@db.example:5432",
		"Authorization: Bearer §", `headers["Authorization"] = "Token §"`, "secret_key_base: §", "wifi psk §",
	)
}

func TestAHashOrUUIDGoesOnlyWhenNamedAsASecret(t *testing.T) {
	masks(t, []string{hex, hex + "01234567", "123e4567-e89b-12d3-a456-426614174000"},
		"HEROKU_API_KEY=§", "token: §", `"client_secret": "§"`, "ENV API_TOKEN §", "the API key for staging is §", "STRIPE_KEY=§", "Authorization: token §",
	)
}

func TestAPrivateKeyIsMaskedWholeOrCut(t *testing.T) {
	const (
		begin, end = "-----BEGIN RSA PRIVATE" + " KEY-----", "-----END RSA PRIVATE" + " KEY-----"
		line       = random + "/+" + "Lm2Xw9Rt4Vb8Nc1Kd5Hs3J"
	)
	var keys []string
	for _, next := range []string{"\n", "\r\n", `\n`, `\\n`, "\n    ", "\n+", "\n> ", "\n    12\t", "\nid_rsa:12:", "\\n\" +\n\t\"", " "} {
		body := line + next + line + next + line
		keys = append(keys,
			begin+next+body+next+"Qe2U=="+next+end, begin+next+body, line[30:]+next+body+next+"Qe2U=="+next+end,
			"MIIEpAIB"+"AAKCAQEA"+body, "b3BlbnNzaC1r"+"ZXktdjEAAAAA"+body,
		)
	}
	keys = append(keys,
		begin+"\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,"+hex+"\n\n"+line+"\n"+line[:9],
		begin[20:]+"\n"+line+"\n"+line, line+"\n"+line+"\n"+end[:17], "LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBL"+"RVktLS0tLQ"+line,
	)
	for _, key := range keys {
		masks(t, []string{key}, "§", "It printed:\n§\nand then it stopped.")
	}
}
