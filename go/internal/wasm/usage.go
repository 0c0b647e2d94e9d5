package wasm

// #include "bridge.h"
import "C"

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
)

// The C API can neither limit nor wrap WASI's files, so gg measures from outside what a guest holds. It does so at an
// epoch tick, on the guest's own thread: the guest stands still meanwhile, and one that waits is never measured.

const (
	// MaxOpenFiles is how many files and directories may be open in a guest's mounts.
	MaxOpenFiles = 1024
	// auditEvery is the least time between two measurements.
	auditEvery = 10 * time.Millisecond
	// auditRetry is when a tick that the guest has not answered is repeated.
	auditRetry = 250 * time.Millisecond
	// auditRest is how many times its own duration passes after a measurement before the next.
	auditRest = 4
	// leastEntry is what an empty file counts as, so that a ceiling on bytes is one on files too.
	leastEntry  = 4 << 10
	descriptors = "/proc/self/fd"
)

// audit holds a guest to MaxOpenFiles, and to each Mount's MaxBytes.
type audit struct {
	mounts []Mount
	due    atomic.Bool
	timer  *time.Timer
	// roots are the mounts as the kernel spells them.
	roots []string
	// leastOpen and leastSize are the lowest readings so far. What was there before the guest is not its doing.
	leastOpen int
	leastSize []int64
}

// start has the guest measured until running ends.
func (a *audit) start(running context.Context, engine Engine, mounts []Mount) {
	a.mounts, a.leastOpen = mounts, math.MaxInt
	a.timer = time.AfterFunc(math.MaxInt64, func() {
		if running.Err() == nil {
			a.timer.Reset(auditRetry)
			a.due.Store(true)
			C.wasmtime_engine_increment_epoch(engine.get())
		}
	})
	a.timer.Reset(auditEvery)
}

// check measures the guest if that is due, and returns a *Trap if it holds too much.
func (a *audit) check(ctx context.Context) error {
	if len(a.mounts) == 0 || !a.due.Swap(false) {
		return nil
	}
	start := time.Now()
	defer func() {
		a.due.Store(false)
		a.timer.Reset(max(auditEvery, auditRest*time.Since(start)))
	}()
	if a.roots == nil {
		for _, mount := range a.mounts {
			root, err := filepath.EvalSymlinks(mount.Host)
			if err != nil {
				root = mount.Host
			}
			a.roots, a.leastSize = append(a.roots, root), append(a.leastSize, math.MaxInt64)
		}
	}

	open, unlinked := a.openFiles()
	if a.leastOpen = min(a.leastOpen, open); open-a.leastOpen > MaxOpenFiles {
		return &Trap{Words: fmt.Sprintf("too many files are open: the limit is %d", MaxOpenFiles)}
	}
	for i, mount := range a.mounts {
		if mount.MaxBytes == 0 {
			continue
		}
		size := unlinked[i] + treeSize(ctx, a.roots[i])
		a.leastSize[i] = min(a.leastSize[i], size)
		// A guest that finds the mount over its ceiling may still run, and so empty it.
		if size > max(mount.MaxBytes, a.leastSize[i]) {
			return &Trap{Words: fmt.Sprintf("%s is full: its limit is %s; remove files from it before writing more",
				mount.Guest, humanize.IBytes(uint64(mount.MaxBytes)))}
		}
	}
	return nil
}

// openFiles counts the process's descriptors within the mounts, and for each mount the size of those that have no name left.
func (a *audit) openFiles() (open int, unlinked []int64) {
	unlinked = make([]int64, len(a.mounts))
	entries, _ := os.ReadDir(descriptors)
	for _, entry := range entries {
		link := descriptors + "/" + entry.Name()
		target, _ := os.Readlink(link)
		within := func(root string) bool { return strings.HasPrefix(target+"/", root+"/") }
		if slices.ContainsFunc(a.roots, within) {
			open++
		}
		for i, root := range a.roots {
			if within(root) && strings.HasSuffix(target, " (deleted)") {
				if info, err := os.Stat(link); err == nil {
					unlinked[i] += diskSize(info)
				}
			}
		}
	}
	return open, unlinked
}

func treeSize(ctx context.Context, dir string) (size int64) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return 0
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			if info, err := entry.Info(); err == nil {
				size += diskSize(info)
			}
		}
		return ctx.Err()
	})
	return size
}

func diskSize(info fs.FileInfo) int64 {
	return max(info.Sys().(*syscall.Stat_t).Blocks*512, leastEntry)
}
