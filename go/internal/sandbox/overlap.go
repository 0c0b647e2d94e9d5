package sandbox

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/wasm"
)

// The limits on one program's calls that overlap. At either of the first two, the next waits to begin.
const (
	MaxInFlight         = 256
	MaxCommandsInFlight = 16
	// MaxHeldBytes bounds the arguments of those in flight, with the results that the program has not taken.
	MaxHeldBytes = 1 << 30
)

// OverlapObserver is an Observer that follows calls that overlap. Any other hears of each only once it has ended.
type OverlapObserver interface {
	// Began comes before the gate. Numbers count from 1 in each program.
	Began(number uint32, id string, args []any) error
	// Ending comes just before that call's Called and Returned.
	Ending(number uint32, took time.Duration)
}

// toolCall, commandCall and ended are the WIT's records.
type (
	toolCall    struct{ Server, Tool, Arguments string }
	commandCall struct {
		Command     string
		TimeoutSecs *float64
		Stdin       *string
	}
	ended struct {
		ID      uint32
		Reply   *string
		Ran     *shell.Result
		Failure *apierror.Error
	}
)

// flight is a call that has begun. Only its slow middle runs off the guest's thread.
type flight struct {
	ended
	row   operation.Row
	args  []reflect.Value
	since time.Time
	took  time.Duration
	// finish fills in its result.
	finish func() error
	cancel context.CancelFunc
	held   int64
}

// flights are one program's calls that overlap.
type flights struct {
	last uint32
	// flying have not ended. landed have, in that order, and wait to be taken.
	flying   map[uint32]*flight
	landed   []*flight
	commands int
	landing  chan *flight
	held     atomic.Int64
	// cancelled counts those that the program did not outlast.
	cancelled int
}

func overlapImports() []wasm.Import {
	const overlap = witPackage + "overlap"
	return []wasm.Import{
		fallible(wasm.Func(overlap, "begin", func(g *wasm.Guest, tool *toolCall, command *commandCall) (id uint32, err error) {
			g.OffTheClock(func() { id, err = turnOf(g).begin(tool, command) })
			return id, err
		})),
		fallible(wasm.Func(overlap, "wait", func(g *wasm.Guest, id *uint32, secs *float64) (e *ended, err error) {
			g.OffTheClock(func() { e, err = turnOf(g).wait(id, secs) })
			return e, err
		})),
	}
}

// fallible has an import's *apierror.Error go to the guest.
func fallible(imported wasm.Import) wasm.Import {
	call := imported.Call
	imported.Failure = reflect.TypeFor[apierror.Error]()
	imported.Call = func(g *wasm.Guest, args []reflect.Value) (reflect.Value, bool, error) {
		v, _, err := call(g, args)
		if failure, failed := err.(*apierror.Error); failed {
			return reflect.ValueOf(*failure), true, nil
		}
		return v, false, err
	}
	return imported
}

func (t *turn) begin(tool *toolCall, command *commandCall) (uint32, error) {
	if err := t.commit(); err != nil {
		return 0, err
	}
	f := &flight{row: operation.ToolCall}
	var given any = tool
	if tool == nil {
		f.row, _ = operation.Find("shell.shell")
		given = cmp.Or(command, &commandCall{})
	}
	for _, arg := range reflect.ValueOf(given).Elem().Fields() {
		f.args = append(f.args, arg)
		if text := reflect.Indirect(arg); text.Kind() == reflect.String {
			f.held += int64(text.Len())
		}
	}
	if t.calls == MaxCalls {
		return 0, &apierror.Error{Code: apierror.LimitExceeded, Operation: f.row.Key(), Message: tooManyCalls()}
	}
	t.calls++
	if t.flying == nil {
		t.flying, t.landing = map[uint32]*flight{}, make(chan *flight, MaxInFlight)
	}
	hasRoom := func() bool { return len(t.flying) < MaxInFlight && (tool != nil || t.commands < MaxCommandsInFlight) }
	if err := t.await(hasRoom, nil); err != nil {
		return 0, err
	}
	t.last++
	f.ID = t.last
	if observer, follows := t.observer.(OverlapObserver); follows {
		if err := observer.Began(f.ID, f.row.ID, interfaces(f.args)); err != nil {
			return 0, err
		}
	}
	t.launch(f)
	return f.ID, nil
}

// launch takes a call through the gate. Whatever comes of that, the call lands.
func (t *turn) launch(f *flight) {
	if t.flying[f.ID] = f; f.row.ID != operation.ToolCall.ID {
		t.commands++
	}
	ctx, cancel, err := t.admit(f.row, f.args)
	ctx, stop := context.WithCancel(ctx)
	f.cancel, f.since = func() { stop(); cancel() }, time.Now()
	t.callTime.count(f.row, f.args, 0)
	if t.held.Add(f.held) > MaxHeldBytes && err == nil {
		err = apierror.New(apierror.LimitExceeded, "%s", tooMuchHeld("was not made"))
	}
	var run func()
	if err == nil && f.row.ID == operation.ToolCall.ID {
		run = t.prepareTool(ctx, f)
	} else if err == nil {
		run, err = t.prepareCommand(ctx, f)
	}
	if err != nil {
		f.finish = func() error { return err }
		t.landing <- f
		return
	}
	go func() {
		run()
		f.took = time.Since(f.since)
		t.landing <- f
	}()
}

