package operation

import (
	"slices"
	"strings"
)

// Row is one operation.
type Row struct {
	// ID is "module.key". Gates, records and catalogues all use it.
	ID string
	// Arguments are the names of its parameters, with spaces between, as a person who is asked to approve a call reads them.
	Arguments string
	Gate      Gate
	// Instead is an operation to offer when this one is withheld.
	Instead string
	// Reports marks an operation that still works once the run's time is spent, so that the agent can say where it stands.
	Reports bool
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
