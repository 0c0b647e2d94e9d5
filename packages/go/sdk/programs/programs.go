// Package programs fetches a program that you wrote earlier, and runs it again with changes.
//
// To mend a long program, patch its source as a string instead of writing it all out again.
package programs

import "gg/internal/wire"

// HistoryEntry is one program that the library holds.
type HistoryEntry struct {
	// The id that it was given when you submitted it.
	ID string
	// The turn in which it ran.
	Turn int
	// How many lines its source has.
	Lines int
	// How many characters its source has.
	Chars int
	// Whether it succeeded.
	OK bool
	// Why it failed, if it did.
	Error string
}

// Source returns this program's source.
//
//gg:alias programs.get
func (e HistoryEntry) Source() (string, error) { return Get(e.ID) }

// History lists your earlier programs that the library still holds, oldest first.
//
// Those that failed are listed too. The one that is running is not.
//
//gg:operation programs.history
func History() ([]HistoryEntry, error) {
	entries, err := wire.ProgramsHistory()
	return wire.Each(entries, func(e wire.ProgramsHistoryEntry) HistoryEntry {
		return HistoryEntry{e.ID, e.Turn, e.Lines, e.Chars, e.OK, wire.Or(e.Error, "")}
	}), err
}

// Get returns the source of an earlier program.
//
// If that program asked for a rerun, this is the source that ran in its place.
//
// It fails with [core.NotFound] if the library does not hold it, and the message lists the ids that it holds.
//
// Parameters:
//   - id: The id that the program was given when you submitted it.
//
//gg:operation programs.get
func Get(id string) (string, error) { return wire.ProgramsGet(id) }

// Rerun has another program run when this one ends, in the same turn.
//
// The new source takes this program's id in the library. It is skipped if this program fails, ends the session, or is
// itself the third rerun in a row.
//
//	source, err := programs.Get("k3x9")
//	if err != nil {
//		panic(err)
//	}
//	programs.Rerun(strings.ReplaceAll(source, "reprot", "report"))
//
// It fails with [core.InvalidArgument] if the source is blank, and [core.Refused] if this program has asked already.
//
// Parameters:
//   - source: A whole program.
//
//gg:operation programs.rerun
func Rerun(source string) error { return wire.ProgramsRerun(source) }
