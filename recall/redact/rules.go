package redact

import (
	"regexp"
	"strings"
	"sync"
)

// reach is how far past its trigger a rule looks. It bounds the work on
// hostile text, and is well above the longest tokens, which are JWTs.
const reach = 16 << 10

// rules lists what is redacted. Each has an example in the tests.
func rules() []rule {
	return []rule{
		token(`sk-(?:[a-z]+-)+[\w-]*[A-Z0-9][\w-]{19,}|sk-[A-Za-z0-9]{20,}[\w-]*`, "sk-"), // OpenAI, Anthropic, OpenRouter
		token(`[sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}`, "sk_", "rk_", "whsec_"),        // Stripe
		token(`(?:AKIA|ASIA)[A-Z0-9]{16}\b`, "akia", "asia"),                              // AWS
		token(`AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}`, "aiza", "ya29.", "gocspx-"),
		token(`gh[pousr]_\w{20,}|github_pat_\w{20,}`, "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"),
		token(`gl(?:pat|rt|dt)-[\w.-]{20,}`, "glpat-", "glrt-", "gldt-"),
		token(`(?:xox[a-z]|xapp)-[\w-]{10,}`, "xox", "xapp-"), // Slack
		token(`hooks\.slack\.com/services/([\w/]{20,})`, "hooks.slack."),
		token(`discord(?:app)?\.com/api/webhooks/([\w/-]{20,})`, "discord"),
		token(`(?:hf|npm|gsk|r8|dop_v1|shpat|lin_api)_[A-Za-z0-9]{28,}`, "hf_", "npm_", "gsk_", "r8_", "dop_v1_", "shpat_", "lin_api_"),
		token(`(?:xai|pplx|nvapi|pypi)-[A-Za-z0-9]{8}[\w-]{28,}`, "xai-", "pplx-", "nvapi-", "pypi-"),
		token(`dapi[0-9a-f]{32}(?:-\d)?`, "dapi"),   // Databricks
		token(`hv[sb]\.[\w-]{24,}`, "hvs.", "hvb."), // Vault
		token(`SG\.[\w-]{16,}\.[\w-]{16,}`, "sg."),  // SendGrid
		token(`AGE-SECRET-KEY-1[A-Z0-9]{50,}`, "age-secret-"),
		token(`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`, "eyj"), // JWT
		token(`(?i)(?:proxy-)?authorization["']?\s*[:=]\s*["']?(?:(?:bearer|basic|token) +([\w.~+/=-]{6,})|([\w.~+/=-]{16,}))`, "authorization"),
		token(`[Bb]earer +([\w.~+/=-]*\d[\w.~+/=-]{11,}|[\w.~+/=-]{11,}\d[\w.~+/=-]*)`, "bearer "),
		token(`(?i)cookie: *([^\s=]+=[^\r\n'"]{8,})`, "cookie:"),
		token(`sig=([\w%+/=]{20,})|(?i:signature)=([\w%+/=]{20,})`, "sig=", "signature="), // signed URLs
		token(`curl\b[^\n]{0,400}? (?:-u ?|--user[ =])["']?[^\s:]*:([^\s"'$][^\s"']*)`, "curl "),
		token(`(?:mysql|mariadb)\w*\b[^\n]{0,400}? -p("[^"\n]+"|'[^'\n]+'|[^\s$]\S*)`, "mysql", "mariadb"),
		token(`(?:sshpass|docker login\b[^\n]{0,400}?|redis-cli\b[^\n]{0,400}?) (?:-a |-p ?)("[^"\n]+"|'[^'\n]+'|[^\s$\d]\S*|\d+[^\s\d]\S*)`, "sshpass", "docker login", "redis-cli"),
		{[]string{"://"}, urlPassword},
		{[]string{"private key"}, privateKey},
		{[]string{"pass", "pwd", "secret", "token", "key", "credential", "auth"}, assignment},
	}
}

// token is a rule whose pattern starts a word. The secret is the group that
// matched, or else the whole match.
func token(pattern string, triggers ...string) rule {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) })
	return rule{triggers, func(text string, at, _ int) (int, int) {
		escaped := at > 1 && text[at-2] == '\\' // as in the JSON text "a\nsk-…"
		if at > 0 && isAlnum(text[at-1]) && !escaped {
			return 0, 0
		}
		match := compiled().FindStringSubmatchIndex(text[at:min(len(text), at+reach)])
		for i := len(match) - 2; i >= 0; i -= 2 {
			if match[i] >= 0 {
				return at + match[i], at + match[i+1]
			}
		}
		return 0, 0
	}}
}

// urlPassword finds the password in scheme://user:password@host. The password
// may itself hold an @ or, if it is no port, a slash.
func urlPassword(text string, _, after int) (int, int) {
	const longest = 512
	rest := text[after:min(len(text), after+longest)]
	if end := strings.IndexAny(rest, " \t\r\n\"'<>`"); end >= 0 {
		rest = rest[:end]
	}
	colon := strings.IndexAny(rest, ":/[")
	at := strings.IndexByte(rest[colon+1:], '@') + colon + 1
	if colon < 0 || rest[colon] != ':' || at <= colon+1 {
		return 0, 0
	}
	if port, _, hasPath := strings.Cut(rest[colon+1:at], "/"); hasPath && strings.Trim(port, "0123456789") == "" {
		return 0, 0
	}
	host, _, _ := strings.Cut(rest[at:], "/")
	at += strings.LastIndexByte(host, '@')
	if isPlaceholder(rest[colon+1 : at]) {
		return 0, 0
	}
	return after + colon + 1, after + at
}

// privateKey finds a PEM or PGP key, even one whose other end was cut off.
func privateKey(text string, at, after int) (int, int) {
	const dashes = "-----"
	opening := max(0, at-32)
	closing := strings.Index(text[after:min(len(text), after+16)], dashes)
	if closing < 0 {
		return 0, 0
	}
	body := after + closing + len(dashes)
	if i := strings.LastIndex(text[opening:at], dashes+"BEGIN "); i >= 0 {
		rest := text[body:min(len(text), body+reach)]
		if end := strings.Index(rest, dashes+"END "); end >= 0 {
			if last := strings.Index(rest[end+len(dashes):], dashes); last >= 0 {
				return opening + i, body + end + last + 2*len(dashes)
			}
		}
		return opening + i, body + len(rest) - len(strings.TrimLeftFunc(rest, isKeyText))
	}
	if i := strings.LastIndex(text[opening:at], dashes+"END "); i >= 0 {
		from := max(0, opening+i-reach)
		return from + len(strings.TrimRightFunc(text[from:opening+i], isKeyText)), body
	}
	return 0, 0
}

func isKeyText(r rune) bool {
	return r < 0x80 && (isAlnum(byte(r)) || strings.ContainsRune("+/=\r\n\\", r))
}

func isAlnum(c byte) bool { return isLetter(c) || isDigit(c) }

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
