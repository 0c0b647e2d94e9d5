package proxy

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"

	socks "golang.org/x/net/proxy"
)

const dialTime = 30 * time.Second

// outsideOnly marks the context of a name that the user did not write. Whoever owns it could point it at this machine.
type outsideOnly struct{}

func dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: dialTime}
	if ctx.Value(outsideOnly{}) != nil {
		dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
			if at, err := netip.ParseAddrPort(resolved); err != nil || !at.Addr().Unmap().IsGlobalUnicast() {
				return errors.New("it leads to a local address, so it must be allowed by its whole name")
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

// via is the user's proxy for a request, or nil.
func (p *Proxy) via(r *http.Request) (*url.URL, error) {
	return p.upstream(&url.URL{Scheme: cmp.Or(r.URL.Scheme, "https"), Host: r.URL.Host})
}

func (p *Proxy) chained(r *http.Request) bool {
	next, _ := p.via(r)
	return next != nil
}

func (p *Proxy) tunnel(w http.ResponseWriter, r *http.Request, address string) {
	next, err := p.via(r)
	if err != nil {
		unreachable(w, r, errors.New("the user's proxy setting is not a URL"))
		return
	}
	server, err := connect(r.Context(), next, address)
	if err != nil {
		unreachable(w, r, err)
		return
	}
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		_ = server.Close()
		return
	}
	_, _ = io.WriteString(client, "HTTP/1.1 200 Connection established\r\n\r\n")
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	_, _ = server.Write(early)
	p.join(client, server)
}

// readAhead is a connection of which a reader already holds the start.
type readAhead struct {
	net.Conn
	reader *bufio.Reader
}

func (c readAhead) Read(p []byte) (int, error) { return c.reader.Read(p) }

// connect reaches an address, through another proxy if there is one.
func connect(ctx context.Context, next *url.URL, address string) (net.Conn, error) {
	if next == nil {
		return dial(ctx, "tcp", address)
	}
	if strings.HasPrefix(next.Scheme, "socks") {
		dialer, err := socks.FromURL(next, socks.Direct)
		if err != nil {
			return nil, err
		}
		return dialer.(socks.ContextDialer).DialContext(ctx, "tcp", address)
	}
	conn, err := dial(ctx, "tcp", net.JoinHostPort(next.Hostname(), cmp.Or(next.Port(), next.Scheme)))
	if err != nil {
		return nil, err
	}
	if next.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: next.Hostname()})
	}
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if password, _ := next.User.Password(); next.User != nil {
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(next.User.Username()+":"+password)))
	}
	_ = conn.SetDeadline(time.Now().Add(dialTime))
	reader, reply := bufio.NewReader(conn), &http.Response{}
	if err = request.Write(conn); err == nil {
		reply, err = http.ReadResponse(reader, request)
	}
	if err == nil && reply.StatusCode != http.StatusOK {
		err = fmt.Errorf("the user's proxy answered %d", reply.StatusCode)
	}
	if err != nil {
		_ = conn.Close()
		return nil, err
	}
	_ = conn.SetDeadline(time.Time{})
	return readAhead{conn, reader}, nil
}

// join copies both ways until both sides have finished, and closes them.
func (p *Proxy) join(client, server net.Conn) {
	closeBoth := func() { _, _ = client.Close(), server.Close() }
	defer closeBoth()
	defer context.AfterFunc(p.ctx, closeBoth)()
	pass := func(to, from net.Conn) {
		_, err := io.Copy(to, from)
		if half, ok := to.(interface{ CloseWrite() error }); !ok || err != nil || half.CloseWrite() != nil {
			closeBoth()
		}
	}
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		pass(server, client)
	}()
	pass(client, server)
	<-sent
}
