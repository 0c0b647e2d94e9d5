// Package window is what one agent's model reads: the task, then the thread. It grows by appending, so that each
// request extends the one before and a provider's cache stays valid.
package window

import (
	"fmt"
	"strconv"

	"example.com/gg/internal/journal"
	"example.com/gg/internal/model"
	"example.com/gg/internal/views"
)

// Source is where an item came from.
type Source string

// The sources. A reply and its receipts are the model's own submission; the rest is there for it to read.
const (
	Task    Source = "task"
	Reply   Source = "reply"
	Receipt Source = "receipt"
	View    Source = "view"
	Notice  Source = "notice"
	Error   Source = "error"
)

// Item is one message in the window. Run records store it, so its JSON form is a stored format.
type Item struct {
	Source Source `json:"source"`
	Turn   int    `json:"turn"`
	// Ref is the message's id in the run's record.
	Ref  string     `json:"message"`
	View *views.Key `json:"view,omitempty"`
	// Superseded marks a view whose key has been reopened, and which is now only history.
	Superseded bool `json:"superseded,omitempty"`
}

// Store keeps messages by id.
type Store interface {
	Save(model.Message) (ref string)
	Load(ref string) (model.Message, bool)
}

// Window is not safe for concurrent use.
type Window struct {
	store Store
	// items and messages have the same keys.
	items    *journal.Map[Item]
	messages map[string]model.Message
	lastKey  int
}

// Open returns the window as the journal left it.
func Open(j *journal.Journal, store Store) (*Window, error) {
	w := &Window{store: store, items: journal.NewMap[Item](j, "window"), messages: map[string]model.Message{}}
	j.Bind("windowKey", &w.lastKey)
	for key, item := range w.items.All() {
		message, ok := store.Load(item.Ref)
		if !ok {
			return nil, fmt.Errorf("the record lacks the message %s", item.Ref)
		}
		w.messages[key] = message
	}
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

func headed(heading, body string) model.Message {
	return model.Message{Role: model.User, Text: heading + "\n----\n" + body}
}

func (w *Window) append(item Item, message model.Message) {
	w.lastKey++
	w.put(strconv.Itoa(w.lastKey), item, message)
}

func (w *Window) put(key string, item Item, message model.Message) {
	item.Ref = w.store.Save(message)
	w.items.Set(key, item)
	w.messages[key] = message
}

func (w *Window) remove(key string) {
	w.items.Delete(key)
	delete(w.messages, key)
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
		if item.Turn == turn && item.Source != Reply && item.Source != Receipt && item.Source != Task {
			refs = append(refs, item.Ref)
		}
	}
	return refs
}

// Reply returns the model's message of a turn, which is empty if it had none.
func (w *Window) Reply(turn int) model.Message {
	for key, item := range w.items.All() {
		if item.Turn == turn && item.Source == Reply {
			return w.messages[key]
		}
	}
	return model.Message{}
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
