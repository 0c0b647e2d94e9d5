package guard_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/ui/console/guard"
)

const (
	host   = "127.0.0.1:8377"
	cookie = "gg-console=secret"
)

var home = guard.Prefix("secret") + "/"

// send hands a request straight to the guard, with headers as names and values in turn. What passes echoes its address.
func send(method, target string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, "http://"+host+target, body)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Add(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	w := httptest.NewRecorder()
	guard.New("secret", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = io.WriteString(w, r.URL.RequestURI())
	})).ServeHTTP(w, r)
	return w
}

func TestWhoIsLetThrough(t *testing.T) {
	for name, c := range map[string]struct {
		target  string
		headers []string
		want    int
	}{
		"the token":                 {"/?token=secret", nil, 200},
		"the cookie":                {home, []string{"Cookie", cookie}, 200},
		"the cookie and an old URL": {home + "?token=old", []string{"Cookie", cookie}, 200},
		"localhost":                 {home, []string{"Cookie", cookie, "Host", "localhost:8377"}, 200},
		"IPv6":                      {home, []string{"Cookie", cookie, "Host", "[::1]:8377"}, 200},
		"its own script":            {home, []string{"Cookie", cookie, "Origin", "http://" + host}, 200},
		"its own form":              {home, []string{"Cookie", cookie, "Origin", "null", "Sec-Fetch-Site", "same-origin"}, 200},
		"nothing":                   {"/", nil, 401},
		"an asset":                  {"/assets/base.css", nil, 401},
		"an empty token":            {"/?token=", nil, 401},
		"part of the token":         {"/?token=secre", nil, 401},
		"a wrong cookie":            {home, []string{"Cookie", cookie + "x"}, 401},
		"the cookie alone":          {"/", []string{"Cookie", cookie}, 401},
		"the prefix alone":          {home, nil, 401},
		"another prefix":            {guard.Prefix("other") + "/", []string{"Cookie", cookie}, 401},
		"another host":              {"/?token=secret", []string{"Host", "site.invalid:8377"}, 403},
		"a host like loopback":      {"/?token=secret", []string{"Host", "127.0.0.1.site.invalid:8377"}, 403},
		"another origin":            {"/?token=secret", []string{"Origin", "http://site.invalid"}, 403},
		"another port's origin":     {home, []string{"Cookie", cookie, "Origin", "http://127.0.0.1:1"}, 403},
		"a hidden origin":           {home, []string{"Cookie", cookie, "Origin", "null"}, 403},
		"another port's image":      {home, []string{"Cookie", cookie, "Sec-Fetch-Site", "same-site"}, 403},
	} {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			w := send(method, c.target, nil, c.headers...)
			assert.Equal(t, c.want, w.Code, "%s, by %s", name, method)
			assert.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'", name)
			assert.Equal(t, "no-referrer", w.Header().Get("Referrer-Policy"), name)
			if c.want != http.StatusOK {
				assert.Empty(t, w.Header().Values("Set-Cookie"), name)
			}
		}
	}
}

func TestTheTokenBecomesACookieAndLeavesTheAddress(t *testing.T) {
	w := send(http.MethodGet, "/runs/?token=secret&page=2", nil)
	assert.Empty(t, w.Header().Get("Set-Cookie"))
	assert.Equal(t, "/runs/?page=2", w.Body.String())

	for target, want := range map[string]string{
		"/?token=secret": "/", "/runs/?token=secret&page=2": "/runs/?page=2",
		"//site.invalid/?token=secret": "/site.invalid/", `/\site.invalid?token=secret`: "/%5Csite.invalid",
	} {
		w := send(http.MethodGet, target, nil, "Sec-Fetch-Mode", "navigate", "Sec-Fetch-Site", "none")
		require.Equal(t, http.StatusSeeOther, w.Code)
		assert.Equal(t, home+want[1:], w.Header().Get("Location"))
		assert.Equal(t, cookie+"; Path="+home+"; HttpOnly; SameSite=Strict", w.Header().Get("Set-Cookie"))
	}
	linked := send(http.MethodGet, "/?token=secret", nil, "Sec-Fetch-Mode", "navigate", "Sec-Fetch-Site", "cross-site")
	assert.Equal(t, http.StatusOK, linked.Code)
}

func TestABodyIsBounded(t *testing.T) {
	post := func(body io.Reader) int { return send(http.MethodPost, "/?token=secret", body).Code }
	most := strings.Repeat("x", guard.MaxBody)
	assert.Equal(t, http.StatusOK, post(strings.NewReader(most)))
	assert.Equal(t, http.StatusRequestEntityTooLarge, post(strings.NewReader(most+"x")))
	assert.Equal(t, http.StatusBadRequest, post(io.MultiReader(strings.NewReader(most+"x"))), "its length is not declared")
}
