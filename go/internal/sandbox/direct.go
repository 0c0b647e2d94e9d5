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
