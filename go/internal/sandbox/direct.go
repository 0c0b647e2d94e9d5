package sandbox

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sdk/session"
)

// Return is what came of an operation that no program called.
type Return struct {
	// Value is the operation's result, if it has one and did not fail.
	Value   reflect.Value
	Failure *apierror.Error
	Ending  *session.Ending
}

// Call takes one operation through the membrane without a guest. An error is a fault of gg's, or ctx's.
func (s *Sandbox) Call(ctx context.Context, row operation.Row, args []reflect.Value) (r Return, err error) {
	defer s.contain(&err)
	t := &turn{ctx: ctx, sandbox: s, observer: s.options.Observer}
	if err := errors.Join(s.checkWorkspace(), s.restoreTemp()); err != nil {
		return r, err
	}
	s.files.NoteLoss("")
	if r.Value, r.Failure, err = t.observe(row, args); err == nil && r.Failure != nil {
		err = s.checkWorkspace()
	}
	r.Ending = s.session.Take()
	return r, cmp.Or(ctx.Err(), err)
}

// Batch is some calls of outside tools that no program made, and that overlap.
type Batch struct {
	turn *turn
	ids  []uint32
}

// Begin begins a call of an outside tool for each list of arguments. The caller must Close the Batch, even after an error.
func (s *Sandbox) Begin(ctx context.Context, calls [][]reflect.Value) (b *Batch, err error) {
	b = &Batch{turn: &turn{ctx: ctx, sandbox: s, observer: s.options.Observer}}
	defer s.contain(&err)
	for _, args := range calls {
		id, err := b.turn.begin(&toolCall{args[0].String(), args[1].String(), args[2].String()}, nil)
		if err != nil {
			return b, err
		}
		b.ids = append(b.ids, id)
	}
	return b, nil
}

// Left counts the calls that Next has yet to return.
func (b *Batch) Left() int { return len(b.ids) }

// Next waits for the calls in their order.
func (b *Batch) Next() (r Return, err error) {
	e, err := b.turn.wait(&b.ids[0], nil)
	if err != nil {
		return r, err
	}
	if b.ids, r.Failure = b.ids[1:], e.Failure; e.Reply != nil {
		r.Value = reflect.ValueOf(*e.Reply)
	}
	return r, nil
}

// Close cancels what is left.
func (b *Batch) Close() error { return b.turn.ground() }
