package query

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"gander/recall/internal/prose"
	"gander/recall/token"
)

// When is a question that asks for nothing but the work of some time.
type When struct {
	// From and To are that time. With neither, it asks where things were left.
	From, To time.Time
	// Explicit says that it cannot be about the running session.
	Explicit bool
}

// timePhrase is a way to name a time, and what its submatches mean.
type timePhrase struct {
	pattern *regexp.Regexp
	span    func(match []string, today time.Time) (from, to time.Time)
}

const (
	weekdays = `sunday|monday|tuesday|wednesday|thursday|friday|saturday|sonntag|montag|dienstag|mittwoch|donnerstag|freitag|samstag|domingo|lunes|martes|miercoles|jueves|viernes|sabado|dimanche|lundi|mardi|mercredi|jeudi|vendredi|samedi`
	counts   = `\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|(?:a )?few|(?:a )?couple(?: of)?|several`
)

// timePhrases are matched in folded text, the more exact first.
var timePhrases = sync.OnceValue(func() (all []timePhrase) {
	add := func(expression string, span func([]string, time.Time) (time.Time, time.Time)) {
		all = append(all, timePhrase{regexp.MustCompile(`(?:^|[^\p{Latin}\p{Cyrillic}\d])(?:` + token.Fold(expression) + `)(?:$|[^\p{Latin}\p{Cyrillic}\d])`), span})
	}
	days := func(first, after int) func([]string, time.Time) (time.Time, time.Time) {
		return func(_ []string, today time.Time) (time.Time, time.Time) {
			return today.AddDate(0, 0, first), today.AddDate(0, 0, after)
		}
	}
	calendar := func(unit string, back int) func([]string, time.Time) (time.Time, time.Time) {
		return func(_ []string, today time.Time) (time.Time, time.Time) { return calendarUnit(unit, back, today) }
	}
	add(`day before yesterday|vorgestern|anteayer|antier|avant-hier|anteontem|позавчера|前天|一昨日`, days(-2, -1))
	add(`last night|gestern abend|anoche|hier soir|昨晚`, func(_ []string, today time.Time) (time.Time, time.Time) {
		return today.Add(-day / 2), today.Add(day / 4)
	})
	add(`yest[a-z]{1,4}ys?|yday|gestern|ayer|(?:fait|faisait|sur|passe) hier|ontem|ieri|gisteren|wczoraj|вчера|昨天|昨日|어제`, days(-1, 0))
	add(`todays?|this (?:morning|afternoon|evening)|tonight|before lunch|heute|hoy|aujourd'hui|ce matin|hoje|oggi|vandaag|dzisiaj|сегодня|今天|今日|오늘`, days(0, 1))
	add(`(?:last|past|previous) (`+counts+`) (day|week|month)s?|past ()(week|month)|the last ()(week|month)`, func(m []string, today time.Time) (time.Time, time.Time) {
		n, vague := count(m[1])
		if vague {
			n += (n + 1) / 2
		}
		return back(today, m[2]+m[4]+m[6], n), today.AddDate(0, 0, 1)
	})
	add(`(`+counts+`) (day|week|month)s? (?:ago|back)`, func(m []string, today time.Time) (time.Time, time.Time) {
		n, vague := count(m[1])
		centre, around := back(today, m[2], n), map[string]int{"week": 4, "month": 15}[m[2]]
		if vague {
			around = int(today.Sub(centre) / day * 2 / 3)
		}
		return centre.AddDate(0, 0, -around), centre.AddDate(0, 0, around+1)
	})
	add(`weekend|wochenende|fin de semana|выходных|周末`, func(_ []string, today time.Time) (time.Time, time.Time) {
		saturday := today.AddDate(0, 0, -(int(today.Weekday())+1)%7)
		return saturday, saturday.AddDate(0, 0, 2)
	})
	add(`(`+weekdays+`) (?:of )?last week|last week(?:'s| on)? (`+weekdays+`)`, func(m []string, today time.Time) (time.Time, time.Time) {
		monday, _ := calendarUnit("week", 1, today)
		named := monday.AddDate(0, 0, (slices.Index(strings.Split(weekdays, "|"), m[1]+m[2])+6)%7)
		return named, named.AddDate(0, 0, 1)
	})
	add(`(?:(`+counts+`) (`+weekdays+`)s ago)|(`+weekdays+`)s?`, func(m []string, today time.Time) (time.Time, time.Time) {
		named := latest(slices.Index(strings.Split(weekdays, "|"), m[2]+m[3]), today)
		weeks, _ := count(m[1])
		named = back(named, "week", weeks-1)
		return named, named.AddDate(0, 0, 1)
	})
	add(`(?:last|on|since|from) (mon|tue|wed|thu|fri|sat|sun)(?:s|rs?)?`, func(m []string, today time.Time) (time.Time, time.Time) {
		named := latest(slices.IndexFunc(strings.Split(weekdays, "|"), func(name string) bool { return strings.HasPrefix(name, m[1]) }), today)
		if strings.Contains(m[0], "since") {
			return named, today.AddDate(0, 0, 1)
		}
		return named, named.AddDate(0, 0, 1)
	})
	add(`week before last|vorletzte[nr]? woche`, calendar("week", 2))
	add(`month before last|vorletzten monat`, calendar("month", 2))
	add(`(?:last|previous) weeks?|(?:letzte|vorige|vergangene)[nr]? woche|vorige week|semana pas+ada|semaine (?:derniere|passee)|settimana scorsa|прошлой неделе|上周|上个?星期|先週|지난 ?주`, calendar("week", 1))
	add(`this weeks?|dieser? woche|esta semana|cette semaine|questa settimana|этой неделе|这周|本周|今週|이번 ?주`, calendar("week", 0))
	add(`(?:last|previous) months?|letzten monat|mes pas+ado|mois dernier|прошлом месяце|上个月|先月`, calendar("month", 1))
	add(`this months?|diesen monat|este mes|ce mois(?:-ci)?|этом месяце|这个月|今月`, calendar("month", 0))
	add(`(\d{4})-(\d\d)-(\d\d)`, func(m []string, today time.Time) (time.Time, time.Time) { return date(m[1], m[2], m[3], today) })
	add(`(\d\d?)(?:st|nd|rd|th)? (?:of )?(`+shortMonths+`)(?:,? (\d{4}))?`, func(m []string, today time.Time) (time.Time, time.Time) { return date(m[3], m[2], m[1], today) })
	add(`(`+shortMonths+`)\.? (\d\d?)(?:st|nd|rd|th)?(?:,? (\d{4}))?`, func(m []string, today time.Time) (time.Time, time.Time) { return date(m[3], m[1], m[2], today) })
	add(`the (\d\d?)(?:st|nd|rd|th)`, func(m []string, today time.Time) (time.Time, time.Time) {
		dayOfMonth, _ := strconv.Atoi(m[1])
		named := today.AddDate(0, 0, dayOfMonth-today.Day())
		if named.After(today) {
			named = time.Date(today.Year(), today.Month()-1, dayOfMonth, 0, 0, 0, 0, today.Location())
		}
		return named, named.AddDate(0, 0, 1)
	})
	add(`(?:in|during|since|of|last|for) (`+months+`)(?: (\d{4}))?`, func(m []string, today time.Time) (time.Time, time.Time) { return date(m[2], m[1], "", today) })
	add(`recently|lately|recent (?:work|sessions|changes)|these days|the other day|in letzter zeit|ultimamente|recientemente|recemment|недавно|最近`, days(-14, 1))
	return all
})

