package checkpoint

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// Options say what a Keeper keeps, and where.
type Options struct {
	// Run is the run's folder. It and the folder of all runs are passed over, if they lie in the workspace.
	Run, Workspace string
	// NamesOnly keeps no contents, so that changes can be listed but not undone.
	NamesOnly bool
	// OnOutside, if set, is told the host paths of files whose contents changed while the Keeper was not held.
	OnOutside func(paths []string)
}

// Keeper takes a run's checkpoints. What changes while it is held is the run's doing, and the rest is the person's.
// It is safe for concurrent use. After a failure it takes no more, and Finish says why.
type Keeper struct {
	onOutside func(paths []string)

	mu      sync.Mutex
	history *History
	tree    *tree
	index   *os.File
	turn    int
	holds   int
	// held is what the index last said of holds.
	held atomic.Bool
	// shown counts the steps that News has reported.
	shown int
	err   error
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
	if k.index, err = openOwn(filepath.Join(k.history.dir, indexFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL); err != nil {
		return err
	}
	return k.note(all, len(k.history.steps))
}

// Hold says that the run is about to act. A turn above 0 is the root agent's, and all that follows counts towards it.
// It returns once the workspace can be put back as it now is, or cannot be. Either way it must be released.
func (k *Keeper) Hold(turn int) error {
	<-k.started
	k.mu.Lock()
	defer k.mu.Unlock()
	k.take(k.tree.notified, k.holds > 0)
	if k.holds++; k.err == nil && turn > 0 {
		k.turn, k.err = turn, k.history.add(step{Turn: turn}, nil)
	}
	if k.err == nil {
		k.err = k.note(nil, len(k.history.steps))
	}
	return k.err
}

// Release ends a Hold.
func (k *Keeper) Release() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.take(k.tree.notified, true)
	if k.holds--; k.err == nil && k.holds == 0 {
		k.err = k.note(nil, len(k.history.steps))
	}
}

// News returns what the run has changed since News was last called, as of the last Hold or Release.
func (k *Keeper) News() []File {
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
		k.take(k.tree.notified, k.holds > 0)
		// The kernel does not report every write, such as one to a mapped file.
		k.take(k.tree.scan, true)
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

// take looks at the workspace, and stores what has changed as a step if it is the run's doing.
func (k *Keeper) take(look func(context.Context) ([]change, error), byRun bool) {
	if k.err != nil {
		return
	}
	var changes []change
	if changes, k.err = look(context.Background()); k.err != nil || len(changes) == 0 {
		return
	}
	if !byRun {
		k.tell(changes)
		k.err = k.note(changes, len(k.history.steps))
	} else if k.err = k.note(changes, len(k.history.steps)+1); k.err == nil {
		k.err = k.history.add(step{Turn: max(k.turn, 1), Changes: changes}, k.tree.copy)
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
