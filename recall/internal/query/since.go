package query

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads a --since value: a date, a length such as 3d, or words.
func ParseSince(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02 15:04", time.RFC3339, "2006-01"} {
		if t, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return t, nil
		}
	}
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	unit := strings.TrimLeft(text, "0123456789")
	n, _ := strconv.Atoi(text[:len(text)-len(unit)])
	unit = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(unit), " ago"))
	if rest, ok := strings.CutPrefix(unit, "last "); ok {
		n, unit = 1, rest
	} else if unit == "today" {
		return midnight, nil
	} else if unit == "yesterday" {
		return midnight.AddDate(0, 0, -1), nil
	}
	if n > 0 {
		switch strings.TrimSuffix(unit, "s") {
		case "m", "min", "minute":
			return now.Add(-time.Duration(n) * time.Minute), nil
		case "h", "hour":
			return now.Add(-time.Duration(n) * time.Hour), nil
		case "d", "day":
			return now.AddDate(0, 0, -n), nil
		case "w", "week":
			return now.AddDate(0, 0, -7*n), nil
		case "mo", "month":
			return now.AddDate(0, -n, 0), nil
		case "y", "year":
			return now.AddDate(-n, 0, 0), nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time: give a date (2026-03-01), a length (12h, 3d, 2w, 6mo, 1y), or yesterday", text)
}
