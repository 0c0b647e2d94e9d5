package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/model/known"
	"example.com/gg/internal/record"
	"example.com/gg/internal/study/ledger"
	"example.com/gg/internal/study/results"
	"example.com/gg/internal/study/trial"
)

const (
	// meterPeriod is how often the cost of running trials is read.
	meterPeriod = 50 * time.Millisecond
	// maxFaultStreak is how many of a provider's faults in a row halt a model.
	maxFaultStreak = 5
)

// coordinator starts trials in order and keeps their results. One goroutine owns all its state.
type coordinator struct {
	Options
	planned int
	ceiling float64

	queue []Trial
	// reclaimed says, by id, where the trials stand that an earlier coordinator left with workers.
	reclaimed map[string]Standing
	running   map[*attempt]bool
	ended     chan *attempt
	// verdicts holds those of the finished trials by id, and tally counts them.
	verdicts map[string]trial.Verdict
	tally    map[trial.Verdict]int
	ledger   *ledger.Ledger
	// streaks counts, by model, the provider's faults since its last verdict.
	streaks map[string]int
	outcome Outcome
}

// attempt is a trial that has begun. Its own goroutine sets result and err, and then hands it back.
type attempt struct {
	Trial
	meter  *ledger.Meter
	cancel context.CancelFunc
	result *trial.Result
	err    error
}

func newCoordinator(survey *Survey, options Options) (c *coordinator, err error) {
	c = &coordinator{
		Options: options, planned: survey.manifest.Planned(), ceiling: survey.manifest.MaxCost,
		reclaimed: survey.reclaimed, running: map[*attempt]bool{}, ended: make(chan *attempt),
		verdicts: map[string]trial.Verdict{}, tally: map[trial.Verdict]int{}, streaks: map[string]int{},
		outcome: Outcome{Left: len(survey.Pending), Halted: map[string]string{}},
	}
	for id, result := range survey.Finished {
		c.verdicts[id] = result.Verdict
		c.tally[result.Verdict]++
	}
	c.queue = slices.Clone(survey.Pending)
	c.ledger, _, err = ledger.Open(options.Dir, slices.Collect(maps.Values(survey.Finished)))
	return c, err
}

// run returns once no trial is running. The error is the first from the runner or the disk.
func (c *coordinator) run(ctx context.Context) (_ *Outcome, failure error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	fail := func(err error) {
		if err != nil {
			failure = cmp.Or(failure, err)
			stop()
		}
	}
	ticks := time.NewTicker(meterPeriod)
	defer ticks.Stop()
	// What workers have already is followed whatever the limits, since nothing else could count it or cut it off.
	c.queue = slices.DeleteFunc(c.queue, func(t Trial) bool {
		if c.reclaimed[t.ID] == Gone || ctx.Err() != nil {
			return false
		}
		fail(c.start(ctx, t))
		return true
	})
	c.announce(nil)
	for {
		c.enforceCeiling()
		for len(c.queue) > 0 && len(c.running) < c.Workers && !c.outcome.AtCeiling && ctx.Err() == nil {
			next := c.queue[0]
			if c.queue = c.queue[1:]; c.outcome.Halted[next.Model] == "" {
				fail(c.start(ctx, next))
			}
		}
		if len(c.running) == 0 {
			break
		}
		select {
		case a := <-c.ended:
			fail(c.settle(a))
			c.announce(a.result)
		case <-ticks.C:
			c.announce(nil)
		}
	}
	c.outcome.Progress = c.progress()
	c.outcome.AtCeiling = c.outcome.AtCeiling && c.outcome.Left > 0
	return &c.outcome, failure
}

// enforceCeiling cuts off the running trials once the money is spent, but lets those finish that have only their check to go.
func (c *coordinator) enforceCeiling() {
	for a := range c.running {
		a.meter.Read()
	}
	if !ledger.Reached(c.ledger.Total(), c.ceiling) {
		return
	}
	c.outcome.AtCeiling = true
	for a := range c.running {
		if !a.meter.Ended() && c.reclaimed[a.ID] != Done {
			a.cancel()
		}
	}
}

func (c *coordinator) start(ctx context.Context, t Trial) error {
	if err := setAside(c.Dir, t.ID); err != nil {
		return err
	}
	if verdict, retried := c.verdicts[t.ID]; retried {
		c.tally[verdict]--
	}
	dir := results.TrialDir(c.Dir, t.ID)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	a := &attempt{Trial: t, meter: c.ledger.Meter(dir)}
	ctx, a.cancel = context.WithCancel(ctx)
	c.running[a] = true
	go func() {
		a.result, a.err = c.work(ctx, t, dir)
		c.ended <- a
	}()
	return nil
}

// work runs a trial and stores its result. It gives neither a result nor an error for one that was cut off.
func (c *coordinator) work(ctx context.Context, t Trial, dir string) (*trial.Result, error) {
	result, err := c.Runner.Run(ctx, t.Spec, t.task, dir)
	switch {
	case ctx.Err() != nil && (err != nil || result.Status == record.Canceled):
		return nil, nil
	case err == nil && result.ID != t.ID:
		err = fmt.Errorf("the runner gave the result of %q", result.ID)
	case err == nil:
		err = writeJSON(filepath.Join(dir, results.ResultFile), result)
	}
	if err != nil {
		return nil, fmt.Errorf("the trial %s: %w", t.ID, err)
	}
	return &result, nil
}

func (c *coordinator) settle(a *attempt) error {
	a.cancel()
	delete(c.running, a)
	a.meter.Read()
	if a.result == nil {
		c.outcome.CutOff++
		return a.err
	}
	if a.result.Cost != nil {
		a.meter.Charge(*a.result.Cost)
	}
	c.outcome.Left--
	c.tally[a.result.Verdict]++
	c.judgeModel(a)
	return nil
}

// judgeModel halts a model whose provider would fault every trial, or whose cost the ceiling cannot see.
func (c *coordinator) judgeModel(a *attempt) {
	switch fault := a.result.Fault; {
	case fault == nil && c.ceiling > 0 && a.unmetered():
		c.outcome.Halted[a.Model] = "its server reports no usage, so the ceiling cannot hold"
	case fault == nil:
		c.streaks[a.Model] = 0
	case fault.Kind != trial.ProviderFault || a.Recording != "" || c.outcome.Halted[a.Model] != "":
	case a.result.Status == record.AuthError:
		c.outcome.Halted[a.Model] = "its key was refused: " + fault.Message
	default:
		if c.streaks[a.Model]++; c.streaks[a.Model] == maxFaultStreak {
			c.outcome.Halted[a.Model] = fmt.Sprintf("its provider failed %d trials in a row: %s", maxFaultStreak, fault.Message)
		}
	}
}

// unmetered reports whether a model that has a price gave replies, and counted no token of them.
func (a *attempt) unmetered() bool {
	replies := a.result.Turns
	for errorType, count := range a.result.Errors {
		if strings.HasPrefix(errorType, "model_") {
			replies -= count
		}
	}
	prices := known.Facts(a.Settings.Model).Prices
	return a.Recording == "" && prices != nil && prices.Input+prices.Output > 0 && replies > 0 && a.result.Prompt()+a.result.Output == 0
}

func (c *coordinator) progress() Progress {
	return Progress{
		Planned: c.planned, Passed: c.tally[trial.Pass], Failed: c.tally[trial.Fail], Faulted: c.tally[trial.Faulted],
		Running: len(c.running), Spent: c.ledger.Total(),
	}
}

func (c *coordinator) announce(result *trial.Result) {
	if c.Watch != nil {
		progress := c.progress()
		progress.Result = result
		c.Watch(progress)
	}
}
