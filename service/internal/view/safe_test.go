//go:build unix

package view_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"gander/service/internal/rig"
	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
	"gander/testdata/support/need"
)

// parts splits an address into http://HOST and its token.
func parts(address string) (origin, token string) {
	pieces := strings.Split(address, "/")
	return "http://" + pieces[2], pieces[3]
}

type answer struct {
	status int
	header http.Header
	body   string
}

// send follows no redirect. headers are pairs of a name and a value.
func send(t *testing.T, method, address, form string, headers ...string) answer {
	t.Helper()
	request, err := http.NewRequest(method, address, strings.NewReader(form))
	expect.NoError(t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(request)
	expect.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	expect.NoError(t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

var everyPage = []string{"", "search?q=jwt", "session?id=jwt", "forget?id=jwt", "recalls", "rules", "../static/view.js"}

func TestEveryRequestNeedsTheRunsOwnToken(t *testing.T) {
	v := newViewed(t)
	origin, token := parts(v.Address)
	_, another := parts(v.Serve(v.shop, "view", "--no-open").Address)
	if !strings.HasPrefix(origin, "http://127.0.0.1:") || len(token) < 26 || token == another {
		t.Fatalf("the addresses are %s/%s and …/%s", origin, token, another)
	}
	for _, wrong := range []string{"", "/", "/" + another, "/" + token[:25], "/" + token + "x", "/" + strings.ToLower(token), "/x/../" + token} {
		base := strings.Replace(v.Address, "/"+token, wrong, 1)
		for _, page := range append(everyPage, "?token="+token) {
			got := send(t, http.MethodGet, base+page, "", "Cookie", "token="+token, "Referer", v.Address)
			expect.Equal(t, got.status, http.StatusForbidden)
			expect.Lacks(t, fmt.Sprint(got), token, "shop")
		}
		expect.Equal(t, send(t, http.MethodPost, base+"add-note", "text=x", "Origin", origin).status, http.StatusForbidden)
	}
	expect.Equal(t, send(t, http.MethodGet, origin+"/", "").status, http.StatusForbidden)
	expect.Equal(t, v.notes(), "")
}

func TestAnotherHostIsRefused(t *testing.T) {
	v := newViewed(t)
	origin, _ := parts(v.Address)
	port := origin[strings.LastIndex(origin, ":"):]
	for _, host := range []string{"rebound.example" + port, "localhost" + port, "127.0.0.1", "127.0.0.1:1", "127.0.0.1.example" + port} {
		got := send(t, http.MethodGet, v.Address, "", "Host", host)
		expect.Equal(t, got.status, http.StatusForbidden)
		expect.Lacks(t, got.body, "shop")
	}
	expect.Equal(t, send(t, http.MethodGet, v.Address, "").status, http.StatusOK)
}

func TestOnlyAPostFromTheSameOriginChangesAnything(t *testing.T) {
	v := newViewed(t)
	origin, _ := parts(v.Address)
	for _, change := range strings.Fields("add-note edit-note remove-note accept dismiss add-guard edit-guard remove-guard mute unmute forget pause unpause start") {
		const form = "id=jwt&text=x&pattern=y"
		for _, header := range [][]string{{"Origin", "http://127.0.0.1:1"}, {"Origin", "null"}, {"Sec-Fetch-Site", "same-site"}, {"Sec-Fetch-Site", "cross-site"}} {
			expect.Equal(t, send(t, http.MethodPost, v.Address+change, form, header...).status, http.StatusForbidden)
		}
		send(t, http.MethodGet, v.Address+change+"?"+form, "")
		expect.Equal(t, send(t, http.MethodPut, v.Address+change, form).status, http.StatusMethodNotAllowed)
	}
	expect.Equal(t, v.notes()+v.Gander("guard", "list")+v.Gander("mute", "--list")+v.Search("quokkaCache"), "jwt")
	expect.Equal(t, len(v.Status().Delivery.PausedProjects), 0)

	got := send(t, http.MethodPost, v.Address+"add-note", "text=x", "Origin", origin, "Referer", "http://elsewhere.example/")
	expect.Holds(t, v.notes(), "x")
	expect.Lacks(t, got.header.Get("Location"), "elsewhere")
	send(t, http.MethodPost, v.Address+"forget", "", "Origin", origin)
	expect.Equal(t, v.Status().Index.Sessions, 4)
}

func TestEveryAnswerHasAStrictPolicyAndNoCookie(t *testing.T) {
	v := newViewed(t)
	for _, page := range append(everyPage, "nosuch", "../../untokened") {
		header := send(t, http.MethodGet, v.Address+page, "").header
		policy := header.Get("Content-Security-Policy")
		expect.Holds(t, policy, "default-src 'none'", "script-src 'self';", "base-uri 'none'", "frame-ancestors 'none'", "form-action 'self'")
		expect.Lacks(t, policy, "unsafe", "*", "data:", "http")
		expect.Equal(t, header.Get("Set-Cookie"), "")
		expect.Equal(t, header.Get("X-Content-Type-Options"), "nosniff")
	}
	expect.Equal(t, send(t, http.MethodGet, v.Address, "").header.Get("Cache-Control"), "no-store")
}

func TestNoProcessHasTheTokenInItsArguments(t *testing.T) {
	need.Linux(t)
	b, h := newTab(t), rig.New(t)
	h.OnPath(filepath.Dir(h.Write("bin/xdg-open", "#!/bin/sh\necho \"$@\" > ~/opening; mv ~/opening ~/opened\n")))
	pages := h.Serve(h.Project("shop"), "view")
	_, token := parts(pages.Address)
	expect.Eventually(t, "the browser is started", func() bool { return h.Read("opened") != "" })
	opened := strings.TrimSpace(h.Read("opened"))
	expect.Lacks(t, opened, token)
	processes, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range processes {
		expect.Lacks(t, h.Read(path), token)
	}
	file := strings.TrimPrefix(opened, "file://")
	for _, path := range []string{file, filepath.Dir(file)} {
		info, err := os.Stat(path)
		expect.NoError(t, err)
		expect.Equal(t, info.Mode().Perm()&0o077, 0)
	}

	b.open(opened).until(`document.querySelector("h1")?.innerText == "shop" && document.readyState == "complete"`)
	expect.Equal(t, b.address(), pages.Address)
	b.open("about:blank") // or the page may still be asking for its icon when the server goes
	expect.Equal(t, pages.Interrupt(), 0)
	expect.Equal(t, h.Read(file), "")
}

// neighbour is another server on the same machine.
type neighbour struct {
	*httptest.Server
	mu  sync.Mutex
	got []string
}

func newNeighbour(t *testing.T, page string) *neighbour {
	n := &neighbour{}
	n.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.got = append(n.got, fmt.Sprint(r.URL, r.Header))
		_, _ = io.WriteString(w, "<!doctype html>"+page)
	}))
	t.Cleanup(n.Close)
	return n
}

