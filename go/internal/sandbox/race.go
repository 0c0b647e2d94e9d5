package sandbox

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm"
)

// A compiled program is built for a quick start. If it then runs long and has done nothing that can be seen, it is built
// again for speed, and both builds run. The first to call gg, to change a file or to end is the program, and the other is
// stopped before that takes effect. So nothing happens twice, and what the loser has printed is dropped.

// A second build begins once a program has run for so many times as long as the engine took over the first. The second
// takes it about as much longer, cannot be cancelled, and slows the program while it lasts.
const optimiseAfter, leastBeforeOptimising = 10, 100 * time.Millisecond

var errLostRace = errors.New("the program's other build got further")

// race holds the quick lane and the optimised one.
type race struct {
	lanes  [2]lane
	mu     sync.Mutex
	winner *lane
}

type lane struct {
	ctx    context.Context
	cancel context.CancelFunc
	// busy is held while it uses anything of the sandbox's.
	busy sync.Mutex
}

// claim returns nil once the other lane has stopped for good, or else errLostRace.
func (r *race) claim(index int) error {
	own, other := &r.lanes[index], &r.lanes[1-index]
	r.mu.Lock()
	before := r.winner
	if before == nil {
		r.winner = own
	}
	r.mu.Unlock()
	if before == other {
		return errLostRace
	} else if before == nil {
		other.cancel()
		other.use(func() {})
	}
	return nil
}

// use waits until the lane is idle, and then does something unless it has been stopped.
func (l *lane) use(do func()) {
	l.busy.Lock()
	defer l.busy.Unlock()
	if l.ctx.Err() == nil {
		do()
	}
}

// runRace runs a program's quick build, and after a while its optimised one.
func (s *Sandbox) runRace(ctx context.Context, program language.Program, component *wasm.Component, prepared language.Prepared, outcome *Outcome) error {
	r := &race{}
	for i := range r.lanes {
		r.lanes[i].ctx, r.lanes[i].cancel = context.WithCancel(ctx)
		defer r.lanes[i].cancel()
	}
	second := make(chan *attempt, 1)
	arm, wait := s.options.Language, max(optimiseAfter*outcome.EngineTime, leastBeforeOptimising)
	defer time.AfterFunc(wait, func() { second <- s.runOptimised(r, arm, program, prepared) }).Stop()
	var winner *attempt
	r.lanes[0].use(func() { winner = s.attempt(r.lanes[0].ctx, component, prepared, func() error { return r.claim(0) }) })
	if r.claim(0) != nil {
		winner = <-second
	}
	if winner == nil {
		return cmp.Or(ctx.Err(), errors.New("the optimised build's run has panicked"))
	}
	return s.conclude(winner, outcome)
}

// runOptimised leaves every failure before the first effect to the quick build, whose stack has more to tell.
func (s *Sandbox) runOptimised(r *race, arm *language.Registered, program language.Program, prepared language.Prepared) (a *attempt) {
	own := &r.lanes[1]
	var err error
	defer s.contain(&err)
	if arm.Optimises {
		own.use(func() {
			preparation := NewPreparation(own.ctx, arm, &s.compile)
			preparation.Optimise = true
			prepared, err = arm.Arm.Prepare(preparation, program)
		})
	}
	if err != nil || own.ctx.Err() != nil {
		return nil
	}
	component, err := wasm.Optimising.Compile(prepared.Component)
	if err != nil {
		return nil
	}
	defer component.Close()
	own.use(func() { a = s.attempt(own.ctx, component, prepared, func() error { return r.claim(1) }) })
	if a != nil && a.end == nil && a.failure == nil {
		_ = r.claim(1)
	}
	return a
}
