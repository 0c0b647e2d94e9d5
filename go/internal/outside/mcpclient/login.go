package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/gg/internal/outside/mcpclient/oauth"
)

// Login authorizes gg at one server of a file, and keeps the tokens. visit is given the address that a person must open.
func Login(ctx context.Context, path, name string, visit func(address string)) error {
	e, err := withAccount(path, name)
	if err != nil {
		return err
	}
	// What the server says to a stranger leads to its authorization server.
	stranger := *e
	stranger.account = e.account.Anonymous()
	challenge := needsLogin(try(ctx, &stranger))
	if err := e.account.Login(ctx, e.OAuth, challenge, visit); err != nil {
		if challenge == nil {
			err = fmt.Errorf("it asked for no login, and %w", err)
		}
		return fmt.Errorf("cannot log in to the MCP server %q: %s", name, e.redact(err.Error()))
	}
	if err := try(ctx, e); err != nil {
		return fmt.Errorf("the login is kept, but %w", err)
	}
	return nil
}

// Logout forgets the tokens for one server of a file, and reports whether there were any.
func Logout(ctx context.Context, path, name string) (bool, error) {
	e, err := withAccount(path, name)
	if err != nil {
		return false, err
	}
	return e.account.Forget(ctx)
}

func withAccount(path, name string) (*entry, error) {
	entries, _, err := readFile(path, "")
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(entries, func(e *entry) bool { return e.name == name })
	switch {
	case i < 0:
		return nil, fmt.Errorf("%s has no server %q that is enabled", path, name)
	case entries[i].unset != nil:
		return nil, fmt.Errorf("the server %q: %w", name, entries[i].unset)
	case entries[i].account == nil:
		return nil, fmt.Errorf("the server %q takes no login: that needs a url, and no Authorization among the headers", name)
	}
	return entries[i], nil
}

// try starts a server and leaves it again.
func try(ctx context.Context, e *entry) error {
	s := newServer(e)
	defer s.close()
	if _, _, failure := s.start(ctx); failure != nil {
		return failure
	}
	return nil
}

// needsLogin returns the server's demand for a login, if err is one.
func needsLogin(err error) *oauth.Challenge {
	challenge, _ := errors.AsType[*oauth.Challenge](err)
	return challenge
}

// howToLogIn words a challenge.
func (e *entry) howToLogIn(challenge *oauth.Challenge) string {
	return fmt.Sprintf("%s: run gg mcp login %q --mcp-config %q", e.redact(challenge.Error()), e.name, e.file)
}
