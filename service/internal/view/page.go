package view

import (
	"bytes"
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"gander/daemon"
	"gander/hookshim"
	"gander/recall"
	"gander/recall/project"
)

var (
	errNoPage    = errors.New("there is no such page")
	errNoProject = errors.New("there is no such project, or it has moved: choose one from the list above")
)

// visit is one request for a page, with what every page shows.
type visit struct {
	server *Server
	query  url.Values

	// Page is the last part of its address, and Title its name.
	Page, Title string
	Scope       scope
	Choices     []choice
	// Totals adds up the projects of the scope.
	Totals recall.Project
	// PausedEverywhere outranks PausedHere.
	PausedEverywhere, PausedHere bool
	Indexing                     *recall.Progress
	Notice                       notice
	Sample                       bool
}

// choice is a project to switch to.
type choice struct {
	scope
	Sessions int
}

// elsewhere says that a page belongs to another project.
type elsewhere struct{ scope }

func (e elsewhere) Error() string { return "it is in " + e.Name }

// problem is why a page cannot be shown.
type problem struct {
	Text string
	Down bool
}

// page makes a handler of a template, and of what loads its data.
func page[Data any](s *Server, name, title string, load func(*visit) (Data, error)) http.Handler {
	own, failure := s.parse(name), s.parse("problem")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &visit{server: s, query: r.URL.Query(), Page: r.PathValue("page"), Title: title, Scope: everywhere, Sample: s.config.Sample}
		leadTo := func(to scope) {
			v.query.Del("in")
			http.Redirect(w, r, "../"+to.Slug+"/"+url.PathEscape(v.Page)+"?"+v.query.Encode(), http.StatusSeeOther)
		}
		if to, ok := s.scopes.find(v.query.Get("in")); ok { // a form has chosen a project
			leadTo(to)
			return
		}
		v.Notice = s.notices.take(v.query.Get(noticeParameter))
		v.query.Del(noticeParameter)
		var data Data
		err := v.begin(r.PathValue("project"))
		if err == nil {
			data, err = load(v)
		}
		if to, ok := errors.AsType[elsewhere](err); ok {
			leadTo(to.scope)
			return
		} else if err == nil {
			render(w, own, http.StatusOK, v, data)
			return
		}
		p, status := problem{Text: err.Error(), Down: errors.Is(err, hookshim.ErrDown)}, http.StatusNotFound
		if v.Title = "This cannot be shown"; p.Down {
			v.Title, status = "The daemon is not running", http.StatusServiceUnavailable
		}
		render(w, failure, status, v, p)
	})
}

func (s *Server) parse(name string) *template.Template {
	return template.Must(template.New("layout.html").Funcs(s.functions()).ParseFS(files, "templates/layout.html", "templates/parts.html", "templates/"+name+".html"))
}

func render[Data any](w http.ResponseWriter, t *template.Template, status int, v *visit, data Data) {
	var html bytes.Buffer
	if err := t.Execute(&html, struct {
		*visit
		Data Data
	}{v, data}); err != nil {
		http.Error(w, "gander could not make this page: "+err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // the browser may have moved on
}

// begin finds the projects, and the one that a slug means.
func (v *visit) begin(slug string) error {
	s := v.server
	projects, err := ask(v, daemon.ProjectsSoFarOp, daemon.None{})
	for _, p := range projects {
		v.Choices = append(v.Choices, choice{s.scopes.add(p.Name, ""), p.Sessions})
	}
	here, known := s.scopes.find(slug)
	if known {
		v.Scope = here
	}
	names := v.names()
	if names[0] != v.Scope.Name { // it has moved
		v.Scope = s.scopes.add(names[0], "")
	}
	for _, always := range []scope{s.first, v.Scope} {
		if !always.All() && (always == v.Scope || project.IsFolder(always.dir)) && !slices.ContainsFunc(v.Choices, func(c choice) bool { return c.scope == always }) {
			v.Choices = slices.Insert(v.Choices, 0, choice{scope: always})
		}
	}
	for _, p := range projects {
		if v.Scope.All() || p.Name == v.Scope.Name {
			v.Totals.Sessions, v.Totals.Notes = v.Totals.Sessions+p.Sessions, v.Totals.Notes+p.Notes
		}
	}
	paths := s.setup.Client.Paths
	v.PausedEverywhere, v.PausedHere = paths.Paused(), slices.ContainsFunc(names, paths.PausedIn)
	if err != nil {
		return err
	} else if !known {
		return errNoProject
	}
	ping, err := ask(v, daemon.PingOp, daemon.None{})
	v.Indexing = ping.Indexing
	return err
}

// names are those that the project's pause and rules may be filed under. The first is its name now.
func (v *visit) names() []string {
	if v.Scope.All() {
		return []string{""}
	}
	here, err := ask(v, daemon.LocateOp, v.Scope.dir)
	if err != nil {
		return []string{v.Scope.Name}
	}
	return here.Names()
}

// Asked is a parameter of the page's address.
func (v *visit) Asked(name string) string { return v.query.Get(name) }

// number is a parameter that counts from 1, or a default.
func (v *visit) number(name string, otherwise int) int {
	if n, err := strconv.ParseInt(v.Asked(name), 10, 32); err == nil && n > 0 {
		return int(n)
	}
	return otherwise
}

// With is the page's address, with one parameter changed.
func (v *visit) With(name string, value int) string {
	query, _ := url.ParseQuery(v.query.Encode()) // a copy
	query.Set(name, strconv.Itoa(value))
	return "./" + v.Page + "?" + query.Encode()
}

// In is the like page of another project.
func (v *visit) In(slug string) string {
	switch v.Page {
	case "search":
		return "../" + slug + "/search?" + v.query.Encode()
	case "recalls", "rules":
		return "../" + slug + "/" + v.Page
	}
	return "../" + slug + "/"
}
