package storage

import (
	"database/sql"
	"encoding/json"

	"gander/recall/internal/session"
)

// Place is a repository's main checkout, or a plain folder.
type Place struct {
	ID session.Place `json:"id"`
	// Path is where it was last seen, and Former where it had been before.
	Path   string   `json:"path"`
	Former []string `json:"former,omitempty"`
	// Worktrees are its other working copies, those that have been removed too.
	Worktrees []string `json:"worktrees,omitempty"`
	// Allowed are paths whose exclusion the user has said does not hold for it.
	Allowed []string `json:"allowed,omitempty"`
	// Folder is as in project.Identity.
	Folder uint64 `json:"folder,omitempty"`
	Repository
	// Parent is the repository that it was seen inside.
	Parent session.Place `json:"parent,omitempty"`
	// Joined is a place whose project it is part of.
	Joined session.Place `json:"joined,omitempty"`
	// Absorbed says that it has joined for good, and is no longer looked for.
	Absorbed bool `json:"absorbed,omitempty"`
	// Gone says that it is not at its Path, Retired that something else is, and Unseen
	// that it was gone before it could be looked at.
	Gone    bool `json:"gone,omitempty"`
	Retired bool `json:"retired,omitempty"`
	Unseen  bool `json:"unseen,omitempty"`
	// Used is when a session was last put in it, in Unix seconds, and Left what that was
	// when it last left a path.
	Used int64 `json:"used,omitempty"`
	Left int64 `json:"left,omitempty"`
}

// Repository is what was last seen of a place's repository. A plain folder's is zero.
type Repository struct {
	// File, Made and Origin are as in project.Identity.
	File   uint64 `json:"file,omitempty"`
	Made   int64  `json:"made,omitempty"`
	Origin string `json:"origin,omitempty"`
	// Step is a hash of the last line of its reflog, which a copy of it would have too.
	Step uint64 `json:"step,omitempty"`
	// Tip is the commit that was last made in it, if that is still its HEAD.
	Tip string `json:"tip,omitempty"`
	// Ahead has its main branch and its current one, if they have commits that no remote has had.
	Ahead [2]Branch `json:"ahead,omitzero"`
}

// Branch is one, and its last commit.
type Branch struct {
	Name string `json:"name"`
	Tip  string `json:"tip"`
}

// Placement says where each part of a session was held. It has no text, so there
// is one for an excluded session too.
type Placement struct {
	session.Key
	Stays []Stay `json:"stays"`
}

// Stay is a run of a session's entries that happened in one folder.
type Stay struct {
	// Entry is its first, and Time the latest of those before it.
	Entry int   `json:"entry"`
	Time  int64 `json:"time"`
	// Dir is the folder, in Place, whose root was then Root.
	Dir   string        `json:"dir"`
	Root  string        `json:"root"`
	Place session.Place `json:"place"`
	// Edited are the repositories that it wrote to from a plain folder.
	Edited    []Edited `json:"edited,omitempty"`
	Forgotten bool     `json:"forgotten,omitempty"`
	// Crossed says that the session came to it from another project.
	Crossed bool `json:"crossed,omitempty"`
	// Seen is how far the session had come in it, if no record says.
	Seen session.Cursor `json:"seen,omitempty"`
}

// Edited is a repository, and the working copy of it that was written to.
type Edited struct {
	Root  string        `json:"root"`
	Place session.Place `json:"place"`
}

// Places lists every place, oldest first.
func (u *UserData) Places() ([]Place, error) {
	return collectJSON[Place](u.database, `SELECT json FROM places ORDER BY id`)
}

// Placements lists every placement.
func (u *UserData) Placements() ([]Placement, error) { return u.placements("") }

func (u *UserData) placements(where string) (all []Placement, err error) {
	type row struct {
		session.Key
		Stay
		edited string
	}
	rows, err := collect(u.database, func(r *row) []any {
		return []any{&r.ID, &r.Created, &r.Entry, &r.Time, &r.Dir, &r.Root, (*int64)(&r.Place), &r.edited, &r.Forgotten, &r.Crossed, (*string)(&r.Seen)}
	}, `SELECT id, created, entry, time, dir, root, place, edited, forgotten, crossed, seen FROM stays `+where+` ORDER BY id, created, stay`)
	for _, r := range rows {
		if r.edited != "null" && err == nil {
			err = u.named(json.Unmarshal([]byte(r.edited), &r.Edited))
		}
		if len(all) == 0 || all[len(all)-1].Key != r.Key {
			all = append(all, Placement{Key: r.Key})
		}
		all[len(all)-1].Stays = append(all[len(all)-1].Stays, r.Stay)
	}
	return all, err
}

// PutPlaces stores places and placements, all or none. With durably, the spare copy
// has them too before it returns.
func (u *UserData) PutPlaces(places []Place, placements []Placement, durably bool) error {
	write := u.write
	if durably {
		write = u.writeDurably
	}
	return write(func(tx *sql.Tx) error { return insertPlaces(tx, places, placements) })
}

func insertPlaces(tx *sql.Tx, places []Place, placements []Placement) error {
	b := batch{tx: tx}
	for _, p := range places {
		data, _ := json.Marshal(p) // it is all numbers and strings
		b.exec(`REPLACE INTO places VALUES (?, ?)`, p.ID, string(data))
	}
	for _, p := range placements {
		b.exec(`DELETE FROM stays WHERE id = ? AND created = ?`, p.ID, p.Created)
		for i, s := range p.Stays {
			edited, _ := json.Marshal(s.Edited)
			b.exec(`INSERT INTO stays VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
				p.ID, p.Created, i, s.Entry, s.Time, s.Dir, s.Root, s.Place, string(edited), s.Forgotten, s.Crossed, s.Seen)
		}
	}
	return b.err
}

// Adopt gives a place to the notes and deleted sessions that know only a project's path.
func (u *UserData) Adopt(project string, place session.Place) error {
	return u.write(func(tx *sql.Tx) error {
		b := batch{tx: tx}
		for _, table := range []string{"notes", "deleted"} {
			b.exec(`UPDATE `+table+` SET place = ? WHERE project = ? AND place NOT IN (SELECT id FROM places)`, place, project)
		}
		return b.err
	})
}

// Unplaced lists the projects for which Adopt has something to do.
func (u *UserData) Unplaced() ([]string, error) {
	return collect(u.database, func(project *string) []any { return []any{project} },
		`SELECT DISTINCT project FROM (SELECT project, place FROM notes WHERE project != '' UNION SELECT project, place FROM deleted)
		WHERE place NOT IN (SELECT id FROM places)`)
}
