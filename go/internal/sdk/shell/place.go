package shell

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"syscall"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/workspace/files"
)

// DefaultProcesses is how many processes a command may have at once. Its memory is by default half of the machine's.
const DefaultProcesses = 2048

// Place is the path at which confined commands have the workspace. They also have it at files.GuestRoot if aliased,
// which is unless they need something else of the host's there.
func (o Options) Place() (path string, aliased bool) {
	needed := []string{o.Dir, o.Origin}
	for _, entry := range o.Confinement.AllowPaths {
		needed = append(needed, launch.Resolve(strings.TrimSuffix(entry, launch.ReadOnlySuffix)))
	}
	aliased = o.Dir == files.GuestRoot || !slices.ContainsFunc(needed, func(path string) bool { return launch.Within(path, files.GuestRoot) })
	if slices.Contains(needed, "/tmp") || slices.Contains(needed, "/") {
		return o.Dir, aliased
	}
	return launch.Moved(o.Dir), aliased
}

// mayFetch reports whether commands have any way to the network.
func (o Options) mayFetch() bool {
	return o.Confinement.AllowNetwork || len(o.Confinement.AllowHosts) > 0 || o.AskHost != nil
}

func (o Options) bounds() launch.Bounds {
	var machine syscall.Sysinfo_t
	_ = syscall.Sysinfo(&machine)
	half := int64(machine.Totalram) * int64(machine.Unit) / 2
	return launch.Bounds{Memory: cmp.Or(o.Confinement.Memory, half), Processes: cmp.Or(o.Confinement.Processes, DefaultProcesses)}
}

// Interpreter is the program that runs commands: bash where the system has it, and otherwise sh.
func Interpreter() string {
	for _, path := range []string{"/bin/bash", "/usr/bin/bash", "/usr/local/bin/bash", "/run/current-system/sw/bin/bash"} {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return "/bin/sh"
}
