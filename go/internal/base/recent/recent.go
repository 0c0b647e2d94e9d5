// Package recent keeps the few values that were used last.
package recent

import (
	"slices"
	"sync"
)

// Cache holds up to Size values. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	Size int

	mu sync.Mutex
	// entries has the latest first.
	entries []entry[K, V]
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

// Get returns the value for a key, if it is still held.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.entries, func(e entry[K, V]) bool { return e.key == key })
	if i < 0 {
		return value, false
	}
	value = c.entries[i].value
	c.put(key, value)
	return value, true
}

// Put holds a value, and drops the one that has gone unused for longest if there is no room.
func (c *Cache[K, V]) Put(key K, value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.put(key, value)
}

func (c *Cache[K, V]) put(key K, value V) {
	others := slices.DeleteFunc(c.entries, func(e entry[K, V]) bool { return e.key == key })
	c.entries = slices.Insert(others[:min(len(others), c.Size-1)], 0, entry[K, V]{key, value})
}
