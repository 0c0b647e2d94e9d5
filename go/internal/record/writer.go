package record

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/model"
)

// Options configure a Writer.
type Options struct {
	// Listener, if set, gets each line once it is in the record, one at a time.
	Listener func(line []byte)
	// Secrets are struck out of every line, and put back into what the Writer reads. So are the KeyVariables of a
	// session's first line, which must be written before the Writer is shared.
	Secrets []string
}

// Writer appends to a record. It is safe for concurrent use. Once a write has failed it writes no more, so that a record
// never has a gap, but its listener still hears everything.
type Writer struct {
	// Past is what the record held when it was opened.
	Past *Past

	dir      string
	listener func([]byte)
	redactor redactor

	mu        sync.Mutex
	file      *os.File
	announced map[string]bool
	err       error
}

func newWriter(file *os.File, dir string, past *Past, secrets redactor, listener func([]byte)) *Writer {
	return &Writer{Past: past, dir: dir, listener: listener, redactor: secrets, file: file, announced: map[string]bool{}}
}

// Dir is the run's own folder.
func (w *Writer) Dir() string { return w.dir }

// ID is the run's id, which is its folder's name.
func (w *Writer) ID() string { return filepath.Base(w.dir) }

// Redact strikes the secrets out of text for good, so it is for what is only read.
func (w *Writer) Redact(text string) string { return w.redactor.text(text) }

// Reach is how much of a text Redact must be given for the first n bytes of its result to be those of the whole.
func (w *Writer) Reach(n int) int {
	if len(w.redactor) == 0 {
		return n
	}
	return n + (n/len(redacted)+2)*len(w.redactor[0])
}

// Emit appends an event. It is in the kernel's hands when Emit returns, so it outlasts the process.
func (w *Writer) Emit(agent string, event Event) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.announce(w.write(agent, event))
}

// Message records a message unless an equal one has been recorded, and returns its id.
func (w *Writer) Message(agent string, message model.Message) string {
	digest := sha256.New()
	err := json.NewEncoder(digest).Encode(message)
	event := ContextMessage{ID: hex.EncodeToString(digest.Sum(nil)[:10]), Message: message}

	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(err)
	if w.announced[event.ID] {
		return event.ID
	}
	w.announced[event.ID] = true
	if _, recorded := w.Past.messages[event.ID]; recorded {
		// The listener did not hear what an earlier process wrote.
		w.announce(w.encode(agent, time.Now(), event))
	} else {
		line := w.write(agent, event)
		w.Past.messages[event.ID] = Span{w.end() - int64(len(line)), int64(len(line))}
		w.announce(line)
	}
	return event.ID
}

// Load reads a message back from the record.
func (w *Writer) Load(id string) (model.Message, bool) {
	w.mu.Lock()
	at := w.Past.messages[id]
	w.mu.Unlock()
	line, _ := at.read(w.file, w.redactor.decode) // a line that cannot be read has no event
	event, ok := line.Event.(ContextMessage)
	return event.Message, ok
}

// Journal returns an owner's journal, as its last commit left it. Its commits are the record's `state` lines.
// An owner uses one journal at a time.
func (w *Writer) Journal(owner string) *journal.Journal {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.Past.States[owner] == nil {
		w.Past.States[owner] = journal.State{}
	}
	return journal.New(w.Past.States[owner], func(changes []journal.Change) error {
		w.Emit(owner, State{changes})
		return w.Err()
	})
}

// Totals adds up the run so far.
func (w *Writer) Totals() Totals {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.Past.tally.AsOf(time.Now())
}

// Sync makes what has been written outlast a loss of power too.
func (w *Writer) Sync() error {
	err := w.file.Sync()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fail(err)
	return w.err
}

// Err is the first failure to write.
func (w *Writer) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// Close ends this process's hold on the record.
func (w *Writer) Close() error { return errors.Join(w.Sync(), w.file.Close()) }

func (w *Writer) write(agent string, event Event) []byte {
	now := time.Now()
	w.redactor.learn(event)
	w.Past.tally.Add(now, event)
	line := w.encode(agent, now, event)
	if w.err == nil {
		written, err := w.file.Write(line)
		if w.fail(err); err != nil && written > 0 {
			// A full disk takes the start of a line. A resume drops it if this fails.
			_ = w.file.Truncate(w.end() - int64(written))
		}
	}
	return line
}

// end is the offset after the last write, or negative if that is not known.
func (w *Writer) end() int64 {
	offset, err := w.file.Seek(0, io.SeekCurrent)
	if w.fail(err); err != nil {
		return -1
	}
	return offset
}

func (w *Writer) encode(agent string, at time.Time, event Event) []byte {
	line, err := Encode(agent, at, event)
	w.fail(err)
	return w.redactor.strike(line)
}

func (w *Writer) announce(line []byte) {
	if w.listener != nil && len(line) > 0 {
		w.listener(line)
	}
}

func (w *Writer) fail(err error) {
	if w.err == nil && err != nil {
		w.err = fmt.Errorf("writing the run's record: %w", err)
	}
}