const shortMonths = months + `|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec`

func count(word string) (n int, vague bool) {
	if n, err := strconv.Atoi(word); err == nil {
		return n, false
	}
	if strings.Contains(word, "couple") {
		return 2, true
	} else if strings.Contains(word, "few") || word == "several" {
		return 3, true
	}
	return max(1, 1+slices.Index(strings.Fields("one two three four five six seven eight nine ten"), word)), false
}

// latest is the last day before today that has some place in weekdays.
func latest(weekday int, today time.Time) time.Time {
	return today.AddDate(0, 0, -1-(int(today.Weekday())+6-weekday%7)%7)
}

func back(today time.Time, unit string, n int) time.Time {
	switch unit {
	case "week":
		return today.AddDate(0, 0, -7*n)
	case "month":
		return today.AddDate(0, -n, 0)
	}
	return today.AddDate(0, 0, -n)
}

// calendarUnit takes a week to begin on Monday.
func calendarUnit(unit string, ago int, today time.Time) (from, to time.Time) {
	start := today.AddDate(0, 0, 1-today.Day())
	if unit == "week" {
		start = today.AddDate(0, 0, -(int(today.Weekday())+6)%7)
	}
	return back(start, unit, ago), back(start, unit, ago-1)
}

// date is a day, or with none a month. With no year it is the latest such.
func date(year, month, dayOfMonth string, today time.Time) (from, to time.Time) {
	m, err := strconv.Atoi(month)
	if err != nil {
		m = 1 + slices.IndexFunc(strings.Split(months, "|"), func(name string) bool { return strings.HasPrefix(name, month) })
	}
	y, _ := strconv.Atoi(year)
	d, _ := strconv.Atoi(dayOfMonth)
	if from = time.Date(cmp.Or(y, today.Year()), time.Month(m), max(d, 1), 0, 0, 0, 0, today.Location()); y == 0 && from.After(today) {
		from = from.AddDate(-1, 0, 0)
	}
	if d == 0 {
		return from, from.AddDate(0, 1, 0)
	}
	return from, from.AddDate(0, 0, 1)
}

