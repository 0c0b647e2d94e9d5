package gates_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
)

// spareThreads is how far the threads may grow: Go and wasmtime keep those that their busiest moment needed.
const spareThreads = 8

// census counts what the process holds.
type census struct{ descriptors, goroutines, threads, processes, temporaryFiles int }

func takeCensus(t *testing.T, temp string) census {
	return census{
		descriptors: len(entries(t, "/proc/self/fd")), goroutines: runtime.NumGoroutine(), threads: len(entries(t, "/proc/self/task")),
		processes: len(descendants(os.Getpid())), temporaryFiles: count(t, temp),
	}
}

// leaksSince complains of all that has grown.
func (c census) leaksSince(before census) error {
	var problems gates.Problems
	for what, grown := range map[string]int{
		"descriptors":     c.descriptors - before.descriptors,
		"goroutines":      c.goroutines - before.goroutines,
		"threads":         c.threads - before.threads - spareThreads,
		"processes":       c.processes - before.processes,
		"temporary files": c.temporaryFiles - before.temporaryFiles,
	} {
		if grown > 0 {
			problems.Addf("%d %s too many", grown, what)
		}
	}
	return problems.Err()
}

func entries(t *testing.T, dir string) []string {
	found, err := os.ReadDir(dir)
	require.NoError(t, err)
	var names []string
	for _, entry := range found {
		names = append(names, entry.Name())
	}
	return names
}

// count is the number of files and folders below dir, less those that programs have put in their own /tmp.
func count(t *testing.T, dir string) int {
	n := -1
	require.NoError(t, filepath.WalkDir(dir, func(_ string, entry os.DirEntry, err error) error {
		if n++; err == nil && strings.HasPrefix(entry.Name(), "gg-tmp-") {
			return filepath.SkipDir
		}
		return err
	}))
	return n
}

// descendants returns the names, by id, of the processes below one. Those that end meanwhile may be missed.
func descendants(pid int) map[int]string {
	found := map[int]string{}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			if name, err := os.ReadFile("/proc/" + field + "/comm"); err == nil {
				found[child] = strings.TrimSpace(string(name))
				maps.Copy(found, descendants(child))
			}
		}
	}
	return found
}

// residentMiB is the memory that the process has in RAM, less what files back. What lies in the pool of guests' memories is given apart.
func residentMiB(t *testing.T) (own, pooled float64) {
	// The pool is one range of addresses, in which each slot of 4 GiB starts with a writable mapping of a guest's snapshot.
	const slot = 4 << 30
	var start, poolStart, poolEnd uint64
	sizes := map[uint64]float64{}
	for line := range strings.Lines(gates.Read(t, "/proc/self/smaps")) {
		fields := strings.Fields(line)
		if address, _, isMapping := strings.Cut(fields[0], "-"); isMapping {
			var err error
			start, err = strconv.ParseUint(address, 16, 64)
			require.NoError(t, err)
			if fields[1] == "rw-p" && strings.HasSuffix(line, ".cwasm\n") {
				poolStart, poolEnd = cmp.Or(poolStart, start), start+slot
			}
		} else if fields[0] == "Anonymous:" {
			kib, err := strconv.ParseFloat(fields[1], 64)
			require.NoError(t, err)
			sizes[start] = kib / 1024
		}
	}
	for start, size := range sizes {
		if poolStart <= start && start < poolEnd {
			pooled += size
		} else {
			own += size
		}
	}
	return own, pooled
}

func TestTheCensusCatchesLeaks(t *testing.T) {
	temp := t.TempDir()
	before := takeCensus(t, temp)
	release := make(chan struct{})
	defer close(release)
	for range before.threads + spareThreads + 1 {
		locked := make(chan struct{})
		go func() {
			runtime.LockOSThread()
			close(locked)
			<-release
		}()
		<-locked
	}
	file, err := os.CreateTemp(temp, "")
	require.NoError(t, err)
	defer file.Close()
	unreaped := exec.Command("/bin/sh", "-c", "")
	require.NoError(t, unreaped.Start())
	leaks := takeCensus(t, temp).leaksSince(before)
	require.NoError(t, unreaped.Wait())
	for _, what := range []string{"descriptors", "goroutines", "threads", "processes", "temporary files"} {
		assert.ErrorContains(t, leaks, what)
	}
}
