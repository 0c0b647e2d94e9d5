package operation

import "context"

// ToolCall carries every call of an outside tool. It crosses the membrane as an operation does, but only generated
// modules make it, so it is in no catalogue and not in the Table.
var ToolCall = Row{ID: "tools.call", Gate: Tools, Arguments: []Argument{{Name: "server"}, {Name: "tool"}, {Name: "arguments"}}}

// ToolFunc answers ToolCall. The arguments and the reply are JSON.
type ToolFunc func(ctx context.Context, server, tool, arguments string) (string, error)

// Call calls f.
func (f ToolFunc) Call(ctx context.Context, server, tool, arguments string) (string, error) {
	return f(ctx, server, tool, arguments)
}

// Imports lists all that crosses the membrane: the Table, and ToolCall.
func Imports() []Row { return append(Table[:len(Table):len(Table)], ToolCall) }
