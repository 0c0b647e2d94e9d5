package temporal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/config"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/study/tempdir"
	"example.com/gg/internal/study/trial"
)

// sendInterval is how often a growing record is sent, and so how late the cost ceiling learns of a reply.
const sendInterval = 500 * time.Millisecond

// WorkerOptions are a worker's own choices. No payload changes them.
type WorkerOptions struct {
	Server
	// Name is how coordinators and the server know the worker. It is PID@HOST if blank.
	Name string
	// Parallel is how many trials it runs at once.
	Parallel    int
	Confinement config.Confinement
	// BaseURLs, as PROVIDER=URL or VARIABLE=URL, may have this worker's keys, as may the providers' own servers and those in its environment.
	BaseURLs []string
	// Log takes a line for a person. Calls may overlap.
	Log func(string)
}

// Worker runs the trials of a task queue.
type Worker struct {
	options      WorkerOptions
	destinations []provider.Destination
	server       *connection
	temp         *tempdir.Folder
	// life ends when the worker is told to stop.
	life     context.Context
	attempts sync.WaitGroup
	// arms holds the ids of those whose toolchains have worked.
	arms sync.Map
}

// NewWorker connects. It moves the process's TMPDIR into the worker's folder.
func NewWorker(ctx context.Context, options WorkerOptions) (*Worker, error) {
	var destinations []provider.Destination
	for _, text := range options.BaseURLs {
		destination, err := provider.ParseDestination(text)
		if err != nil {
			return nil, fmt.Errorf("--allow-base-url: %w", err)
		}
		destinations = append(destinations, destination)
	}
	settings, anchorErr := config.Default(), options.Confinement.AnchorHere()
	settings.Confinement = options.Confinement
	if err := errors.Join(anchorErr, trial.Hidden(settings), settings.Enforceable()); err != nil {
		return nil, err
	}
	server, err := options.dial(ctx, options.Name)
	if err != nil {
		return nil, err
	}
	temp, err := tempdir.Enter()
	if err != nil {
		server.Close()
		return nil, err
	}
	return &Worker{options: options, destinations: destinations, server: server, temp: temp}, nil
}

// Close removes the worker's folder.
func (w *Worker) Close() error {
	w.server.Close()
	return w.temp.Close()
}

// Serve takes trials until ctx ends, and then hands back those that are running.
func (w *Worker) Serve(ctx context.Context) error {
	life, stop := context.WithCancel(ctx)
	w.life = life
	fatal := make(chan error, 1)
	poller := worker.New(w.server.Client, w.server.TaskQueue, worker.Options{
		MaxConcurrentActivityExecutionSize: w.options.Parallel,
		// A dead worker's workflows wait this long for it.
		StickyScheduleToStartTimeout: 2 * time.Second,
		// Trials may keep every core busy.
		DeadlockDetectionTimeout: requestTimeout,
		WorkerStopTimeout:        requestTimeout,
		OnFatalError:             func(err error) { fatal <- err },
	})
	poller.RegisterWorkflowWithOptions(conduct, workflow.RegisterOptions{Name: workflowName})
	poller.RegisterActivityWithOptions(w.attempt, activity.RegisterOptions{Name: activityName})
	err := poller.Start()
	if err == nil {
		w.logf("the worker %s polls %s", w.server.identity, w.server.Server)
		err = w.watchServer(fatal)
	}
	stop()
	poller.Stop()
	w.attempts.Wait()
	return err
}

// watchServer says when the server goes and comes back, which the SDK rides out in silence.
func (w *Worker) watchServer(fatal <-chan error) error {
	for away, ticks := false, time.Tick(watchInterval); ; {
		select {
		case <-w.life.Done():
			return nil
		case err := <-fatal:
			return fmt.Errorf("cannot poll %s: %w", w.server.Server, err)
		case <-ticks:
		}
		_, err := w.server.workers(w.life)
		if err != nil && !away && w.life.Err() == nil {
			w.logf("the Temporal server at %s does not answer; still trying", w.server.Address)
		} else if err == nil && away {
			w.logf("the Temporal server answers again")
		}
		away = err != nil
	}
}

