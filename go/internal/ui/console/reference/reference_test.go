package reference_test

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/ui/console/consoletest"
	"example.com/gg/internal/ui/console/reference"
	"example.com/gg/internal/ui/console/settings"
)

func TestEveryLinkLeadsToAPageAndEveryEntryIsReached(t *testing.T) {
	handler, links := reference.New(&settings.Held{}), regexp.MustCompile(`<a [^>]*href="((?:/reference/|#)[^"]*)"`)
	pages := map[string]string{}
	var visit func(path string) string
	visit = func(path string) string {
		if body, seen := pages[path]; seen {
			return body
		}
		response := consoletest.Get(handler, path)
		require.Equal(t, http.StatusOK, response.Code, "%s: %s", path, response.Body)
		pages[path] = html.UnescapeString(response.Body.String())
		for _, match := range links.FindAllStringSubmatch(pages[path], -1) {
			to, err := (&url.URL{Path: path}).Parse(match[1])
			require.NoError(t, err)
			if to.Path == "/reference/" {
				continue
			}
			// A module with types alone has no operations to show side by side.
			if body := visit(to.Path); to.Fragment != "" && to.Path != "/reference/operations/" {
				assert.True(t, strings.Contains(body, ` id="`+to.Fragment+`"`), "%s links to %s", path, to)
			}
		}
		return pages[path]
	}
	visit(consoletest.Get(handler, "/reference/").Header().Get("Location"))

	for _, arm := range registry.All() {
		for _, declared := range arm.Catalogue().Types {
			assert.True(t, strings.Contains(pages["/reference/"+arm.ID+"/"+declared.Module], ` id="`+declared.FQN+`"`), declared.FQN)
		}
		for _, id := range operation.IDs() {
			assert.True(t, strings.Contains(pages["/reference/operations/"+id], "<code>"+arm.Spell(id)+"</code>"), "%s in %s", id, arm.ID)
		}
	}
}

func TestABadAddressIsExplained(t *testing.T) {
	id := registry.All()[0].ID
	for address, want := range map[string]struct {
		status int
		text   string
	}{
		"/reference/cobol/":                                    {404, "No such language"},
		"/reference/" + id + "/fils":                           {404, "files"},
		"/reference/operations/files.read_fil":                 {404, "files.read_file"},
		"/reference/a/b/c":                                     {404, "No such page"},
		"/reference/assets/reference.html":                     {404, "not found"},
		"/reference/" + id + "/?q=" + strings.Repeat("x", 3e3): {400, "bytes"},
	} {
		response := consoletest.Get(reference.New(&settings.Held{}), address)
		assert.Equal(t, want.status, response.Code, address)
		assert.Contains(t, response.Body.String(), want.text, address)
	}
}

func TestInABrowser(t *testing.T) {
	arms := registry.All()
	first, last := arms[0], arms[len(arms)-1]
	held := &settings.Held{}
	held.Pick(first.ID)
	b := consoletest.Open(t, reference.New(held))
	b.Visit("/reference/")
	assert.Equal(t, "The "+first.Name+" SDK", b.Text("h1"))
	assert.Equal(t, len(arms)+1, b.Count(".tabs a"))
	b.Shoot("reference-overview")

	// chromedp would type the character even though the page has taken its key.
	b.Eval(`document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "/", bubbles: true}))`, nil)
	b.Press("edit_file")
	b.WaitText("h1", "“edit_file”")
	assert.Equal(t, first.Spell("files.edit_file"), b.Text(".ref-hits code"))
	assert.Equal(t, "/reference/"+first.ID+"/?q=edit_file", b.Location())
	b.Shoot("reference-search")

	b.Follow(".ref-hits a")
	assert.Contains(t, b.Text(":target"), first.Catalogue().Binding("files.edit_file").Brief)
	if first != last {
		b.Follow(`.tabs a[href*="/reference/` + last.ID + `/"]`)
	}
	assert.Equal(t, "/reference/"+last.ID+"/files#files.edit_file", b.Location())
	b.Eval("scrollTo(0, 0)", nil)
	b.Shoot("reference-module")

	b.Follow(":target .ref-compare")
	for _, arm := range arms {
		assert.Contains(t, b.Text(`[data-language="`+arm.ID+`"]`), arm.Catalogue().Binding("files.edit_file").Signatures[0].Text)
	}
	b.Visit("/reference/operations/files.read_file")
	b.Shoot("reference-operation")
	b.Follow(`.tabs a[aria-current]`)
	assert.Equal(t, len(operation.Table), b.Count(".ref-hits a"))
	b.Shoot("reference-operations")
	b.Loading(func() { b.Type(".ref-search input", "tree\r") })
	assert.Equal(t, "/reference/"+last.ID+"/?q=tree", b.Location(), "the language that was last looked at")

	const hostile = `"><script>zzqq()</script><img/src=zzqq>`
	b.Visit("/reference/" + first.ID + "/")
	b.Select(".ref-search input", hostile)
	b.Follow(".ref-search button")
	assert.Contains(t, b.Text("h1"), "“"+hostile+"”")
	assert.Zero(t, b.Count("main script, main img"))
	b.CheckNarrow()
}
