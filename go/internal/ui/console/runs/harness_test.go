package runs_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/gg/gg"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/console/consoletest"
)

// hostile is text that would run, or break out of its element, if it were ever taken for markup.
const hostile = `</pre></code></details>"'><script>window.hacked=1</script><img src=x onerror=window.hacked=1>`

// scripts reads testdata/programs.txtar, with hostile in the place of each HOSTILE.
func scripts(t *testing.T) map[string]string {
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	require.NoError(t, err)
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = strings.ReplaceAll(string(file.Data), "HOSTILE", hostile)
	}
	return files
}

// scripted is a JavaScript run whose model is a server of the test's own.
func scripted(t *testing.T, folder, task, settings string, answer func(modeltest.Request) modeltest.Step) gg.RunOptions {
	t.Setenv("OPENAI_API_KEY", "dummy")
	options := gg.RunOptions{Runs: folder, Task: task, Model: "openai/scripted", BaseURL: modeltest.Serve(t, answer).URL("openai")}
	options.Language, options.Workspace, options.Config = "javascript", t.TempDir(), filepath.Join(t.TempDir(), "gg.yaml")
	write(t, options.Config, settings)
	return options
}

// complete takes a run to its end, and returns its id.
func complete(t *testing.T, options gg.RunOptions) string {
	result, err := gg.Run(t.Context(), options)
	require.NoError(t, err)
	require.Equal(t, gg.Completed, result.Status, result.Error)
	return result.ID
}

// begin starts a run, and returns its id and a function that waits for its end.
func begin(t *testing.T, options gg.RunOptions) (id string, wait func()) {
	ids, done := make(chan string, 1), make(chan struct{})
	options.OnEvent = func(data []byte) {
		line, _ := record.Decode(data) // a line that cannot be read has no event
		if start, ok := line.Event.(record.SessionStarted); ok {
			ids <- start.Run
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	var err error
	go func() {
		defer close(done)
		_, err = gg.Run(ctx, options)
	}()
	t.Cleanup(func() { cancel(); <-done })
	select {
	case id = <-ids:
	case <-done:
		require.NoError(t, err)
		id = <-ids
	}
	return id, func() { <-done }
}

func programs(sources ...string) modeltest.Step { return modeltest.Step{Programs: sources} }

func write(t testing.TB, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func recordOf(folder, id string) string { return filepath.Join(folder, id, record.FileName) }

// lines writes events as the root agent's.
func lines(t testing.TB, events ...record.Event) string {
	var out strings.Builder
	for _, event := range events {
		line, err := record.Encode("root", time.Now(), event)
		require.NoError(t, err)
		out.Write(line)
	}
	return out.String()
}

// get asks again for as long as the record is still being read, as a browser would.
func get(handler http.Handler, address string) *httptest.ResponseRecorder {
	for {
		response := consoletest.Get(handler, address)
		if response.Code != http.StatusAccepted && !strings.Contains(response.Body.String(), ">reading<") {
			return response
		}
	}
}
