// Package ledger counts what a study has spent, from the results and the records in its folder.
package ledger

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
)

// Ledger keeps costs by run, since a remote runner may deliver one run's record twice.
type Ledger struct {
	runs   map[string]float64
	total  float64
	meters int
}

// Spending is what a folder has cost. It is a part of the report's stored format.
type Spending struct {
	Total float64 `json:"total"`
	// Scored is the cost of the trials that passed or failed, and Faults that of the other finished ones.
	Scored float64 `json:"scored"`
	Faults float64 `json:"faults"`
	// Unfinished is the cost of attempts that were cut off, lost or retried, or are still running.
	Unfinished float64 `json:"unfinished"`
}

// Open counts all that a study's folder holds. finished are the results that stand there.
func Open(dir string, finished []trial.Result) (*Ledger, Spending, error) {
	l, spent := &Ledger{runs: map[string]float64{}}, Spending{}
	counted := map[string]bool{}
	var others []string
	for _, result := range finished {
		counted[results.TrialDir(dir, result.ID)] = true
	}
	for _, part := range []string{results.TrialsFolder, results.AttemptsFolder} {
		entries, err := os.ReadDir(filepath.Join(dir, part))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, spent, err
		}
		for _, entry := range entries {
			if folder := filepath.Join(dir, part, entry.Name()); !counted[folder] {
				others = append(others, folder)
			}
		}
	}
	// Finished trials go first, so that a copy of a part of one adds nothing.
	for _, result := range finished {
		m := l.Meter(results.TrialDir(dir, result.ID))
		if result.Cost == nil {
			m.Read()
		} else {
			m.readWhile(func() bool { return m.offset == 0 })
			m.Charge(*result.Cost)
		}
		if result.Verdict == trial.Faulted {
			spent.Faults += m.added
		} else {
			spent.Scored += m.added
		}
	}
	for _, folder := range others {
		m := l.Meter(folder)
		m.Read()
		spent.Unfinished += m.added
	}
	spent.Total = spent.Scored + spent.Faults + spent.Unfinished
	return l, spent, nil
}

// Total is the cost of all that has been entered.
func (l *Ledger) Total() float64 { return l.total }

// Reached reports whether what was spent has met a ceiling, of which 0 is none. A sum of prices may fall a rounding error short of it.
func Reached(spent, ceiling float64) bool { return ceiling > 0 && spent >= ceiling*(1-1e-9) }
