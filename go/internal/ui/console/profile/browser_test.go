package profile

import (
	"context"
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
	"example.com/gg/internal/ui/console/consoletest"
)

func (s site) prompt(profile string) string {
	text, err := gg.Prompt(gg.PromptOptions{Options: gg.Options{Config: s.path, Profile: profile, Workspace: s.workspace}})
	require.NoError(s.t, err)
	return text
}

func state(capability, value string) string {
	return fmt.Sprintf(`[name="grant.%s"][value=%s]`, capability, value)
}

func TestTheSavedFileGivesThePromptThatWasShown(t *testing.T) {
	const hostile = `# <script>window.ran = 1</script></pre>`
	s := newSite(t, commented+hostile+"\n")
	b := consoletest.Open(t, s)
	b.Visit("/profile/")
	assert.Contains(t, b.Text("#usage"), "start the console again with --config '"+s.path+"'")
	assert.Equal(t, s.read(), b.Text("#yaml"))
	assert.Equal(t, s.prompt(""), b.Text("#prompt"))

	// save checks what the page showed before the press against what gg makes of the file after it.
	save := func(profile, lastChange string) {
		t.Helper()
		b.WaitText("#yaml .changed", lastChange)
		yaml, prompt := b.Text("#yaml"), b.Text("#prompt")
		assert.NotEqual(t, s.read(), yaml)
		b.Follow("#save")
		assert.Equal(t, "Saved. The playground does not follow this file.", b.Text("#status"))
		assert.Equal(t, s.read(), yaml)
		assert.Equal(t, s.prompt(profile), prompt)
	}
	first := s.prompt("")
	b.Select("#language", "rust")
	b.Click("#sdkOnly")
	b.Click(state("write-file", "ask"))
	b.Click(state("shell", "allow"))
	b.Select("#timeoutSecs", "12.5")
	b.WaitText("#yaml .changed", "timeoutSecs: 12.5")
	b.Shoot("profile-changed")
	save("", "timeoutSecs: 12.5")
	assert.NotEqual(t, first, s.prompt(""))

	b.Follow(`.tabs a[href$="=reader"]`)
	var modes []string
	b.Eval(`[...document.querySelectorAll("#reply option:not(:checked)")].map(option => option.value)`, &modes)
	require.NotEmpty(t, modes)
	for _, mode := range modes {
		b.Select("#reply", mode)
		save("reader", "reply: "+mode)
	}

	b.Type("#new", "<b>scout</b>")
	b.Follow("#add")
	b.Click(state("search", "deny"))
	save("<b>scout</b>", "deny: [search]")
	assert.Equal(t, "<b>scout</b>", b.Text(".tabs [aria-current]"))
	assert.Contains(t, s.read(), hostile)
	b.WaitFor("!window.ran")
}

func TestProblemsShowBesideTheirFields(t *testing.T) {
	s := newSite(t, "")
	b := consoletest.Open(t, s)
	b.Visit("/profile/")
	b.Shoot("profile-empty")
	b.Type("#maxErrorRate", "half"+kb.Enter)
	b.WaitText("#maxErrorRate-help", `must be a finite number, not the text "half"`)
	assert.Equal(t, 1, b.Count("[aria-invalid=true]"))
	assert.Equal(t, "Error rate", b.Text("#status a"))
	assert.Empty(t, b.Text("#prompt"))
	b.Shoot("profile-problem")
	b.Select("#maxErrorRate", "")
	b.WaitText("#status", "No changes")
	assert.Zero(t, b.Count("[aria-invalid=true]"))
	assert.NoFileExists(t, s.path)

	s.write("deny: [shell\n")
	b.Expect("409")
	b.Select("#maxTurns", "5")
	b.WaitText("#status", "not valid YAML")
}

func TestLeavingUnsavedEditsIsQuestioned(t *testing.T) {
	b := consoletest.Open(t, newSite(t, commented))
	asks := func() (asked bool) {
		b.Eval(`!dispatchEvent(new Event("beforeunload", {cancelable: true}))`, &asked)
		return asked
	}
	b.Visit("/profile/")
	assert.False(t, asks())
	b.Select("#language", "go")
	assert.True(t, asks())
	b.Select("#language", "python")
	assert.False(t, asks(), "the edit was undone")

	b.Expect("422")
	b.Select("#maxTurns", "many")
	b.Follow("#save")
	assert.True(t, asks(), "the save was refused")
	b.Select("#maxTurns", "5")
	b.Follow("#save")
	assert.False(t, asks())
}

func TestWithoutScript(t *testing.T) {
	s := newSite(t, "")
	b := consoletest.Open(t, s)
	b.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		return err
	}), chromedp.Navigate(b.URL+"/profile/"))
	b.Select("#language", "python")
	b.Click("#preview")
	b.WaitText("#yaml", "language: python")
	assert.NoFileExists(t, s.path)
	b.Click("#save")
	b.WaitText("#status", "Saved.")
	assert.Equal(t, "language: python\n", s.read())
}
