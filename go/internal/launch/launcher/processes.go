package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"time"
)

// sampleEvery is the least time between two looks at a command's processes.
const sampleEvery = 50 * time.Millisecond

// bounds hold for all of this process's descendants together. Zero means no limit.
//
// They are sampled because a control group is seldom an ordinary user's to make, a limit on address space breaks
// sanitizers and virtual machines, and the kernel's limit on processes does not hold for root.
type bounds struct {
	memory    int64
	processes int
}

type process struct {
	id       int
	resident int64
}

// byParent lists every process that this one can see.
func byParent() map[int][]process {
	all := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// These follow the name, which is in brackets and may hold any text.
		const parentAt, pagesAt = 1, 21
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > pagesAt {
			parent, _ := strconv.Atoi(string(fields[parentAt]))
			pages, _ := strconv.ParseInt(string(fields[pagesAt]), 10, 64)
			all[parent] = append(all[parent], process{id, pages * int64(os.Getpagesize())})
		}
	}
	return all
}

func children() (ids []int) {
	for _, child := range byParent()[os.Getpid()] {
		ids = append(ids, child.id)
	}
	return ids
}

func descendants() []process {
	all := byParent()
	family := all[os.Getpid()]
	for i := 0; i < len(family); i++ {
		family = append(family, all[family[i].id]...)
		delete(all, family[i].id)
	}
	return family
}

// watch returns the name of the first bound that is passed. Its looks take at most a twentieth of a core.
func (b bounds) watch() string {
	for pause := sampleEvery; ; {
		time.Sleep(pause)
		start, family := time.Now(), descendants()
		switch {
		case b.processes > 0 && len(family) > b.processes:
			return "processes"
		case b.memory > 0 && total(family, process.whole) > b.memory && total(family, process.share) > b.memory:
			return "memory"
		}
		pause = max(sampleEvery, 20*time.Since(start))
	}
}

func total(family []process, size func(process) int64) (bytes int64) {
	for _, p := range family {
		bytes += size(p)
	}
	return bytes
}

func (p process) whole() int64 { return p.resident }

// share counts a page that forked workers have in common only once among them. It is slow to find out.
func (p process) share() int64 {
	rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.id))
	if os.IsPermission(err) {
		return p.resident
	}
	var kib int64
	_, rest, _ := bytes.Cut(rollup, []byte("\nPss:"))
	_, _ = fmt.Sscan(string(rest), &kib)
	return kib << 10
}
