package playground

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/language"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/ui/console/consoletest"
)

// inEditor is an expression for the editor's first element that matches.
func inEditor(selector string) string {
	return fmt.Sprintf("document.getElementById('editor').shadowRoot?.querySelector(%q)", selector)
}

func editorText(b *consoletest.Browser, selector string) (text string) {
	b.WaitFor(inEditor(selector))
	b.Eval(inEditor(selector)+".textContent", &text)
	return text
}

// paste replaces the program as a person would.
func paste(b *consoletest.Browser, source string) {
	b.WaitFor(inEditor(".cm-content"))
	b.Eval(inEditor(".cm-content")+".focus()", nil)
	b.Press("a", chromedp.ModifierCtrl)
	text, _ := json.Marshal(source)
	b.Eval(fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		%s.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	}`, text, inEditor(".cm-content")), nil)
}

func tab(id string) string { return fmt.Sprintf(`.tabs a[href$="=%s"]`, id) }

// failure reads one of an arm's programs for the gates, in which a comment names the failing line and its error type.
func failure(t *testing.T, arm *language.Registered, name string) (lines []string, failing int) {
	root := filepath.Join(os.Getenv("TEST_SRCDIR"), os.Getenv("TEST_WORKSPACE"))
	source, err := os.ReadFile(filepath.Join(root, "packages", arm.ID, "gates", "failures", name+arm.Extensions[0]))
	require.NoError(t, err)
	lines = strings.Split(string(source), "\n")
	return lines, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "### ") })
}

func TestEveryArmStartsAndMarksItsFailingLine(t *testing.T) {
	workspace := t.TempDir()
	write(t, workspace, "notes.md", "")
	b := consoletest.Open(t, open(t, gg.Options{Workspace: workspace}))
	b.Visit("/playground/")
	assert.Equal(t, workspace, b.Text("#workspace"))
	assert.Equal(t, len(registry.All()), b.Count(".tabs a"))
	for _, arm := range registry.All() {
		b.Follow(tab(arm.ID))
		b.WaitFor(inEditor(".cm-line"))
		// A new arm need not have a grammar.
		if slices.Contains([]string{".cpp", ".go", ".js", ".py", ".rs", ".ts"}, arm.Extensions[0]) {
			b.WaitFor(inEditor(".cm-line span"))
		}
		b.Click("#run")
		assert.Contains(t, b.Text("#result"), "notes.md", arm.ID)
		assert.Equal(t, "ok", b.Text("#verdict"), arm.ID)

		for _, name := range []string{"compile_error", "api_error"} {
			// The blank lines leave the cursor far below the failure.
			lines, failing := failure(t, arm, name)
			paste(b, strings.Join(lines, "\n")+strings.Repeat("\n", 200))
			b.Press(kb.Enter, chromedp.ModifierCtrl)
			assert.Contains(t, lines[failing], "### "+b.Text("#error-type")+" ", arm.ID)
			if name == "api_error" {
				assert.Equal(t, 1, b.Count("#calls li:last-child .sign.bad"), arm.ID)
			}
			assert.Equal(t, lines[failing], editorText(b, ".failing"), arm.ID)
			assert.Equal(t, fmt.Sprint(failing+1), editorText(b, ".failing-number"), arm.ID)
			b.WaitFor(fmt.Sprintf("%s.getBoundingClientRect().top >= %s.getBoundingClientRect().top", inEditor(".failing"), inEditor(".cm-scroller")))
		}
	}
}

func TestAnUnknownExtensionIsPlainText(t *testing.T) {
	arm := registry.All()[0]
	known := arm.Extensions
	arm.Extensions = []string{".zig"}
	t.Cleanup(func() { arm.Extensions = known })
	b := consoletest.Open(t, open(t, gg.Options{Language: arm.ID}))
	b.Visit("/playground/")
	paste(b, `return "text";`)
	assert.Equal(t, `return "text";`, editorText(b, ".cm-content"))
	b.WaitFor("!" + inEditor(".cm-line span"))
}

const hostile = `</textarea><script>window.ran = 1</script><img src=x onerror="window.ran = 1">`

func TestResultsDraftsAndStopping(t *testing.T) {
	h := open(t, gg.Options{Language: "python", Timeout: time.Hour})
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 7, 7))))
	write(t, h.workspace(), "dot.png", picture.String())
	write(t, h.workspace(), "notes.md", "# Notes\n\nTODO: count the words\n")
	b := consoletest.Open(t, h)
	b.Visit("/playground/")
	starter := editorText(b, ".cm-content")
	b.Shoot("playground-start")

	paste(b, fmt.Sprintf("import gg\ntext = %q\ngg.views.open_text(text, text)\ngg.views.open_file('dot.png')\nprint(text)\nraise ValueError(text + %[1]q)", hostile))
	b.Click("#run")
	for _, selector := range []string{".view h2", ".view pre", "#logs", "#error"} {
		assert.Contains(t, b.Text(selector), hostile, selector)
	}
	assert.Contains(t, b.Text("#figures"), "2 calls")
	assert.Contains(t, b.Text("#calls .args"), fmt.Sprintf("%q", hostile))
	assert.Equal(t, 1, b.Count("#outcome :is(script, img)"))
	b.WaitFor(`document.querySelector("#outcome img").naturalWidth === 7 && !window.ran`)
	b.CheckNarrow()
	editorText(b, ".failing")
	b.Eval(inEditor(".cm-content")+".focus()", nil)
	b.Press("x")
	b.WaitFor("!" + inEditor(".failing"))

	paste(b, spins)
	b.Click("#run")
	awaitSpinning(t, h)
	b.Click("#stop")
	b.WaitText("#outcome", "Stopped")

	// This can run only once the loop has ended.
	paste(b, "import gg\n\n\ndef show(path: str) -> None:\n    print(\"opening\", path)\n    gg.views.open_file(path)\n\n\n"+
		"# The second file is not there.\nfor path in [\"notes.md\", \"plan.md\"]:\n    show(path)\n")
	b.Click("#run")
	assert.Equal(t, "program_api_error", b.Text("#error-type"))
	b.Shoot("playground-failure")

	draft := editorText(b, ".cm-content")
	b.Follow(tab("javascript"))
	assert.NotEqual(t, draft, editorText(b, ".cm-content"))
	b.Follow(tab("python"))
	assert.Equal(t, draft, editorText(b, ".cm-content"))
	b.Visit(b.Location())
	assert.Equal(t, draft, editorText(b, ".cm-content"))
	b.Click("#reset")
	b.Visit(b.Location())
	assert.Equal(t, starter, editorText(b, ".cm-content"))

	paste(b, " ")
	b.Visit(b.Location())
	assert.Equal(t, starter, editorText(b, ".cm-content"), "a blank draft is none")
}

func TestTabPassesThroughTheEditorUntilItIsUsed(t *testing.T) {
	b := consoletest.Open(t, open(t, gg.Options{Language: "python"}))
	b.Visit("/playground/")
	starter := editorText(b, ".cm-content")
	inside := func() (focused bool) {
		b.Eval(`document.activeElement.id === "editor"`, &focused)
		return focused
	}
	enter := func() {
		b.Eval(`document.getElementById("run").focus()`, nil)
		b.Press(kb.Tab)
		require.True(t, inside())
	}
	enter()
	b.Press(kb.Tab, chromedp.ModifierShift)
	assert.False(t, inside())
	assert.Equal(t, starter, editorText(b, ".cm-content"))

	enter()
	b.Press(kb.Home + kb.Tab)
	assert.True(t, inside())
	assert.Equal(t, "    "+starter, editorText(b, ".cm-content"))
	b.Press(kb.Escape)
	b.Press(kb.Tab, chromedp.ModifierShift)
	assert.False(t, inside())
}

func TestWithoutScript(t *testing.T) {
	b := consoletest.Open(t, open(t, gg.Options{Language: "python"}))
	b.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	}))
	b.Do(chromedp.Navigate(b.URL + "/playground/"))
	source := "\n# " + hostile + "\n1 / 0\n"
	b.Select("#source", source)
	b.Click("#run")
	assert.Contains(t, b.Text("#error"), "ZeroDivisionError")
	assert.Equal(t, "Line 3 1 / 0", b.Text("#quoted"))
	assert.Equal(t, source, b.Text("#source"))
	assert.Equal(t, 1, b.Count("#editor[hidden]"))
}
