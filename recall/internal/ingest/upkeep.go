package ingest

import (
	"time"

	"gander/recall/internal/places"
)

const (
	// fewPlaces are looked at again in every CatchUp that has work or was asked for. More
	// get one part in auditShare of the time.
	fewPlaces = 32
	// scrubAgain is the rest after a scrub that failed, as on a full disk.
	scrubAgain = time.Minute
)

// upkeep paces what a CatchUp does besides reading.
type upkeep struct {
	reviewed   time.Time
	reviewCost time.Duration
	planned    int // the version of the projects that the last plan saw
	scrubbed   time.Time
}

// survey brings the projects up to date for a plan. Every new folder is looked at before
// any is judged, since a repository knows its worktrees that are gone.
func (in *Ingester) survey(effort Effort) *places.Survey {
	survey, u := in.config.Places.Survey(), &in.upkeep
	var dirs []string
	hasWork := false // which a session that has only been opened is not
	for id := range in.pending {
		hasWork = hasWork || len(in.config.Catalogue.WithID(id)) > 0
		for _, s := range in.sources {
			head, ok := s.heads[id]
			if !ok || head.Ignored || head.Size == 0 {
				continue
			}
			if hasWork = true; survey.Stays(head.Key) == nil && in.config.Catalogue.Record(head.Key) == nil {
				dirs = append(dirs, head.Dir)
			}
		}
	}
	survey.LocateAll(dirs)
	began := in.config.Now()
	due := len(survey.All()) <= fewPlaces || began.Sub(u.reviewed) > auditShare*u.reviewCost
	if effort == Rebuild || survey.Version() != u.planned || due && (effort == Look || hasWork) {
		survey.Review()
		u.reviewed = in.config.Now()
		u.reviewCost = u.reviewed.Sub(began)
	}
	if version := survey.Version(); version != u.planned {
		u.planned = version
		in.markAll() // what is excluded may have changed with them
	}
	return survey
}

// scrub finishes an erasure that a failure or a crash has cut short.
func (in *Ingester) scrub(effort Effort) error {
	if !in.config.Catalogue.OwesScrub() || effort == IfChanged && in.config.Now().Sub(in.upkeep.scrubbed) < scrubAgain {
		return nil
	}
	in.upkeep.scrubbed = in.config.Now()
	return in.config.Catalogue.Scrub()
}
