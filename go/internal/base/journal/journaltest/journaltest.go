// Package journaltest keeps a journal's batches in memory, for tests of what survives a resume.
package journaltest

import "example.com/gg/internal/base/journal"

// Disk is what has been committed.
type Disk struct{ batches [][]journal.Change }

// Open returns a journal as a new process would find it.
func (d *Disk) Open() *journal.Journal {
	state := journal.State{}
	for _, batch := range d.batches {
		state.Apply(batch)
	}
	return journal.New(state, func(batch []journal.Change) error {
		d.batches = append(d.batches, batch)
		return nil
	})
}
