package consoletest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Visit loads a path of the console, and returns the status of its response.
func (b *Browser) Visit(path string) int {
	b.t.Helper()
	response := run(b, "visiting "+path, chromedp.NavigateResponse(b.URL+path))
	b.checkOverflow()
	if response == nil {
		return 0
	}
	return int(response.Status)
}

// Click clicks the first element that a selector matches, once it can be seen.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	run(b, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Follow clicks a link or a form's button, and waits for the next page.
func (b *Browser) Follow(selector string) {
	b.t.Helper()
	b.Loading(func() { b.Click(selector) })
}

// Loading does something that loads another page, and waits for that page.
func (b *Browser) Loading(act func()) {
	b.t.Helper()
	b.Eval("window.leftBehind = true", nil)
	act()
	b.WaitFor(`!window.leftBehind && document.readyState === "complete"`)
	b.checkOverflow()
}

// Type types into an element.
func (b *Browser) Type(selector, text string) {
	b.t.Helper()
	run(b, "typing into "+selector, chromedp.SendKeys(chromedp.CSS(selector), text))
}

// Press sends keys to whatever has the focus. chromedp's package kb names those that are not characters.
func (b *Browser) Press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	run(b, "pressing keys", chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// Select gives a control a value, with the events that a person's change would send.
func (b *Browser) Select(selector, value string) {
	b.t.Helper()
	b.WaitFor(element(selector))
	b.Eval(fmt.Sprintf(`{
		const control = %s;
		control.value = %s;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
	}`, element(selector), quote(value)), nil)
}

// Text waits for an element, and returns its text.
func (b *Browser) Text(selector string) (text string) {
	b.t.Helper()
	b.WaitFor(element(selector))
	b.Eval(element(selector)+".textContent", &text)
	return text
}

// Count is how many elements match now.
func (b *Browser) Count(selector string) (count int) {
	b.t.Helper()
	b.Eval("document.querySelectorAll("+quote(selector)+").length", &count)
	return count
}

// Location is the page's address, from its path below the prefix on.
func (b *Browser) Location() (location string) {
	b.t.Helper()
	b.Eval("location.pathname + location.search + location.hash", &location)
	return strings.TrimPrefix(location, b.Prefix)
}

// Eval evaluates JavaScript, awaits it if it is a promise, and decodes its value into result unless that is nil.
func (b *Browser) Eval(expression string, result any) {
	b.t.Helper()
	if result == nil {
		run(b, expression, chromedp.Evaluate[chromedp.Void](expression, chromedp.EvalAwaitPromise))
		return
	}
	data, err := json.Marshal(run(b, expression, chromedp.Evaluate[any](expression, chromedp.EvalAwaitPromise)))
	require.NoError(b.t, err)
	require.NoError(b.t, json.Unmarshal(data, result), expression)
}

// WaitText waits until some element that a selector matches holds the text.
func (b *Browser) WaitText(selector, text string) {
	b.t.Helper()
	b.WaitFor(fmt.Sprintf("[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))", quote(selector), quote(text)))
}

// WaitFor waits until a JavaScript expression is truthy, across any loads of a page.
func (b *Browser) WaitFor(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if err == nil && holds {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(25 * time.Millisecond)
	}
	var text string
	b.Eval("document.body?.innerText.slice(0, 2000) ?? ''", &text)
	b.t.Fatalf("never true: %s (last error: %v)\nThe page reads:\n%s", expression, last, text)
}

func element(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

func quote(text string) string {
	data, _ := json.Marshal(text) // every string has a JSON form
	return string(data)
}
