package recall

import (
	"cmp"
	"slices"
	"time"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
	"gander/recall/store"
)

const (
	// UsageDays is how many days a Usage goes back.
	UsageDays = 30
	// bytesPerToken is usual for English and code. gander does not have the model's tokenizer.
	bytesPerToken = 4
	mostRecalled  = 5
	promptEvent   = "UserPromptSubmit"
)

// Usage is what recall has done and cost, as far as the log goes back.
type Usage struct {
	// Days ends with today.
	Days []Day `json:"days"`
	// Since is the time of the oldest entry that is counted.
	Since time.Time `json:"since,omitzero"`
	// Partial says that the log is full, and has lost older entries.
	Partial bool `json:"partial"`
	// Of the Prompts, Spoke were given a brief or a hit, and WithHits a hit.
	Prompts  int `json:"prompts"`
	Spoke    int `json:"spoke"`
	WithHits int `json:"with_hits"`
	// Bytes counts a text once for each prompt or tool call that it came with.
	Bytes  int `json:"bytes"`
	Tokens int `json:"estimated_tokens"`
	// The time from a prompt hook's start to the daemon's answer.
	MedianMillis float64    `json:"hook_median_ms"`
	P95Millis    float64    `json:"hook_p95_ms"`
	MostRecalled []Recalled `json:"most_recalled"`
}

// Day counts the sessions that ended on it, and the recalls that had a hit.
type Day struct {
	Date     string `json:"date"`
	Sessions int    `json:"sessions"`
	// Recalls is nil if the log no longer has all of the day.
	Recalls *int `json:"recalls"`
}

// Recalled is a session, and how often it was a hit.
type Recalled struct {
	Session
	Times int `json:"times"`
}

// Usage sums up a scope's sessions, and those entries of the log that ofScope accepts.
func (m *Memory) Usage(scope Scope, ofScope func(store.Recall) bool) (Usage, error) {
	log, err := m.Journal().Recalls(store.MaxRecalls, false)
	if err != nil {
		return Usage{}, err
	}
	var lostUpTo string
	if len(log) == store.MaxRecalls {
		lostUpTo = dayOf(log[len(log)-1].Time)
	}
	log = slices.DeleteFunc(log, func(r store.Recall) bool { return !ofScope(r) })
	u := Usage{Partial: lostUpTo != "", MostRecalled: m.mostRecalled(log)}
	u.count(log)
	u.Days, err = m.days(scope, log, lostUpTo)
	return u, err
}

func dayOf(t time.Time) string { return t.Local().Format(time.DateOnly) }

func (u *Usage) count(log []store.Recall) {
	var millis []float64
	for _, r := range log {
		if u.Since, u.Bytes = r.Time, u.Bytes+r.Bytes; r.Event == promptEvent {
			u.Prompts, u.Spoke, u.WithHits = u.Prompts+1, u.Spoke+min(len(r.Injected), 1), u.WithHits+min(len(r.Hits), 1)
			millis = append(millis, r.Millis)
		}
	}
	u.Tokens = (u.Bytes + bytesPerToken/2) / bytesPerToken
	if slices.Sort(millis); len(millis) > 0 {
		u.MedianMillis, u.P95Millis = millis[len(millis)/2], millis[len(millis)*95/100]
	}
}

// days takes the recalls of all projects from a daily count, which outlasts the log.
func (m *Memory) days(scope Scope, log []store.Recall, lostUpTo string) ([]Day, error) {
	now := m.config.Now()
	sessions, recalls := map[string]int{}, map[string]int{}
	for _, r := range m.catalogue.Records() {
		recent := now.Unix()-r.Ended < (UsageDays+1)*24*60*60
		if recent && r.Entries > 0 && !r.Part && m.catalogue.Sees(catalogue.Scope(scope), r.Shelf) {
			sessions[dayOf(time.Unix(r.Ended, 0))]++
		}
	}
	for _, r := range log {
		recalls[dayOf(r.Time)] += min(len(r.Hits), 1)
	}
	daily, err := m.Journal().RecallsPerDay(now, UsageDays)
	var days []Day
	for i, ofAll := range daily {
		date := dayOf(now.AddDate(0, 0, i+1-UsageDays))
		day := Day{Date: date, Sessions: sessions[date]}
		if scope.All || ofAll == 0 {
			day.Recalls = &ofAll
		} else if date > lostUpTo {
			day.Recalls = new(recalls[date])
		}
		days = append(days, day)
	}
	return days, err
}

func (m *Memory) mostRecalled(log []store.Recall) []Recalled {
	all := []Recalled{}
	for _, entry := range log {
		var counted []*session.Record
		for _, hit := range entry.Hits {
			withID, ref := m.catalogue.WithID(hit.SessionID), entry.RefOf(hit)
			at := slices.IndexFunc(withID, func(r *session.Record) bool { return r.Ref() == ref })
			if at < 0 || slices.Contains(counted, withID[at]) {
				continue
			}
			counted = append(counted, withID[at])
			if i := slices.IndexFunc(all, func(r Recalled) bool { return r.Ref == ref }); i >= 0 {
				all[i].Times++
			} else {
				all = append(all, Recalled{m.describe(withID[at], 0), 1})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Recalled) int { return cmp.Compare(b.Times, a.Times) })
	return all[:min(len(all), mostRecalled)]
}
