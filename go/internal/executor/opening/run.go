package opening

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/views"
)

// Run runs the opening program and returns it. Its views are left pending in box.Views(), for the caller's EndTurn.
// Any error is a fault of gg's, or ctx's.
func (p Plan) Run(ctx context.Context, box *sandbox.Sandbox) (source string, err error) {
	source, _, err = p.RunTimed(ctx, box)
	return source, err
}

// RunTimed is Run, and also says how long the program took to become machine code, even if it then failed.
func (p Plan) RunTimed(ctx context.Context, box *sandbox.Sandbox) (source string, preparation time.Duration, err error) {
	if p.Empty() {
		return "", 0, errors.New("the opening program has no view to open")
	}
	if source, err = p.arm.OpeningProgram(p.program); err != nil {
		return "", 0, err
	}
	outcome, err := box.RunOwn(p.Bound(ctx), source)
	if err == nil {
		err = p.missing(box.Views())
	}
	return source, outcome.CompileTime + outcome.EngineTime, err
}

// missing names the views that the program should have opened and did not.
func (p Plan) missing(open *views.Views) error {
	var problems []error
	expect := func(kind views.Kind, label string) {
		if !slices.Contains(open.Labels(kind), label) {
			problems = append(problems, fmt.Errorf("the opening program did not open the %s view %q", kind, label))
		}
	}
	if p.program.Tree != nil {
		expect(views.KindText, TreeLabel)
	}
	for _, key := range p.program.Docs {
		expect(views.KindDocs, key)
	}
	return errors.Join(problems...)
}
