package checkpoint

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// maxFrame is how many names of the first listing are encoded at once. More would only take more memory.
const maxFrame = 2048

// Options say what a Keeper keeps, and where.
type Options struct {
	// Run is the run's folder. It and the folder of all runs are passed over, if they lie in the workspace.
	Run, Workspace string
	// NamesOnly keeps no contents, so that changes can be listed but not undone.
	NamesOnly bool
	// OnOutside, if set, is told the host paths of files whose contents changed outside any hold.
	OnOutside func(paths []string)
	// Since, if set, is when the model last heard of the workspace, for Meanwhile.
	Since time.Time
}

// Keeper takes a run's checkpoints. What changes in a scope that is held is the run's doing, and the rest is the person's.
// It is safe for concurrent use. After a failure it takes no more, and Finish says why.
type Keeper struct {
	onOutside func(paths []string)

	mu      sync.Mutex
	history *History
	tree    *tree
	index   *os.File
	turn    int
	holds   holds
	// held is what the index last said of holds.
	held atomic.Bool
	// shown counts the steps that News has reported.
	shown     int
	meanwhile Meanwhile
	err       error
	// started is closed once the workspace has been copied, and done by Finish.
	started, done chan struct{}
	pruning       sync.WaitGroup
}

// Start copies the workspace in the background, unless ctx ends first. The caller must call Finish.
func Start(ctx context.Context, options Options) *Keeper {
	k := &Keeper{onOutside: options.OnOutside, started: make(chan struct{}), done: make(chan struct{})}
	go func() {
		defer close(k.started)
		if k.err = k.start(ctx, options); k.err == nil {
			go k.beat()
			k.pruning.Go(func() { prune(filepath.Dir(options.Run), time.Now()) })
		}
	}()
	return k
}

func (k *Keeper) start(ctx context.Context, options Options) error {
	workspace, err := filepath.EvalSymlinks(options.Workspace)
	if err == nil {
		workspace, err = filepath.Abs(workspace)
	}
	if err != nil {
		return err
	}
	if k.history, err = create(options.Run, workspace); err != nil {
		return err
	}
	k.turn, k.shown = k.history.LastTurn(), len(k.history.steps)
	share := int64(maxShare)
	if options.NamesOnly {
		share = 0
	}
	if k.tree, err = openTree(k.history, share); err != nil {
		return err
	}
	k.tree.watch = newWatch()
	all, err := k.tree.scan(ctx)
	if err != nil {
		return err
	}
	if err := k.history.adoptListing(options.Run, all); err != nil {
		return err
	}
	if !options.Since.IsZero() {
		k.meanwhile = k.history.changedSince(options.Since.UnixNano(), all)
	}
	if k.index, err = openOwn(filepath.Join(k.history.dir, indexFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL); err != nil {
		return err
	}
	for part := range slices.Chunk(all, maxFrame) {
		if err := k.note(part, len(k.history.steps)); err != nil {
			return err
		}
	}
	return nil
}

// BeginTurn makes all that follows count towards one of the root agent's turns.
func (k *Keeper) BeginTurn(turn int) {
	<-k.started
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.holds.widest() != nothing {
		k.take(k.tree.notified, k.holds.widest())
	}
	// A turn that is only being finished has begun already, and an undo since then is no part of it.
	if k.err == nil && turn != k.turn {
		k.turn, k.err = turn, k.history.add(step{Turn: turn}, nil)
	}
}

// Hold says that the run is about to act. It returns once the workspace can be put back as it now is, or cannot be.
// Either way it must be released.
func (k *Keeper) Hold(scope Scope) error {
	<-k.started
	return k.shift(scope, 1)
}

// Release ends a Hold.
func (k *Keeper) Release(scope Scope) {
	_ = k.shift(scope, -1) // the next Hold or Finish reports it
}

func (k *Keeper) shift(scope Scope, by int) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	was := k.holds.widest()
	k.take(k.tree.notified, was)
	if k.holds[scope] += by; k.err == nil && k.holds.widest() != was {
		k.err = k.note(nil, len(k.history.steps))
	}
	return k.err
}

// News returns what the run has changed since News was last called, as of the last Hold or Release.
func (k *Keeper) News() []File {
	<-k.started
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.err != nil {
		return nil
	}
	news := k.history.steps[k.shown:]
	k.shown += len(news)
	return k.history.describe(net(news))
}

// Finish ends all holds, and returns what the run has changed, in all its processes. With an error there may be more.
func (k *Keeper) Finish() ([]File, error) {
	<-k.started
	k.pruning.Wait()
	k.mu.Lock()
	defer k.mu.Unlock()
	close(k.done)
	if k.history == nil {
		return nil, k.err
	}
	if k.index == nil && (errors.Is(k.err, context.Canceled) || errors.Is(k.err, context.DeadlineExceeded)) {
		k.err = nil // nothing has run
	} else {
		k.take(k.tree.notified, k.holds.widest())
		k.take(k.tree.unreported, Everything)
	}
	if k.index != nil {
		k.index.Close()
	}
	if k.tree != nil {
		k.tree.close()
	}
	// After a failure the copy stays, for Open to complete the checkpoints from.
	if k.err == nil || k.index == nil {
		k.err = errors.Join(k.err, k.history.dropCopy())
	}
	var steps []step
	for _, s := range k.history.steps {
		steps = append(steps, step{Changes: s.Listed}, s)
	}
	return k.history.describe(net(steps)), errors.Join(k.err, k.history.Close())
}

// take looks at the workspace, and stores what has changed in the run's scope as a step.
func (k *Keeper) take(look func(context.Context) ([]change, error), scope Scope) {
	if k.err != nil {
		return
	}
	var changes []change
	if changes, k.err = look(context.Background()); k.err != nil || len(changes) == 0 {
		return
	}
	runs, persons := scope.split(changes)
	if len(persons) > 0 {
		k.tell(persons)
		k.err = k.note(persons, len(k.history.steps))
	}
	if k.err != nil || len(runs) == 0 {
		return
	}
	if k.err = k.note(runs, len(k.history.steps)+1); k.err == nil {
		k.err = k.history.add(step{Turn: max(k.turn, 1), Changes: runs}, k.tree.copy)
	}
}

func (k *Keeper) tell(changes []change) {
	var paths []string
	for _, c := range changes {
		if c.Before.isFile() && (c.Before.Sum != c.After.Sum || c.Before.Sum == sum{}) {
			paths = append(paths, filepath.Join(k.history.Workspace, c.Path))
		}
	}
	if k.onOutside != nil {
		k.onOutside(paths)
	}
}
