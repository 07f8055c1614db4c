package ingest

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"gander/recall/internal/catalogue"
	"gander/recall/internal/session"
)

// keeping is a source whose agent deletes old sessions by itself. Each that goes is copied from
// the index to the archive, for good, and is listed and read from there.
type keeping struct {
	session.Source
	catalogue *catalogue.Catalogue

	mu   sync.Mutex
	live map[string]bool
	// kept has each session's parts in order, by id. It is nil until it is read.
	kept map[string][]*session.Record
}

func (k *keeping) List(ctx context.Context, everything bool) (session.Listing, error) {
	listing, err := k.Source.List(ctx, everything)
	if err != nil || !k.catalogue.Reads(k.Origin().Agent) {
		return listing, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	earlier, live := k.live, make(map[string]bool, len(listing.Heads))
	for _, head := range listing.Heads {
		live[head.ID] = true
	}
	lost := earlier == nil
	for id := range earlier {
		lost = lost || !live[id]
	}
	if k.kept == nil || lost {
		if err := k.keepAllBut(live); err != nil {
			return session.Listing{}, err
		}
	}
	k.live = live
	for id, parts := range k.kept {
		if last := parts[len(parts)-1]; !live[id] {
			listing.Heads = append(listing.Heads, session.Head{
				Key: last.Whole(), Origin: k.Origin(), Title: parts[0].Subject, Dir: last.Dir, Cursor: last.Cursor, Size: 1, Recency: last.Ended, UniqueID: true,
			})
		}
	}
	return listing, nil
}

func (k *keeping) keepAllBut(live map[string]bool) error {
	if err := k.load(); err != nil {
		return err
	}
	for _, r := range k.catalogue.Records() {
		isKept := slices.ContainsFunc(k.kept[r.ID], func(kept *session.Record) bool { return kept.Cursor == r.Cursor && kept.Started == r.Started })
		if r.Origin.Agent == k.Origin().Agent && !live[r.ID] && !isKept && r.Entries > 0 && !k.catalogue.IsForgotten(r) && !k.catalogue.Excludes(r) {
			if err := k.catalogue.Keep(r); err != nil {
				return err
			}
		}
	}
	return k.load()
}

func (k *keeping) load() error {
	all, err := k.catalogue.Kept(k.Origin().Agent)
	if k.kept = nil; err != nil {
		return err
	}
	slices.SortFunc(all, func(a, b *session.Record) int {
		return cmp.Or(cmp.Compare(a.Started, b.Started), cmp.Compare(a.Ended, b.Ended))
	})
	k.kept = map[string][]*session.Record{}
	for _, r := range all {
		// One that came back, grew and went again has an older copy of a part too.
		k.kept[r.ID] = append(slices.DeleteFunc(k.kept[r.ID], func(older *session.Record) bool { return older.Started == r.Started && older.Dir == r.Dir }), r)
	}
	return nil
}

// erased says that the archive may have lost something.
func (k *keeping) erased() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.kept = nil
}

func (k *keeping) Read(ctx context.Context, head session.Head, earlier *session.Session) (*session.Session, error) {
	k.mu.Lock()
	parts, live := k.kept[head.ID], k.live[head.ID]
	k.mu.Unlock()
	if live || len(parts) == 0 {
		return k.Source.Read(ctx, head, earlier)
	}
	s := &session.Session{Head: head}
	for _, part := range parts {
		entries, err := k.catalogue.Read(catalogue.Readable{Record: part, Archived: true})
		if err != nil {
			return nil, err
		}
		s.Entries = append(s.Entries, entries...)
	}
	s.Messages = len(s.Entries)
	return s, nil
}
