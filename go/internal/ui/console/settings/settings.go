// Package settings holds the configuration that the playground runs under. A program may be able to write the file, so
// it is read once, before any has run, and only the user's own edits change what is held.
package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"example.com/gg/gg"
	"example.com/gg/internal/config"
	"example.com/gg/internal/text/textfile"
)

// Held is safe for concurrent use.
type Held struct {
	mu      sync.Mutex
	options gg.Options
	// picked is the language that the user last chose on a page, and saved says that they have saved the file.
	picked string
	saved  bool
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
	if options.Defaults != "" {
		text, err := onDisk(options.Defaults)
		if err != nil {
			return nil, err
		}
		options.DefaultsText = &text
	}
	return &Held{options: options}, nil
}

// onDisk is a file's text, which is empty if it is absent.
func onDisk(path string) (string, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return "", nil
	} else if err == nil && !info.Mode().IsRegular() {
		return "", errors.New(path + " is not a regular file")
	}
	return textfile.Read(path, config.MaxFileBytes)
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

// Base is what a file is laid over: the person's own defaults.
func (h *Held) Base() (*config.Config, error) {
	options, _ := h.Options()
	return config.Personal(config.Source{Path: options.Defaults, Text: options.DefaultsText})
}

// files returns the settings before the flags. The error says why gg would refuse them.
func (h *Held) files() (*config.Config, error) {
	options, _ := h.Options() // a file that is absent sets nothing
	source := config.Source{Text: options.ConfigText, Profile: options.Profile}
	if source.Text != nil {
		source.Path = options.Config
	}
	settings, err := h.Base()
	return settings, errors.Join(err, settings.Load(source))
}

// Language is the one that the user has picked, or else that the flags or the settings choose. The error says why gg would
// refuse the settings.
func (h *Held) Language() (string, error) {
	settings, err := h.files()
	h.mu.Lock()
	defer h.mu.Unlock()
	return cmp.Or(h.picked, h.options.Language, settings.Language), err
}

// Pick has every page open in a language from now on.
func (h *Held) Pick(language string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.picked = language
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
	was, _ := h.files()
	h.take(path, before, after)
	if now, _ := h.files(); now.Language != was.Language {
		h.Pick("")
	}
}

func (h *Held) take(path, before, after string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.holds(before) && (after != before || h.options.ConfigText == nil) {
		h.options.Config, h.options.ConfigText, h.saved = path, &after, true
	}
}
