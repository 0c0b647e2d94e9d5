package mcpclient

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"

	"example.com/gg/internal/outside/mcpclient/oauth"
)

// errSessionGone says that the server turned a request away unread, because it no longer knows the session.
var errSessionGone = errors.New("it does not know the session that it gave gg")

// unknownSession matches how servers that answer 400 in place of 404 word it.
var unknownSession = regexp.MustCompile(`(?i)session|not initialized`)

// web carries one link's requests.
type web struct {
	*entry
	// noPost says that the address turned away the last message, as one does that only has the older transport.
	noPost atomic.Bool
}

// client sends the entry's headers and tokens, and so follows no redirect to another origin.
func (w *web) client() *http.Client {
	return &http.Client{
		Transport: w,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if !oauth.SameOrigin(via[0].URL, next.URL) || len(via) > 5 {
				return fmt.Errorf("it redirects to %s, where gg does not follow", cmp.Or(next.URL.Host, "nowhere"))
			}
			return nil
		},
	}
}

func (w *web) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range w.Headers {
		request.Header.Set(name, strings.TrimSpace(value))
	}
	response, err := w.account.Send(request)
	if err != nil {
		return nil, err
	}
	if status := response.StatusCode; request.Method == http.MethodPost {
		w.noPost.Store(status == http.StatusBadRequest || status == http.StatusNotFound || status == http.StatusMethodNotAllowed)
		if request.Header.Get("Mcp-Session-Id") != "" && sessionGone(response) {
			_ = response.Body.Close()
			return nil, errSessionGone
		}
	}
	response.Body = overheardBody(request.Context(), response.Body)
	return response, nil
}

// sessionGone goes by the status. The SDK would take a JSON-RPC error in the body for the tool's own.
func sessionGone(response *http.Response) bool {
	if response.StatusCode != http.StatusBadRequest {
		return response.StatusCode == http.StatusNotFound
	}
	start, _ := io.ReadAll(io.LimitReader(response.Body, 1<<10)) // the SDK meets the same error as it reads on
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(start), response.Body), response.Body}
	return unknownSession.Match(start)
}
