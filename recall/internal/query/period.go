package query

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"gander/recall/internal/prose"
)

// period is a stretch of time that a text names, and where it names it.
type period struct {
	from, to   int64
	start, end int
}

const months = `january|february|march|april|may|june|july|august|september|october|november|december`

var periodPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` +
		`(?P<unit>yesterday|today)|(?P<count>last|this|past) (?P<unit>week|month|year|night|(?:mon|tues|wednes|thurs|fri|satur|sun)day)|` +
		`(?P<count>\d{1,3}|an?|one|two|three|four|five|six|few|couple(?: of)?) (?P<unit>day|week|month|year)s? ago|` +
		`(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)|` +
		`(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>` + months + `)(?:,? ?(?P<year>\d{4}))?|` +
		`(?:(?:in|during|since|of|from|last|early|late|mid|on) )?(?P<month>` + months + `)(?: (?P<day>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? ?(?P<year>\d{4}))?` +
		`)\b`)
})

// findPeriod finds the first period that the start of a text names. Further
// on, a date is likelier part of a pasted log.
func findPeriod(text string, now time.Time) period {
	const start = 400
	lower := []byte(text[:min(len(text), start)])
	for i, c := range lower {
		if c >= 'A' && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	if !prose.ContainsAny(string(lower), append(strings.Split(months, "|"), "day", "week", "month", "year", "night", "-0", "-1")...) {
		return period{} // the usual answer, without the pattern
	}
	for at := range lower {
		if at > 0 && prose.IsWordByte(lower[at-1]) || !prose.IsWordByte(lower[at]) {
			continue
		}
		match := periodPattern().FindSubmatch(lower[at:])
		if match == nil || string(match[0]) == "may" || string(match[0]) == "march" {
			continue // alone, these are verbs
		}
		field := func(name string) (value string) {
			for i, group := range periodPattern().SubexpNames() {
				if group == name {
					value = cmp.Or(value, string(match[i]))
				}
			}
			return value
		}
		from, to := relativePeriod(field("count"), field("unit"), now)
		if field("unit") == "" {
			from, to = calendarPeriod(field("year"), field("month"), field("day"), now)
		}
		return period{from.Unix(), to.Unix(), at, at + len(match[0])}
	}
	return period{}
}

const day = 24 * time.Hour

// relativePeriod is generous, because people are vague.
func relativePeriod(count, unit string, now time.Time) (from, to time.Time) {
	length := day
	switch unit {
	case "today":
		return now.Add(-day), now
	case "yesterday", "night":
		return now.Add(-2 * day), now.Add(-time.Duration(now.Hour()) * time.Hour)
	case "day":
	case "week":
		length = 7 * day
	case "month":
		length = 31 * day
	case "year":
		length = 366 * day
	default: // a weekday
		return now.Add(-14 * day), now
	}
	n, err := strconv.Atoi(count)
	if err != nil {
		n = map[string]int{"last": 1, "a": 1, "an": 1, "one": 1, "two": 2, "couple": 2, "couple of": 2, "three": 3, "few": 3, "four": 4, "five": 5, "six": 6}[count]
	}
	const mostUnits = 200 // of years, which a Duration can still hold
	centre := now.Add(-time.Duration(min(n, mostUnits)) * length)
	if count == "last" {
		return centre.Add(-length), now.Add(-length / 4)
	}
	return centre.Add(-length), centre.Add(length)
}

// calendarPeriod takes a date with no year to be the latest such date. It
// reaches a week on, because things are often told some days after.
func calendarPeriod(year, month, dayOfMonth string, now time.Time) (from, to time.Time) {
	m, err := strconv.Atoi(month)
	if err != nil {
		m = 1 + slices.Index(strings.Split(months, "|"), month)
	}
	y, err := strconv.Atoi(year)
	if err != nil {
		y = now.Year()
		if m > int(now.Month()) {
			y--
		}
	}
	if d, err := strconv.Atoi(dayOfMonth); err == nil {
		from = time.Date(y, time.Month(m), d, 0, 0, 0, 0, now.Location())
		return from.Add(-day), from.Add(7 * day)
	}
	from = time.Date(y, time.Month(m), 1, 0, 0, 0, 0, now.Location())
	return from, from.AddDate(0, 1, 7)
}
