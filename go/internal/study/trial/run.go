package trial

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model/known"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/record"
	"example.com/gg/internal/study/task"
)

// WorkspaceDir is the copy of the final workspace in a trial's folder. The record is beside it, under record.FileName.
const WorkspaceDir = "workspace"

// Run runs a trial. It writes the record into dir as it grows, and then a copy of the final workspace.
// A fault is a Result like any other: the error is only ever ctx's, and then there is no result.
func Run(ctx context.Context, spec Spec, t *task.Task, dir string) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	a := &attempt{spec: spec, task: t, dir: dir, result: spec.blank()}
	err := a.run(ctx)
	switch fault, attributed := errors.AsType[*Fault](err); {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case attributed:
		return a.result.faulted(fault.Kind, fault.Message), nil
	case err != nil:
		return a.result.faulted(GGFault, err.Error()), nil
	}
	return a.result, nil
}

// attempt is a trial under way. An error of its methods is gg's fault, unless it is a *Fault.
type attempt struct {
	spec     Spec
	task     *task.Task
	dir      string
	settings *config.Config
	scratch  scratch
	result   Result
}

func (a *attempt) run(ctx context.Context) (err error) {
	if err := a.clear(); err != nil {
		return err
	}
	if a.settings, err = a.spec.settings(); err != nil {
		return err
	}
	if err := Hidden(a.settings, a.task.Dir, a.dir); err != nil {
		return err
	}
	if err := a.spec.Matches(ctx, a.task); err != nil {
		return err
	}
	if a.scratch, err = newScratch(); err != nil {
		return err
	}
	defer a.scratch.remove()
	workspace := a.scratch.path(WorkspaceDir)
	if err := a.task.WriteWorkspace(workspace); err != nil {
		return err
	}
	err = a.work(ctx, workspace)
	if ctx.Err() != nil || a.result.Status == "" {
		return err
	}
	if err := cmp.Or(err, keep(workspace, filepath.Join(a.dir, WorkspaceDir))); err != nil {
		return err
	}
	if a.result.Check, err = runCheck(ctx, a.task, workspace, a.settings.Confinement); err != nil && !a.onlyTheAgentLacks(ctx) {
		return err
	}
	if a.result.Verdict = Fail; a.result.Check.Passed() {
		a.result.Verdict = Pass
	}
	return nil
}

// onlyTheAgentLacks reports whether the check ended for want of a command that was the agent's to keep or to make: one that
// the starting workspace has, or that the check does not want with the task's solution.
func (a *attempt) onlyTheAgentLacks(ctx context.Context) bool {
	if a.result.Check == nil {
		return false
	} else if !a.task.HasSolution() {
		return a.task.StartsWith(filepath.Base(a.result.Check.missingTool()))
	}
	solved, err := checkFresh(ctx, a.task, a.settings.Confinement, a.task.WriteWorkspace, a.task.WriteSolution)
	return err == nil && solved.Passed()
}

// clear takes away what an earlier attempt left.
func (a *attempt) clear() error {
	return errors.Join(
		os.MkdirAll(a.dir, 0o700), os.RemoveAll(filepath.Join(a.dir, record.FileName)), os.RemoveAll(filepath.Join(a.dir, WorkspaceDir)))
}

// work runs the agent, and notes its totals.
func (a *attempt) work(ctx context.Context, workspace string) error {
	if err := a.chooseModel(); err != nil {
		return err
	}
	copied := &recordCopy{path: filepath.Join(a.dir, record.FileName)}
	var blame blame
	run, err := agent.New(ctx, a.task.Prompt, workspace, a.settings, agent.Options{
		Runs:     a.scratch.path(runsDir),
		Listener: func(line []byte) { copied.add(line); blame.hear(line) },
		// A trial without one of its servers or skills would measure something else.
		Strict: true, OwnCaches: true, OwnInstructions: true, NoUndo: true,
	})
	if err != nil {
		return err
	}
	summary := run.Work(ctx)
	r := &a.result
	r.Status, r.Turns, r.Usage, r.Cost = summary.Status, summary.Turns, summary.Usage, summary.Cost
	r.CompileMs, r.DurationMs, r.Errors = summary.CompileMs, summary.DurationMs, summary.Errors
	r.GaveUp = blame.gaveUp
	if r.Cost == nil && r.Usage.Prompt()+r.Output == 0 {
		r.Cost = known.Facts(a.settings.Model).Cost(r.Usage)
	}
	return cmp.Or(copied.close(), blame.fault(summary, a.scratch.reclaim()))
}

// chooseModel puts the recording in place of the model if there is one, and otherwise sees that the provider can be called.
func (a *attempt) chooseModel() error {
	if a.spec.Recording != "" {
		path := a.scratch.path("recording.jsonl")
		a.settings.Model.Name = replay.Prefix + path
		return os.WriteFile(path, []byte(a.spec.Recording), 0o600)
	}
	if strings.HasPrefix(a.settings.Model.Name, replay.Prefix) {
		return errors.New("the model " + a.settings.Model.Name + " has no recording for this trial")
	}
	if _, err := provider.Open(a.settings.Model, a.settings.Patience()); err != nil {
		return &Fault{ProviderFault, err.Error()}
	}
	return nil
}
