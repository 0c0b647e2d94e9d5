// Package board is the host side of the board module: a run's epics and issues, and the work on them.
package board

import (
	"context"
	"sync"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/workspace/worktree"
)

// Status is where an issue stands.
type Status string

// The statuses. A program can set the first three, which are spelled as in the WIT.
const (
	Open       Status = "open"
	InProgress Status = "in-progress"
	Done       Status = "done"
	InReview   Status = "in-review"
	Failed     Status = "failed"
	// Removed is only ever seen by Options.Changed.
	Removed Status = "removed"
)

// Epic groups issues. Run records store it.
type Epic struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description"`
}

// Issue is a piece of work. Run records store it.
type Issue struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	InScope     string   `json:"inScope"`
	OutOfScope  string   `json:"outOfScope"`
	Criteria    string   `json:"completionCriteria"`
	Epic        string   `json:"epic,omitempty"`
	BlockedBy   []string `json:"blockedBy,omitempty"`
	// Agent and Reviewers are profiles, and Author is the id of the agent that filed the issue.
	Agent     string   `json:"agent"`
	Reviewers []string `json:"reviewers,omitempty"`
	Author    string   `json:"author"`
	Status    Status   `json:"status"`
}

// Crew runs the agents that the board needs.
type Crew interface {
	// Work sees that the job's agent exists and has been given this round's brief, and waits for it to end. Asking again for
	// the same ID and Round, also in a later process, only waits or returns the same outcome. Ending ctx stops the agent.
	// An error means that the run is stopping: the job stands, and is to be asked for again if the run is resumed.
	Work(context.Context, Job) (Outcome, error)
}

// Job is one round of one agent's work on an issue.
type Job struct {
	// ID is the agent's. It must depend on the issue's own history alone, and be a plain file name without a dot.
	ID, Profile string
	// Author is the issue's, and Workspace is where the agent works.
	Issue, Author, Workspace string
	// Review gives the agent the role that ends with approve or request_changes.
	Review bool
	// Round is 0 for a new agent. Each later one gives the same agent, with its conversation, more to do.
	Round int
	Brief string
}

// Outcome is how a job ended.
type Outcome struct {
	// Ending is nil if the agent did not finish, and then Failure says why.
	Ending  *session.Ending
	Failure string
}

// Options configure a board.
type Options struct {
	Settings config.Board
	// Journal is the board's alone.
	Journal *journal.Journal
	// Workspace is the run's, Dir is a folder of the run's own for worktrees, and Run is the run's id.
	Workspace, Dir, Run string
	Crew                Crew
	// MaxParallel is how many agents the crew runs at once.
	MaxParallel int
	// Changed is told of an issue whose status has changed or that is gone, with a sentence for the operator, which may be empty.
	// An issue that the workspace cannot take has no id. The board is locked during the call.
	Changed func(issue Issue, note string)
	// Fault is told of a fault of gg's own, and stops the run.
	Fault func(error)
	// Hold is called before the board changes the repository and, if checkout is set, the workspace's files, and release afterwards.
	Hold func(checkout bool) (release func())
}

// Board is safe for concurrent use, and commits each change.
type Board struct {
	options Options

	mu     sync.Mutex
	epics  *journal.Map[Epic]
	issues *journal.Map[Issue]
	// numbers holds the last number given out under each prefix. None is given twice.
	numbers *journal.Map[int]
	// work outlasts an issue's removal, since there may be a worktree to clear away.
	work *journal.Map[work]

	// ctx is nil until Start, and halted is set once the run is stopping.
	ctx    context.Context
	halted bool
	// running stops each issue that is under way.
	running map[string]context.CancelFunc
	// waits holds the issues that each issue's agents sleep on.
	waits map[string][]string
	// news is told once it is committed, and then moved is closed and replaced.
	news  []report
	moved chan struct{}

	opening    sync.Mutex
	repository *worktree.Repository
	// interrupted is the work that an earlier process had under way, until what its git left is cleared away.
	interrupted map[string]work
}

type report struct {
	issue Issue
	note  string
}

// New returns the board as its journal left it.
func New(options Options) *Board {
	j := options.Journal
	return &Board{
		options: options, epics: journal.NewMap[Epic](j, "epics"), issues: journal.NewMap[Issue](j, "issues"),
		numbers: journal.NewMap[int](j, "numbers"), work: journal.NewMap[work](j, "work"),
		running: map[string]context.CancelFunc{}, waits: map[string][]string{}, moved: make(chan struct{}),
	}
}

// open finds the workspace's repository. A failure is not remembered, as an agent may yet make one.
func (b *Board) open(ctx context.Context) (*worktree.Repository, error) {
	b.opening.Lock()
	defer b.opening.Unlock()
	if b.repository == nil {
		repository, err := worktree.Open(ctx, b.options.Workspace)
		if err != nil {
			return nil, err
		}
		b.repository = repository
	}
	if err := b.recover(ctx); err != nil {
		return nil, err
	}
	return b.repository, nil
}

// recover comes before any issue goes on, since what one issue's git left can stop another's.
func (b *Board) recover(ctx context.Context) error {
	if len(b.interrupted) == 0 {
		return nil
	}
	defer b.options.Hold(true)()
	var trees []worktree.Interrupted
	for id, w := range b.interrupted {
		tree, err := b.tree(b.repository, id, w.Target)
		if err != nil {
			return err
		}
		trees = append(trees, worktree.Interrupted{Tree: tree, Whole: w.CheckedOut, Unmarked: !w.Marks && w.mayBeMerging()})
	}
	if err := b.repository.Recover(ctx, trees); err != nil {
		return err
	}
	b.interrupted = nil
	return nil
}

func (b *Board) tree(repository *worktree.Repository, id string, target worktree.Target) (*worktree.Tree, error) {
	return repository.Tree(b.options.Dir, "gg-"+b.options.Run+"-"+id, target)
}

// target returns where an issue that is filed now will be merged.
func (b *Board) target(ctx context.Context) (worktree.Target, error) {
	repository, err := b.open(ctx)
	if err != nil {
		return worktree.Target{}, err
	}
	return repository.Head(ctx)
}
