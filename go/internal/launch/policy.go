package launch

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// ReadOnlySuffix ends an allowed path that commands may read and not write.
const ReadOnlySuffix = ":ro"

// Confinement is what a person allowed beyond the default policy.
type Confinement struct {
	AllowPaths   []string
	AllowNetwork bool
	// AllowHosts are those that commands may reach without AllowNetwork.
	AllowHosts []string
	// Memory and Processes bound each command with all that it starts. Zero means the default.
	Memory    int64
	Processes int
	// OwnCaches gives each agent caches that start empty and end with it.
	OwnCaches bool
	// Protected are the files that gg was started with, and its folders, which end in a slash. Nothing may change them.
	Protected []string
	// Unconfined lifts every policy.
	Unconfined bool
}

// Policy is all that a process and its descendants may reach. They also cannot trace or signal any other process,
// gain privileges or use the kernel's keyrings.
type Policy struct {
	// Read is the files and folders that may be read and run, and Write those that may be changed as well.
	// A path that does not exist grants nothing. A named Unix socket can be reached only under Write.
	Read, Write []string
	// Network allows every kind of socket other than Unix ones.
	Network bool

	// inWorld says that namespaces already hide other processes and, without Network, the host's sockets.
	inWorld bool
	// list is the folders whose entries may be listed.
	list []string
}

// Within reports whether a grant of dir covers path, going by their spelling. A blank one is no path.
func Within(path, dir string) bool {
	return path != "" && dir != "" && (path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/"))
}

// Resolve makes a path absolute, and follows the links in as much of it as exists.
func Resolve(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil || path == filepath.Dir(path) {
		return cmp.Or(resolved, path)
	}
	return filepath.Join(Resolve(filepath.Dir(path)), filepath.Base(path))
}

// oldestABI is the first version of Landlock that can stop a file from being truncated.
const oldestABI = 3

// kernelABI is the version of Landlock that the kernel offers in working order.
var kernelABI = sync.OnceValues(func() (int, error) {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	switch {
	case errno == unix.EOPNOTSUPP:
		return 0, errors.New("this kernel has Landlock switched off")
	case errno != 0:
		return 0, fmt.Errorf("this kernel offers no Landlock (%w)", errno)
	case abi < oldestABI:
		return 0, fmt.Errorf("this kernel's Landlock is version %d, and gg needs version %d (Linux 6.2)", abi, oldestABI)
	}
	// Without this fix to the scoping of signals, go-landlock uses nothing newer than version 5.
	const signalFix = 1 << 1
	if fixes, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_ERRATA); errno != 0 || fixes&signalFix == 0 {
		abi = min(abi, 5)
	}
	return int(abi), nil
})

// Available returns nil if the kernel can enforce a Policy, and otherwise says why it cannot.
func Available() error {
	_, err := kernelABI()
	return err
}
