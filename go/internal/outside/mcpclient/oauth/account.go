// Package oauth logs in to MCP servers, keeps the tokens, and sends them. Only Login involves a person: a run uses and
// renews what is kept, and otherwise fails with a Challenge.
package oauth

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"example.com/gg/internal/config"
)

const (
	// requestTime bounds each request to an authorization server.
	requestTime = 30 * time.Second
	// minSecret is the length from which a token is struck out of a text.
	minSecret = 8
)

// Account is gg's standing with the server at one address. A nil Account sends requests as they are.
type Account struct {
	address string
	// file is blank for an account that keeps nothing.
	file string

	mu sync.Mutex
	// known are all the secrets that it has held.
	known []string
}

// AccountAt returns the account for a server's address, whether or not it has a login.
func AccountAt(address string) *Account { return &Account{address: address, file: fileFor(address)} }

// Anonymous is the account without its login.
func (a *Account) Anonymous() *Account { return &Account{address: a.address} }

// Send makes a request with the login's token, which it renews if need be. The error is a *Challenge if a person must log in.
func (a *Account) Send(request *http.Request) (*http.Response, error) {
	if a == nil || !a.owns(request.URL) {
		return http.DefaultTransport.RoundTrip(request)
	}
	ctx := request.Context()
	// The file is read each time, so that a run picks up a login that is made while it works.
	kept, err := a.load()
	if err != nil {
		return nil, &Challenge{why: err.Error()}
	}
	renewable := kept.RefreshToken != ""
	if renewable && !(&oauth2.Token{AccessToken: kept.AccessToken, Expiry: kept.Expiry}).Valid() {
		if kept, err = a.renew(ctx, kept); err != nil {
			return nil, err
		}
		renewable = false
	}
	response, err := sendWith(request, kept.AccessToken)
	if err == nil && renewable && response.StatusCode == http.StatusUnauthorized {
		_ = response.Body.Close()
		if kept, err = a.renew(ctx, kept); err == nil {
			response, err = sendWith(request, kept.AccessToken)
		}
	}
	if err != nil {
		return nil, err
	}
	challenge := challengeOf(response, kept)
	if challenge == nil {
		return response, nil
	}
	_ = response.Body.Close()
	return nil, errors.Join(challenge, a.want(ctx, challenge.scopes, kept))
}

// owns guards against the older transport, on which a server names the address for messages.
func (a *Account) owns(target *url.URL) bool {
	own, err := url.Parse(a.address)
	return err == nil && SameOrigin(own, target)
}

func sendWith(request *http.Request, token string) (_ *http.Response, err error) {
	request = request.Clone(request.Context())
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if request.GetBody != nil {
		if request.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	return http.DefaultTransport.RoundTrip(request)
}

// renew replaces a stale login, unless another request or another gg has done so.
func (a *Account) renew(ctx context.Context, stale login) (login, error) {
	unlock, err := lock(ctx, a.file)
	if err != nil {
		return login{}, err
	}
	defer unlock()
	kept, err := a.load()
	if err != nil || kept.AccessToken != stale.AccessToken || !kept.Expiry.Equal(stale.Expiry) {
		return kept, err
	}
	// Unlike oauth2.Config, this can name the resource, which MCP requires of every request for a token.
	grant := clientcredentials.Config{
		ClientID: kept.ClientID, ClientSecret: kept.ClientSecret, TokenURL: kept.TokenURL, AuthStyle: kept.AuthStyle,
		EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {kept.RefreshToken}, "resource": {kept.Resource}},
	}
	client := &http.Client{Timeout: requestTime, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	// To give up halfway would lose the new refresh token.
	token, err := grant.Token(context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, client))
	refused, answered := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case answered && slices.Contains([]int{http.StatusBadRequest, http.StatusUnauthorized}, refused.Response.StatusCode):
		return login{}, &Challenge{why: "its login has expired"}
	case err != nil:
		return login{}, fmt.Errorf("its login cannot be renewed: %s", err.Error())
	}
	kept.take(token)
	a.learn(kept)
	return kept, save(a.file, kept)
}

// want notes scopes for the next login to ask for, since the server may name them only when a tool is called.
func (a *Account) want(ctx context.Context, scopes []string, kept login) error {
	if a.file == "" || len(config.Union(kept.Wanted, scopes)) == len(kept.Wanted) {
		return nil
	}
	unlock, err := lock(ctx, a.file)
	if err != nil {
		return err
	}
	defer unlock()
	if kept, err = a.load(); err != nil {
		return err
	}
	kept.Wanted = config.Union(kept.Wanted, scopes)
	return save(a.file, kept)
}

// Forget removes the login, and reports whether there was one.
func (a *Account) Forget(ctx context.Context) (bool, error) {
	if _, err := os.Stat(a.file); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	unlock, err := lock(ctx, a.file)
	if err != nil {
		return false, err
	}
	defer unlock()
	kept, unreadable := a.load()
	return kept.AccessToken != "" || unreadable != nil, os.Remove(a.file)
}

func (a *Account) load() (login, error) {
	kept, err := load(a.file)
	a.learn(kept)
	return kept, err
}

func (a *Account) learn(kept login) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, secret := range kept.secrets() {
		// Some encoders of JSON escape each slash.
		for _, spelling := range []string{secret, strings.ReplaceAll(secret, "/", `\/`)} {
			if len(secret) >= minSecret && !slices.Contains(a.known, spelling) {
				a.known = append(a.known, spelling)
			}
		}
	}
	slices.SortFunc(a.known, func(a, b string) int { return len(b) - len(a) })
}

// Redact strikes out every token that the account has held.
func (a *Account) Redact(text string) string {
	if a == nil {
		return text
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, secret := range a.known {
		text = strings.ReplaceAll(text, secret, "[redacted]")
	}
	return text
}
