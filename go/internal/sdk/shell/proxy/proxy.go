// Package proxy is the way out for commands that have only a loopback of their own: an HTTP proxy that lets some hosts
// through, and goes on through the user's own proxy if there is one.
package proxy

import (
	"cmp"
	"context"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/netutil"

	"example.com/gg/internal/launch"
)

// maxConnections is how many one listener has open. Further ones wait.
const maxConnections = 256

// Options say what a proxy lets through.
type Options struct {
	Hosts []launch.Host
	// Ask, if set, decides on any other host. Its answer is kept, unless it has an error.
	Ask func(ctx context.Context, host string) (bool, error)
	// Password, if set, must be given, and then opens every host. It is for a proxy that other users can reach.
	Password string
}

// Proxy serves one agent.
type Proxy struct {
	options  Options
	ctx      context.Context
	cancel   context.CancelFunc
	upstream func(*url.URL) (*url.URL, error)
	plain    *http.Transport
	// asking is held by the one question that is open.
	asking chan struct{}

	mu      sync.Mutex
	answers map[string]bool
	refused []string
}

// New returns a Proxy, which the caller must Close.
func New(options Options) *Proxy {
	users, all := httpproxy.FromEnvironment(), cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
	users.HTTPProxy, users.HTTPSProxy = cmp.Or(users.HTTPProxy, all), cmp.Or(users.HTTPSProxy, all)
	p := &Proxy{options: options, upstream: users.ProxyFunc(), asking: make(chan struct{}, 1), answers: map[string]bool{}}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.plain = &http.Transport{
		Proxy:       func(r *http.Request) (*url.URL, error) { return p.upstream(r.URL) },
		DialContext: dial, DisableCompression: true, IdleConnTimeout: time.Minute,
	}
	return p
}

// Close closes its listeners and connections.
func (p *Proxy) Close() {
	p.cancel()
	p.plain.CloseIdleConnections()
}

// Serve answers on a listener until Close.
func (p *Proxy) Serve(listener net.Listener) {
	server := &http.Server{
		Handler: p, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
		BaseContext: func(net.Listener) context.Context { return p.ctx },
	}
	context.AfterFunc(p.ctx, func() { _ = server.Close() })
	go func() { _ = server.Serve(netutil.LimitListener(listener, maxConnections)) }()
}

// Refused returns the first few hosts that were refused since it was last called.
func (p *Proxy) Refused() (hosts []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	hosts, p.refused = p.refused, nil
	return hosts
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	login := "Basic " + base64.StdEncoding.EncodeToString([]byte("gg:"+p.options.Password))
	if p.options.Password != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get("Proxy-Authorization")), []byte(login)) == 0 {
		w.Header().Set("Proxy-Authenticate", `Basic realm="gg"`)
		http.Error(w, "gg's proxy needs its password", http.StatusProxyAuthRequired)
		return
	}
	port := cmp.Or(r.URL.Port(), map[string]string{"http": "80", "https": "443"}[r.URL.Scheme])
	host, err := launch.ParseHost(net.JoinHostPort(r.URL.Hostname(), port))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if !p.allows(r.Context(), host) {
		http.Error(w, "gg does not let commands reach "+host.Name, http.StatusForbidden)
		return
	}
	if !p.named(host) && !p.chained(r) {
		r = r.WithContext(context.WithValue(r.Context(), outsideOnly{}, true))
	}
	if r.Method == http.MethodConnect {
		p.tunnel(w, r, net.JoinHostPort(host.Name, host.Port))
		return
	}
	forward := httputil.ReverseProxy{
		Rewrite:   func(pr *httputil.ProxyRequest) { pr.Out.URL.RawQuery = pr.In.URL.RawQuery },
		Transport: p.plain, FlushInterval: -1, ErrorHandler: unreachable, ErrorLog: log.New(io.Discard, "", 0),
	}
	forward.ServeHTTP(w, r)
}

// unreachable leaves out all of an error but its cause, since the rest may name the user's proxy.
func unreachable(w http.ResponseWriter, r *http.Request, err error) {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	http.Error(w, fmt.Sprintf("gg could not reach %s: %v", r.URL.Host, err), http.StatusBadGateway)
}

// named reports whether the user wrote this very host, and so meant it wherever it leads.
func (p *Proxy) named(host launch.Host) bool {
	return p.options.Password != "" || host.Loopback() || net.ParseIP(host.Name) != nil ||
		slices.ContainsFunc(p.options.Hosts, func(h launch.Host) bool { return h.Name == host.Name })
}

func (p *Proxy) allows(ctx context.Context, host launch.Host) bool {
	if p.options.Password != "" || slices.ContainsFunc(p.options.Hosts, func(h launch.Host) bool { return h.Covers(host) }) || p.approved(ctx, host) {
		return true
	}
	const maxNamed = 5
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.refused) < maxNamed && !slices.Contains(p.refused, host.Name) {
		p.refused = append(p.refused, host.Name)
	}
	return false
}

func (p *Proxy) approved(ctx context.Context, host launch.Host) bool {
	if p.options.Ask == nil {
		return false
	}
	name := host.Name
	if host.Loopback() || host.Port != "80" && host.Port != "443" {
		name = net.JoinHostPort(name, host.Port)
	}
	answer := func() (yes, known bool) {
		p.mu.Lock()
		defer p.mu.Unlock()
		yes, known = p.answers[name]
		return yes, known
	}
	if yes, known := answer(); known {
		return yes
	}
	select {
	case p.asking <- struct{}{}:
		defer func() { <-p.asking }()
	case <-ctx.Done():
		return false
	}
	if yes, known := answer(); known {
		return yes
	}
	// A client may give up and try again while the person thinks, so the question outlasts its request.
	yes, err := p.options.Ask(p.ctx, name)
	if err == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.answers[name] = yes
	}
	return yes && err == nil
}
