package mcpclient_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"example.com/gg/internal/outside/mcpclient"
	"example.com/gg/internal/outside/mcpclient/oauth"
	"example.com/gg/internal/outside/tools"
)

// hosted is an MCP server that is its own authorization server. Each refresh token is good for one use.
type hosted struct {
	*testing.T
	url, file string

	mu                     sync.Mutex
	challenge, scope       string
	access, refresh, needs string
	issued, lifetime       int
	denies                 bool
	// issuer, if set, makes it a server of 2025-03-26, which has no metadata of its own.
	issuer string
}

func serveHosted(t *testing.T) *hosted {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	h, mux := &hosted{T: t, needs: "read", lifetime: 3600}, http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	h.url, h.file = server.URL, write(t, fmt.Sprintf(`{"mcpServers": {"s": {"url": "%s/mcp"}, "moved": {"url": "%[1]s/mcp?other"}}}`, server.URL))
	for path, document := range map[string]object{
		"/resource": {"resource": h.url + "/mcp", "authorization_servers": []string{h.url}},
		"/register": {"client_id": "gg-1", "token_endpoint_auth_method": "none"},
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { answer(w, http.StatusOK, document) })
	}
	mux.HandleFunc("/.well-known/oauth-authorization-server", func(w http.ResponseWriter, _ *http.Request) {
		h.change(func() {
			answer(w, http.StatusOK, object{
				"issuer": cmp.Or(h.issuer, h.url), "authorization_endpoint": h.url + "/authorize", "token_endpoint": h.url + "/token",
				"registration_endpoint": h.url + "/register", "code_challenge_methods_supported": []string{"S256"},
			})
		})
	})
	mux.HandleFunc("/authorize", h.authorize)
	mux.HandleFunc("/token", h.token)
	protocol := mcp.NewStreamableHTTPHandler(fresh, nil)
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if h.admits(w, r) {
			protocol.ServeHTTP(w, r)
		}
	})
	return h
}

func answer(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (h *hosted) change(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *hosted) authorize(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.challenge, h.scope = r.FormValue("code_challenge"), r.FormValue("scope")
	outcome := "&code=granted"
	if h.denies {
		outcome = "&error=access_denied"
	}
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?state="+r.FormValue("state")+outcome, http.StatusFound)
}

func (h *hosted) token(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	granted := r.FormValue("code") == "granted" && oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == h.challenge
	if r.FormValue("grant_type") == "refresh_token" {
		granted = r.FormValue("refresh_token") == h.refresh
	}
	if !granted || r.FormValue("resource") != h.url+"/mcp" || r.FormValue("client_id") != "gg-1" {
		answer(w, http.StatusBadRequest, object{"error": "invalid_grant"})
		return
	}
	h.issued++
	h.access, h.refresh = fmt.Sprint("dummy-access-", h.issued), fmt.Sprint("dummy-refresh-", h.issued)
	answer(w, http.StatusOK, object{"access_token": h.access, "refresh_token": h.refresh, "token_type": "Bearer", "expires_in": h.lifetime})
}

func (h *hosted) admits(w http.ResponseWriter, r *http.Request) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	where := `Bearer resource_metadata="` + h.url + `/resource", `
	if h.issuer != "" {
		where = "Bearer "
	}
	switch {
	case r.Header.Get("Authorization") != "Bearer "+h.access:
		w.Header().Set("WWW-Authenticate", where+`scope="read"`)
		w.WriteHeader(http.StatusUnauthorized)
	case methodOf(r) == "tools/call" && !slices.Contains(strings.Fields(h.scope), h.needs):
		w.Header().Set("WWW-Authenticate", where+`error="insufficient_scope", scope="`+h.needs+`"`)
		w.WriteHeader(http.StatusForbidden)
	default:
		return true
	}
	return false
}

// login plays the browser, after a stray request that must not end the wait.
func (h *hosted) login() error {
	var browsing sync.WaitGroup
	defer browsing.Wait()
	return mcpclient.Login(h.Context(), h.file, "s", func(address string) {
		browsing.Go(func() {
			page, _ := url.Parse(address)
			for _, address := range []string{page.Query().Get("redirect_uri") + "?code=stray&state=stale", address} {
				if response, err := http.Get(address); assert.NoError(h, err) {
					_ = response.Body.Close()
				}
			}
		})
	})
}

// open returns the server s alone. The other has another address, and so must never get in.
func (h *hosted) open() *mcpclient.Set {
	set, err := mcpclient.Open(h.Context(), h.file, "")
	require.NoError(h, err)
	h.Cleanup(set.Close)
	assert.Contains(h, set.Servers[0].Down, "it needs a login")
	set.Servers = set.Servers[1:]
	return set
}

