package sandbox

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sdk"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/wasm"
	"example.com/gg/internal/workspace/system"
)

// witPackage starts the name of each of gg's interfaces.
const witPackage = "gg:sandbox/"

// failureEnds is how much of each end of an operation's failure a program gets, in bytes. It may quote an argument.
const failureEnds = 32 << 10

// Observer sees each operation that a program calls, refused or not. Its time is not the guest's.
type Observer interface {
	// Started comes after a program is prepared, and before any of it runs. An error keeps it from running.
	Started() error
	// Called comes before the gate. An error stops the program as a fault of gg's.
	Called(id string, args []any) error
	// Returned gets the failure that the program will see, or nil.
	Returned(id string, failure *apierror.Error) error
}

// turn is the host's side of one running program.
type turn struct {
	ctx      context.Context
	sandbox  *Sandbox
	output   *output
	observer Observer
	system   *system.System
	// claim, if set, is that of its lane in a race.
	claim    func() error
	calls    int
	callTime callTime
	flights
	reports
}

// commit comes before all that a program does which can be seen from outside it. An error stops the program.
func (t *turn) commit() error {
	if t.claim == nil {
		return nil
	}
	return t.claim()
}

func turnOf(g *wasm.Guest) *turn { return g.Host.(*turn) }

var sharedLinker = sync.OnceValues(func() (*wasm.Linker, error) {
	imports := append(feedbackImports(), system.Imports(witPackage+"system", func(g *wasm.Guest) *system.System { return turnOf(g).system })...)
	imports = append(imports, overlapImports()...)
	for _, row := range operation.Imports() {
		imports = append(imports, wasm.Import{
			Interface: witPackage + row.Module(),
			Name:      strings.ReplaceAll(row.Key(), "_", "-"),
			Params:    sdk.MethodOf(row).Params(),
			Result:    sdk.MethodOf(row).Result(),
			Failure:   reflect.TypeFor[apierror.Error](),
			Call: func(g *wasm.Guest, args []reflect.Value) (reflect.Value, bool, error) {
				result, failure, err := turnOf(g).cross(g, row, args)
				if failure != nil {
					return reflect.ValueOf(*failure), true, err
				}
				return result, false, err
			},
		})
	}
	return wasm.NewLinker(imports)
})

// cross is every operation's way through the membrane: count, record, gate, call, record.
func (t *turn) cross(g *wasm.Guest, row operation.Row, args []reflect.Value) (result reflect.Value, failure *apierror.Error, err error) {
	if err := t.commit(); err != nil {
		return result, nil, err
	}
	if t.calls == MaxCalls {
		return result, &apierror.Error{Code: apierror.LimitExceeded, Operation: row.Key(), Message: tooManyCalls()}, nil
	}
	t.calls++
	g.OffTheClock(func() { result, failure, err = t.observe(row, args) })
	return result, failure, err
}

func (t *turn) observe(row operation.Row, args []reflect.Value) (result reflect.Value, failure *apierror.Error, err error) {
	if t.observer != nil {
		if err = t.observer.Called(row.ID, interfaces(args)); err != nil {
			return result, nil, err
		}
	}
	result, failure, err = t.call(row, args)
	if t.observer != nil && err == nil {
		err = t.observer.Returned(row.ID, failure)
	}
	return result, failure, err
}

func (t *turn) call(row operation.Row, args []reflect.Value) (result reflect.Value, _ *apierror.Error, _ error) {
	ctx, cancel, err := t.admit(row, args)
	defer cancel()
	if err == nil {
		// As a Context already, ctx spares reflect a comparison of method sets.
		in := append(make([]reflect.Value, 0, 8), t.sandbox.receivers[sdk.MethodOf(row).Receiver()], reflect.ValueOf(&ctx).Elem())
		start := time.Now()
		t.sandbox.asking = 0
		out := sdk.MethodOf(row).Call(append(in, args...))
		t.callTime.count(row, args, time.Since(start)-t.sandbox.asking)
		if err, _ = out[len(out)-1].Interface().(error); err == nil {
			return out[0], nil, nil
		}
	}
	failure, err := t.failureOf(row, err)
	return result, failure, err
}

// admit is the gate. It returns the context for a call that may go ahead, and cancel must be called either way.
func (t *turn) admit(row operation.Row, args []reflect.Value) (ctx context.Context, cancel context.CancelFunc, _ error) {
	options := &t.sandbox.options
	ctx, cancel = t.ctx, func() {}
	if !options.Grants.Allows(row.ID) {
		return ctx, cancel, &apierror.Error{Code: apierror.Unavailable, Message: t.sandbox.withheld(row)}
	}
	if options.Refuse != nil {
		if why := options.Refuse(row); why != "" {
			return ctx, cancel, &apierror.Error{Code: apierror.Refused, Message: why}
		}
	}
	if why := t.overdue(row); why != "" {
		return ctx, cancel, &apierror.Error{Code: apierror.LimitExceeded, Message: why}
	}
	if _, bound := t.sandbox.receivers[sdk.MethodOf(row).Receiver()]; !bound {
		return ctx, cancel, fmt.Errorf("it is granted, but the agent has no %s", sdk.MethodOf(row).Receiver())
	}
	if !options.Deadline.IsZero() && !row.Reports {
		if ctx, cancel = context.WithDeadline(ctx, options.Deadline); time.Now().After(options.Deadline) {
			return ctx, cancel, context.DeadlineExceeded
		}
	}
	return ctx, cancel, t.sandbox.approve(ctx, row, args)
}

// failureOf parts what the program is told of a call's error from what is a fault of gg's.
func (t *turn) failureOf(row operation.Row, err error) (*apierror.Error, error) {
	switch failure, coded := errors.AsType[*apierror.Error](err); {
	case err == nil:
		return nil, nil
	case coded:
		return &apierror.Error{Code: failure.Code, Operation: row.Key(), Message: excerpt.Middle(failure.Message, failureEnds)}, nil
	case errors.Is(err, context.DeadlineExceeded) && t.ctx.Err() == nil:
		return &apierror.Error{Code: apierror.LimitExceeded, Operation: row.Key(), Message: runOutOfTime}, nil
	}
	return nil, fmt.Errorf("%s: %w", row.ID, err)
}

// withheld words a refusal, with the granted calls that come closest.
func (s *Sandbox) withheld(row operation.Row) string {
	grants, spell := s.options.Grants, s.options.Spell
	if spell == nil {
		spell = s.options.Language.Spell
	}
	if row.ID == operation.ToolCall.ID {
		return toolsWithheld
	}
	var instead []string
	if _, ending := row.Gate.(operation.Role); ending {
		for _, id := range grants.Endings() {
			instead = append(instead, spell(id))
		}
	} else if grants.Allows(row.Instead) {
		instead = append(instead, spell(row.Instead))
	}
	return notAvailable(spell(row.ID), instead)
}

func interfaces(values []reflect.Value) []any {
	plain := make([]any, len(values))
	for i, v := range values {
		plain[i] = v.Interface()
	}
	return plain
}
