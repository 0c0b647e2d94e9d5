// Package memories is the host side of the memories module. Memories are kept in the run's record, not in the workspace.
package memories

import (
	"context"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/sdk/argument"
	"example.com/gg/internal/sdk/code"
)

// Memories is one agent's hand on a store.
type Memories struct {
	store  *Store
	loader code.Loader
	// language is the agent's. Code in another is not loaded.
	language string
}

// New returns the operations of an agent that writes the given language.
func New(store *Store, loader code.Loader, language string) *Memories {
	return &Memories{store: store, loader: loader, language: language}
}

// WriteMemory adds a memory to a scratchpad, and loads its code.
func (m *Memories) WriteMemory(ctx context.Context, name, description, body string, source, onUse *string) (Usage, error) {
	return m.write(ctx, m.memory(name, description, body, source, onUse), false)
}

// UpdateMemory replaces every field of a memory on a scratchpad, and loads its code.
func (m *Memories) UpdateMemory(ctx context.Context, name, description, body string, source, onUse *string) (Usage, error) {
	return m.write(ctx, m.memory(name, description, body, source, onUse), true)
}

// CreateMemory adds a memory whose code is loaded when it is read.
func (m *Memories) CreateMemory(ctx context.Context, name, description, body string, source, onUse *string) (Usage, error) {
	return m.write(ctx, m.memory(name, description, body, source, onUse), false)
}

func (m *Memories) memory(name, description, body string, source, onUse *string) Memory {
	memory := Memory{Name: name, Description: description, Body: body}
	if source != nil && !blank(*source) {
		memory.Code, memory.Language = *source, m.language
	}
	if onUse != nil && !blank(*onUse) {
		memory.OnUse, memory.Language = *onUse, m.language
	}
	return memory
}

func (m *Memories) write(ctx context.Context, memory Memory, replace bool) (Usage, error) {
	strategy := m.store.settings.Strategy
	edit := func(_ Memory, exists bool) (Memory, error) {
		switch err := memory.check(strategy); {
		case err != nil:
			return memory, err
		case replace && !exists:
			return memory, errNoMemory(memory.Name)
		case !replace && exists:
			return memory, errTaken(memory.Name)
		}
		return memory, nil
	}
	if strategy == config.Scratchpad {
		if err := m.store.try(memory.Name, edit); err != nil {
			return Usage{}, err
		}
		if diagnostics, err := m.use(ctx, memory); err != nil {
			return Usage{}, err
		} else if diagnostics != "" {
			return Usage{}, errBadCode(diagnostics)
		}
	}
	return m.store.put(memory.Name, edit)
}

func (m *Memories) use(ctx context.Context, memory Memory) (diagnostics string, err error) {
	return m.loader.Use(ctx, code.Code{Owner: owner(memory.Name), Name: memory.Name, Module: memory.Code, OnUse: memory.OnUse})
}

func owner(name string) string { return "memory:" + name }

// ReadMemory returns a memory's body and loads its code. If that does not compile, the diagnostics follow the body.
func (m *Memories) ReadMemory(ctx context.Context, name string) (string, error) {
	memory, err := m.store.get(name)
	if err != nil {
		return "", err
	}
	if memory.Language != "" && memory.Language != m.language {
		return memory.Body + foreignCode(memory.Language), nil
	}
	diagnostics, err := m.use(ctx, memory)
	return code.Append(memory.Body, diagnostics), err
}

// EditMemory replaces the one place where search occurs in a memory's body.
func (m *Memories) EditMemory(_ context.Context, name, search, replace string) (Usage, error) {
	if search == "" {
		return Usage{}, argument.Blank("text to search for")
	}
	return m.store.put(name, func(memory Memory, exists bool) (Memory, error) {
		if !exists {
			return memory, errNoMemory(name)
		}
		matches := strings.Count(memory.Body, search)
		if matches == 1 && strings.Index(memory.Body, search) != strings.LastIndex(memory.Body, search) {
			matches = 2 // two that overlap are as ambiguous as two apart
		}
		if matches != 1 {
			return memory, errMatches(name, matches)
		}
		if memory.Body = strings.Replace(memory.Body, search, replace, 1); blank(memory.Body) {
			return memory, argument.Blank("body that this edit would leave")
		}
		return memory, nil
	})
}

// DeleteMemory removes a memory, and unloads its code.
func (m *Memories) DeleteMemory(_ context.Context, name string) (Usage, error) {
	usage, err := m.store.delete(name)
	if err == nil {
		m.loader.Unload(owner(name))
	}
	return usage, err
}
