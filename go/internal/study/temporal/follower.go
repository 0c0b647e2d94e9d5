package temporal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/converter"

	"example.com/gg/internal/study/trial"
)

// follower takes one trial through its workflow.
type follower struct {
	runner *Runner
	execution
	spec  trial.Spec
	inbox inbox

	// seen is the id of the last event that was taken.
	seen int64
	// worker has, or had, the latest attempt.
	worker   string
	refusers []string
	closed   bool
	result   trial.Result
}

func (f *follower) start(ctx context.Context, pieces []piece) error {
	options := client.StartWorkflowOptions{
		ID: f.id, TaskQueue: f.TaskQueue,
		WorkflowIDReusePolicy:                    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
		WorkflowExecutionErrorWhenAlreadyStarted: true,
	}
	run, err := f.ExecuteWorkflow(ctx, options, workflowName, order{Version: version, Trial: f.spec.ID, Pieces: len(pieces)})
	if earlier, exists := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); exists {
		f.run = earlier.RunId
		held, err := f.holdings(ctx)
		if err != nil || len(held.inputs) >= held.order.Pieces && (held.finished || held.queue == f.TaskQueue) {
			return err
		}
		if err := f.TerminateWorkflow(ctx, f.id, f.run, "it is being started again"); err != nil && !isGone(err) {
			return err
		}
		return f.start(ctx, pieces)
	} else if err != nil {
		return fmt.Errorf("cannot start a workflow at %s: %w", f.Address, err)
	}
	f.run = run.GetRunID()
	for _, p := range pieces {
		if err := f.SignalWorkflow(ctx, f.id, f.run, inputSignal, p); err != nil {
			return fmt.Errorf("cannot send the trial to %s: %w", f.Address, err)
		}
	}
	return nil
}

// follow starts the workflow and reads its history until it closes. It outlasts a server's restart.
func (f *follower) follow(ctx context.Context, pieces []piece) error {
	err := persist(ctx, func() error { return f.start(ctx, pieces) })
	for err == nil && !f.closed {
		err = f.read(ctx, true, func(event *history.HistoryEvent) error { return f.take(ctx, event) })
		if err == nil && !f.closed && !pause(ctx) {
			err = ctx.Err()
		}
	}
	return err
}

// end stops a workflow that nobody waits for, and takes what has still come of its record, which has been paid for.
// It reports whether the folder now shows all that the workflow has cost.
func (f *follower) end(ctx context.Context, why error) bool {
	if f.closed {
		return true
	}
	if ctx.Err() != nil {
		why = context.Cause(ctx)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), watchInterval)
	defer cancel()
	if err := f.TerminateWorkflow(ctx, f.id, f.run, why.Error()); err != nil && !isGone(err) {
		f.tell("the workers could not be told to stop, and may finish the trials that they have")
		return false
	}
	if f.run == "" {
		if _, err := f.find(ctx); err != nil {
			return isGone(err)
		}
	}
	return f.collect(ctx) == nil
}

// find turns to the workflow's latest run.
func (f *follower) find(ctx context.Context) (enums.WorkflowExecutionStatus, error) {
	found, err := f.DescribeWorkflowExecution(ctx, f.id, "")
	f.run = found.GetWorkflowExecutionInfo().GetExecution().GetRunId()
	return found.GetWorkflowExecutionInfo().GetStatus(), err
}

// collect takes what workers have sent so far, and leaves the trial unfinished whatever else the history holds.
func (f *follower) collect(ctx context.Context) error {
	return f.read(ctx, false, func(event *history.HistoryEvent) error {
		if event.GetEventType() != enums.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED {
			return nil
		}
		return f.take(ctx, event)
	})
}

func (f *follower) tell(notice string) {
	if _, before := f.runner.told.LoadOrStore(notice, true); !before {
		f.runner.notice(notice)
	}
}

