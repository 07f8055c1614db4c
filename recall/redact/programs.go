package redact

// A program is a command that takes a secret by a flag or by position. A flag
// that says so itself, such as --password, is left to the general rule.
type program struct {
	names string
	// after lists words of which one must come first, such as a subcommand.
	after string
	// Each of these lists flags. The secret is the rest of the flag's word, or
	// for spaced and login, the next word too. A login is user:password.
	joined, spaced, login string
	// first is true where nothing but flags may come before that word.
	first bool
	// position counts the words that are not flags, from the program or from after.
	position int
	// last is true where the secret is the last word.
	last bool
	// wraps is true where the first word that is no flag starts another command.
	wraps bool
}

var programs = []program{
	{names: "mysql mariadb 7za 7zz unrar", joined: "-p"},
	{names: "7z rar", after: "a x e t l", joined: "-p"},
	{names: "mysqladmin", after: "password", position: 1},
	{names: "sshpass", spaced: "-p", wraps: true},
	{names: "redis-cli valkey-cli", spaced: "-a"},
	{names: "redis-cli valkey-cli", after: "auth AUTH requirepass", last: true},
	{names: "login", spaced: "-p"}, // docker, podman, helm, az, oc, cf
	{names: "mongo cqlsh cypher-shell useradd usermod twine rabbitmqadmin", spaced: "-p"},
	{names: "sqlcmd osql isql bcp zip unzip mosquitto_ ipmitool", spaced: "-P"}, //nolint:misspell // a program's name
	{names: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd", spaced: "-w"},
	{names: "ldappasswd slappasswd", spaced: "-s"},
	{names: "snmpwalk snmpget snmpset", spaced: "-c -A -X"},
	{names: "ssh-keygen", spaced: "-N -P"},
	{names: "openssl", spaced: "-k -K -hmac", login: "-pass -passin -passout -password"},
	{names: "openssl", after: "passwd", first: true, last: true},
	{names: "keytool jarsigner", spaced: "-storepass -keypass -srcstorepass -deststorepass -srckeypass -destkeypass -new"},
	{names: "security", after: "add-generic-password add-internet-password", spaced: "-w"},
	{names: "security", after: "unlock-keychain create-keychain import", spaced: "-p -P"},
	{names: "curl", login: "-u -U --user --proxy-user"},
	{names: "http", login: "-a --auth"},
	{names: "smbclient rpcclient lftp", login: "-U -u --user"},
	{names: "schtasks", spaced: "/rp /RP /p /P"},
	{names: "signtool", spaced: "/p"},
	{names: "xfreerdp", joined: "/p:"},
	{names: "sqlplus expdp impdp", login: "/"},
	{names: "htpasswd", after: "-b", last: true},
	{names: "rabbitmqctl", after: "add_user change_password authenticate_user", position: 2},
	{names: "wpa_passphrase", position: 2},
	{names: "net", after: "user", first: true, position: 2},
	{names: "net", after: "use", first: true, last: true},
	{names: "mc", after: "set", position: 4}, // MinIO
	{names: "secret", after: "set", first: true, spaced: "-b --body --value"},
	{names: "convertto-securestring", position: 1},
}
