package files

import (
	"context"
	"errors"
	"hash/maphash"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Several agents may work in one folder, each through its own Files. What follows keeps one from undoing another's change.

// lockWait is how long a write waits for another process that has locked the file.
const lockWait = 10 * time.Second

var (
	// stripes order the reads and writes of a path within this process.
	stripes    [64]sync.RWMutex
	stripeSeed = maphash.MakeSeed()
	// workspaces holds every open *Files.
	workspaces sync.Map
)

func (f *Files) hostPath(resolved string) string { return filepath.Join(f.dir, resolved) }

func stripeOf(hostPath string) uint64 {
	return maphash.String(stripeSeed, hostPath) % uint64(len(stripes))
}

// hold keeps this process's other reads and writes from some host paths, until release is called.
func hold(hostPaths ...string) (release func()) {
	var held []uint64
	for _, path := range hostPaths {
		held = append(held, stripeOf(path))
	}
	slices.Sort(held)
	held = slices.Compact(held)
	for _, stripe := range held {
		stripes[stripe].Lock()
	}
	return func() {
		for _, stripe := range held {
			stripes[stripe].Unlock()
		}
	}
}

// change holds some host paths while it runs apply, and then tells the other agents that have read them.
func (f *Files) change(apply func() error, hostPaths ...string) error {
	defer hold(hostPaths...)()
	if err := apply(); err != nil {
		return err
	}
	f.NoteChange(hostPaths...)
	return nil
}

// NoteChange tells the other agents that have read some host paths that this one has changed them.
func (f *Files) NoteChange(hostPaths ...string) {
	for other := range workspaces.Range {
		for _, path := range hostPaths {
			if other != f {
				other.(*Files).outdated.CompareAndSwap(path, false, true)
			}
		}
	}
}

// NoteRead says that the agent has seen a file as it now is.
func (f *Files) NoteRead(hostPath string) { f.outdated.Store(hostPath, false) }

// Seen lists the paths in the workspace of the files that the agent has read.
func (f *Files) Seen(yield func(string) bool) {
	for path := range f.outdated.Range {
		if name, inside := strings.CutPrefix(path.(string), f.dir+"/"); inside && !yield(name) {
			return
		}
	}
}

// CheckCurrent refuses to replace a file that someone else has changed since this agent read it.
func (f *Files) CheckCurrent(hostPath, name string) error {
	if outdated, _ := f.outdated.Load(hostPath); outdated == true {
		return errOutdated(name)
	}
	return nil
}

// Outdate tells every agent that has read one of some host paths that it has been changed from outside.
func Outdate(hostPaths []string) {
	for open := range workspaces.Range {
		f := open.(*Files)
		for _, path := range hostPaths {
			if !f.outdated.CompareAndSwap(path, false, true) {
				continue
			}
			f.untold.Store(path, nil)
			// A file that has gone cannot be read again, and has nothing to lose.
			if _, err := os.Lstat(path); err != nil {
				f.outdated.Delete(path)
			}
		}
	}
}

// TakeOutdated returns, once and sorted, the names of the files that Outdate has marked.
func (f *Files) TakeOutdated() (names []string) {
	for path := range f.untold.Range {
		f.untold.Delete(path)
		if name, err := filepath.Rel(f.dir, path.(string)); err == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// beginRead notes that the agent is reading a file, and keeps writers from it until done is called.
func (f *Files) beginRead(resolved string) (done func()) {
	path := f.hostPath(resolved)
	stripe := &stripes[stripeOf(path)]
	stripe.RLock()
	f.NoteRead(path)
	return stripe.RUnlock
}

// lock waits its turn among the processes that write a file, and the names that it has. Closing the file ends the turn.
func lock(ctx context.Context, file *os.File, name string) error {
	deadline := time.Now().Add(lockWait)
	// Any other failure is that of a file system without locks.
	for errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		if time.Now().After(deadline) {
			return errLocked(name)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Millisecond)
	}
	return nil
}
