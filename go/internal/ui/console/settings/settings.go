// Package settings holds the configuration that the playground runs under. A program may be able to write the file, so
// it is read once, before any has run, and only the user's own edits change what is held.
package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"sync"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/text/textfile"
)

// Held is safe for concurrent use.
type Held struct {
	mu      sync.Mutex
	options gg.Options
}

// Read takes the file that options name as it is now. It allows one that is absent, which the editor may yet save.
func Read(options gg.Options) (*Held, error) {
	if _, err := os.Stat(options.Config); options.Config != "" && !errors.Is(err, fs.ErrNotExist) {
		text, err := textfile.Read(options.Config, config.MaxFileBytes)
		if err != nil {
			return nil, err
		}
		options.ConfigText = &text
	}
	return &Held{options: options}, nil
}

// Options are the console's, with the text that is held. Their ConfigText is another pointer after each change.
// The error says that the file which they name has yet to be saved.
func (h *Held) Options() (gg.Options, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.options.Config != "" && h.options.ConfigText == nil {
		return h.options, errors.New(h.options.Config + " did not exist when the console started: the playground needs it, so save it on the profile page")
	}
	return h.options, nil
}

// Language is the one that the flags or else the settings choose. The error says why gg would refuse the settings.
func (h *Held) Language() (string, error) {
	options, _ := h.Options() // a file that is absent chooses none
	source, settings := config.Source{Text: options.ConfigText, Profile: options.Profile}, config.Default()
	if source.Text != nil {
		source.Path = options.Config
	}
	err := settings.Load(source)
	return cmp.Or(options.Language, settings.Language), err
}

// Holds reports whether a file's text is the one that is held. An absent file's is empty.
func (h *Held) Holds(text string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.holds(text)
}

func (h *Held) holds(text string) bool {
	if h.options.ConfigText == nil {
		return text == ""
	}
	return text == *h.options.ConfigText
}

// Edited takes up the user's edit of a file, but only if it began from what is held. Any other would bring with it
// what someone else has written.
func (h *Held) Edited(path, before, after string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.holds(before) && (after != before || h.options.ConfigText == nil) {
		h.options.Config, h.options.ConfigText = path, &after
	}
}
