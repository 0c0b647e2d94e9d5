package executor

import (
	"context"
	"reflect"
	"slices"

	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/executor/toolbox"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

// Surface is the means by which a model reaches its operations.
type Surface interface {
	// fit narrows a spec to what this means can use.
	fit(*Spec)
	// print makes modules of outside tools, if there is code to import them, and warns of what it could not type.
	print(*Spec, []*tools.Server) (warnings []string, err error)
	// open readies an executor, and returns what takes the code of its skills and memories.
	open(*Executor, *Spec) code.Loader
}

// The surfaces. An executor for Programs is driven by Submit, and one for Calls by Call.
var (
	Programs Surface = byPrograms{}
	Calls    Surface = byCalls{}
)

type byPrograms struct{}

func (byPrograms) fit(*Spec) {}

func (byPrograms) print(s *Spec, servers []*tools.Server) (warnings []string, err error) {
	s.Tools, warnings, err = lib.PrintTools(s.Sandbox.Language, s.Tools, servers)
	return warnings, err
}

func (byPrograms) open(e *Executor, s *Spec) code.Loader {
	e.Box.WarmUp()
	e.loader.OfferTools(s.Tools)
	return e.loader
}

// byCalls is also a code.Loader, which passes over all code.
type byCalls struct{}

func (byCalls) fit(s *Spec) {
	s.Settings.Skills.BuiltIns = false // they teach an SDK
	s.Sandbox.Grants.Withheld = slices.Concat(s.Sandbox.Grants.Withheld, toolbox.LeftOut())
	// The model itself reads what a call returns.
	s.Sandbox.Spell, s.Sandbox.ReadCap = toolbox.Name, s.Sandbox.LineCap
}

func (byCalls) print(*Spec, []*tools.Server) ([]string, error) { return nil, nil }
func (c byCalls) open(*Executor, *Spec) code.Loader            { return c }
func (byCalls) Use(context.Context, code.Code) (string, error) { return "", nil }
func (byCalls) Unload(string)                                  {}

// Call is Submit for one operation that a model calls as a plain tool.
func (e *Executor) Call(ctx context.Context, turn int, row operation.Row, args []reflect.Value) (sandbox.Return, error) {
	e.Context.Turn = turn
	returned, err := e.Box.Call(ctx, row, args)
	if err == nil {
		e.Context.Show()
	}
	return returned, err
}
