// Package guard decides which requests reach the console, and tells the browser what its pages may do.
package guard

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"

	"example.com/gg/internal/base/loopback"
)

const (
	// Parameter is the name of the token in a query.
	Parameter = "token"
	// MaxBody is the most bytes in a request's body.
	MaxBody = 4 << 20

	cookieName = "gg-console"

	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// New lets through only the requests that bear the token, or its cookie below the Prefix, and that no other origin's page made.
func New(token string, next http.Handler) http.Handler {
	prefix := Prefix(token)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		confine(w.Header())
		given := loopback.SameToken(r.URL.Query().Get(Parameter), token)
		below := len(r.URL.Path) > len(prefix) && loopback.SameToken(r.URL.Path[:len(prefix)+1], prefix+"/")
		switch {
		case !loopback.IsHost(r.Host):
			http.Error(w, "gg answers only to localhost or a loopback address", http.StatusForbidden)
		case foreignOrigin(r) || !given && foreignPage(r):
			http.Error(w, "gg's console answers only to its own pages", http.StatusForbidden)
		case token == "" || !given && !(below && hasCookie(r, token)):
			turnAway(w, r)
		case r.ContentLength > MaxBody:
			http.Error(w, fmt.Sprintf("a request may hold at most %d MiB", MaxBody>>20), http.StatusRequestEntityTooLarge)
		default:
			if given && (below || navigates(r)) {
				http.SetCookie(w, &http.Cookie{Name: cookieName, Value: token, Path: prefix + "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
			}
			if below || navigates(r) {
				w = prefixed{w, prefix}
			}
			if below {
				http.StripPrefix(prefix, admitter{next}).ServeHTTP(w, r)
			} else {
				admitter{next}.ServeHTTP(w, r)
			}
		}
	})
}

func navigates(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Mode") == "navigate"
}

func confine(header http.Header) {
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}

// admitter keeps the token from the pages, which might repeat their query, and from the browser's address bar.
type admitter struct{ next http.Handler }

func (a admitter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r = r.Clone(r.Context())
	r.Body = http.MaxBytesReader(w, r.Body, MaxBody)
	if query := r.URL.Query(); query.Has(Parameter) {
		query.Del(Parameter)
		r.URL.RawQuery = query.Encode()
		r.RequestURI = r.URL.RequestURI()
		// A script may keep no cookies, and a browser that came from another site would not send this one after a redirect.
		if navigates(r) && !foreignPage(r) {
			// Cleaning keeps a path such as //example.com from naming a host.
			bare := url.URL{Path: path.Clean("/" + r.URL.Path), RawQuery: r.URL.RawQuery}
			if strings.HasSuffix(r.URL.Path, "/") && bare.Path != "/" {
				bare.Path += "/"
			}
			http.Redirect(w, r, bare.String(), http.StatusSeeOther)
			return
		}
	}
	a.next.ServeHTTP(w, r)
}

func hasCookie(r *http.Request, token string) bool {
	for _, cookie := range r.CookiesNamed(cookieName) {
		if loopback.SameToken(cookie.Value, token) {
			return true
		}
	}
	return false
}

func foreignOrigin(r *http.Request) bool {
	for _, origin := range r.Header.Values("Origin") {
		// Under no-referrer, a browser hides the origin of the console's own forms.
		ownForm := origin == "null" && r.Header.Get("Sec-Fetch-Site") == "same-origin"
		if !ownForm && !strings.EqualFold(origin, "http://"+r.Host) {
			return true
		}
	}
	return false
}

// foreignPage also knows a page on another port of this host, to which SameSite is no bar.
func foreignPage(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return site == "cross-site" || site == "same-site"
}
