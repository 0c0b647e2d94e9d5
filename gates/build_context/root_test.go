package buildcontext

import (
	"debug/elf"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

const (
	loader = "/lib64/ld-linux-x86-64.so.2"
	user   = 1000
	// rootVariable makes this binary enter the root that it names, and become sh there.
	rootVariable = "GG_BARE_ROOT"
)

var glibc = []string{"libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libresolv.so.2", "librt.so.1"}

func TestMain(m *testing.M) {
	if root := os.Getenv(rootVariable); root != "" {
		log.Fatal("entering the bare root: ", enter(root, os.Args[1]))
	}
	m.Run()
}

// bareRoot is a folder with this machine's glibc and sh, and nothing else of it.
type bareRoot string

func newBareRoot(t *testing.T) bareRoot {
	root := t.TempDir()
	for _, dir := range []string{"proc", "dev", "tmp", "home/user"} {
		require.NoError(t, os.MkdirAll(filepath.Join(root, dir), 0o755))
	}
	require.NoError(t, os.WriteFile(filepath.Join(root, os.DevNull), nil, 0o644))

	realLoader, err := filepath.EvalSymlinks(loader)
	require.NoError(t, err)
	shell, err := elf.Open("/bin/sh")
	require.NoError(t, err)
	defer shell.Close()
	needed, err := shell.ImportedLibraries()
	require.NoError(t, err)
	paths := []string{loader, "/bin/sh"}
	for _, name := range append(needed, glibc...) {
		paths = append(paths, filepath.Join(filepath.Dir(realLoader), name))
	}
	for _, path := range paths {
		contents, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.MkdirAll(filepath.Join(root, filepath.Dir(path)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, path), contents, 0o755))
	}
	return bareRoot(root)
}

func (r bareRoot) path(name string) string { return filepath.Join(string(r), name) }

// sh runs a script in the root, as a user with no capabilities and no network, and returns all that it printed.
func (r bareRoot) sh(script string) (string, error) {
	command := exec.Command("/proc/self/exe", script)
	command.Env = []string{rootVariable + "=" + string(r)}
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: os.Getgid(), Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_SYS_ADMIN},
	}
	out, err := command.CombinedOutput()
	return string(out), err
}

// enter returns only if it fails.
func enter(root, script string) error {
	runtime.LockOSThread() // Capabilities belong to a thread.
	const bind = unix.MS_BIND | unix.MS_REC
	if err := errors.Join(
		unix.Mount("", "/", "", unix.MS_PRIVATE|unix.MS_REC, ""),
		unix.Mount(root, root, "", bind, ""),
		unix.Mount("/proc", root+"/proc", "", bind, ""),
		unix.Mount(os.DevNull, root+os.DevNull, "", bind, ""),
		unix.Mount(root+"/tmp", root+"/tmp", "", bind, ""),
		unix.Mount(root+"/home", root+"/home", "", bind, ""),
		unix.Chdir(root),
	); err != nil {
		return err
	}
	if err := errors.Join(
		unix.PivotRoot(".", "."),
		unix.Unmount(".", unix.MNT_DETACH),
		unix.Chdir("/home/user"),
		// As after an installation by root, only /tmp and /home can be written.
		unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}),
		unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0),
	); err != nil {
		return err
	}
	return unix.Exec("/bin/sh", []string{"sh", "-ec", script}, []string{"PATH=/bin", "HOME=/home/user"})
}
