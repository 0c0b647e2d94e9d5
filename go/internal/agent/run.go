// Package agent is the loop: ask the model for a program, run it, and show the model what it opened.
//
// All that an agent needs in order to go on is in its journal, which is committed to the run's record at every step.
// A run that is resumed therefore takes the same path through this package as one that never stopped.
package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/outside/mcpclient/oauth"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/memories"
	"example.com/gg/internal/workspace/checkpoint"
)

const (
	// rootID is the id of the agent that is given the task.
	rootID = "root"
	// treeID and boardID stand where an agent's id would, on the lines that are the run's own.
	treeID, boardID = "#tree", "#board"
	// In a run's folder: a file whose appearance cancels the run, the agents' /tmp, and the board's worktrees.
	cancelFile, tempFolder, worktreesFolder = "cancel", "tmp", "worktrees"
	cancelPoll                              = 100 * time.Millisecond
)

// Options say where a run is kept, and who watches it.
type Options struct {
	// Runs is the folder that holds each run's own folder.
	Runs string
	// Listener, if set, gets each line of the record as it is written.
	Listener func(line []byte)
	// Progress, if set, is told how many bytes of an agent's reply have come so far.
	Progress func(agent string, received int)
	// Approve decides the calls that need approval, for every agent.
	Approve sandbox.Approver
	// Tools go to every profile, beside its own MCP servers.
	Tools []*tools.Server
	// Strict refuses the launch if an MCP server does not start or a skill cannot be read, which is otherwise a warning.
	Strict bool
	// OwnCaches gives each agent's commands caches that no other has written, and that end with it.
	OwnCaches bool
	// OwnInstructions leaves out the AGENTS.md files of a repository that the workspace lies in.
	OwnInstructions bool
	// NoUndo keeps no copy of the workspace's files, so that changes are only named.
	NoUndo bool
	// Files are opened in the root agent's first window. A run that is resumed has its own.
	Files []string
	// ID, if set, is the one that a new run gets.
	ID string
	// FollowUp, if set, is one more task for a run that is resumed.
	FollowUp string
	// Defaults, if set, are the person's own settings. A run that is resumed takes from them what a record is not trusted with.
	Defaults *config.Config
	// Sitting is set while a person is at hand.
	Sitting *Sitting
}

// Run is a task that is ready to be worked on.
type Run struct {
	options         Options
	config          *config.Config
	task, workspace string
	record          *record.Writer
	profiles        map[string]*profile
	outside         *executor.Outside
	// conversation says that the run began in a Sitting, and returning that the root has yet to be told what happened since its last task.
	conversation, returning bool
	// lost says what of its own the root no longer has.
	lost string
	// modelless marks a run that is only asked for its prompt.
	modelless bool
	// deadline is zero unless the run's time is limited.
	deadline time.Time

	keeper *checkpoint.Keeper
	// unkept is the warning that keeper has failed.
	unkept sync.Once

	tree  *delegation.Tree
	board *board.Board
	// ready is closed once both have started.
	ready chan struct{}
	// cancel stops every agent at once, and stopSleeping ends awake, which every sleep on an issue watches.
	cancel, stopSleeping func()
	awake                context.Context

	mu     sync.Mutex
	stores map[string]*memories.Store
	halted *result
}

// New starts a run's MCP servers and its record. Its error is a refusal to launch, and leaves nothing behind.
func New(ctx context.Context, task, workspace string, settings *config.Config, options Options) (*Run, error) {
	r := &Run{options: options, config: settings, task: task, workspace: workspace, conversation: options.Sitting != nil}
	start, err := r.check()
	if err != nil {
		return nil, err
	}
	if err := opening.CheckFiles(ctx, r.root().Sandbox, r.root().Settings.Model.Images, options.Files); err != nil {
		return nil, err
	}
	if err := r.connect(ctx); err != nil {
		return nil, err
	}
	start.Run = options.ID
	if r.record, err = record.Create(options.Runs, rootID, start, r.recordOptions()); err != nil {
		r.disconnect()
	}
	return r, err
}

// Resume reopens a run. adjust may change the workspace and the configuration that the record holds.
func Resume(ctx context.Context, id string, adjust func(workspace *string, settings *config.Config) error, options Options) (_ *Run, err error) {
	r := &Run{options: options}
	if r.record, err = record.Reopen(options.Runs, id, r.recordOptions()); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, r.record.Close())
		}
	}()
	past := r.record.Past.Start
	r.task, r.workspace, r.options.Files = past.Task, past.Workspace, past.Files
	if r.config, err = Settings(past, cmp.Or(options.Defaults, config.Default())); err != nil {
		return nil, err
	}
	r.conversation, r.returning = past.Conversation, options.FollowUp != ""
	before := *r.config
	if err := adjust(&r.workspace, r.config); err != nil {
		return nil, err
	}
	trustNamedServers(r.config)
	switched := before.PlainCalls() != r.config.PlainCalls()
	for name, was := range before.Profiles {
		switched = switched || was.PlainCalls() != r.config.Profiles[name].PlainCalls()
	}
	if switched {
		return nil, fmt.Errorf("the run %s cannot go on with another reply mode: a resume changes none to or from %s", id, config.ReplyCalls)
	}
	start, err := r.check()
	if err != nil {
		return nil, err
	}
	if start.Language != past.Language {
		return nil, fmt.Errorf("the run %s is in %s, and cannot go on in %s", id, past.Language, start.Language)
	}
	if err := r.checkMembers(); err != nil {
		return nil, err
	}
	if err := os.RemoveAll(filepath.Join(r.record.Dir(), cancelFile)); err != nil {
		return nil, err
	}
	if err := r.connect(ctx); err != nil {
		return nil, err
	}
	start.Version, start.Run = record.Version, r.record.ID()
	r.record.Emit(rootID, record.SessionResumed(start))
	return r, nil
}