func (w *Worker) logf(format string, args ...any) { w.options.Log(fmt.Sprintf(format, args...)) }

// attempt is the activity.
func (w *Worker) attempt(ctx context.Context, o order) (receipt, error) {
	w.attempts.Add(1)
	defer w.attempts.Done()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(w.life, func() { cancel(nil) })()
	info := activity.GetInfo(ctx)
	go func() { cancel(w.server.keepAlive(ctx, info)) }()

	done, err := w.run(ctx, o)
	switch {
	case err == nil:
		w.logf("%s: %s", o.Trial, done.Result.Verdict)
		// The SDK would give up on a result sooner than the server gives up on its worker.
		if persist(ctx, func() error { return w.server.CompleteActivity(ctx, info.TaskToken, done, nil) }) == nil {
			err = activity.ErrResultPending
		}
	case w.life.Err() != nil:
		w.logf("%s: handed back", o.Trial)
		err = sdk.NewApplicationError("it was told to stop", stoppedType)
	case failureType(err) == refusedType:
		w.logf("%s: refused: %s", o.Trial, cause(err))
	case errors.Is(context.Cause(ctx), errCutOff):
		err = errCutOff
		w.logf("%s: given up: %s", o.Trial, err)
	case ctx.Err() != nil || isGone(err):
		w.logf("%s: cancelled", o.Trial)
	default:
		w.logf("%s: given up: %s", o.Trial, err)
	}
	return done, err
}

func (w *Worker) run(ctx context.Context, o order) (done receipt, err error) {
	refuse := func(err error) error { return sdk.NewApplicationError(err.Error(), refusedType) }
	if o.Version != version {
		return done, refuse(fmt.Errorf("the coordinator speaks version %d, and this worker version %d: use the same gg", o.Version, version))
	}
	of := activity.GetInfo(ctx).WorkflowExecution
	out := &outbox{execution: execution{w.server, of.ID, of.RunID}, attempt: o.Attempt}
	held, err := out.holdings(ctx)
	if err != nil {
		return done, err
	}
	spec, t, err := unpackTrial(held.inputs)
	if err == nil {
		err = w.admit(ctx, &spec, t)
	}
	done = receipt{Attempt: o.Attempt, Worker: w.server.identity}
	if err == nil {
		if stray := w.lendKeys(&spec); stray != nil {
			w.logf("%s: %s", o.Trial, stray)
			done.Result = spec.Faulted(trial.ProviderFault, stray.Error())
			return done, nil
		}
		out.dir, err = os.MkdirTemp("", "trial-")
	}
	if ctx.Err() != nil {
		return done, ctx.Err()
	} else if err != nil {
		return done, refuse(err)
	}
	defer func() {
		if err := disk.RemoveAll(out.dir); err != nil {
			w.logf("%s: %s", o.Trial, err)
		}
	}()
	out.spent = held.spent
	w.logf("%s: started", o.Trial)

	// A trial whose record cannot be sent is stopped, since nothing would count its cost.
	running, stop := context.WithCancelCause(ctx)
	sending, stopSending := context.WithCancel(running)
	var sender sync.WaitGroup
	sender.Go(func() {
		every(sending, sendInterval, func() {
			if out.spent.signals >= maxLiveSignals {
				return
			}
			if err := out.sendRecord(ctx); err != nil {
				stop(err)
			}
		})
	})
	done.Result, err = trial.Run(running, spec, t, out.dir)
	stopSending()
	sender.Wait()
	if stop(nil); err != nil {
		return done, context.Cause(running)
	}
	err = out.finish(ctx, &done)
	return done, err
}

// every calls do at each interval until ctx ends.
func every(ctx context.Context, interval time.Duration, do func()) {
	for ticks := time.Tick(interval); ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-ticks:
			do()
		}
	}
}
