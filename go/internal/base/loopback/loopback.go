// Package loopback is what gg's HTTP servers share: an address that no other machine reaches, a token, and a way to stop.
package loopback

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
)

const (
	headerTime  = 10 * time.Second
	headerBytes = 64 << 10
	idleTime    = 2 * time.Minute
	// grace is how long the requests in hand have to finish, once they are cancelled.
	grace = time.Second
)

// Address reads PORT or HOST:PORT, and refuses a host that another machine could reach.
func Address(text string) (string, error) {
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

// Listen listens at what Address makes of text.
func Listen(text string) (net.Listener, error) {
	address, err := Address(text)
	if err != nil {
		return nil, err
	}
	return net.Listen("tcp", address)
}

// IsHost says whether a host, with or without a port, is localhost or a loopback address. A name that merely points here is not.
func IsHost(host string) bool { return isLoopback((&url.URL{Host: host}).Hostname()) }

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// SameToken compares two tokens in a time that tells nothing of either.
func SameToken(a, b string) bool {
	first, second := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(first[:], second[:]) == 1
}

// Serve serves until ctx ends, which also cancels every request in hand.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: headerTime, MaxHeaderBytes: headerBytes, IdleTimeout: idleTime,
		BaseContext: func(net.Listener) context.Context { return ctx },
		// Otherwise "OPTIONS *" would be answered without the token.
		DisableGeneralOptionsHandler: true,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	_ = server.Shutdown(patience) // Close ends whatever is left
	return nil
}
