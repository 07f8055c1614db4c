package redact

import "strings"

// A family is tokens that say what they are by how they start.
type family struct {
	prefixes string // as they are written
	body     *class
	least    int // the shortest body
	// kept is true where the prefix is no part of the token.
	kept bool
}

var (
	dotted     = classOf(alnumBytes + "_-.")
	base64Text = classOf(alnumBytes + "+/=")
	urlPath    = classOf(alnumBytes + "_-/:")
	capitals   = classOf(digitBytes + letterBytes[26:])
)

var families = []family{
	{prefixes: "sk-", body: nameBytes, least: 20}, // OpenAI, Anthropic, OpenRouter
	{prefixes: "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", body: identifiers, least: 16},
	{prefixes: "AKIA ASIA LTAI", body: alnums, least: 16},
	{prefixes: "AIza GOCSPX- xai- pplx- nvapi- pypi- tskey- figd_ sq0atp- sq0csp- PMAK- NRAK- tvly- sntrys_ sntryu_ sb_secret_ pcsk_", body: nameBytes, least: 20},
	{prefixes: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glsa_ lsv2_ rubygems_", body: identifiers, least: 20},
	{prefixes: "ya29. glpat- glrt- gldt- glptt- glcbt- hvs. hvb. SG. dp.pt. dp.st. pscale_tkn_ pscale_pw_ dckr_pat_ ATATT 1//0", body: dotted, least: 20},
	{prefixes: "xoxb- xoxp- xoxa- xoxs- xoxr- xoxe- xoxc- xoxd- xapp-", body: nameBytes, least: 10},
	{prefixes: "hf_ npm_ gsk_ r8_ dop_v1_ doo_v1_ shpat_ shpss_ shpca_ lin_api_ sbp_ ntn_ nfp_ pul- dapi", body: nameBytes, least: 28},
	{prefixes: "AGE-SECRET-KEY-1", body: capitals, least: 50},
	{prefixes: "$2a$ $2b$ $2y$ $argon2 $apr1$ $6$ pbkdf2_sha256$", body: classOf(alnumBytes + "$./+=,"), least: 28}, // hashes of passwords
	{prefixes: "hooks.slack.com/services/ discord.com/api/webhooks/ discordapp.com/api/webhooks/ api.telegram.org/bot", body: urlPath, least: 20, kept: true},
}

func prefixRules() (rules []rule) {
	for _, f := range families {
		for prefix := range strings.FieldsSeq(f.prefixes) {
			rules = append(rules, rule{[]string{strings.ToLower(prefix)}, func(s *scan, trigger span) {
				if trigger.in(s.text) == prefix && startsWord(s.text, trigger.start) {
					s.token(f, trigger)
				}
			}})
		}
	}
	return rules
}

func (s *scan) token(f family, prefix span) {
	const enough = 64
	body := s.text[prefix.end:f.body.skip(upTo(s.text, prefix.end+enough), prefix.end)]
	if len(body) < f.least || !hasSolidRun(body) {
		return
	}
	end := f.body.skip(s.text, prefix.end)
	for s.text[end-1] == '.' || s.text[end-1] == ',' {
		end--
	}
	if f.kept {
		prefix.start = prefix.end
	}
	s.take(span{prefix.start, end})
}

// hasSolidRun tells a token's body from words, as in sk-learn-is-a-library.
func hasSolidRun(body string) bool {
	const shortestRun = 10
	for at := 0; at < len(body); at++ {
		run := body[at:alnums.skip(body, at)]
		if len(run) >= shortestRun && (digits.any(run) || isUpperCase(run) && !isPlaceholder(run) || measure(run).isGenerated()) {
			return true
		}
		at += len(run)
	}
	return measure(body).isGenerated()
}

// jwt masks a JSON web token: JSON in base64, then more parts after dots.
func (s *scan) jwt(trigger span) {
	const shortestPart = 8
	if trigger.in(s.text) != "eyJ" || !startsWord(s.text, trigger.start) {
		return
	}
	header := nameBytes.skip(s.text, trigger.end)
	s.done = header
	if header-trigger.end < shortestPart || byteAt(s.text, header) != '.' {
		return
	}
	end := header + len(strings.TrimRight(s.text[header:dotted.skip(s.text, header)], "."))
	if end-header > shortestPart {
		s.take(span{trigger.start, end})
	}
}
