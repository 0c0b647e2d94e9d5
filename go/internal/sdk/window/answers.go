package window

import "example.com/gg/internal/model"

// Answer replaces the receipt of a plain tool's call with its result, and returns the message's id.
// A result keeps its receipt's place, since a provider wants it right after the reply.
func (w *Window) Answer(turn int, result model.Message) (ref string) {
	for key, item := range w.items.All() {
		if item.Turn == turn && item.Source == Receipt && w.messages[key].CallID == result.CallID {
			item.Source = Answer
			w.put(key, item, w.annotated(item, result))
			item, _ = w.items.Get(key)
			return item.Ref
		}
	}
	return ""
}
