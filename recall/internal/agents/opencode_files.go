package agents

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
)

// storage is the folder in which opencode 1.1 has a file for each session, message and part.
type storage string

func (s storage) path() string { return string(s) }

func objectIn(path string) object {
	data, _ := os.ReadFile(path) // one that has gone is as one that is not JSON
	return value(data).object()
}

// filesOf lists what a session or a message has, in the order that it was made.
func (s storage) filesOf(kind, id string) []string {
	return matching(filepath.Join(string(s), kind, filepath.Base(id)), "*.json")
}

func chatInFile(path string, settled func(chat) (extent, bool)) (c chat, ok bool) {
	o, s := objectIn(path), storage(filepath.Dir(filepath.Dir(filepath.Dir(path))))
	times := o.in("time")
	c = chat{
		id: o.text("id"), dir: o.text("directory"), title: o.text("title"), created: times.number("created"), updated: times.number("updated"),
		archived: times.has("archived"), helper: o.has("parentID"), undone: o.in("revert").text("messageID"), store: s,
	}
	var same bool
	if c.extent, same = settled(c); !same && c.id != "" && !c.helper {
		c.extent = s.extent(c)
	}
	return c, c.id != ""
}

// extent looks at the parts of only the last message, since no other still changes.
func (s storage) extent(c chat) extent {
	files := s.filesOf("message", c.id)
	if len(files) == 0 {
		return extent{}
	}
	e := extent{rows: int64(len(files)), first: objectIn(files[0]).in("time").number("created"), latest: c.updated}
	for _, part := range s.filesOf("part", objectIn(files[len(files)-1]).text("id")) {
		if info, err := os.Stat(part); err == nil {
			e.rows, e.latest = e.rows+1, max(e.latest, info.ModTime().UnixMilli())
		}
	}
	return e
}

func (storage) before(context.Context, string, int64) (extent, error) {
	return extent{}, errors.ErrUnsupported
}

func (s storage) messages(ctx context.Context, id string, from int64, visit func(message) bool) error {
	var all []message
	for _, path := range s.filesOf("message", id) {
		data, _ := os.ReadFile(path) // as in objectIn
		o := value(data).object()
		if m := (message{id: o.text("id"), role: roleOf(data), time: o.in("time").number("created")}); m.id != "" && m.time >= from {
			all = append(all, m)
		}
	}
	slices.SortStableFunc(all, func(a, b message) int { return cmp.Compare(a.time, b.time) })
	for _, m := range all {
		for _, path := range s.filesOf("part", m.id) {
			m.parts = append(m.parts, objectIn(path))
		}
		if ctx.Err() != nil || !visit(m) {
			break
		}
	}
	return ctx.Err()
}
