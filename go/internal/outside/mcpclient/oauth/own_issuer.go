package oauth

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const (
	issuerMetadata   = "/.well-known/oauth-authorization-server"
	resourceMetadata = "/.well-known/oauth-protected-resource"
	maxMetadata      = 1 << 20
)

// ownIssuer serves a server of protocol version 2025-03-26 whose issuer has a path. That version puts the issuer's
// metadata at the server's root all the same, where the SDK refuses it. So this shows the SDK the documents where later
// versions have them, and lets it reach no origin but the server's own.
type ownIssuer struct {
	server *url.URL
	issuer string
}

// findOwnIssuer returns nil unless the metadata at a server's root names an issuer below that root.
func findOwnIssuer(ctx context.Context, server *url.URL) *ownIssuer {
	own, root := &ownIssuer{server: server}, server.Scheme+"://"+server.Host
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, root+issuerMetadata, nil)
	if err != nil {
		return nil
	}
	response, err := own.client().Do(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	var metadata struct{ Issuer string }
	if json.NewDecoder(io.LimitReader(response.Body, maxMetadata)).Decode(&metadata) != nil || !strings.HasPrefix(metadata.Issuer, root+"/") {
		return nil
	}
	own.issuer = metadata.Issuer
	return own
}

func (o *ownIssuer) client() *http.Client { return &http.Client{Transport: o, Timeout: requestTime} }

func (o *ownIssuer) RoundTrip(request *http.Request) (*http.Response, error) {
	switch path := request.URL.Path; {
	case !SameOrigin(request.URL, o.server):
		return nil, fmt.Errorf("it is its own authorization server, yet leads to %s", request.URL.Host)
	case strings.HasPrefix(path, resourceMetadata):
		document, err := json.Marshal(map[string]any{"resource": o.server.String(), "authorization_servers": []string{o.issuer}})
		header := http.Header{"Content-Type": {"application/json"}}
		return &http.Response{StatusCode: http.StatusOK, Header: header, Body: io.NopCloser(bytes.NewReader(document)), Request: request}, err
	case strings.HasPrefix(path, issuerMetadata):
		request = request.Clone(request.Context())
		request.URL.Path = issuerMetadata
	}
	return http.DefaultTransport.RoundTrip(request)
}

// SameOrigin reports whether what one address was trusted with may go to the other.
func SameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && a.Host == b.Host }
