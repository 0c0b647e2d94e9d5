package mcpserver

import (
	"context"
	"errors"
	"sync"

	"example.com/gg/gg"
)

// sandboxes opens each language's sandbox when a call first names it.
type sandboxes struct {
	first *gg.Sandbox

	mu       sync.Mutex
	siblings map[string]*gg.Sandbox
	closed   bool
}

// of returns the sandbox of the language with this id, or of the default one.
func (s *sandboxes) of(language string) (*gg.Sandbox, error) {
	if language == "" || language == s.first.Language() {
		return s.first, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, context.Canceled
	}
	if box := s.siblings[language]; box != nil {
		return box, nil
	}
	box, err := s.first.Sibling(language)
	if err == nil {
		s.siblings[language] = box
	}
	return box, err
}

func (s *sandboxes) close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	for _, box := range s.siblings {
		err = errors.Join(err, box.Close())
	}
	return errors.Join(err, s.first.Close())
}
