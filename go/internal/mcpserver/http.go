package mcpserver

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Path is where the HTTP server answers.
const Path = "/mcp"

const (
	// idleSession is how long a session outlasts its last request. A client that comes back later starts another.
	idleSession = 24 * time.Hour
	// firstSessionless is the first version of the protocol that has no sessions. Versions are dates, and sort as text.
	firstSessionless = "2026-07-28"
)

// LoopbackAddress reads PORT or HOST:PORT, and refuses a host that another machine could reach.
func LoopbackAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%q has no port: write one from 0 to 65535, such as 8377 or 127.0.0.1:8377", text)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !isLoopback(host) {
		return "", fmt.Errorf("gg listens only on loopback, and %s is not: use 127.0.0.1 or [::1]", host)
	}
	return net.JoinHostPort(host, port), nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// ServeStreamable serves streamable HTTP to those who bear the token, until the server stops.
func (s *Server) ServeStreamable(listener net.Listener, token string) error {
	mux := http.NewServeMux()
	mux.Handle(Path, s.streamable())
	server := &http.Server{Handler: guard(token, mux), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(s.life, func() { _ = server.Close() })()
	if err := server.Serve(listener); s.life.Err() == nil {
		return err
	}
	return nil
}

// streamable serves both eras of the protocol. In the older a call is cancelled through its session, and in the newer by hanging up.
func (s *Server) streamable() http.Handler {
	server := func(*http.Request) *mcp.Server { return s.protocol }
	older := mcp.NewStreamableHTTPHandler(server, &mcp.StreamableHTTPOptions{MaxRequestBodyBytes: maxMessage, SessionTimeout: idleSession})
	newer := mcp.NewStreamableHTTPHandler(server, &mcp.StreamableHTTPOptions{
		MaxRequestBodyBytes: maxMessage, Stateless: true, PropagateRequestCancellation: true,
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstSessionless {
			newer.ServeHTTP(w, r)
		} else {
			older.ServeHTTP(w, r)
		}
	})
}

// guard turns away a web page from elsewhere, even one whose name now points here, and anyone without the token.
func guard(token string, next http.Handler) http.Handler {
	want := sha256.Sum256([]byte(token))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, borne, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		got := sha256.Sum256([]byte(borne))
		switch {
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "gg answers only to localhost or a loopback address", http.StatusForbidden)
		case !localOrigins(r.Header.Values("Origin")):
			http.Error(w, "gg answers only to an origin on this machine", http.StatusForbidden)
		case !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(got[:], want[:]) != 1:
			w.Header().Set("WWW-Authenticate", `Bearer realm="gg"`)
			http.Error(w, "gg needs its token, in the header Authorization: Bearer TOKEN", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func localOrigins(origins []string) bool {
	for _, origin := range origins {
		if parsed, err := url.Parse(origin); err != nil || !isLoopback(parsed.Hostname()) {
			return false
		}
	}
	return true
}