func (n *neighbour) requests() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return strings.Join(n.got, "\n")
}

func TestAnotherLocalServerGetsNoCookieOrReferrerAndCannotPost(t *testing.T) {
	b, v := newTab(t), newViewed(t)
	n := newNeighbour(t, `<form method="post" action="`+v.Address+`pause"><button>Pause</button></form>`)
	v.Store().Add(gt.Session{ID: "linked", Dir: v.shop}, gt.QA("Where are the docs?", "See [the manual]("+n.URL+"/manual)."))
	b.open(v.Address+"session?id=linked").click("", "the manual")
	expect.Eventually(t, "the link is followed", func() bool { return strings.Contains(n.requests(), "/manual") })
	b.leads(func() { evaluate[string](b, `location = "`+n.URL+`/plain"`) })
	expect.Holds(t, n.requests(), "/plain")
	origin, token := parts(v.Address)
	expect.Lacks(t, n.requests(), token, origin, "Cookie")

	b.allowed = "403"
	b.leads(func() { evaluate[bool](b, `document.forms[0].submit(), true`) }) // as if it had the token all the same
	expect.Holds(t, b.text("body"), "cross-origin request")
	expect.Equal(t, len(v.Status().Delivery.PausedProjects), 0)
}

func TestHistoryStaysTextOnEveryPage(t *testing.T) {
	b, h := newTab(t), rig.New(t)
	n := newNeighbour(t, "")
	const short = `"'></textarea></title></pre><img class=x src=x onerror=alert(1)><script>alert(2)</script>`
	hostile := short + "\n\n<div class=x style=position:fixed>raw</div>\n\n<iframe src=" + n.URL + "></iframe> ![pixel](" + n.URL + "/pixel.png) " +
		"[a](javascript:alert(3)) [b](JaVaScRiPt&#58;alert(4)) <javascript:alert(5)> [c](data:text/html,x) [d](forget?id=x) [e](//" + n.URL[7:] + ") [f][g] " +
		`[h](http://a.example/"onclick="alert(6)) ![i](javascript:alert(7))` + "\n\n[g]: vbscript:x\n\n```\"><img class=x>\ncode\n```\n\n|a|\n|:-:|\n|<b class=x>|\n\x1b[31m\u202e"
	dir := h.Project(`<img class=x onerror=alert(8)>'"`)
	id := `a"><img class=x>&b#c`
	h.Store().Add(gt.Session{ID: id, Dir: dir, Name: short},
		gt.User("The wombat ledger breaks "+hostile), gt.Shell("make wombat "+short, "error: wombat ledger is torn "+hostile, 1), gt.Edit("wombat.go", hostile), gt.Edit(short, "x"),
		gt.Shell("make wombat "+short, "ok", 0), gt.Tool("look"+strings.ReplaceAll(short, `"`, ""), `{}`, `{"content":[{"type":"text","text":`+gt.JSON(hostile)+`}]}`),
		gt.Assistant("The wombat ledger was torn. "+hostile+"\n\n## Still to do\n- mend "+short),
		gt.User("never use <b class=x> in the wombat ledger"), gt.Assistant("Understood."))
	h.Install()
	h.Must(dir, "gander", "remember", "wombat "+short)
	h.Must(dir, "gander", "guard", "add", "--path", short, "--reason", short)
	h.Open("asking"+short, dir).Turn("why does the wombat ledger break " + short)
	pages, escaped := h.Serve(dir, "view", "--no-open"), url.QueryEscape
	check := func() {
		t.Helper()
		expect.Holds(t, evaluate[string](b, `document.body.textContent`), "<img class=x")
		expect.Lacks(t, evaluate[string](b, `document.querySelector("main").innerText`), "\x1b", "\u202e")
		expect.Equal(t, b.count(".x, iframe, main img, body script, [style], [onerror], [onclick]"), 0)
		for link := range strings.Lines(evaluate[string](b, `[...document.querySelectorAll(".prose a")].map(a => a.href + " " + a.rel).join("\n")`)) {
			if !strings.HasPrefix(link, "http://") || strings.HasPrefix(link, pages.Address) || !strings.Contains(link, "noreferrer") {
				t.Errorf("%s has the link %s", b.address(), link)
			}
		}
	}
	for _, page := range []string{
		"", "../all/", "search", "search?q=wombat+" + escaped(short), "search?kind=blame&q=wombat.go", "search?kind=how&q=wombat", "search?kind=fix&q=wombat+ledger+is+torn",
		"search?since=" + escaped(short), "session?id=" + escaped(id), "forget?id=" + escaped(id), "recalls", "recalls?try=wombat+ledger+" + escaped(short), "recalls?recalled=" + escaped(short), "rules",
	} {
		b.open(pages.Address + page)
		check()
	}
	b.follow("notes", "Remove note 1")
	check()
	b.open(pages.Address+"recalls").follow("live", "Mute")
	check()
	expect.Holds(t, h.Gander("mute", "--list"), id)
	b.open(pages.Address + "session?id=" + escaped(id))
	expect.Holds(t, b.text(".prose"), "<script>alert(2)</script>", "<div class=x style=position:fixed>raw</div>", "[image: pixel]")
	expect.Equal(t, n.requests(), "")
	origin, _ := parts(pages.Address)
	for _, address := range b.requested() {
		expect.Holds(t, address, origin)
	}
}
