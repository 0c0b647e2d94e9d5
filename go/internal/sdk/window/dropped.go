package window

import (
	"unicode"

	"example.com/gg/internal/model"
)

const (
	// A server that drops messages fills its own window, and none has a smaller one. A lower count is no true count.
	smallestWindow = 2000
	// These are tenths of the least that a request can hold. The first allows for a gateway whose backends count a little
	// differently, and the second for a server that has yet to show that it counts at all.
	tolerance, wideTolerance = 9, 4
)

// leastTokens is a floor under a text's size: tokenizers cut text into runs of letters, of digits and of signs before
// they look anything up, though one sign may lead a run of letters.
func leastTokens(text string) (runs int) {
	const space, letter, digit, sign = 0, 1, 2, 3
	last, length := space, 0
	for _, r := range text {
		class := sign
		switch {
		case unicode.IsSpace(r):
			class = space
		case unicode.IsLetter(r) || unicode.IsMark(r):
			class = letter
		case unicode.IsDigit(r):
			class = digit
		}
		if class == last {
			length++
			continue
		}
		if class != space && (class != letter || last != sign || length > 1) {
			runs++
		}
		last, length = class, 1
	}
	return runs
}

// watch notices a server that reads only part of a request, as Ollama does when its window is too small.
type watch struct {
	// system and read are floors under the system prompt and the messages. Calls and reasoning are in neither,
	// since some chat templates leave them out.
	system, read int
	// count is the server's last for a request that was whole, and at is what read was then. A count of 0 is none.
	count, at int
	// previous is its last count of any request.
	previous int
	// reasons says that the model has been seen to reason.
	reasons bool
}

// floor reads no text for a window without a system prompt, which no model reads either.
func (w *watch) floor(message model.Message) int {
	if w.system == 0 {
		return 0
	}
	return leastTokens(message.Text)
}

func (w *watch) added(message model.Message) {
	w.read += w.floor(message)
	w.reasons = w.reasons || len(message.Reasoning) > 0
	// These lead to a user's message, before which a template may leave out all reasoning.
	if w.reasons && (message.Image != nil || message.Role == model.Assistant && len(message.Calls) == 0) {
		w.Recount()
	}
}

func (w *watch) removed(message model.Message) {
	w.read -= w.floor(message)
	w.Recount()
}

// replaced comes before added. Only the loss of an image or a result changes what has been sent.
func (w *watch) replaced(old, now model.Message) {
	w.read -= w.floor(old)
	if old.Image != nil || now.Text == resultDropped {
		w.Recount()
	}
}

// Recount says that the next request is not the last one with more added.
func (w *watch) Recount() { w.count = 0 }

// Dropped takes the server's count of the window. It reports whether that is too few, and the least that it should be.
func (w *watch) Dropped(tokens int64) (least int, dropped bool) {
	count, previous := int(tokens), w.previous
	if w.previous = count; count < smallestWindow {
		return 0, false
	}
	// A figure that never moves is a placeholder, unless it is the size of a window that the server has filled.
	counts, tenths := (count+2)%1024 <= 4 || previous > 0 && count != previous, wideTolerance
	if least = w.system + w.read; counts {
		tenths = tolerance
		if w.count > 0 {
			least = max(least, w.count+w.read-w.at)
		}
	}
	if count >= least {
		w.count, w.at = count, w.read
	}
	return least, count < least*tenths/10
}
