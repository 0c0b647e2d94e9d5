package files_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/workspace/files"
)

// unprivileged runs f on a thread that has given up root's power over permissions.
func unprivileged(t *testing.T, f func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	header, held := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	require.NoError(t, unix.Capget(&header, &held[0]))
	none := held
	none[0].Effective, none[1].Effective = 0, 0
	require.NoError(t, unix.Capset(&header, &none[0]))
	defer func() { require.NoError(t, unix.Capset(&header, &held[0])) }()
	f()
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	f := workspace(t, map[string]string{"a": "kept", "b": "other", "shut/c": "kept"})
	require.NoError(t, os.Chmod(f.Dir()+"/a", 0o444))
	require.NoError(t, os.Chmod(f.Dir()+"/shut", 0o555))
	defer os.Chmod(f.Dir()+"/shut", 0o755)
	unprivileged(t, func() {
		_, err := f.WriteFile(t.Context(), "a", "", nil)
		for _, err := range []error{
			err, f.EditFile(t.Context(), "a", "kept", "", false, nil), f.Copy(t.Context(), "b", "a", true), f.Move(t.Context(), "b", "a", true),
		} {
			apierrortest.Fails(t, err, apierror.Refused, "permission denied")
		}
		// It is the file's own permissions that count.
		require.NoError(t, f.EditFile(t.Context(), "shut/c", "kept", "new", false, nil))
	})
	assert.Equal(t, "kept new", onDisk(t, f, "a")+" "+onDisk(t, f, "shut/c"))
}

// acl lets the test's own user read, by name, as setfacl would store it.
func acl() []byte {
	const anyone = 1<<32 - 1
	stored := binary.LittleEndian.AppendUint32(nil, 2)
	for _, entry := range [][3]uint32{{1, 6, anyone}, {2, 4, uint32(os.Getuid())}, {4, 0, anyone}, {0x10, 4, anyone}, {0x20, 0, anyone}} {
		stored = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(stored, entry[0]|entry[1]<<16), entry[2])
	}
	return stored
}

func TestAWriteKeepsLinksOwnerAndAttributes(t *testing.T) {
	f := workspace(t, map[string]string{"alone": "one", "linked": "one", "plain": "one"})
	require.NoError(t, os.Link(f.Dir()+"/linked", f.Dir()+"/second"))
	for _, name := range []string{"alone", "linked"} {
		require.NoError(t, unix.Setxattr(f.Dir()+"/"+name, "system.posix_acl_access", acl(), 0))
		require.NoError(t, unix.Setxattr(f.Dir()+"/"+name, "user.note", []byte("mine"), 0))
		_ = os.Chown(f.Dir()+"/"+name, -1, 1234) // Only root can, and only where that group is mapped.
	}
	// A new file would take this on.
	require.NoError(t, unix.Setxattr(f.Dir(), "system.posix_acl_default", acl(), 0))
	describe := func(name string) string {
		var stat unix.Stat_t
		require.NoError(t, unix.Stat(f.Dir()+"/"+name, &stat))
		described := fmt.Sprint(stat.Mode, stat.Uid, stat.Gid, stat.Nlink)
		for _, attribute := range []string{"system.posix_acl_access", "user.note"} {
			value := make([]byte, 100)
			_, err := unix.Getxattr(f.Dir()+"/"+name, attribute, value)
			described += fmt.Sprint(value, err)
		}
		return described
	}
	for _, name := range []string{"alone", "linked", "plain"} {
		before := describe(name)
		require.NoError(t, f.EditFile(t.Context(), name, "one", "a longer one", false, nil))
		_, err := f.WriteFile(t.Context(), name, "two", nil)
		require.NoError(t, err)
		assert.Equal(t, before, describe(name), name)
	}
	assert.Equal(t, "two", onDisk(t, f, "second"))
}

func another(t *testing.T, f *files.Files) *files.Files {
	other, err := files.Open(f.Dir(), files.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, other.Close()) })
	return other
}

func TestEditsThroughAnyNameAreAllKept(t *testing.T) {
	for _, second := range []func(string, string) error{os.Symlink, os.Link} {
		var text string
		for i := range 200 {
			text += fmt.Sprintf("<%d>", i)
		}
		f := workspace(t, map[string]string{"0": text})
		require.NoError(t, second(f.Dir()+"/0", f.Dir()+"/1"))
		var agents sync.WaitGroup
		for n, agent := range []*files.Files{f, another(t, f)} {
			agents.Go(func() {
				for i := n; i < 200; i += 2 {
					assert.NoError(t, agent.EditFile(t.Context(), fmt.Sprint(n), fmt.Sprintf("<%d>", i), "x", false, nil))
				}
			})
		}
		agents.Wait()
		assert.Equal(t, strings.Repeat("x", 200), onDisk(t, f, "0"))
	}
}

func TestAnEditWaitsForAnotherProcess(t *testing.T) {
	f := workspace(t, map[string]string{"a": "1 2", "next": "one 2"})
	held, err := os.Open(f.Dir() + "/a")
	require.NoError(t, err)
	require.NoError(t, syscall.Flock(int(held.Fd()), syscall.LOCK_EX))
	time.AfterFunc(20*time.Millisecond, func() { _, _ = os.Rename(f.Dir()+"/next", f.Dir()+"/a"), held.Close() })
	require.NoError(t, f.EditFile(t.Context(), "a", "2", "two", false, nil))
	assert.Equal(t, "one two", onDisk(t, f, "a"))
}

func TestAWriteDoesNotUndoWhatItHasNotSeen(t *testing.T) {
	f := workspace(t, map[string]string{"a": ""})
	var agents sync.WaitGroup
	for _, agent := range []*files.Files{f, another(t, f)} {
		agents.Go(func() {
			for added := 0; added < 100; {
				read, err := agent.ReadFile(t.Context(), "./a", nil, nil, nil)
				if !assert.NoError(t, err) {
					return
				}
				if _, err = agent.WriteFile(t.Context(), "a", read.Text.Contents+"x", nil); err == nil {
					added++
				} else if !assert.ErrorContains(t, err, "conflict: another agent") {
					return
				}
			}
		})
	}
	agents.Wait()
	assert.Len(t, onDisk(t, f, "a"), 200)
}
