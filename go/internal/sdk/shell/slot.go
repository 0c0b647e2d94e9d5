package shell

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"example.com/gg/internal/base/disk"
)

// How much of all workspaces' caches is kept, and for how long after its last use.
var (
	maxCacheBytes int64 = 10 << 30
	maxCacheAge         = 30 * 24 * time.Hour
)

// sizeFile holds a slot's size as its last agent left it.
const sizeFile = "size"

// slot is a folder of caches that one agent holds. An overlay cannot be shared, so a workspace has as many as it has had
// agents at once.
type slot struct {
	dir string
	// lock is nil if the folder is to end with the agent.
	lock *os.File
}

// cacheRoot is the folder of all slots, or "" if the user has no place for one.
func cacheRoot() string {
	dir, err := os.UserCacheDir()
	root := filepath.Join(dir, "gg", "commands")
	if err != nil || !exists(filepath.Dir(dir)) || os.MkdirAll(root, 0o700) != nil {
		return ""
	}
	return realPath(root)
}

// takeSlot holds a workspace's first free slot in root. Without a root, it makes one that does not last.
func takeSlot(root, workspace string) (*slot, error) {
	for n := 0; root != ""; n++ {
		dir := filepath.Join(root, fmt.Sprintf("%.8x-%d", sha256.Sum256([]byte(workspace)), n))
		if os.MkdirAll(dir, 0o700) != nil {
			break
		}
		lock, err := lockFolder(dir)
		if err == nil {
			return &slot{dir, lock}, nil
		} else if err != syscall.EWOULDBLOCK && !os.IsNotExist(err) {
			break
		}
	}
	dir, err := os.MkdirTemp(realPath(os.TempDir()), "gg-caches-")
	return &slot{dir: dir}, err
}

func lockFolder(dir string) (*os.File, error) {
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		// Another process may have removed it before letting go.
		held, _ := lock.Stat()
		if named, _ := os.Stat(dir); os.SameFile(held, named) {
			return lock, nil
		}
		err = os.ErrNotExist
	}
	_ = lock.Close()
	return nil, err
}

// release lets go of the slot, and brings all of them back within their bounds.
func (s *slot) release() {
	_, _ = os.RemoveAll(filepath.Join(s.dir, settingsDir)), disk.RemoveAll(filepath.Join(s.dir, workDir))
	if size := disk.Size(filepath.Join(s.dir, storesDir)); s.lock == nil || size == 0 {
		_ = disk.RemoveAll(s.dir)
	} else {
		_ = os.WriteFile(filepath.Join(s.dir, sizeFile), fmt.Append(nil, size), 0o600)
	}
	if s.lock != nil {
		_ = s.lock.Close()
		trim(filepath.Dir(s.dir))
	}
}

// trim removes the slots that are too old, and then those that were used longest ago until the rest fit.
func trim(root string) {
	type kept struct {
		dir  string
		used time.Time
		size int64
	}
	var slots []kept
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		dir := filepath.Join(root, entry.Name())
		// Each agent makes and removes the folder of settings, which sets this time.
		if info, err := entry.Info(); err == nil {
			text, _ := os.ReadFile(filepath.Join(dir, sizeFile))
			size, _ := strconv.ParseInt(string(text), 10, 64)
			slots = append(slots, kept{dir, info.ModTime(), size})
		}
	}
	slices.SortFunc(slots, func(a, b kept) int { return b.used.Compare(a.used) })
	room := maxCacheBytes
	for _, s := range slots {
		if s.size <= room && time.Since(s.used) < maxCacheAge {
			room -= s.size
		} else if lock, err := lockFolder(s.dir); err == nil {
			_ = disk.RemoveAll(s.dir)
			_ = lock.Close()
		}
	}
}
