package shell_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// fetch is a command that prints what a server at a port of the loopback answers.
func fetch(port any) string {
	return fmt.Sprintf(`exec 3<>/dev/tcp/127.0.0.1/%v && printf 'GET / HTTP/1.0\r\n\r\n' >&3 && tail -n 1 <&3`, port)
}

// viaProxy is one that asks the proxy for a host's page.
func viaProxy(host string) string {
	return `exec 3<>/dev/tcp/127.0.0.1/${HTTP_PROXY##*:} && printf 'GET http://` + host + `/ HTTP/1.0\r\n\r\n' >&3 && tail -n 1 <&3`
}

func serve(t *testing.T, handler http.Handler) (server *httptest.Server, port int) {
	server = httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server, server.Listener.Addr().(*net.TCPAddr).Port
}

var greeter = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintln(w, "hello", r.Host) })

func TestAllowedHostsOnLoopback(t *testing.T) {
	m := newMachine(t)
	_, one := serve(t, greeter)
	_, other := serve(t, greeter)
	m.options.Confinement.AllowHosts = []string{fmt.Sprint("127.0.0.1:", one)}
	assert.Contains(t, m.works(fetch(one)), "hello")
	assert.Contains(t, m.fails(fetch(other)), fmt.Sprint("--allow-host 127.0.0.1:", other))
	assert.Contains(t, m.works(viaProxy(fmt.Sprint("127.0.0.1:", other))), "gg refused a connection to 127.0.0.1")
}

func TestAllowedHostsAndQuestions(t *testing.T) {
	m := newMachine(t)
	next, _ := serve(t, greeter)
	t.Setenv("HTTP_PROXY", strings.Replace(next.URL, "//", "//me:dummy-secret@", 1))
	t.Setenv("GOPROXY", "https://me:dummy-secret@known.test/go?key=dummy-secret,direct")
	m.person(`printf '\357\273\277registry = http://known.test/\r\n//known.test/:_authToken=dummy-secret\r\n' >~/.npmrc; mkdir -p ~/.config/pip
		printf '[global]\nextra-index-url =\n  https://me:dummy-secret@known.test/simple\nproxy = dummy-secret\n' >~/.config/pip/pip.conf`)
	m.options.Confinement.AllowHosts = []string{"known.test"}
	assert.Equal(t, "hello known.test\n", m.works(viaProxy("known.test")))
	assert.Contains(t, m.works(viaProxy("other.test")), "[gg refused a connection to other.test. The user can allow it with --allow-host other.test.]")
	assert.Equal(t, "https://known.test/go,direct\nregistry = http://known.test/\n[global]\nextra-index-url =\n  https://known.test/simple\n",
		m.works("echo $GOPROXY; cat $npm_config_userconfig $PIP_CONFIG_FILE"))
	assert.NotContains(t, m.works("env"), "dummy-secret")

	var asked []string
	m.options.AskHost = func(_ context.Context, host string) (bool, error) {
		asked = append(asked, host)
		return host == "other.test", nil
	}
	sh := m.open()
	for range 2 {
		assert.Equal(t, "hello other.test\n", m.run(sh, viaProxy("other.test"), true))
		assert.Contains(t, m.run(sh, viaProxy("third.test"), true), "gg refused")
	}
	assert.Equal(t, []string{"other.test", "third.test"}, asked)

	m.options.AskHost, m.options.Confinement.AllowNetwork = nil, true
	assert.NotContains(t, m.works("env"), "dummy-secret")
}
