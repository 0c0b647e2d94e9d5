package sandbox

import (
	"context"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/system"
)

// evaluationEnds is how much of each end of an evaluation's output is kept.
const evaluationEnds = 16 * MaxSource

// NewPreparation is language.NewContext, with the arm's guest behind Evaluate if it has one.
func NewPreparation(ctx context.Context, arm *language.Registered, w *language.Workspace) *language.Context {
	preparation := language.NewContext(ctx, w)
	if arm.Guest != nil {
		preparation.Evaluator = func(source string, modules []language.GuestModule) (string, error) {
			return evaluate(ctx, arm, source, modules)
		}
	}
	return preparation
}

// evaluate shares nothing with the agent, whose own program may be in the middle of a call.
func evaluate(ctx context.Context, arm *language.Registered, source string, modules []language.GuestModule) (string, error) {
	component, err := loadGuest(arm.Guest)
	if err != nil {
		return "", err
	}
	linker, err := sharedLinker()
	if err != nil {
		return "", err
	}
	options := Options{Language: arm, Limits: config.DefaultProgramLimits}
	for _, row := range operation.Table {
		options.Grants.Withheld = append(options.Grants.Withheld, row.ID)
	}
	t := &turn{ctx: ctx, sandbox: &Sandbox{options: options}, output: newOutput(), system: system.New(system.Options{})}
	t.output.outEnds = excerpt.NewEnds(evaluationEnds)
	fault, err := t.fault(linker.Run(ctx, component, t.limited(wasm.Call{Export: "run", Args: []any{source, modules}})))
	if err != nil {
		return "", err
	}
	if fault != nil {
		_, _, fault.Stderr = t.output.close()
		return "", &language.EvaluationError{Fault: fault}
	}
	return t.output.outEnds.String(), nil
}
