package page_test

import (
	"html"
	"html/template"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/registry"
	"example.com/gg/internal/ui/console/page"
)

const hostile = `"><script>alert(1)</script><img src=x onerror=alert(1)>&amp;`

func text(markup template.HTML) string {
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(markup), ""))
}

func TestCodeIsColouredAndStaysText(t *testing.T) {
	source := "x = \"é\" + 1\n\n\t" + hostile + "\n"
	for _, arm := range registry.All() {
		shown := page.Code{Language: arm.ID, Source: source}.HTML()
		assert.Equal(t, source, text(shown), arm.ID)
		assert.Equal(t, shown, page.Code{Language: arm.ID, Source: "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")}.HTML())
	}
	for _, grammar := range []string{"python", "go"} { // one of chroma's, and one of gg's own
		assert.Contains(t, page.Code{Language: grammar, Source: source}.HTML(), `<span class="tok-constant">1</span>`, grammar)
	}
	assert.Equal(t, source, text(page.Code{Language: hostile, Source: source, Anchor: hostile}.HTML()))
}

func TestTheMarkedLineCountsFromTheFirst(t *testing.T) {
	shown := page.Code{Source: "a\rstill a\nb\nc", Numbers: true, First: 9, Marked: 10, Anchor: "L"}.HTML()
	assert.Contains(t, shown, "<mark class=\"line marked\" data-line=\"10\" id=\"L10\">b\n</mark>")
	assert.Equal(t, 1, strings.Count(string(shown), "<mark"))
}

func TestProse(t *testing.T) {
	code := func(source string) string { return string(page.Code{Source: source}.HTML()) }
	for given, want := range map[string]string{
		"One\r\nline.\r\n\r\nTwo `a<b` ``c`d``.": "<p>One\nline.</p><p>Two <code>a&lt;b</code> <code>c`d</code>.</p>",
		"Cases:\n- a\n  more\n- b":               "<p>Cases:</p><ul><li>a\n  more</li><li>b</li></ul>",
		"# Errors\n#include <x>":                 "<h3>Errors</h3><p>#include &lt;x&gt;</p>",
		"```\n<a>\n\n- b\n```\nAfter `open":      code("<a>\n\n- b") + "<p>After `open</p>",
		"```\nnever closed":                      code("never closed"),
		"\tif a {\n\t\tb\n\t}\n\nAfter":          code("if a {\n\tb\n}") + "<p>After</p>",
		"[a](javascript:b) <i>":                  "<p>[a](javascript:b) &lt;i&gt;</p>",
	} {
		assert.Equal(t, `<div class="prose">`+want+"</div>", string(page.Prose("", given)))
	}
	for _, form := range []string{"@", "`@`", "- @", "# @", "```@\n@\n```", "    @"} {
		assert.Equal(t, hostile, strings.TrimSpace(text(page.Prose("", strings.ReplaceAll(form, "@", hostile)))), form)
	}
}

func TestATemplateThatFailsSendsNoHalfPage(t *testing.T) {
	area := page.NewArea("a", fstest.MapFS{"a.html": {Data: []byte(`{{define "a"}}first {{comma .}}{{end}}`)}}, nil)
	good, bad := httptest.NewRecorder(), httptest.NewRecorder()
	area.Render(good, http.StatusOK, "a", page.Page{Data: uint32(1234)})
	area.Render(bad, http.StatusOK, "a", page.Page{Data: "text"})
	assert.Contains(t, good.Body.String(), "first 1,234")
	assert.Equal(t, http.StatusInternalServerError, bad.Code)
	assert.NotContains(t, bad.Body.String(), "first")
}

func TestControlCharactersAreSpelledOutButNotInWhatIsSentBack(t *testing.T) {
	area := page.NewArea("one", fstest.MapFS{"one.html": {Data: []byte(`{{define "one"}}<p>{{.}}</p><textarea>{{.}}</textarea>{{.}}{{end}}`)}}, nil)
	const given, shown = "\x1b[1mé\t\u202e\n", `\x1b[1mé` + "\t" + `\u202e` + "\n"
	response := httptest.NewRecorder()
	area.Fragment(response, http.StatusOK, "one", given)
	assert.Equal(t, "<p>"+shown+"</p><textarea>"+given+"</textarea>"+shown, response.Body.String())
}
