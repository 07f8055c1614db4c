package redact

import "strings"

const longestLogin = 256

var urlStops = classOf(" \t\r\n\"'<>`")

// url masks the password in scheme://user:password@host, or a token in the
// user's place. The password may itself hold an @ or, if it is no port, a slash.
func (s *scan) url(trigger span) {
	text, end := upTo(s.text, trigger.end+2*longestLogin), trigger.end
	for end < len(text) && !urlStops[text[end]] && !strings.HasPrefix(text[end:], "://") {
		end++
	}
	rest := text[trigger.end:end]
	last := strings.LastIndexByte(rest, '@')
	if last < 0 {
		return
	}
	colon := strings.IndexAny(rest, ":/[")
	if strings.HasPrefix(rest, Mask) {
		colon = len(Mask)
	}
	user := rest[:last]
	if colon >= 0 && colon < last {
		user = rest[:colon]
	}
	if len(user) >= shortest[token][near]+4 && !strings.ContainsAny(user, ".@") && lookOf(user) == generated {
		s.add(span{trigger.end, trigger.end + len(user)})
	}
	if colon < 0 || colon > last || rest[colon] != ':' {
		return
	}
	at := colon + strings.IndexByte(rest[colon:], '@')
	if port, _, hasPath := strings.Cut(rest[colon+1:max(at, colon+1)], "/"); hasPath && (digits.all(port) || isReference(port)) {
		return
	}
	host, _, _ := strings.Cut(rest[at:], "/")
	s.addUnlessStandIn(span{trigger.end + colon + 1, trigger.end + at + strings.LastIndexByte(host, '@')})
}

// addUnlessStandIn masks what its place alone shows to be a secret.
func (s *scan) addUnlessStandIn(secret span) {
	if secret.end > secret.start && !isStandIn(secret.in(s.text)) {
		s.add(secret)
	}
}

// logins masks the password in user:password@host where there is no scheme, and
// in Oracle's user/password@host.
func (s *scan) logins() {
	for at := 0; ; at++ {
		i := strings.IndexByte(s.text[at:], '@')
		if i < 0 {
			return
		}
		if at += i; !wordBytes[byteAt(s.text, at-1)] || !alnums[byteAt(s.text, at+1)] {
			continue
		}
		start := wordBytes.skipBack(s.text, at, longestLogin)
		end := wordBytes.skip(s.text, at)
		s.login(span{start, end})
		at = end - 1
	}
}

func (s *scan) login(word span) {
	text := upTo(word.in(s.text), 2*longestLogin)
	at := strings.LastIndexByte(text, '@')
	if at < 0 || strings.Contains(text, "://") || strings.HasPrefix(text[at:], "@sha256:") {
		return
	}
	if i := strings.Index(text[:at], "oracle:thin:"); i >= 0 {
		if slash := strings.IndexByte(text[i:at], '/'); slash >= 0 {
			s.addUnlessStandIn(span{word.start + i + slash + 1, word.start + at})
		}
		return
	}
	colon := strings.IndexByte(text[:at], ':')
	if colon <= 0 {
		return
	}
	secret := span{word.start + colon + 1, word.start + at}
	if strings.HasPrefix(text[at:], "@tcp(") || strings.HasPrefix(text[at:], "@unix(") {
		s.addUnlessStandIn(secret)
	} else if value := secret.in(s.text); !strings.ContainsAny(value, "/:<>") && !strings.Contains(text[:colon], "{") && !hasFolded(text, "mailto:") && !isHash(value) && lookOf(value) >= chosen {
		s.add(secret)
	}
}