// Settings are those of a record, as far as it is trusted.
func Settings(past record.SessionStarted, defaults *config.Config) (*config.Config, error) {
	settings := config.Default()
	if err := json.Unmarshal(past.Config, settings); err != nil {
		return nil, fmt.Errorf("the configuration in the record of %s is damaged: %w", past.Run, err)
	}
	// A program may have been able to write the record, so it cannot widen the policy.
	settings.Own, settings.Confinement = past.ProfileKeys, defaults.Confinement
	distrustServers(settings, defaults)
	return settings, nil
}

func (r *Run) recordOptions() record.Options {
	return record.Options{Listener: r.options.Listener, Secrets: append(provider.Secrets(), oauth.Secrets()...)}
}

// check finds all that would stop the run from starting, and describes the run.
func (r *Run) check() (record.SessionStarted, error) {
	var workspaceErr error
	r.workspace, workspaceErr = config.Workspace(r.workspace)
	profileErr := r.resolveAll()
	settings, err := json.Marshal(r.config)
	if err = errors.Join(workspaceErr, profileErr, r.config.Enforceable(), err); err != nil {
		return record.SessionStarted{}, err
	}
	return record.SessionStarted{
		Task: r.task, Workspace: r.workspace, Language: r.root().Sandbox.Language.ID, Files: r.options.Files,
		Config: settings, ProfileKeys: r.config.Own, KeyVariables: r.config.KeyVariables(), Conversation: r.conversation,
	}, nil
}

// Work goes on until every agent has ended or ctx has, and closes the record. Every way of ending has a summary.
func (r *Run) Work(ctx context.Context) record.SessionSummary {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer r.disconnect()
	for _, warning := range r.outside.Warnings {
		r.warn(rootID, warning)
	}
	go r.watchForCancel(ctx, cancel)
	if limit := r.config.MaxRuntimeSecs; limit > 0 {
		spent := time.Duration(r.record.Totals().DurationMs * float64(time.Millisecond))
		r.deadline = time.Now().Add(limit.Duration() - spent)
	}

	r.startCheckpoints(ctx)
	result := r.workAll(ctx)
	summary := record.SessionSummary{
		Run: r.record.ID(), Status: result.Status, Summary: result.Summary, Error: result.Error,
		ProgramLanguage: r.root().Sandbox.Language.ID,
	}
	r.finishCheckpoints(&summary)
	r.clearTemp(result.Status)
	summary.Totals = r.record.Totals()
	r.record.Emit(rootID, summary)
	if err := r.record.Close(); err != nil {
		summary.Status, summary.Error = record.InternalError, err.Error()
	}
	summary.Summary, summary.Error = r.record.Redact(summary.Summary), r.record.Redact(summary.Error)
	return summary
}

// workAll starts the root agent, the board and all that a resumed run had going, and waits for them all.
func (r *Run) workAll(ctx context.Context) result {
	ctx, r.cancel = context.WithCancel(ctx)
	defer r.cancel()
	r.awake, r.stopSleeping = context.WithCancel(ctx)
	defer r.stopSleeping()
	r.stores, r.ready = map[string]*memories.Store{}, make(chan struct{})
	r.tree = delegation.NewTree(ctx, r.record.Journal(treeID), r.config.MaxParallel, r.work)
	r.board = board.New(board.Options{
		Settings: r.config.Board, Journal: r.record.Journal(boardID), Crew: crew{r}, Changed: r.issueChanged, Fault: r.fault, Hold: r.holdForBoard,
		Workspace: r.workspace, Dir: filepath.Join(r.record.Dir(), worktreesFolder), Run: r.record.ID(), MaxParallel: r.config.MaxParallel,
	})
	r.followUp()
	// The board waits for agents that the tree has resumed, and those may call the board.
	r.tree.Resume()
	r.board.Start(ctx)
	close(r.ready)
	root, err := r.tree.Hire(ctx, delegation.Member{ID: rootID, Profile: r.rootProfile()}, r.task)
	// An agent can file an issue, and an issue can start an agent.
	for r.board.Settle() || r.tree.Settle() {
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.halted != nil:
		return *r.halted
	case ctx.Err() != nil:
		return result{Status: record.Canceled, Error: "the run was canceled"}
	case err != nil:
		return result{Status: record.InternalError, Error: err.Error()}
	}
	return result{Status: record.Status(root.Status), Summary: root.Summary}
}

func (r *Run) watchForCancel(ctx context.Context, cancel func()) {
	ticks := time.NewTicker(cancelPoll)
	defer ticks.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
			if _, err := os.Lstat(filepath.Join(r.record.Dir(), cancelFile)); err == nil {
				cancel()
			}
		}
	}
}

func (r *Run) warn(agent, message string) { r.record.Emit(agent, record.Warning{Message: message}) }
