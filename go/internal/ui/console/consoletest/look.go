package consoletest

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// variant is a window and a colour scheme.
type variant struct {
	size, scheme  string
	width, height int64
}

// A test works in the first of the variants.
var variants = [...]variant{{"wide", "light", 1280, 800}, {"wide", "dark", 1280, 800}, {"narrow", "light", 390, 844}, {"narrow", "dark", 390, 844}}

// Shoot checks the page wide and narrow, light and dark, and saves each as NAME-SIZE-SCHEME.png: in the folder that
// GG_SCREENSHOTS names, or else among Bazel's outputs of the test.
func (b *Browser) Shoot(name string) {
	b.t.Helper()
	folder := cmp.Or(os.Getenv("GG_SCREENSHOTS"), os.Getenv("TEST_UNDECLARED_OUTPUTS_DIR"))
	for _, v := range variants {
		b.show(v)
		b.checkOverflow()
		if folder != "" {
			picture := run(b, "taking a screenshot", chromedp.FullScreenshot(100))
			require.NoError(b.t, os.MkdirAll(folder, 0o755))
			require.NoError(b.t, os.WriteFile(filepath.Join(folder, name+"-"+v.size+"-"+v.scheme+".png"), picture, 0o644))
		}
	}
	b.show(variants[0])
}

// CheckNarrow checks that the page fits a narrow window too.
func (b *Browser) CheckNarrow() {
	b.t.Helper()
	b.show(variants[2])
	b.checkOverflow()
	b.show(variants[0])
}

func (b *Browser) show(v variant) {
	b.t.Helper()
	b.Do(chromedp.EmulateViewport(v.width, v.height), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: v.scheme}},
		})
		return err
	}))
}

// overflow waits for a frame, and describes what sticks out of the window, if the page scrolls sideways.
const overflow = `new Promise(requestAnimationFrame).then(() => {
	const {scrollWidth, clientWidth} = document.documentElement;
	if (scrollWidth <= clientWidth) return "";
	const clipped = e => e && (getComputedStyle(e).overflowX !== "visible" || clipped(e.parentElement));
	const culprits = [...document.querySelectorAll("body *")]
		.filter(e => e.getBoundingClientRect().right > clientWidth + 0.5 && !clipped(e.parentElement))
		.slice(0, 5).map(e => [e.localName, ...e.classList].join("."));
	return location.pathname + " is " + scrollWidth + " px wide in a window of " + clientWidth + ": " + culprits.join(", ");
})`

func (b *Browser) checkOverflow() {
	b.t.Helper()
	var problem string
	if b.Eval(overflow, &problem); problem != "" {
		b.t.Errorf("the page scrolls sideways: %s", problem)
	}
}

// Narrow does something in a phone's window.
func (b *Browser) Narrow(act func()) {
	b.t.Helper()
	b.show(variants[2])
	act()
	b.show(variants[0])
}

// WaitInView waits until the top of an element is in the window.
func (b *Browser) WaitInView(selector string) {
	b.t.Helper()
	b.WaitFor("(top => top >= 0 && top < innerHeight - 40)(" + element(selector) + ".getBoundingClientRect().top)")
}
