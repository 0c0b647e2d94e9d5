package oauth

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"

	"example.com/gg/internal/base/loopback"
)

// patience is how long a person has to log in.
const patience = 10 * time.Minute

// callback is where the browser is sent back to.
type callback struct {
	listener net.Listener
	address  string
}

func listenForCallback(settings Settings) (*callback, error) {
	address, port := settings.RedirectURI, "0"
	if address == "" && settings.CallbackPort != 0 {
		address = fmt.Sprintf("http://localhost:%d/callback", settings.CallbackPort)
	}
	if address != "" {
		parsed, err := url.Parse(address)
		if err != nil || parsed.Scheme != "http" || !loopback.IsHost(parsed.Host) || parsed.Port() == "" {
			return nil, fmt.Errorf("the address to come back to must be like http://localhost:PORT/callback, not %s", address)
		}
		port = parsed.Host
	}
	listener, err := loopback.Listen(port)
	if err != nil {
		return nil, fmt.Errorf("cannot wait for the browser: %w", err)
	}
	if address == "" {
		address = "http://" + listener.Addr().String() + "/callback"
	}
	return &callback{listener, address}, nil
}

// await returns the answer that bears the state. Any other request is turned away, and does not end the wait.
func (c *callback) await(ctx context.Context, state string) (*auth.AuthorizationResult, error) {
	waiting, stop := context.WithTimeout(ctx, patience)
	defer stop()
	answers := make(chan url.Values, 1)
	err := loopback.Serve(waiting, c.listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !loopback.SameToken(r.URL.Query().Get("state"), state) {
			http.Error(w, "This is not the login that gg is waiting for.", http.StatusBadRequest)
			return
		}
		select {
		case answers <- r.URL.Query():
		default:
		}
		fmt.Fprintln(w, "gg has the server's answer. Close this page, and go back to the terminal.")
		stop()
	}))
	select {
	case answer := <-answers:
		if answer.Get("code") == "" {
			return nil, errors.New(strings.TrimSpace("the login was refused: " + answer.Get("error") + " " + answer.Get("error_description")))
		}
		return &auth.AuthorizationResult{Code: answer.Get("code"), State: state, Iss: answer.Get("iss")}, nil
	default:
	}
	if err = errors.Join(err, ctx.Err()); err == nil {
		err = fmt.Errorf("nobody logged in within %s", patience)
	}
	return nil, err
}
