package runs_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/ui/console/runs"
)

func TestARunAndItsTurnsHaveDiffs(t *testing.T) {
	folder, sources := t.TempDir(), scripts(t)
	options := scripted(t, folder, "Edit.", "", modeltest.Script(programs(sources["edit-notes"]), programs(sources["add-and-finish"])))
	write(t, filepath.Join(options.Workspace, "notes"), hostile+"\n")
	address := "/runs/" + complete(t, options)
	get := func(target string, status int) string {
		answer := httptest.NewRecorder()
		runs.New(folder).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, target, nil))
		assert.Equal(t, status, answer.Code, target)
		return answer.Body.String()
	}
	assert.Contains(t, get(address, http.StatusOK), `href="?diff=1"`)
	assert.Contains(t, get(address+"?diff", http.StatusOK), ">café<")
	first := get(address+"?diff=1", http.StatusOK)
	assert.Contains(t, first, `<span class="ok">&#43;new`)
	assert.NotContains(t, first, "café")
	assert.NotContains(t, first, hostile)
	assert.Contains(t, get("/runs/other?diff", http.StatusNotFound), "has no checkpoints")
}