func (f *follower) take(ctx context.Context, event *history.HistoryEvent) error {
	if event.GetEventId() <= f.seen {
		return nil
	}
	f.seen = event.GetEventId()
	switch event.GetEventType() {
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED:
		name, p, err := signalled(event)
		if err != nil || name != outputSignal {
			return err
		}
		return f.inbox.take(f.run, p)
	case enums.EVENT_TYPE_ACTIVITY_TASK_STARTED:
		f.worker = event.GetActivityTaskStartedEventAttributes().GetIdentity()
	case enums.EVENT_TYPE_ACTIVITY_TASK_TIMED_OUT:
		f.tell(fmt.Sprintf("the worker %s went silent with %s", f.worker, f.spec.ID))
	case enums.EVENT_TYPE_ACTIVITY_TASK_FAILED:
		failure := event.GetActivityTaskFailedEventAttributes().GetFailure()
		if failure.GetApplicationFailureInfo().GetType() == refusedType {
			return f.refused(ctx, failure.GetMessage())
		}
		f.tell(fmt.Sprintf("the worker %s handed back %s: %s", f.worker, f.spec.ID, failure.GetMessage()))
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED:
		f.closed = true
		var done receipt
		if err := converter.GetDefaultDataConverter().FromPayloads(event.GetWorkflowExecutionCompletedEventAttributes().GetResult(), &done); err != nil {
			return err
		}
		return f.accept(done)
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_FAILED:
		f.closed = true
		failure := event.GetWorkflowExecutionFailedEventAttributes().GetFailure()
		if failure.GetApplicationFailureInfo().GetType() == lostType {
			f.result = f.spec.Faulted(trial.GGFault, failure.GetMessage())
			return nil
		}
		for failure.GetCause() != nil {
			failure = failure.GetCause()
		}
		return fmt.Errorf("the workflow %s failed: %s", f.id, failure.GetMessage())
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_TERMINATED, enums.EVENT_TYPE_WORKFLOW_EXECUTION_CANCELED, enums.EVENT_TYPE_WORKFLOW_EXECUTION_TIMED_OUT:
		f.closed = true
		return fmt.Errorf("the workflow %s was ended on the server: %s", f.id, cmp.Or(event.GetWorkflowExecutionTerminatedEventAttributes().GetReason(), "no reason was given"))
	}
	return nil
}

// refused leaves a trial to the other workers, and is an error once there are none.
func (f *follower) refused(ctx context.Context, why string) error {
	f.refusers = append(f.refusers, f.worker)
	workers, err := f.workers(ctx)
	if err == nil && len(workers) > 0 && !slices.ContainsFunc(workers, func(name string) bool { return !slices.Contains(f.refusers, name) }) {
		return fmt.Errorf("the worker %s refuses it, and no other takes it: %s", f.worker, why)
	}
	f.tell(fmt.Sprintf("the worker %s refuses a trial: %s", f.worker, why))
	return nil
}

func (f *follower) accept(done receipt) error {
	if done.Result.Version != trial.Version || done.Result.ID != f.spec.ID {
		return fmt.Errorf("the worker %s sent a result of version %d for %q: use the same gg", done.Worker, done.Result.Version, done.Result.ID)
	}
	if err := f.inbox.settle(f.run, done); err != nil {
		return fmt.Errorf("what the worker %s sent: %w", done.Worker, err)
	}
	if done.Result.RecordAbridged {
		f.tell(fmt.Sprintf("the record of %s is abridged: %s", f.spec.ID, errFull))
	}
	if done.Omitted != "" {
		f.tell(fmt.Sprintf("the final workspace of %s is not kept: %s", f.spec.ID, done.Omitted))
	}
	f.result = done.Result
	return nil
}

// isGone reports whether the workflow that a request named has closed.
func isGone(err error) bool {
	_, gone := errors.AsType[*serviceerror.NotFound](err)
	return gone
}

// isPassing reports whether a request failed only because the server is away or busy.
func isPassing(err error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		switch err.(type) {
		case *serviceerror.Unavailable, *serviceerror.DeadlineExceeded, *serviceerror.ResourceExhausted, *serviceerror.Canceled:
			return true
		}
		if errors.Is(err, context.DeadlineExceeded) {
			return true
		}
	}
	return false
}
