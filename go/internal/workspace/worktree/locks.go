package worktree

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const poll = 50 * time.Millisecond

// patience is how long gg waits for another git to give up a lock.
var patience = 20 * time.Second

// onlookers are git commands that may run for hours, and keep no lock that they do not have open.
var onlookers = []string{"log", "show", "diff", "blame", "grep", "cat-file", "check-ignore", "check-attr", "fsmonitor--daemon", "credential-cache--daemon"}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(poll):
	}
	return ctx.Err()
}

// checkoutLocks are those that a fast-forward of the user's branch takes.
func (r *Repository) checkoutLocks(branch string) []string {
	locks := []string{filepath.Join(r.common, heads+branch+".lock")}
	for _, name := range []string{"index", "HEAD", "ORIG_HEAD", "AUTO_MERGE", "reftable/tables.list"} {
		locks = append(locks, filepath.Join(r.own, name+".lock"))
	}
	return locks
}

// sharedLocks are those that git may take for a change to any ref.
func (r *Repository) sharedLocks() []string {
	return []string{filepath.Join(r.common, "packed-refs.new"), filepath.Join(r.common, "packed-refs.lock"), filepath.Join(r.common, "reftable/tables.list.lock")}
}

// unlock removes the locks that a killed git left on the worktree and its branches.
func (t *Tree) unlock(ctx context.Context) error {
	branch := filepath.Join(t.repository.common, heads+t.Branch)
	locks := []string{branch + ".lock"}
	entries, _ := os.ReadDir(filepath.Dir(branch))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), t.Branch+asideInfix) && strings.HasSuffix(entry.Name(), ".lock") {
			locks = append(locks, filepath.Join(filepath.Dir(branch), entry.Name()))
		}
	}
	_ = filepath.WalkDir(t.own, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".lock") {
			locks = append(locks, path)
		}
		return nil
	})
	return t.repository.breakLocks(ctx, locks, time.Time{}, t.git.dir, t.own)
}

// breakLocks removes the locks made since a time that nobody holds. A lock does not name its holder, and git closes one
// while an editor or a hook runs. So it is stale only once it has outlasted every git that was at work in dirs.
func (r *Repository) breakLocks(ctx context.Context, paths []string, since time.Time, dirs ...string) error {
	locks := map[string]fs.FileInfo{}
	for _, path := range paths {
		if info, err := os.Lstat(path); err == nil && !info.ModTime().Before(since) {
			locks[path] = info
		}
	}
	if len(locks) == 0 {
		return nil
	}
	// remaining leaves out a lock that has been given up, even if it has been taken again.
	remaining := func() []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			now, err := os.Lstat(path)
			return err != nil || locks[path] == nil || !os.SameFile(now, locks[path]) || !now.ModTime().Equal(locks[path].ModTime())
		})
	}
	stale := outlast(ctx, func(process string) bool {
		return (isGitIn(process, dirs) || hasOpen(process, locks)) && len(remaining()) > 0
	})
	for _, path := range remaining() {
		if !stale {
			return cmp.Or(ctx.Err(), errHeld(path))
		}
		if err := r.remove(path); err != nil {
			return err
		}
	}
	return nil
}

// outlast waits until none of the processes that are alive now is busy, and reports false if it gave up. Each is a folder in /proc.
func outlast(ctx context.Context, busy func(process string) bool) bool {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for deadline := time.Now().Add(patience); pause(ctx) == nil; {
		processes = slices.DeleteFunc(processes, func(process string) bool { return !busy(process) })
		if len(processes) == 0 || time.Now().After(deadline) {
			return len(processes) == 0
		}
	}
	return false
}

// isGitIn reports whether a process is a git that may write, in one of dirs or in a worktree whose git directory is there.
func isGitIn(process string, dirs []string) bool {
	line, _ := os.ReadFile(process + "/cmdline")
	args := strings.Split(string(line), "\x00")
	if name := filepath.Base(args[0]); name != "git" && !strings.HasPrefix(name, "git-") || slices.Contains(onlookers, subcommand(args[1:])) {
		return false
	}
	cwd, err := os.Readlink(process + "/cwd")
	if err != nil {
		return false
	}
	var link []byte
	if info := fileAt(cwd, ".git"); info != nil && info.Mode().IsRegular() {
		link, _ = os.ReadFile(filepath.Join(cwd, ".git"))
	}
	own := strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:"))
	if !filepath.IsAbs(own) {
		own = filepath.Join(cwd, own)
	}
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(dir, cwd) || within(dir, own) })
}

func subcommand(args []string) string {
	for i := 0; i < len(args); i++ {
		if slices.Contains([]string{"-c", "-C", "--git-dir", "--work-tree"}, args[i]) {
			i++
		} else if !strings.HasPrefix(args[i], "-") {
			return args[i]
		}
	}
	return ""
}

func hasOpen(process string, locks map[string]fs.FileInfo) bool {
	descriptors, _ := os.ReadDir(process + "/fd")
	return slices.ContainsFunc(descriptors, func(descriptor fs.DirEntry) bool {
		path, _ := os.Readlink(process + "/fd/" + descriptor.Name())
		return locks[path] != nil
	})
}

// takeTurn waits until no other issue, of this run or of another, is changing the user's checkout.
func (r *Repository) takeTurn(ctx context.Context) (release func(), err error) {
	dir, err := os.OpenFile(r.own, os.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	release = func() {
		_ = dir.Close()
		r.mu.Unlock()
	}
	// Any other error is a file system that cannot lock a folder.
	for unix.Flock(int(dir.Fd()), unix.LOCK_EX|unix.LOCK_NB) == unix.EWOULDBLOCK {
		if err := pause(ctx); err != nil {
			release()
			return nil, err
		}
	}
	return release, nil
}
