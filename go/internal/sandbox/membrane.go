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
	calls    int
	callTime callTime
	reports
}

func turnOf(g *wasm.Guest) *turn { return g.Host.(*turn) }

var sharedLinker = sync.OnceValues(func() (*wasm.Linker, error) {
	imports := append(feedbackImports(), system.Imports(witPackage+"system", func(g *wasm.Guest) *system.System { return turnOf(g).system })...)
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
	if !t.sandbox.options.Grants.Allows(row.ID) {
		return result, &apierror.Error{Code: apierror.Unavailable, Operation: row.Key(), Message: t.sandbox.withheld(row)}, nil
	}
	if refuse := t.sandbox.options.Refuse; refuse != nil {
		if why := refuse(row); why != "" {
			return result, &apierror.Error{Code: apierror.Refused, Operation: row.Key(), Message: why}, nil
		}
	}
	if why := t.overdue(row); why != "" {
		return result, &apierror.Error{Code: apierror.LimitExceeded, Operation: row.Key(), Message: why}, nil
	}
	receiver, bound := t.sandbox.receivers[sdk.MethodOf(row).Receiver()]
	if !bound {
		return result, nil, fmt.Errorf("%s is granted, but the agent has no %s", row.ID, sdk.MethodOf(row).Receiver())
	}
	ctx := t.ctx
	outOfTime := &apierror.Error{Code: apierror.LimitExceeded, Operation: row.Key(), Message: runOutOfTime}
	if deadline := t.sandbox.options.Deadline; !deadline.IsZero() && !row.Reports {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
		if time.Now().After(deadline) {
			return result, outOfTime, nil
		}
	}
	err := t.sandbox.approve(ctx, row, args)
	if err == nil {
		// As a Context already, ctx spares reflect a comparison of method sets.
		in := append(make([]reflect.Value, 0, 8), receiver, reflect.ValueOf(&ctx).Elem())
		start := time.Now()
		t.sandbox.asking = 0
		out := sdk.MethodOf(row).Call(append(in, args...))
		t.callTime.count(row, args, time.Since(start)-t.sandbox.asking)
		if err, _ = out[len(out)-1].Interface().(error); err == nil {
			return out[0], nil, nil
		}
	}
	if failure, ok := errors.AsType[*apierror.Error](err); ok {
		return result, &apierror.Error{Code: failure.Code, Operation: row.Key(), Message: excerpt.Middle(failure.Message, failureEnds)}, nil
	}
	if errors.Is(err, context.DeadlineExceeded) && t.ctx.Err() == nil {
		return result, outOfTime, nil
	}
	return result, nil, fmt.Errorf("%s: %w", row.ID, err)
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
