package sandbox

import (
	"cmp"
	"context"
	"time"

	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm"
)

// attempt is one run of one build of a program.
type attempt struct {
	*turn
	gate     *plainGate
	prepared language.Prepared
	end      error
}

func (s *Sandbox) execute(ctx context.Context, program language.Program, component *wasm.Component, prepared language.Prepared, outcome *Outcome) error {
	if _, err := sharedLinker(); err != nil {
		return err
	}
	s.files.NoteLoss("")
	if observer := s.options.Observer; observer != nil {
		if err := observer.Started(); err != nil {
			return err
		}
	}
	defer func(start time.Time) { outcome.RunTime = time.Since(start) }(time.Now())
	if prepared.Component == nil {
		return s.conclude(s.attempt(ctx, component, prepared, nil), outcome)
	}
	return s.runRace(ctx, program, component, prepared, outcome)
}

func (s *Sandbox) attempt(ctx context.Context, component *wasm.Component, prepared language.Prepared, claim func() error) *attempt {
	linker, _ := sharedLinker() // execute has seen it made
	t := &turn{ctx: ctx, sandbox: s, output: newOutput(), observer: s.options.Observer, claim: claim}
	gate := t.openDoor()
	return &attempt{t, gate, prepared, linker.Run(ctx, component, t.limited(wasm.Call{
		Export: "run", Args: []any{prepared.Source, prepared.Modules}, Files: gate.files, Env: s.environment(),
	}))}
}

func (s *Sandbox) conclude(t *attempt, outcome *Outcome) error {
	grounding := t.ground()
	outcome.Calls, outcome.ModuleErrors, outcome.Notices = t.calls, t.moduleErrors, t.gate.refusals
	if t.cancelled > 0 {
		outcome.Notices = append(outcome.Notices, callsCancelled(t.cancelled))
	}
	var stderr string
	outcome.Logs, outcome.LogsSuppressed, stderr = t.output.close()

	fault, err := t.fault(t.end)
	outcome.Printed = t.output.printed(fault != nil)
	if err = cmp.Or(err, grounding); fault == nil || err != nil {
		return err
	}
	fault.Stderr = stderr
	if t.prepared.Explain != nil {
		t.prepared.Explain(fault)
	}
	outcome.Failure = s.report(fault)
	return nil
}
