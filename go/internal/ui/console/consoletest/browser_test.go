package consoletest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// lenient notes failures rather than failing.
type lenient struct {
	testing.TB
	failures []string
}

func (l *lenient) Errorf(format string, args ...any) {
	l.failures = append(l.failures, fmt.Sprintf(format, args...))
}

func TestTheHarnessNoticesEachFault(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "other") }))
	defer other.Close()
	pages := map[string]string{
		"/clean":    "<p>Fine",
		"/inline":   "<script>document.title = 'ran'</script>",
		"/throws":   `<script src="/throw.js"></script>`,
		"/throw.js": "console.error('logged'); throw new Error('thrown')",
		"/wide":     "<pre class=long>" + strings.Repeat("x", 100) + "</pre>",
	}
	noted := &lenient{}
	t.Run("browser", func(t *testing.T) {
		noted.TB = t
		b := Open(noted, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, ".js") {
				w.Header().Set("Content-Type", "text/javascript")
			} else {
				w.Header().Set("Content-Type", "text/html")
			}
			_, _ = io.WriteString(w, pages[r.URL.Path])
		}))
		b.Visit("/clean")
		b.CheckNarrow()
		assert.Empty(t, append(b.watch.problems(), noted.failures...))
		b.Visit("/inline")
		b.Visit("/throws")
		b.Visit("/wide")
		b.CheckNarrow()
		b.Loading(func() { b.Eval("location = "+quote(other.URL), nil) })
	})
	for _, want := range []string{"Content Security Policy", "logged", "Error: thrown", "/wide is", "another host: " + other.URL} {
		assert.Contains(t, strings.Join(noted.failures, "\n"), want)
	}
}
