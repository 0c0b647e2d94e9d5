// Package journal makes state outlast a crash. State is kept in Maps and bound values, each change to them is noted,
// and Commit hands the notes over as one batch. Replaying the batches in order gives the state back.
package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Change is one note. Run records store it, so its JSON form is a stored format.
type Change struct {
	// In names the Map or the bound value.
	In  string `json:"in"`
	Key string `json:"key,omitempty"`
	// Value is absent if the key was deleted.
	Value json.RawMessage `json:"value,omitempty"`
	// Clear deletes every key.
	Clear bool `json:"clear,omitempty"`
}

// State is what some batches add up to, by name.
type State map[string]*ordered[json.RawMessage]

// Apply adds a batch.
func (s State) Apply(batch []Change) {
	for _, change := range batch {
		if s[change.In] == nil || change.Clear {
			s[change.In] = &ordered[json.RawMessage]{}
		}
		switch {
		case change.Clear:
		case change.Value == nil:
			s[change.In].delete(change.Key)
		default:
			s[change.In].set(change.Key, change.Value)
		}
	}
}

// Journal is the state of one owner, who must not use it from two goroutines at once.
// The zero value keeps nothing, for state that need not last.
type Journal struct {
	restored State
	write    func([]Change) error
	pending  []Change
	bound    []*binding
	err      error
}

type binding struct {
	name  string
	value any
	last  []byte
}

// New returns a journal that starts from restored, and hands each batch to write. It keeps restored up to date.
func New(restored State, write func([]Change) error) *Journal {
	return &Journal{restored: restored, write: write}
}

// Bind fills a small value from the restored state, and notes it whole at each Commit that finds it changed.
func (j *Journal) Bind(name string, pointer any) {
	b := &binding{name: name, value: pointer}
	if saved, ok := j.restored[name].get(""); ok {
		j.decode(name, saved, pointer)
		b.last = saved
	}
	j.bound = append(j.bound, b)
}

// Commit hands over every change since the last one. After a crash, either all of them stand or none does.
// It also fails if any restored value could not be read.
func (j *Journal) Commit() error {
	if j.write == nil || j.err != nil {
		return j.err
	}
	for _, b := range j.bound {
		if now := j.encode(b.name, b.value); !bytes.Equal(now, b.last) {
			j.pending, b.last = append(j.pending, Change{In: b.name, Value: now}), now
		}
	}
	if j.err == nil && len(j.pending) > 0 {
		j.err = j.write(j.pending)
		j.restored.Apply(j.pending)
		j.pending = nil
	}
	return j.err
}

// Adopt notes a copy of all that another journal has committed, but for the names left out.
// Like Drop, it shows in the maps and values of a journal that is opened after the next Commit.
func (j *Journal) Adopt(from *Journal, except ...string) {
	for _, name := range slices.Sorted(maps.Keys(from.restored)) {
		if !slices.Contains(except, name) {
			j.Drop(name)
			for key, value := range from.restored[name].all() {
				j.pending = append(j.pending, Change{In: name, Key: key, Value: value})
			}
		}
	}
}

// Drop notes that a name holds nothing.
func (j *Journal) Drop(name string) { j.note(Change{In: name, Clear: true}, nil) }

func (j *Journal) note(change Change, value any) {
	if j.write == nil {
		return
	}
	if value != nil {
		change.Value = j.encode(change.In, value)
	}
	j.pending = append(j.pending, change)
}

func (j *Journal) encode(name string, value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		j.err = errors.Join(j.err, fmt.Errorf("saving %s: %w", name, err))
	}
	return data
}

func (j *Journal) decode(name string, data []byte, pointer any) {
	if err := json.Unmarshal(data, pointer); err != nil {
		j.err = errors.Join(j.err, fmt.Errorf("restoring %s: %w", name, err))
	}
}
