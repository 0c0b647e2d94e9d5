package mcpserver

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/gg/internal/base/loopback"
)

// Path is where the HTTP server answers.
const Path = "/mcp"

const (
	// TokenVariable holds the token that clients must bear.
	TokenVariable = "GG_MCP_TOKEN"
	shortestToken = 16
	// idleSession is how long a session outlasts its last request. A client that comes back later starts another.
	idleSession = 24 * time.Hour
	// firstSessionless is the first version of the protocol that has no sessions. Versions are dates, and sort as text.
	firstSessionless = "2026-07-28"
)

// Token takes the one that is given out of the environment, so that no child of gg's inherits it, or else makes one.
func Token() (token string, given bool, err error) {
	token, given = os.LookupEnv(TokenVariable)
	if token = strings.TrimSpace(token); !given {
		token = rand.Text()
	} else if len(token) < shortestToken || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", true, fmt.Errorf("%s must be at least %d printable ASCII characters, with no space", TokenVariable, shortestToken)
	}
	return token, given, os.Unsetenv(TokenVariable)
}

// ServeStreamable serves streamable HTTP to those who bear the token, until the server stops.
func (s *Server) ServeStreamable(listener net.Listener, token string) error {
	mux := http.NewServeMux()
	mux.Handle(Path, s.streamable())
	return loopback.Serve(s.life, listener, guard(token, mux))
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
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, borne, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch {
		case !loopback.IsHost(r.Host):
			http.Error(w, "gg answers only to localhost or a loopback address", http.StatusForbidden)
		case !localOrigins(r.Header.Values("Origin")):
			http.Error(w, "gg answers only to an origin on this machine", http.StatusForbidden)
		case !strings.EqualFold(scheme, "Bearer") || !loopback.SameToken(borne, token):
			w.Header().Set("WWW-Authenticate", `Bearer realm="gg"`)
			http.Error(w, "gg needs its token, in the header Authorization: Bearer TOKEN", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func localOrigins(origins []string) bool {
	for _, origin := range origins {
		if parsed, err := url.Parse(origin); err != nil || !loopback.IsHost(parsed.Host) {
			return false
		}
	}
	return true
}
