// Package window is what one agent's model reads: the task, then the thread. It grows by appending, so that each
// request extends the one before and a provider's cache stays valid. It is also the host side of the context module.
package window

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/model"
	"example.com/gg/internal/sdk/views"
)

// Source is where an item came from.
type Source string

// The sources. A reply and its receipts are the model's own submission; the rest is there for it to read.
const (
	Task    Source = "task"
	Pinned  Source = "pinned"
	Summary Source = "summary"
	Reply   Source = "reply"
	Receipt Source = "receipt"
	// Answer is the result of a plain tool. It stands in a receipt's place, and is there to be read as well.
	Answer  Source = "answer"
	View    Source = "view"
	Printed Source = "printed"
	Notice  Source = "notice"
	Error   Source = "error"
)

// result reports whether a source is something that a turn gave back.
func (s Source) result() bool {
	return s == View || s == Printed || s == Answer || s == Notice || s == Error
}

// submission reports whether a source is part of the model's own submission.
func (s Source) submission() bool { return s == Reply || s == Receipt || s == Answer }

// Item is one message in the window. Run records store it, so its JSON form is a stored format.
type Item struct {
	Source Source `json:"source"`
	Turn   int    `json:"turn"`
	// Ref is the message's id in the run's record.
	Ref  string     `json:"message"`
	View *views.Key `json:"view,omitempty"`
	// Pin names the pinned state that the item shows, and Digest stands for its text.
	Pin    string `json:"pin,omitempty"`
	Digest string `json:"digest,omitempty"`
	// Superseded marks a view or pinned state of which there is a later copy, and which is now only history.
	Superseded bool `json:"superseded,omitempty"`
}

// Store keeps messages by id.
type Store interface {
	Save(model.Message) (ref string)
	Load(ref string) (model.Message, bool)
}

// Options configure a window.
type Options struct {
	// Store may be nil for a window that need not outlast its process.
	Store Store
	// Size is how many tokens the model can read.
	Size int
	// Annotate ends each result with its turn, its cost and how full the window is, for a model that manages its own context.
	Annotate bool
}

// Window is not safe for concurrent use.
type Window struct {
	options Options
	views   *views.Views
	// items and messages have the same keys.
	items    *journal.Map[Item]
	messages map[string]model.Message
	lastKey  int
	meter
	watch
}

// Open returns the window as the journal left it, and tells shown which views are open in it.
func Open(j *journal.Journal, shown *views.Views, options Options) (*Window, error) {
	w := &Window{options: options, views: shown, items: journal.NewMap[Item](j, "window"), messages: map[string]model.Message{}}
	j.Bind("windowKey", &w.lastKey)
	w.meter.open(j, options.Size)
	var open []views.Key
	for key, item := range w.items.All() {
		message, ok := options.Store.Load(item.Ref)
		if !ok {
			return nil, fmt.Errorf("the record lacks the message %s", item.Ref)
		}
		w.messages[key] = message
		w.estimate += Estimate(message)
		w.added(message)
		if item.View != nil && !item.Superseded {
			open = append(open, *item.View)
		}
	}
	shown.Restore(open)
	return w, nil
}

// Empty reports whether nothing has been added yet.
func (w *Window) Empty() bool { return w.items.Len() == 0 }

// Add appends a message.
func (w *Window) Add(source Source, turn int, message model.Message) {
	w.append(Item{Source: source, Turn: turn}, message)
}

// Say appends a body under a heading.
func (w *Window) Say(source Source, turn int, heading, body string) {
	w.Add(source, turn, headed(heading, body))
}

// Pin is a piece of state that the model always has before it.
type Pin struct {
	Key, Heading string
	// Body is empty while there is nothing to show.
	Body string
}

// Pin appends each piece of state that differs from its last copy in the window, and returns the keys of those.
func (w *Window) Pin(turn int, pins []Pin) (changed []string) {
	last := map[string]string{}
	for key, item := range w.items.All() {
		if item.Source == Pinned {
			last[item.Pin] = key
		}
	}
	for _, pin := range pins {
		digest := fmt.Sprintf("%.8x", sha256.Sum256([]byte(pin.Body)))
		old, shown := w.items.Get(last[pin.Key])
		if old.Digest == digest || !shown && pin.Body == "" {
			continue
		}
		if shown {
			old.Superseded = true
			w.items.Set(last[pin.Key], old)
		}
		if pin.Body == "" {
			pin.Body = nothingPinned
		}
		w.append(Item{Source: Pinned, Turn: turn, Pin: pin.Key, Digest: digest}, headed(pin.Heading, pin.Body))
		changed = append(changed, pin.Key)
	}
	return changed
}

func headed(heading, body string) model.Message {
	return model.Message{Role: model.User, Text: heading + "\n----\n" + body}
}

func (w *Window) append(item Item, message model.Message) {
	w.lastKey++
	w.put(strconv.Itoa(w.lastKey), item, w.annotated(item, message))
}

func (w *Window) annotated(item Item, message model.Message) model.Message {
	if w.options.Annotate && item.Source.result() {
		cost := w.scaled(Estimate(message))
		message.Text += annotation(message.Text, item.Turn, cost, 100*(w.Tokens()+cost)/w.Size())
	}
	return message
}

func (w *Window) put(key string, item Item, message model.Message) {
	if old, held := w.messages[key]; held {
		w.estimate -= Estimate(old)
		w.replaced(old, message)
	}
	if w.options.Store != nil {
		item.Ref = w.options.Store.Save(message)
	}
	w.items.Set(key, item)
	w.messages[key] = message
	w.estimate += Estimate(message)
	w.added(message)
}

// remove takes an item out, closing it if it is an open view, and returns how many tokens that freed.
func (w *Window) remove(key string) int {
	if item, _ := w.items.Get(key); item.View != nil {
		w.views.Forget(*item.View)
	}
	freed := Estimate(w.messages[key])
	w.estimate -= freed
	w.removed(w.messages[key])
	w.items.Delete(key)
	delete(w.messages, key)
	return w.scaled(freed)
}

// Messages returns the window in order, with each message's id.
func (w *Window) Messages() (messages []model.Message, refs []string) {
	for key, item := range w.items.All() {
		messages, refs = append(messages, w.messages[key]), append(refs, item.Ref)
	}
	return messages, refs
}

// Results returns the ids of what a turn added for the model to read.
func (w *Window) Results(turn int) []string {
	refs := []string{}
	for _, item := range w.items.All() {
		if item.Turn == turn && !item.Source.submission() && item.Source != Task {
			refs = append(refs, item.Ref)
		}
	}
	return refs
}

// Reply returns the model's message of a turn, which is empty if it had none.
func (w *Window) Reply(turn int) (reply model.Message) {
	for key, item := range w.items.All() {
		if item.Turn == turn && item.Source == Reply {
			return w.messages[key]
		}
	}
	return reply
}

// CallIDs returns the ids of the calls in the window.
func (w *Window) CallIDs() map[string]bool {
	ids := map[string]bool{}
	for _, message := range w.messages {
		for _, call := range message.Calls {
			ids[call.ID] = true
		}
	}
	return ids
}
