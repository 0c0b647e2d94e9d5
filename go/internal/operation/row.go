// Package operation is the table of all that a program can ask gg to do, and the one predicate that gates it.
//
// An operation is a function in wit/gg-sandbox.wit, an entry in operations.yaml, and a method with the same name and
// shape (see packages sdk and wire).
package operation

import (
	"slices"
	"strings"
)

// Row is one operation. operations.yaml explains the fields.
type Row struct {
	// ID is "module.key". Gates, records and catalogues all use it.
	ID        string
	Gate      Gate
	Instead   string
	Reports   bool
	Unasked   bool
	Waits     bool
	Brief     string
	Synonyms  []string
	Control   string
	Arguments []Argument
}

// Argument is one of an operation's.
type Argument struct {
	Name, Control string
	Optional      bool
	// Cases are an enum's, in snake case.
	Cases []string
}

// Find returns the row with the given id.
func Find(id string) (Row, bool) {
	if id == ToolCall.ID {
		return ToolCall, true
	}
	i := slices.IndexFunc(Table, func(r Row) bool { return r.ID == id })
	if i < 0 {
		return Row{}, false
	}
	return Table[i], true
}

// IDs lists every operation.
func IDs() []string {
	ids := make([]string, len(Table))
	for i, row := range Table {
		ids[i] = row.ID
	}
	return ids
}

// Module is the id's first half.
func (r Row) Module() string {
	module, _, _ := strings.Cut(r.ID, ".")
	return module
}

// Key is the id's second half.
func (r Row) Key() string {
	_, key, _ := strings.Cut(r.ID, ".")
	return key
}
