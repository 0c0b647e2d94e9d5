// Package console is `gg console`: it mounts each area behind the guard, and serves them. docs/reference/console.md is its manual.
package console

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/http"
	"net/url"

	"example.com/gg/internal/base/loopback"
	"example.com/gg/internal/ui/console/guard"
	"example.com/gg/internal/ui/console/page"
	"example.com/gg/internal/ui/console/playground"
	"example.com/gg/internal/ui/console/profile"
	"example.com/gg/internal/ui/console/reference"
	"example.com/gg/internal/ui/console/runs"
	"example.com/gg/internal/ui/console/settings"
	"example.com/gg/internal/ui/console/studies"
)

// Console is a checked set of options, and the token that opens it.
type Console struct {
	options  Options
	settings *settings.Held
	token    string
	warnings []string
}

// New refuses options that no page could work with.
func New(options Options) (*Console, error) {
	c := &Console{options: options, token: rand.Text()}
	if err := c.resolve(); err != nil {
		return nil, err
	}
	return c, nil
}

// Warnings are what the user should know of the options.
func (c *Console) Warnings() []string { return c.warnings }

// Address is what to open in a browser. It holds the token.
func (c *Console) Address(listener net.Listener) string {
	return (&url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/", RawQuery: guard.Parameter + "=" + c.token}).String()
}

// Serve serves until ctx ends, and then stops any program that is running.
func (c *Console) Serve(ctx context.Context, listener net.Listener) error {
	programs := playground.New(c.settings)
	mux := http.NewServeMux()
	page.MountShared(mux)
	mux.Handle("/", c.home())
	mux.Handle("/reference/", reference.New(c.settings))
	mux.Handle("/playground/", programs)
	mux.Handle("/profile/", profile.New(c.settings))
	mux.Handle("/runs/", runs.New(c.options.Runs))
	mux.Handle("/studies/", studies.New(c.options.Studies))
	err := loopback.Serve(ctx, listener, guard.New(c.token, mux))
	return errors.Join(err, programs.Close())
}
