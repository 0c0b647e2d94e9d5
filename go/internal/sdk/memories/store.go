package memories

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/sdk/argument"
)

var validName = regexp.MustCompile(`^[\pL\p{Nd}._-]+$`)

// Memory is stored in run records.
type Memory struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Body        string `json:"body"`
	Code        string `json:"code,omitempty"`
	OnUse       string `json:"onUse,omitempty"`
	// Language is the id of the language that Code and OnUse are in.
	Language string `json:"language,omitempty"`
}

// Usage is how full a store is. A limit that is off is absent.
type Usage struct {
	Count         uint32
	MaxCount      *uint32
	TotalChars    uint32
	MaxTotalChars *uint32
	IndexChars    *uint32
	MaxIndexChars *uint32
}

// Store holds memories for any number of agents. It has its journal to itself, and commits each change.
type Store struct {
	settings config.Memories

	mu       sync.Mutex
	journal  *journal.Journal
	memories *journal.Map[Memory]
	size     size
}

// size is what some memories count against the limits.
type size struct{ count, chars, index int }

func (s size) plus(m Memory, times int) size {
	return size{s.count + times, s.chars + times*utf8.RuneCountInString(m.Body), s.index + times*utf8.RuneCountInString(indexLine(m))}
}

// NewStore returns a store as the journal left it.
func NewStore(j *journal.Journal, settings config.Memories) *Store {
	s := &Store{settings: settings, journal: j, memories: journal.NewMap[Memory](j, "memories")}
	for _, m := range s.memories.All() {
		s.size = s.size.plus(m, 1)
	}
	return s
}

// All returns every memory, oldest first.
func (s *Store) All() []Memory {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []Memory
	for _, m := range s.memories.All() {
		all = append(all, m)
	}
	return all
}

// CopyFrom makes the store hold what another does.
func (s *Store) CopyFrom(other *Store) error {
	all := other.All()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.memories.Clear()
	s.size = size{}
	for _, m := range all {
		s.memories.Set(m.Name, m)
		s.size = s.size.plus(m, 1)
	}
	return s.journal.Commit()
}

func (s *Store) get(name string) (Memory, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m, ok := s.memories.Get(name)
	if !ok {
		return m, errNoMemory(name)
	}
	return m, nil
}

// change is an edit of one memory. It gets the memory as it stands, if there is one, and returns it as it should be.
type change func(old Memory, exists bool) (Memory, error)

// try reports why a change would be refused, and changes nothing.
func (s *Store) try(name string, edit change) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, _, err := s.admit(name, edit)
	return err
}

func (s *Store) put(name string, edit change) (Usage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m, after, err := s.admit(name, edit)
	if err != nil {
		return Usage{}, err
	}
	s.memories.Set(name, m)
	s.size = after
	return s.usage(), s.journal.Commit()
}

func (s *Store) delete(name string) (Usage, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m, ok := s.memories.Get(name)
	if !ok {
		return Usage{}, errNoMemory(name)
	}
	s.memories.Delete(name)
	s.size = s.size.plus(m, -1)
	return s.usage(), s.journal.Commit()
}

func (s *Store) admit(name string, edit change) (Memory, size, error) {
	old, exists := s.memories.Get(name)
	m, err := edit(old, exists)
	if err != nil {
		return m, s.size, err
	}
	after := s.size.plus(m, 1)
	if exists {
		after = after.plus(old, -1)
	}
	for _, limit := range []struct {
		what       string
		size, most int
	}{
		{"characters in the body", utf8.RuneCountInString(m.Body), s.settings.CharLimit()},
		{"memories", after.count, s.settings.CountLimit()},
		{"characters in all the bodies", after.chars, s.settings.MaxTotalChars},
		{"characters in the index", after.index, s.maxIndex()},
	} {
		if limit.most > 0 && limit.size > limit.most {
			return m, after, errOverLimit(limit.what, limit.size, limit.most)
		}
	}
	return m, after, nil
}

func (s *Store) maxIndex() int {
	if s.settings.Strategy != config.Markdown {
		return 0
	}
	return s.settings.MaxIndexChars
}

func (s *Store) usage() Usage {
	ifOn := func(limit int) *uint32 {
		if limit == 0 {
			return nil
		}
		return new(uint32(limit))
	}
	usage := Usage{
		Count: uint32(s.size.count), MaxCount: ifOn(s.settings.CountLimit()),
		TotalChars: uint32(s.size.chars), MaxTotalChars: ifOn(s.settings.MaxTotalChars), MaxIndexChars: ifOn(s.maxIndex()),
	}
	if s.settings.Strategy == config.Markdown {
		usage.IndexChars = new(uint32(s.size.index))
	}
	return usage
}

// check holds a memory that a program wrote to the rules that need no store. The description comes first.
func (m Memory) check(strategy config.MemoryStrategy) error {
	for _, field := range []struct {
		what, text string
		most       int
	}{
		{"description", m.Description, maxDescription}, {"name", m.Name, maxName}, {"code", m.Code, maxCode}, {"on-use script", m.OnUse, maxCode},
	} {
		if size := utf8.RuneCountInString(field.text); size > field.most {
			return errOverLimit("characters in the "+field.what, size, field.most)
		}
	}
	switch {
	case !validName.MatchString(m.Name):
		return errBadName(m.Name)
	case blank(m.Description) && strategy != config.KeywordSearch:
		return argument.Blank("description")
	case blank(m.Body):
		return argument.Blank("body")
	}
	return nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// The most characters in a name, in a description, and in code or an on-use script.
const maxName, maxDescription, maxCode = 128, 256, 32_768