// timeMark stands in a text for a time that was taken out.
const timeMark = "~"

var inHours = regexp.MustCompile(`\b(?:(?:last|past) (` + counts + `)? ?hours?|(` + counts + `) hours? ago)\b`)

// timesIn returns the span of all the times that a folded text names, and the rest of it.
func timesIn(text string, now time.Time) (from, to time.Time, rest string) {
	const most, roughly = 3, 3 * time.Hour
	if m := inHours.FindStringSubmatch(text); m != nil {
		n, _ := count(m[1] + m[2])
		if from, to = now.Add(-time.Duration(n)*time.Hour), now.Add(time.Hour); m[2] != "" {
			from, to = from.Add(-roughly), from.Add(roughly)
		}
		return from, to, strings.Replace(text, m[0], timeMark, 1)
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	for range most {
		i := slices.IndexFunc(timePhrases(), func(p timePhrase) bool { return p.pattern.MatchString(text) })
		if i < 0 {
			break
		}
		match := timePhrases()[i].pattern.FindStringSubmatch(text)
		first, after := timePhrases()[i].span(match, today)
		if to.IsZero() || first.Before(from) {
			from = first
		}
		if after.After(to) {
			to = after
		}
		text = strings.Replace(text, strings.TrimFunc(match[0], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), timeMark, 1)
	}
	return from, to, text
}

// whenCues are matched in folded text.
type whenCues struct {
	// lookingBack asks what was done, leftOff where it stands, and earlier names another session.
	lookingBack, leftOff, earlier *prose.Pattern
	// since makes a time reach to the present.
	since *prose.Pattern
	// asking is every word that such a question may have. Any other is a subject.
	asking *regexp.Regexp
}

var theWhenCues = sync.OnceValue(func() whenCues {
	pattern := func(expression string) *prose.Pattern { return prose.MustCompile(token.Fold(expression)) }
	return whenCues{
		lookingBack: pattern(`(?:\b(?:did|have|had|were|was)|'d|'ve) (?:we|i|you)\b|\b(?:we|i|you)(?:'ve| have)? (?:did|done|were|was|been|got|built|made|wrote|\w{2,}[a-df-z]ed)\b|\banything (?:\w+ )?(?:done|new|happen)|\bhow did (?:it|things) go|\btl;?dr\b|\b(?:continue|resume|carry on|pick (?:it |things )?up) from\b|\bwhat(?:'s| has| was| got)? (?:happened|changed|been|done|went|landed|shipped|new)|` +
			`\brecap|\bsummar|\brundown|\bstand-?up|\b(?:catch|fill|bring) me\b|\boverview|(?:day|week|month|night)'?s (?:work|session|progress|changes)|^(?:\w+ ){0,3}(?:work|sessions?|progress) (?:from|of|since)|\brecent work|` +
			`\b(?:haben|habe|hab|hast) (?:wir|ich|du)|\b(?:hicimos|hice|trabajamos|hemos hecho|fizemos|fiz|abbiamo fatto|fait|travaille|gedaan|robilismy)\b|делал|работал|做了|干了|何を|뭐 ?했|뭘 ?했`),
		leftOff: pattern(`\bwhere (?:were we|was i|are we|(?:did|had|have) (?:we|i|you) (?:leave|left|stop|get|got|end|finish)|(?:we|i|you) (?:left|stopped|were|got to)|(?:do )?(?:things|we) stand|(?:were )?things (?:were )?left)|\bhow far (?:did|have|had) (?:we|i|you) (?:get|got)|\bon (?:the|my|our) to-?do list|\b(?:state|status) of (?:things|play)\b|^what should (?:i|we) (?:work on|tackle) next[?.! ]*$|\bwhat (?:did|have) i miss(?:ed)?[?.! ]*$|\bleft off\b|\bleave off\b|` +
			`\bwhat(?:'s| is| was| else is| do we have| have we got| did we leave)? (?:still )?(?:left|open|unfinished|outstanding|remaining|remains|pending|to do|undone)\b|\bwhat (?:do|did) (?:we|i) still (?:need|have)|\bwhat still needs|` +
			`\bany(?:thing)? (?:still |left )?(?:left|open|unfinished|outstanding|pending|loose ends)|\bwhat (?:was|were|have) (?:i|we) (?:been |last )?(?:doing|working|up to|in the middle)|\bwhat (?:i|we) (?:was|were) (?:doing|working)|\b(?:catch me up|bring me up to (?:speed|date))|` +
			`\bwo (?:waren|sind) wir|was ist noch (?:offen|zu tun)|donde (?:nos quedamos|lo dejamos|estabamos)|que (?:queda|falta)\b|ou en (?:etions|sommes|etait|est)|onde paramos|dove eravamo|на чем мы остановились|что осталось|做到哪|どこまで`),
		earlier: pattern(`\b(?:last|previous|latest|prior|most recent) (?:(?:two|three|few|\d) )?(?:time|session|chat|conversation|thing)|\b(?:do|did|doing|done|on) last[?.! ]*$|\blast (?:work|do|did)\b|letzte[sn]? (?:mal|sitzung)|zuletzt|ultima (?:vez|sesion)|derniere (?:fois|session)|прошлый раз|上次|前回`),
		since:   pattern(`\b(?:since|seit|desde|depuis)\b`),
		asking: regexp.MustCompile(token.Fold(`\b(?:work\w*|do|did|doing|done|happen\w*|chang\w+|recap\w*|summar\w+|rundown|overview|stand-?up|stand|catch|fill|bring|speed|date|remind|remember|recall|refresh|memory|forg[eo]t\w*|accomplish\w*|achiev\w+|progress|finish\w*|unfinished|` +
			`ship\w*|land\w*|buil[dt]\w*|touch\w*|tackl\w+|cover\w*|discuss\w*|talk\w*|spen[dt]|busy|went|get|got\w*|manage\w*|end\w*|wrap\w*|session\w*|chat|conversation|project|repo\w*|codebase|le(?:ft|ave)|stop\w*|pick\w*|continue|resume|carry|open|outstanding|remain\w*|pending|undone|loose|middle|` +
			`last|latest|previous|prior|recent|time|thing\w*|stuff|every\w+|any\w+|quick\w*|brief\w*|short|exactly|actually|morning|afternoon|evening|earlier|together|far|since|between|before|todo|notes?|list|write|give|tell|walk|back|good|hey|hi|hello|goose|new|need\w*|` +
			`features?|early|late|weekly|daily|tl|dr|three|few|what'(?:d|ve)|wh?at|miss(?:ed)?|hanging|state|status|play|holidays?|vacation|away|days?|weeks?|while|couple|` +
			`was|woran|haben?|hab|hast|wir|gemacht|gearbeitet|getan|waren|stehen|geblieben|offen|tun|noch|letzte\w*|mal|sitzung|zuletzt|seit|hicimos|hice|trabajamos|hemos|hecho|quedamos|dejamos|estabamos|donde|queda|falta|hacer|pendiente|ultima|vez|sesion|desde|` +
			`fizemos|fiz|onde|paramos|abbiamo|fatto|cosa|dove|eravamo|rimasti|avons|fait|travaille|quoi|etions|sommes|etait|derniere|fois|depuis|hebben|gedaan|robilismy)\b|` +
			`\pL*(?:делал|работал|остал|останов|прошл)\pL*|чем|над|раз|我们|做了|干了|做到|哪里?|什么|上次|[了些都吗呢]|は?何を(?:し|やり)(?:ました|た)(?:か|っけ)?|前回|どこまで|우리|뭐 ?했\pL*|뭘 ?했\pL*`)),
	}
})

// AsksWhen reads a text as a question about a time.
func (a *Analyzer) AsksWhen(text string, now time.Time) (when When, ok bool) {
	const longest = 200
	if len(text) > longest {
		return when, false
	}
	c, folded := theWhenCues(), strings.TrimSpace(token.Fold(strings.ReplaceAll(text, "’", "'")))
	leftOff, lookingBack := c.leftOff.MatchString(folded), c.lookingBack.MatchString(folded)
	if !leftOff && !lookingBack && strings.Count(folded, " ") > 1 {
		return when, false
	}
	when.From, when.To, folded = timesIn(folded, now)
	switch {
	case when.To.IsZero():
	case c.since.MatchString(folded):
		when.To = now.Add(day)
	case prose.ContainsAny(folded, "before "+timeMark, "before the "+timeMark):
		when.From, when.To = back(when.From, "week", 2), when.From
	}
	folded = strings.ReplaceAll(folded, timeMark, " ")
	when.Explicit = !when.To.IsZero() || c.earlier.MatchString(folded)
	ok = leftOff || when.Explicit && (lookingBack || !strings.ContainsFunc(c.asking.ReplaceAllString(folded, ""), unicode.IsLetter) && strings.Contains(folded, "?"))
	return when, ok && !a.Parse(c.asking.ReplaceAllString(folded, " "), now).HasSubject()
}
