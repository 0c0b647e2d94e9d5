package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"example.com/gg/internal/base/loopback"
	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/sdk/shell"
)

// Settings are a server's `oauth` key. Without any, gg registers itself and asks for the scopes that the server names.
type Settings struct {
	ClientID          string `json:"clientId"`
	ClientSecret      string `json:"clientSecret"`
	ClientMetadataURL string `json:"clientMetadataUrl"`
	Scopes            Scopes `json:"scopes"`
	RedirectURI       string `json:"redirectUri"`
	CallbackPort      int    `json:"callbackPort"`
}

// Scopes are written as a list, or as one text with spaces.
type Scopes []string

// UnmarshalJSON reads either form.
func (s *Scopes) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		return json.Unmarshal(data, (*[]string)(s))
	}
	*s = strings.Fields(text)
	return nil
}

// Login has a person authorize gg, and keeps the tokens. The challenge is nil if the server made none.
func (a *Account) Login(ctx context.Context, settings Settings, challenge *Challenge, visit func(address string)) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.address, nil)
	if err != nil {
		return err
	}
	if err := a.checkPrivacy(request.URL); err != nil {
		return err
	}
	back, err := listenForCallback(settings)
	if err != nil {
		return err
	}
	defer back.listener.Close()

	earlier, _ := a.load() // one that cannot be read is replaced
	var kept login
	handling := settings.clients(back.address)
	handling.ScopeFilter = func(named []string) []string {
		if len(settings.Scopes) > 0 {
			return settings.Scopes
		}
		return config.Union(named, earlier.Scopes, earlier.Wanted)
	}
	handling.AuthorizationCodeFetcher = func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
		page, err := url.Parse(args.URL)
		if err != nil {
			return nil, err
		}
		kept.Resource = page.Query().Get("resource")
		visit(args.URL)
		return back.await(ctx, page.Query().Get("state"))
	}
	handling.NewTokenSource = func(_ context.Context, client *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
		kept.ClientID, kept.ClientSecret, kept.Scopes = client.ClientID, client.ClientSecret, client.Scopes
		kept.TokenURL, kept.AuthStyle = client.Endpoint.TokenURL, client.Endpoint.AuthStyle
		kept.take(token)
		return oauth2.StaticTokenSource(token), nil
	}
	if err := authorize(ctx, *handling, request, cmp.Or(challenge, &Challenge{})); err != nil {
		if kept.Resource == "" && settings.ClientID == "" && strings.Contains(err.Error(), "regist") {
			return fmt.Errorf("%w; if the server gives out clients by hand, set oauth.clientId", err)
		}
		return err
	}
	unlock, err := lock(ctx, a.file)
	if err != nil {
		return err
	}
	defer unlock()
	return save(a.file, kept)
}

// authorize has the SDK answer a challenge, as it would in the course of a request.
func authorize(ctx context.Context, handling auth.AuthorizationCodeHandlerConfig, request *http.Request, challenge *Challenge) error {
	attempt := func() error {
		handler, err := auth.NewAuthorizationCodeHandler(&handling)
		if err != nil {
			return err
		}
		header := http.Header{challengeHeader: challenge.header}
		return handler.Authorize(ctx, request, &http.Response{StatusCode: http.StatusUnauthorized, Header: header, Body: http.NoBody})
	}
	err := attempt()
	// The SDK gives this error no type.
	if err != nil && strings.Contains(err.Error(), "does not match issuer URL") {
		if own := findOwnIssuer(ctx, request.URL); own != nil {
			handling.Client = own.client()
			return attempt()
		}
	}
	return err
}

// checkPrivacy refuses a login whose tokens the network or a confined command could read.
func (a *Account) checkPrivacy(server *url.URL) error {
	if server.Scheme != "https" && !loopback.IsHost(server.Host) {
		return errors.New("its url must start with https://, or the tokens would cross the network in the clear")
	}
	if err := makeFolder(a.file); err != nil {
		return err
	}
	reach := shell.Reach(launch.Confinement{})
	if i := slices.IndexFunc(reach, Within); i >= 0 {
		return fmt.Errorf("logins are kept in %s, and commands can read %s: set XDG_STATE_HOME to a folder outside it", Folder(), reach[i])
	}
	return nil
}

// clients lists the ways in which gg can be known to an authorization server.
func (s Settings) clients(callback string) *auth.AuthorizationCodeHandlerConfig {
	handling := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: callback, RequestRefreshToken: true, AcceptUnadvertisedIss: true, Client: &http.Client{Timeout: requestTime},
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "gg", RedirectURIs: []string{callback}, TokenEndpointAuthMethod: "none",
			GrantTypes: []string{"authorization_code", "refresh_token"}, ResponseTypes: []string{"code"},
		}},
	}
	if s.ClientMetadataURL != "" {
		handling.ClientIDMetadataDocumentConfig = &auth.ClientIDMetadataDocumentConfig{URL: s.ClientMetadataURL}
	}
	if s.ClientID != "" {
		handling.PreregisteredClient = &oauthex.ClientCredentials{ClientID: s.ClientID}
		if s.ClientSecret != "" {
			handling.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: s.ClientSecret}
		}
	}
	return handling
}
