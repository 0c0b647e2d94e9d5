package executor

import (
	"context"
	"reflect"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

// Call is Submit for one operation that a model calls as a plain tool.
func (e *Executor) Call(ctx context.Context, turn int, row operation.Row, args []reflect.Value) (sandbox.Return, error) {
	e.Context.Turn = turn
	returned, err := e.Box.Call(ctx, row, args)
	if err == nil {
		e.Context.Show()
	}
	return returned, err
}

// noCode passes over the code of skills and memories, for an agent that has no program to use it in.
type noCode struct{}

func (noCode) Use(context.Context, code.Code) (string, error) { return "", nil }
func (noCode) Unload(string)                                  {}
