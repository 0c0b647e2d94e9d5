package journal

import (
	"iter"
	"slices"
)

// Map is a map whose changes are noted in a journal. It keeps its keys in the order in which they were first set.
// A value is noted as it is when Set is called, so one that is changed must be set again.
type Map[V any] struct {
	journal *Journal
	name    string
	entries ordered[V]
}

// NewMap returns the journal's map of that name, as it was restored.
func NewMap[V any](j *Journal, name string) *Map[V] {
	m := &Map[V]{journal: j, name: name}
	for key, saved := range j.restored[name].all() {
		var value V
		j.decode(name, saved, &value)
		m.entries.set(key, value)
	}
	return m
}

// Get returns a key's value.
func (m *Map[V]) Get(key string) (V, bool) { return m.entries.get(key) }

// Len counts the keys.
func (m *Map[V]) Len() int { return len(m.entries.keys) }

// Keys returns a copy of the keys.
func (m *Map[V]) Keys() []string { return slices.Clone(m.entries.keys) }

// All yields each entry. The loop may set or delete entries.
func (m *Map[V]) All() iter.Seq2[string, V] { return m.entries.all() }

// Set adds or replaces an entry.
func (m *Map[V]) Set(key string, value V) {
	m.entries.set(key, value)
	m.journal.note(Change{In: m.name, Key: key}, &value)
}

// Delete removes an entry, and reports whether there was one.
func (m *Map[V]) Delete(key string) bool {
	held := m.entries.delete(key)
	if held {
		m.journal.note(Change{In: m.name, Key: key}, nil)
	}
	return held
}

// Clear removes every entry.
func (m *Map[V]) Clear() {
	m.entries = ordered[V]{}
	m.journal.note(Change{In: m.name, Clear: true}, nil)
}

// ordered is a map that remembers the order of its keys. A nil one is empty.
type ordered[V any] struct {
	keys   []string
	values map[string]V
}

func (o *ordered[V]) get(key string) (value V, ok bool) {
	if o != nil {
		value, ok = o.values[key]
	}
	return value, ok
}

func (o *ordered[V]) set(key string, value V) {
	if o.values == nil {
		o.values = map[string]V{}
	}
	if _, held := o.values[key]; !held {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
}

func (o *ordered[V]) delete(key string) bool {
	if _, held := o.values[key]; !held {
		return false
	}
	delete(o.values, key)
	i := slices.Index(o.keys, key)
	o.keys = slices.Delete(o.keys, i, i+1)
	return true
}

func (o *ordered[V]) all() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		if o == nil {
			return
		}
		for _, key := range slices.Clone(o.keys) {
			if value, held := o.values[key]; held && !yield(key, value) {
				return
			}
		}
	}
}
