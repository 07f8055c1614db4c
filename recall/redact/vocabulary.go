package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A kind is what a name promises about its value.
type kind uint8

const (
	notSecret  kind = iota
	hint            // key, auth: mostly something else
	token           // often a secret, but lexers and models have tokens too
	credential      // api key, secret
	password        // chosen by a person, so it need not look random
)

// secretWords are the words that make a name a secret's. An entry's spelling
// is matched at the end of a word, and most may have anything before them, as
// in PGPASSWORD.
var secretWords = map[kind]string{
	password: `password passwd passphrase passcode pwd psw pswd pword pass pw pin psk
		passwort kennwort wachtwoord contraseña contrasena senha palavra-passe mot_de_passe motdepasse mdp parola parolă hasło haslo heslo
		lösenord losenord passord adgangskode kodeord salasana jelszó jelszo şifre sifre lozinka geslo sandi mật_khẩu
		парол κωδικός סיסמה סיסמא كلمة_المرور كلمة_السر رمز_عبور گذرواژه पासवर्ड পাসওয়ার্ড รหัสผ่าน
		密码 密碼 口令 パスワード 暗証番号 비밀번호 패스워드 암호`,
	credential: `secret geheimnis secreto segredo segreto секрет 密钥 密鑰 秘钥 金鑰 私钥 秘密鍵 シークレット 시크릿 apiキー api_キー api_키 비밀키`,
	token: `token credential creds zugangsdaten identifiants credenciales authorization bearer jeton clave chave chiave clé clef schlüssel sleutel klucz anahtar
		токен ключ 令牌 凭证 トークン 토큰`,
	hint: `key auth authenticate( community login logon sig= signature sessionid session_id sessid salt pepper hmac webhook connect( connection(`,
}

// shortWords end other words too, as in bypass, monkey and spin. They count
// only as words of their own, or after a qualifier.
var shortWords = wordsOf(`pass pw pin psk psw mdp key auth salt sig= sandi clave senha clé clef`)

// A qualifier is what the word before key or token makes of it.
type qualifier uint8

const (
	_        qualifier = iota
	secretly           // api key, auth token
	owner              // db pass
	openly             // primary key, next token
)

var qualifiers = lexiconOf(map[qualifier]string{
	secretly: `api access secret private priv account signing encryption encrypt enc master license licence auth app client consumer
		subscription shared preshared session deploy service admin root hmac aes jwt crypto bearer refresh oauth bot personal security recovery
		application storage functions webhook ssh unseal`,
	owner: `db database user require my mysql pg sql smtp mail ftp ldap redis proxy store key wifi new old the login vault bind rpc sudo card sim http basic`,
	openly: `public pub primary foreign sort cache partition idempotency unique composite map dict hash index lookup object row group routing
		translation message config host gpg natural s3 item next page continuation cancellation eos bos pad unk mask max no existing`,
})

// A tail is what a word after the secret word makes of the name.
type tail uint8

const (
	_     tail = iota
	same       // DB_PASSWORD_PROD is a password still
	about      // PASSWORD_FILE is not
)

var tails = lexiconOf(map[tail]string{
	same: `value val str string text plain plaintext raw base b hex encoded data bytes prod production dev development staging stage test live local
		old new current default confirm confirmation again admin root db v phrase code`,
	about: `url uri file path dir name names id ids type types length len size count limit ttl timeout expiry expires expiration arn ref env var field
		label prefix suffix header endpoint stdin fd policy format version algorithm alg method mode prompt error err regex pattern class helper
		provider source at hasher hashers validators fingerprint digest sha usage index address addr`,
})

// A secretWord is one spelling of an entry of secretWords.
type secretWord struct {
	spelling string
	kind     kind
	short    bool
}

// spellings lists the ways to write each secret word that differ by more than
// ASCII case.
func spellings() (all []secretWord) {
	for k, list := range secretWords {
		for word := range strings.FieldsSeq(list) {
			seen := map[string]bool{}
			first, size := utf8.DecodeRuneInString(word)
			for _, cased := range []string{word, string(unicode.ToUpper(first)) + word[size:], strings.ToUpper(word)} {
				for _, space := range []string{"_", " ", "-"} {
					spelling := strings.Map(lowerASCII, strings.ReplaceAll(cased, "_", space))
					if !seen[spelling] {
						seen[spelling] = true
						all = append(all, secretWord{spelling, k, shortWords.of(word)})
					}
				}
			}
		}
	}
	return all
}

func lowerASCII(r rune) rune {
	if r < utf8.RuneSelf {
		return rune(lower(byte(r)))
	}
	return r
}
