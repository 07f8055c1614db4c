package view

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
)

// form is the fields that a change may have.
type form struct {
	Action string
	// ID is that of the note, rule, suggestion or session.
	ID string
	// Text is a note, or a rule's reason.
	Text                string
	Pattern             string
	OfPaths, FailClosed bool
	Everywhere, AsGuard bool
	// Refused says that this was sent, and is back to be corrected.
	Refused bool
	Scope   scope
}

// change applies a form, and says what it did.
type change func(*visit, form) (string, error)

// change answers a POST by leading back to the page that it came from, with a notice.
func (s *Server) change(name string, apply change) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		here, known := s.scopes.find(r.PathValue("project"))
		if err := r.ParseForm(); err != nil || !known {
			http.Error(w, "That form is too long, or is for no known project. Go back, and shorten it or reload the page.", http.StatusBadRequest)
			return
		}
		field := r.PostForm.Get
		n := notice{Form: form{
			Action: name, ID: field("id"), Text: strings.TrimSpace(strings.ReplaceAll(field("text"), "\r\n", "\n")), Pattern: field("pattern"),
			OfPaths: field("kind") == "path", FailClosed: field("closed") != "", Everywhere: here.All() || field("everywhere") != "", AsGuard: field("guard") != "",
		}}
		var err error
		if n.Text, err = apply(&visit{server: s, Scope: here}, n.Form); err != nil {
			n.Text, n.Failed = err.Error(), true
		}
		back := s.cameFrom(r)
		if name == "forget" && !n.Failed {
			back = &url.URL{Path: "./"}
		}
		query := back.Query()
		query.Set(noticeParameter, s.notices.add(n))
		back.RawQuery, back.Fragment = query.Encode(), field("anchor")
		http.Redirect(w, r, back.String(), http.StatusSeeOther)
	})
}

// cameFrom is always one of this server's pages.
func (s *Server) cameFrom(r *http.Request) *url.URL {
	if from, err := url.Parse(r.Referer()); err == nil && from.Host == r.Host && strings.HasPrefix(from.Path, "/"+s.token+"/") {
		return &url.URL{Path: from.Path, RawQuery: from.RawQuery}
	}
	return &url.URL{Path: "rules"}
}

// noticeParameter names a notice in an address.
const noticeParameter = "notice"

// notice is what came of a change.
type notice struct {
	Text   string
	Failed bool
	Form   form
}

// notices holds the last few, each until it has been shown.
type notices struct {
	mu    sync.Mutex
	slots [16]notice
	count int
}

func (all *notices) add(n notice) (id string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.count++
	all.slots[all.count%len(all.slots)] = n
	return strconv.Itoa(all.count)
}

func (all *notices) take(id string) (n notice) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if i, err := strconv.Atoi(id); err == nil && i > 0 && i <= all.count && i > all.count-len(all.slots) {
		n, all.slots[i%len(all.slots)] = all.slots[i%len(all.slots)], notice{}
	}
	return n
}
