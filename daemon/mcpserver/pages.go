package mcpserver

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"gander/daemon"
	"gander/recall"
)

// pageSize bounds a reply, in bytes.
const pageSize = 4000

// paginate fills pages with whole items, splitting only one that is larger
// than a page. starts is the page on which each item starts.
func paginate(items []string) (pages []string, starts []int) {
	pages = []string{""}
	for _, item := range items {
		item = recall.Printable(item) + "\n"
		if last := pages[len(pages)-1]; last != "" && len(last)+len(item) > pageSize {
			pages = append(pages, "")
		}
		starts = append(starts, len(pages))
		for len(item) > pageSize {
			end := pageSize
			for !utf8.RuneStart(item[end]) {
				end--
			}
			pages[len(pages)-1], item = item[:end]+"\n", item[end:]
			pages = append(pages, "")
		}
		pages[len(pages)-1] += item
	}
	return pages, starts
}

func serve(pages []string, page int) string {
	switch page = max(page, 1); {
	case page > len(pages):
		return fmt.Sprintf("There is no page %d. The last is %d.", page, len(pages))
	case page < len(pages):
		return fmt.Sprintf("%s[page %d of %d; ask for page %d for more]", pages[page-1], page, len(pages), page+1)
	}
	return pages[page-1]
}

func list(items []string, page int, caveats daemon.Caveats) string {
	if len(items) == 0 {
		items = []string{"Nothing was found in this project's history."}
	}
	if caveats.Indexing != nil || caveats.Error != "" {
		items = append(items, "Some of the history is not indexed, so there may be more.")
	}
	pages, _ := paginate(items)
	return serve(pages, page)
}

func transcript(t recall.Transcript, entry, page int) string {
	items := []string{heading(t.Session, 1)}
	for i, m := range t.Messages {
		items = append(items, strings.TrimSpace(fmt.Sprintf("[%d] %s: %s\n%s", i+1, strings.TrimSpace(m.Kind+" "+m.Status), m.Text, m.Output)))
	}
	pages, starts := paginate(items)
	if page == 0 && entry > 0 {
		page = starts[min(entry, len(starts)-1)]
	}
	return serve(pages, page)
}

func heading(s recall.Session, entry int) string {
	return fmt.Sprintf("Session %s, entry %d (%s): %s", s.ID, entry, s.Time.Format(time.DateOnly), s.Title)
}

func item(s recall.Session, entry int, lines ...string) string {
	return heading(s, entry) + "\n  " + strings.Join(lines, "\n  ")
}

func searchItems(reply daemon.SearchReply) (items []string) {
	if reply.Corrected != "" {
		items = append(items, "Showing results for: "+reply.Corrected)
	}
	for _, note := range reply.Notes {
		items = append(items, "Note: "+note.Text)
	}
	for _, c := range reply.Corrections {
		items = append(items, item(c.Session, c.Entry, "correction: "+c.Line()))
	}
	for _, hit := range reply.Hits {
		items = append(items, item(hit.Session, hit.Entry, hit.Excerpts...))
	}
	return items
}

func sessionItems(reply daemon.SessionsReply) (items []string) {
	for _, s := range reply.Sessions {
		about := strings.TrimSuffix(s.Time.Format(time.DateOnly)+", "+s.Standing(), ", ")
		items = append(items, strings.Join(append([]string{fmt.Sprintf("Session %s (%s): %s", s.ID, about, s.Title)}, s.Lines()...), "\n  "))
	}
	return items
}

func blameItems(reply daemon.BlameReply) (items []string) {
	for _, touch := range reply.Sessions {
		items = append(items, item(touch.Session, touch.Entry, touch.Lines()...))
	}
	return items
}

func howItems(reply daemon.HowReply) (items []string) {
	for _, c := range reply.Commands {
		items = append(items, fmt.Sprintf("%s\n  worked %d×, last in session %s (%s)", c.Command, c.Times, c.ID, c.Time.Format(time.DateOnly)))
	}
	return items
}

func fixItems(reply daemon.FixReply) (items []string) {
	for _, fix := range reply.Fixes {
		items = append(items, item(fix.Session, fix.Entry, fix.Lines()...))
	}
	return items
}
