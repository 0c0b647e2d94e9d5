package window

import (
	"cmp"
	"slices"
	"strings"

	"example.com/gg/internal/sdk/views"
)

// Loss is what Shed took out.
type Loss struct {
	// Views are the headings of views that were open, and of printed output.
	Views []string
	// Results counts those of plain tools.
	Results, Turns int
}

// Shed drops what it must to bring the window down to limit tokens: history that has a later copy, then views, printed
// output and tools' results from the largest down, then whole turns from the oldest on.
// The task, the pinned state and a summary always stay.
func (w *Window) Shed(limit int) (loss Loss) {
	var open []string
	for key, item := range w.items.All() {
		switch {
		case w.Tokens() <= limit:
			return loss
		case item.Superseded:
			w.remove(key)
		case item.View != nil, item.Source == Printed, item.Source == Answer && len(w.messages[key].Text) > len(resultDropped):
			open = append(open, key)
		}
	}
	sizes := map[string]int{}
	for _, key := range open {
		sizes[key] = Estimate(w.messages[key])
	}
	slices.SortStableFunc(open, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	for _, key := range open {
		if w.Tokens() <= limit {
			break
		}
		message := w.messages[key]
		if item, _ := w.items.Get(key); item.Source == Answer {
			loss.Results++
			message.Text = resultDropped
			w.put(key, item, message)
			continue
		}
		heading, _, _ := strings.Cut(message.Text, "\n")
		loss.Views = append(loss.Views, heading)
		w.remove(key)
	}
	// A turn goes whole, since a provider refuses a call without its receipt.
	dropping := -1
	for key, item := range w.items.All() {
		if !item.Source.submission() && !item.Source.result() {
			continue
		}
		if item.Turn != dropping {
			if w.Tokens() <= limit {
				break
			}
			dropping = item.Turn
			loss.Turns++
		}
		w.remove(key)
	}
	return loss
}

// Restart leaves only the task, the pinned state as it now stands, and the documentation views.
func (w *Window) Restart(turn int, pins []Pin) {
	var documentation []string
	kept := w.keptTasks()
	for key, item := range w.items.All() {
		switch {
		case item.View != nil && item.View.Kind == views.KindDocs && !item.Superseded:
			documentation = append(documentation, key)
		case !kept[key]:
			w.remove(key)
		}
	}
	w.Pin(turn, pins)
	for _, key := range documentation {
		item, _ := w.items.Get(key)
		w.items.Delete(key)
		w.items.Set(key, item)
	}
}

// keptTasks are the keys of the tasks that outlast a compaction: the first, the last, and the latest of the others that
// fit in an eighth of the window. A conversation has no end of them.
func (w *Window) keptTasks() map[string]bool {
	var keys []string
	for key, item := range w.items.All() {
		if item.Source == Task {
			keys = append(keys, key)
		}
	}
	kept, room := map[string]bool{}, w.Size()/8
	for i, key := range slices.Backward(keys) {
		if i == 0 || i == len(keys)-1 {
			kept[key] = true
		} else if room -= w.scaled(Estimate(w.messages[key])); room >= 0 {
			kept[key] = true
		}
	}
	return kept
}

// Tasks counts the tasks in the window.
func (w *Window) Tasks() (count int) {
	for _, item := range w.items.All() {
		if item.Source == Task {
			count++
		}
	}
	return count
}

// HasThread reports whether the window holds any turn that a compaction could replace.
func (w *Window) HasThread() bool {
	for _, item := range w.items.All() {
		if item.Source == Reply || item.Source == Error {
			return true
		}
	}
	return false
}

// Forget drops every turn before the given one. It is for a window that no model reads, and so none compacts.
func (w *Window) Forget(before int) {
	for key, item := range w.items.All() {
		if item.Turn < before {
			w.remove(key)
		}
	}
}

// Fixed is the size of what no compaction can take out: the system prompt, the task and the pinned state.
func (w *Window) Fixed() int {
	estimate, kept := w.overhead, w.keptTasks()
	for key, item := range w.items.All() {
		if kept[key] || item.Source == Pinned && !item.Superseded {
			estimate += Estimate(w.messages[key])
		}
	}
	return w.scaled(estimate)
}

// Summary returns the last compaction's summary with its heading, or "".
func (w *Window) Summary() string {
	for key, item := range w.items.All() {
		if item.Source == Summary {
			return w.messages[key].Text
		}
	}
	return ""
}
