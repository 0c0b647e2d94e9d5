package window

import (
	"slices"

	"example.com/gg/internal/model"
	"example.com/gg/internal/sdk/views"
)

// Show takes in what programs of the given turn have done to the views since the last call, and returns those opened.
func (w *Window) Show(turn int) []views.View {
	changes := w.views.Flush()
	for key, item := range w.items.All() {
		if item.View == nil || item.Superseded {
			continue
		}
		_, closed := slices.BinarySearch(changes.Closed, item.View.ID)
		_, superseded := slices.BinarySearch(changes.Superseded, item.View.ID)
		switch {
		case closed, superseded && item.Turn == turn: // what the model has not read yet is overwritten
			w.remove(key)
		case superseded:
			item.Superseded = true
			w.put(key, item, withoutImage(w.messages[key]))
		}
	}
	for _, view := range changes.Opened {
		message := headed(view.Heading, view.Body)
		message.Image = (*model.Image)(view.Image)
		w.append(Item{Source: View, Turn: turn, View: new(view.Key())}, message)
	}
	return changes.Opened
}

// StripImages takes every image out, and reports whether there was one.
func (w *Window) StripImages() (stripped bool) {
	for key, item := range w.items.All() {
		if message := w.messages[key]; message.Image != nil {
			w.put(key, item, withoutImage(message))
			stripped = true
		}
	}
	return stripped
}

func withoutImage(message model.Message) model.Message {
	if message.Image != nil {
		message.Image, message.Text = nil, message.Text+"\n"+imageRemoved
	}
	return message
}
