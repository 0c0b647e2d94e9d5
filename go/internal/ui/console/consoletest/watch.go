package consoletest

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// watch collects what a page must not do.
type watch struct {
	host string

	mu             sync.Mutex
	seen, expected []string
}

func (w *watch) note(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch event := event.(type) {
	case *log.EventEntryAdded:
		if event.Entry.Level == log.EntryLevelError {
			w.seen = append(w.seen, event.Entry.Text+" "+event.Entry.URL)
		}
	case *runtime.EventConsoleAPICalled:
		if event.Type == runtime.ConsoleAPICalledTypeError {
			text := "console.error:"
			for _, argument := range event.Args {
				text += " " + string(argument.Value) + argument.Description
			}
			w.seen = append(w.seen, text)
		}
	case *runtime.EventExceptionThrown:
		text := event.ExceptionDetails.Text
		if thrown := event.ExceptionDetails.Exception; thrown != nil {
			text += " " + thrown.Description
		}
		w.seen = append(w.seen, text)
	case *network.EventRequestWillBeSent:
		// An address without a host, such as data:, reaches nothing.
		if address, err := url.Parse(event.Request.URL); err == nil && address.Host != "" && address.Host != w.host {
			w.seen = append(w.seen, "a request to another host: "+event.Request.URL)
		}
	}
}

func (w *watch) expect(text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.expected = append(w.expected, text)
}

func (w *watch) problems() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.seen), func(problem string) bool {
		return slices.ContainsFunc(w.expected, func(text string) bool { return strings.Contains(problem, text) })
	})
}
