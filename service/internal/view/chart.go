package view

import (
	"cmp"
	"math"
	"strings"
	"time"

	"gander/recall"
	"gander/service/internal/phrase"
)

// A chart is drawn in these units, and stretched to fit.
const (
	barPitch    = 10
	chartHeight = 100
)

// chart is a bar for each day.
type chart struct {
	Title       string
	Bars        []bar
	Total, Most int
	Width       int
	// Start labels the first day. The last is today.
	Start string
	// Spoken is all of it in words, for a screen reader.
	Spoken string
	// Gaps says that some days are not known.
	Gaps bool
}

type bar struct {
	X, Y, Height int
	Label        string
	Unknown      bool
}

// chartOf draws some noun's count, which is nil on a day that it is not known for.
func chartOf(title, noun string, days []recall.Day, of func(recall.Day) *int) chart {
	c := chart{Title: title, Width: barPitch * len(days)}
	for _, day := range days {
		if n := of(day); n != nil {
			c.Total, c.Most = c.Total+*n, max(c.Most, *n)
		}
	}
	var spoken []string
	for i, day := range days {
		date, _ := time.Parse(time.DateOnly, day.Date) // the daemon wrote it so
		name := date.Format("Jan 2")
		b := bar{X: i * barPitch, Label: name + ": no longer in the log", Unknown: true}
		if n := of(day); n != nil {
			b.Height = int(math.Ceil(float64(*n*chartHeight) / float64(max(c.Most, 1))))
			b.Y, b.Label, b.Unknown = chartHeight-b.Height, name+": "+phrase.Count(*n, noun), false
		}
		if b.Height > 0 {
			spoken = append(spoken, b.Label)
		}
		c.Bars, c.Start, c.Gaps = append(c.Bars, b), cmp.Or(c.Start, name), c.Gaps || b.Unknown
	}
	c.Spoken = title + ". " + cmp.Or(strings.Join(spoken, "; "), "None")
	return c
}
