package sandbox

import (
	"context"
	"errors"

	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/system"
)

// BoundOperations asks the guest that would run source which operations its SDK binds. The program does not run.
func (s *Sandbox) BoundOperations(ctx context.Context, source string) ([]string, error) {
	var outcome Outcome
	prepared, err := s.prepare(ctx, language.Program{Source: source}, &outcome)
	if err != nil {
		return nil, err
	}
	if outcome.Failure != nil {
		return nil, errors.New(outcome.Failure.Text)
	}
	component, release, err := machineCode(s.options.Language, prepared)
	if err != nil {
		return nil, err
	}
	defer release()
	linker, err := sharedLinker()
	if err != nil {
		return nil, err
	}
	t := &turn{ctx: ctx, sandbox: s, output: newOutput(), system: system.New(nil)}
	var ids []string
	err = linker.Run(ctx, component, t.limited(wasm.Call{Export: "bound-operations", Result: &ids}))
	return ids, err
}
