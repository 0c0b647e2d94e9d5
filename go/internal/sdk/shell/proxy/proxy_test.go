package proxy_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/sdk/shell/proxy"
)

// usersProxy stands for the user's own, which wants a password. It leads every name to servers of the test's.
func usersProxy(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "from ", r.Host) })
	secure := httptest.NewTLSServer(echo)
	t.Cleanup(secure.Close)
	next := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", r.Header.Get("Proxy-Authorization"))
		if _, password, _ := r.BasicAuth(); password != "dummy-secret" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		if r.Method != http.MethodConnect {
			echo(w, r)
			return
		}
		client, _, _ := http.NewResponseController(w).Hijack()
		server, _ := net.Dial("tcp", secure.Listener.Addr().String())
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(server, client); _ = server.Close() }()
		_, _ = io.Copy(client, server)
		_ = client.Close()
	}))
	t.Cleanup(next.Close)
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		t.Setenv(name, "http://me:dummy-secret@"+next.Listener.Addr().String())
	}
	t.Setenv("NO_PROXY", "")
	t.Setenv("no_proxy", "")
}

func serve(t *testing.T, options proxy.Options, user *url.Userinfo, hosts ...string) (*proxy.Proxy, func(string) string) {
	for _, text := range hosts {
		host, err := launch.ParseHost(text)
		require.NoError(t, err)
		options.Hosts = append(options.Hosts, host)
	}
	p := proxy.New(options)
	t.Cleanup(p.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p.Serve(listener)
	client := &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyURL(&url.URL{Scheme: "http", Host: listener.Addr().String(), User: user}), TLSClientConfig: &tls.Config{InsecureSkipVerify: true},
	}}
	return p, func(address string) string {
		reply, err := client.Get(address)
		if err != nil {
			return err.Error()
		}
		defer reply.Body.Close()
		body, _ := io.ReadAll(reply.Body)
		return strings.TrimSpace(string(body))
	}
}

func TestOnlyNamedHostsAreReachedThroughTheUsersProxy(t *testing.T) {
	usersProxy(t)
	p, get := serve(t, proxy.Options{}, nil, " Packages.Test. ", "*.files.test", "one.test:8443")
	for _, address := range []string{"http://packages.test", "https://PACKAGES.test:444", "https://a.b.files.test", "https://one.test:8443"} {
		assert.Equal(t, "from "+address[strings.Index(address, "//")+2:], get(address))
	}
	assert.Equal(t, "gg does not let commands reach other.test", get("http://other.test"))
	for _, address := range []string{"https://xpackages.test", "https://files.test", "https://one.test", "https://other.test"} {
		assert.Contains(t, get(address), "Forbidden")
	}
	assert.Equal(t, []string{"other.test", "xpackages.test", "files.test", "one.test"}, p.Refused())
	assert.Empty(t, p.Refused())
}

func TestAllProxyStandsForTheOthers(t *testing.T) {
	usersProxy(t)
	t.Setenv("ALL_PROXY", os.Getenv("HTTP_PROXY"))
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		t.Setenv(name, "")
	}
	_, get := serve(t, proxy.Options{}, nil, "known.test")
	assert.Equal(t, "from known.test", get("http://known.test"))
	assert.Equal(t, "from known.test", get("https://known.test"))
}

func TestEachUnknownHostIsAskedAboutOnce(t *testing.T) {
	usersProxy(t)
	var asked []string
	_, get := serve(t, proxy.Options{Ask: func(_ context.Context, host string) (bool, error) {
		asked = append(asked, host)
		return host == "yes.test", nil
	}}, nil, "known.test")
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			assert.Equal(t, "from known.test", get("https://known.test"))
			assert.Equal(t, "from yes.test", get("https://yes.test"))
			assert.Contains(t, get("https://no.test"), "Forbidden")
			assert.Contains(t, get("https://yes.test:22"), "Forbidden")
		})
	}
	clients.Wait()
	assert.Equal(t, []string{"yes.test", "no.test", "yes.test:22"}, asked)
}

func TestAProxyThatOthersCanReachWantsItsPassword(t *testing.T) {
	usersProxy(t)
	_, get := serve(t, proxy.Options{Password: "word"}, nil)
	assert.Equal(t, "gg's proxy needs its password", get("http://any.test"))
	_, get = serve(t, proxy.Options{Password: "word"}, url.UserPassword("gg", "word"))
	assert.Equal(t, "from any.test", get("https://any.test"))
}

func TestWhatIsNoHostIsRefused(t *testing.T) {
	for _, text := range []string{"", "*", "https://example.com", "example.com/simple", "example.com:0", "example.com:http", "a b", "me@example.com"} {
		_, err := launch.ParseHost(text)
		assert.ErrorContains(t, err, "is no host", text)
	}
}
