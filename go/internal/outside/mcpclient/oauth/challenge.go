package oauth

import (
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const challengeHeader = "Www-Authenticate"

// Challenge is the error of a request that can only succeed after a login.
type Challenge struct {
	why    string
	header []string
	scopes []string
}

func (c *Challenge) Error() string { return c.why }

// challengeOf returns nil unless a login could change the response.
func challengeOf(response *http.Response, kept login) *Challenge {
	c := &Challenge{header: response.Header.Values(challengeHeader)}
	parsed, _ := oauthex.ParseWWWAuthenticate(c.header) // Login reports one that is malformed
	lacksScope := false
	for _, offer := range parsed {
		if offer.Scheme == "bearer" {
			c.scopes = append(c.scopes, strings.Fields(offer.Params["scope"])...)
			lacksScope = lacksScope || offer.Params["error"] == "insufficient_scope"
		}
	}
	switch {
	case response.StatusCode == http.StatusForbidden && lacksScope:
		c.why = "it needs a login with more scope"
	case response.StatusCode != http.StatusUnauthorized:
		return nil
	case kept.AccessToken == "":
		c.why = "it needs a login"
	default:
		c.why = "it does not accept the login that gg has"
	}
	return c
}
