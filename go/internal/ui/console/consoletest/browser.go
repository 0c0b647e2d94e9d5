// Package consoletest drives the console's pages in the host's Chromium. A test fails on any error in the browser's
// console, which includes a breach of the content policy, on a request to another host, and on a page that scrolls sideways.
package consoletest

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/loopback"
	"example.com/gg/internal/ui/console/guard"
	"example.com/gg/internal/ui/console/page"
)

// patience is how long one step may take, on a machine that is busy with other tests.
const patience = 90 * time.Second

// Browser is one tab. Each method fails the test if it cannot do its work.
type Browser struct {
	// URL is the console's origin and then its Prefix, with no slash after it.
	URL, Prefix string

	t     testing.TB
	ctx   context.Context
	watch *watch
}

// Open serves an area as the console would, behind the guard, and starts a browser that holds the cookie.
func Open(t testing.TB, handler http.Handler) *Browser {
	t.Helper()
	mux := http.NewServeMux()
	page.MountShared(mux)
	mux.Handle("/", handler)
	listener, err := loopback.Listen("0")
	require.NoError(t, err)
	token := rand.Text()
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- loopback.Serve(ctx, listener, guard.New(token, mux)) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-done)
	})
	return Connect(t, "http://"+listener.Addr().String()+"/assets/icon.svg?"+guard.Parameter+"="+token)
}

// Connect starts a browser at an address such as `gg console` prints.
func Connect(t testing.TB, address string) *Browser {
	t.Helper()
	parsed, err := url.Parse(address)
	require.NoError(t, err)
	prefix := guard.Prefix(parsed.Query().Get(guard.Parameter))
	b := &Browser{URL: "http://" + parsed.Host + prefix, Prefix: prefix, t: t, watch: &watch{host: parsed.Host}}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options(t)...)
	ctx, closeTab := chromedp.NewContext(allocator, chromedp.WithListener(b.watch.note))
	b.ctx = ctx
	t.Cleanup(func() {
		for _, problem := range b.watch.problems() {
			t.Errorf("in the browser: %s", problem)
		}
		closeTab()
		release()
	})
	// The browser lasts as long as the context of its first action, which must therefore have no deadline.
	require.NoError(t, chromedp.Do(ctx), "Chromium did not start")
	b.show(variants[0])
	b.Do(chromedp.Navigate(address))
	return b
}

func options(t testing.TB) []chromedp.ExecAllocatorOption {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findChromium(t)), chromedp.StartTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Chromium puts a socket in TMPDIR, and Bazel's is too long a path for one.
		chromedp.Env("TMPDIR=/tmp"),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	return options
}

func findChromium(t testing.TB) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if named := os.Getenv("GG_CHROMIUM"); named != "" {
		names = []string{named}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("the console's tests need Chromium, and found none of %q: install Debian's package chromium, "+
		"or pass --test_env=GG_CHROMIUM=/path/to/chromium", names)
	return ""
}

// Expect forgives each error in the browser's console that holds this text, such as the 404 of a page that is meant to be missing.
func (b *Browser) Expect(text string) { b.watch.expect(text) }

// Allow lets the browser visit one more host of the test's own.
func (b *Browser) Allow(host string) {
	b.watch.expect("a request to another host: http://" + host + "/")
}

// Do runs any of chromedp's actions.
func (b *Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, "an action", chromedp.Steps(steps...))
}

func run[T any](b *Browser, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(b.t, err, what)
	return result
}

// Tab opens another tab of the same browser.
func (b *Browser) Tab() *Browser {
	b.t.Helper()
	tab := *b
	var closeTab context.CancelFunc
	tab.ctx, closeTab = chromedp.NewContext(b.ctx, chromedp.WithListener(b.watch.note))
	b.t.Cleanup(closeTab)
	require.NoError(b.t, chromedp.Do(tab.ctx))
	tab.show(variants[0])
	return &tab
}