func TestALoginIsKeptPrivatelyUntilItIsForgotten(t *testing.T) {
	h := serveHosted(t)
	assert.Contains(t, h.open().Servers[0].Down, `it needs a login: run gg mcp login "s" --mcp-config`)
	require.NoError(t, h.login())

	echoed, err := tools.Caller(h.open().Servers)(t.Context(), "s", "echo", `{"n":"dummy-access-1"}`)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(echoed, `{"n":"[redacted]"}`), echoed)
	assert.Subset(t, oauth.Secrets(), []string{"dummy-access-1", "dummy-refresh-1"})
	files, _ := filepath.Glob(oauth.Folder() + "/*")
	for _, path := range append(files, oauth.Folder()) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
	}
	set, err := mcpclient.Open(t.Context(), write(t, `{"mcpServers": {}}`), os.Getenv("XDG_STATE_HOME"))
	require.NoError(t, err)
	assert.Contains(t, strings.Join(set.Warnings, ""), "programs can read the tokens")

	for _, want := range []bool{true, false} {
		had, err := mcpclient.Logout(t.Context(), h.file, "s")
		require.NoError(t, err)
		assert.Equal(t, want, had)
	}
	assert.Contains(t, h.open().Servers[0].Down, "it needs a login")
	assert.NotContains(t, oauth.Secrets(), "dummy-access-1")
}

func TestATokenIsRenewedOnceForAllWhoUseIt(t *testing.T) {
	h := serveHosted(t)
	require.NoError(t, h.login())
	sets := []*mcpclient.Set{h.open(), h.open(), h.open()}
	h.change(func() { h.access = "revoked" })
	var calls sync.WaitGroup
	for _, set := range slices.Concat(sets, sets) {
		calls.Go(func() {
			_, err := call(t, set, "echo")
			assert.NoError(t, err)
		})
	}
	calls.Wait()
	h.change(func() { assert.Equal(t, 2, h.issued) })

	h.change(func() { h.access, h.refresh = "revoked", "revoked" })
	_, err := call(t, sets[0], "echo")
	assert.ErrorContains(t, err, "io-error: s/echo: the server turned the call away, as its login has expired: run gg mcp login")

	h.change(func() { h.lifetime = 1 })
	require.NoError(t, h.login())
	var before int
	h.change(func() { before = h.issued })
	assert.Equal(t, "a\nb", text(t, sets[0], "echo"), "a run picks up a new login")
	h.change(func() { assert.Equal(t, before+1, h.issued, "a token that is about to expire is not sent") })
}

func TestTheNextLoginAsksForAScopeThatACallLacked(t *testing.T) {
	h := serveHosted(t)
	h.needs = "write"
	require.NoError(t, h.login())
	set := h.open()
	_, err := call(t, set, "echo")
	assert.ErrorContains(t, err, "it needs a login with more scope")
	require.NoError(t, h.login())
	h.change(func() { assert.ElementsMatch(t, []string{"read", "write"}, strings.Fields(h.scope)) })
	assert.Equal(t, "a\nb", text(t, set, "echo"))
}

func TestAnOlderServersIssuerMayBeBelowItsRootAndNowhereElse(t *testing.T) {
	h := serveHosted(t)
	h.change(func() { h.issuer = h.url + "/oauth" })
	assert.NoError(t, h.login())
	h.change(func() { h.issuer = serveHTTP(t, http.NotFoundHandler()) + "/oauth" })
	assert.ErrorContains(t, h.login(), "does not match issuer")
}

func TestLoginsThatFail(t *testing.T) {
	h := serveHosted(t)
	require.NoError(t, h.login())
	files, _ := filepath.Glob(oauth.Folder() + "/*.json")
	for stored, want := range map[string]string{"{": "is damaged", "{}": "is damaged", `{"version": 2, "expiry": 7}`: "a newer gg"} {
		require.NoError(t, os.WriteFile(files[0], []byte(stored), 0o600))
		assert.Contains(t, h.open().Servers[0].Down, want)
	}
	require.NoError(t, h.login(), "it replaces what cannot be read")

	h.change(func() { h.denies = true })
	assert.ErrorContains(t, h.login(), "the login was refused: access_denied")
	ctx, cancel := context.WithCancel(t.Context())
	assert.ErrorContains(t, mcpclient.Login(ctx, h.file, "s", func(string) { cancel() }), "context canceled")

	for entry, want := range map[string]string{
		`"t": {"command": "a"}`: `has no server "s"`,
		`"s": {"command": "a"}`: "takes no login",
		`"s": {"url": "` + h.url + `", "headers": {"authorization": "x"}}`:                "takes no login",
		`"s": {"url": "` + h.url + `/mcp", "oauth": {"redirectUri": "http://localhost"}}`: "must be like http://localhost:PORT/callback",
	} {
		assert.ErrorContains(t, mcpclient.Login(t.Context(), write(t, `{"mcpServers": {`+entry+`}}`), "s", nil), want)
	}
	// Commands may read the folders on PATH.
	t.Setenv("PATH", os.Getenv("XDG_STATE_HOME"))
	assert.ErrorContains(t, h.login(), "and commands can read")
}
