package guard

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
)

// Prefix is the path below which a browser has the console. A browser sends a host's cookies to all of its ports, but only
// for the cookie's own path, which no other server can guess.
func Prefix(token string) string {
	return fmt.Sprintf("/~%.10x", sha256.Sum256([]byte("prefix "+token)))
}

// prefixed puts the prefix before the console's own addresses, so that no page needs to know of it.
type prefixed struct {
	http.ResponseWriter
	prefix string
}

// ownAddress cannot match in anyone's text, where a quotation mark is escaped.
var ownAddress = regexp.MustCompile(`\s(?:href|src|action)="/[^/]`)

func (p prefixed) WriteHeader(status int) {
	if to := p.Header().Get("Location"); strings.HasPrefix(to, "/") {
		p.Header().Set("Location", p.prefix+to)
	}
	p.ResponseWriter.WriteHeader(status)
}

// Write must be given a page whole.
func (p prefixed) Write(data []byte) (int, error) {
	if !strings.HasPrefix(p.Header().Get("Content-Type"), "text/html") {
		return p.ResponseWriter.Write(data)
	}
	_, err := io.WriteString(p.ResponseWriter, ownAddress.ReplaceAllStringFunc(string(data), func(address string) string {
		return strings.Replace(address, `"`, `"`+p.prefix, 1)
	}))
	return len(data), err
}

const (
	needsToken = "gg needs its token: open the whole address that gg console printed"
	// findsPrefix takes a browser from an address without the prefix to the same page below it. Each page leaves the
	// prefix in the storage of the console's origin, which is its port's alone.
	findsPrefix = `const prefix = localStorage.getItem("gg.prefix");
if (prefix && !location.pathname.startsWith(prefix + "/"))
  location.replace(prefix + location.pathname.replace(/^\/~\w+/, "") + location.search + location.hash);`
)

func turnAway(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/favicon.ico" && r.Header.Get("Sec-Fetch-Dest") == "image" {
		w.WriteHeader(http.StatusNoContent) // a browser asks for this when what it shows is not a page
		return
	} else if !navigates(r) {
		http.Error(w, needsToken, http.StatusUnauthorized)
		return
	}
	digest := sha256.Sum256([]byte(findsPrefix))
	w.Header().Set("Content-Security-Policy", strings.Replace(policy, "script-src 'self'", "script-src 'sha256-"+base64.StdEncoding.EncodeToString(digest[:])+"'", 1))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusUnauthorized)
	fmt.Fprintf(w, `<!doctype html><title>gg</title><link rel="icon" href="data:,"><p>%s</p><script>%s</script>`, needsToken, findsPrefix)
}