func (t *turn) prepareTool(ctx context.Context, f *flight) (run func()) {
	call := t.sandbox.receivers[reflect.TypeFor[operation.ToolFunc]()].Interface().(operation.ToolFunc)
	return func() {
		reply, err := call(ctx, f.args[0].String(), f.args[1].String(), f.args[2].String())
		if err = cmp.Or(err, t.hold(f, len(reply))); err == nil {
			f.Reply = &reply
		}
		f.finish = func() error { return err }
	}
}

func (t *turn) prepareCommand(ctx context.Context, f *flight) (run func(), err error) {
	run, finish, err := t.sandbox.shell.Begin(ctx, f.args[0].String(), f.args[1].Interface().(*float64), f.args[2].Interface().(*string))
	f.finish = func() error {
		result, err := finish()
		if err = cmp.Or(err, t.hold(f, len(result.Output)+len(result.Stdout)+len(result.Stderr))); err == nil {
			f.Ran = &result
		}
		return err
	}
	return run, err
}

// hold counts a result in the place of its call's arguments, if there is room.
func (t *turn) hold(f *flight, size int) (err error) {
	if t.held.Add(int64(size)-f.held) > MaxHeldBytes {
		t.held.Add(-int64(size))
		size, err = 0, apierror.New(apierror.LimitExceeded, "%s", tooMuchHeld("was made, but its result is dropped"))
	}
	f.held = int64(size)
	return err
}

// await lands calls until done holds, or the time is up. An error is a fault of gg's, or the context's.
func (t *turn) await(done func() bool, timeUp <-chan time.Time) error {
	if done() {
		return nil
	}
	start := time.Now()
	t.sandbox.asking = 0
	defer func() { t.callTime.spent += time.Since(start) - t.sandbox.asking }()
	defer t.sandbox.shell.Attend(t.ctx)()
	for !done() {
		select {
		case f := <-t.landing:
			if err := t.land(f); err != nil {
				return err
			}
		case <-timeUp:
			return nil
		case <-t.ctx.Done():
			return t.ctx.Err()
		}
	}
	return nil
}

// land finishes a call, and has it observed.
func (t *turn) land(f *flight) (err error) {
	defer f.cancel()
	if delete(t.flying, f.ID); f.row.ID == operation.ToolCall.ID {
		t.callTime.raise = max(t.callTime.raise, f.took)
	} else {
		t.commands--
	}
	// A call that the run's end cut off stays in the record as one that had begun.
	if err := t.ctx.Err(); err != nil {
		_ = f.finish()
		return err
	}
	if observer, follows := t.observer.(OverlapObserver); follows {
		observer.Ending(f.ID, f.took)
	}
	if t.observer != nil {
		err = t.observer.Called(f.row.ID, interfaces(f.args))
	}
	failure := f.finish()
	if errors.Is(failure, context.Canceled) && t.ctx.Err() == nil {
		failure, t.cancelled = apierror.New(apierror.Other, endedFirst), t.cancelled+1
	}
	if err == nil {
		f.Failure, err = t.failureOf(f.row, failure)
	}
	if err == nil && t.observer != nil {
		err = t.observer.Returned(f.row.ID, f.Failure)
	}
	f.args, f.finish, t.landed = nil, nil, append(t.landed, f)
	return err
}

func (t *turn) wait(id *uint32, secs *float64) (*ended, error) {
	wanted := func(f *flight) bool { return id == nil || f.ID == *id }
	if !slices.ContainsFunc(t.landed, wanted) && (len(t.flying) == 0 || id != nil && t.flying[*id] == nil) {
		return nil, &apierror.Error{Code: apierror.NotFound, Operation: "wait", Message: nothingToWaitFor}
	}
	var timeUp <-chan time.Time
	if secs != nil && !math.IsNaN(*secs) && len(t.landing) == 0 {
		timeUp = time.After(config.Seconds(min(max(*secs, 0), shell.MaxTimeout.Seconds())).Duration())
	}
	if err := t.await(func() bool { return slices.ContainsFunc(t.landed, wanted) }, timeUp); err != nil {
		return nil, err
	}
	i := slices.IndexFunc(t.landed, wanted)
	if i < 0 {
		return nil, nil
	}
	f := t.landed[i]
	t.landed = slices.Delete(t.landed, i, i+1)
	t.held.Add(-f.held)
	return &f.ended, nil
}

// ground cancels the calls that are still in flight, and waits for them to end.
func (t *turn) ground() (err error) {
	for _, f := range t.flying {
		f.cancel()
	}
	for len(t.flying) > 0 {
		err = cmp.Or(err, t.land(<-t.landing))
	}
	return err
}
