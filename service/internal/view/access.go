package view

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// policy allows only this server's own script, style and icon.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// maxForm is far above the longest note.
const maxForm = 1 << 20

// admit lets in only a request that names this server and holds the token, and only
// a change that comes from one of its own pages.
//
// The token is in the path. A cookie would also go to every other server on 127.0.0.1,
// whatever its port.
func (s *Server) admit(next http.Handler) http.Handler {
	next = http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(next), maxForm)
	host := strings.TrimSuffix(s.listener.Addr().String(), ":80") // which a browser leaves out
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "same-origin") // no-referrer would blank our own forms' Origin too
		header.Set("Cache-Control", "no-store")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-DNS-Prefetch-Control", "off")
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case strings.TrimSuffix(r.Host, ":80") != host:
			http.Error(w, "gander answers only at "+host+". Use the address that `gander view` printed.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "This address lacks the token, which is new at each run. Use the whole address that `gander view` printed.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
