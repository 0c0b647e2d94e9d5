// Package launchtest runs tests again as other machines would have them.
package launchtest

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// WithoutNamespaces runs the tests that match where the kernel refuses new namespaces, and returns what they printed.
func WithoutNamespaces(t *testing.T, pattern string) string {
	// These limits are those of the test's own user namespace.
	return again(t, pattern, 0, "for kind in user mnt; do echo 0 >/proc/sys/user/max_${kind}_namespaces; done")
}

// AsOrdinaryUser runs the tests that match without root's privileges.
func AsOrdinaryUser(t *testing.T, pattern string) { again(t, pattern, 1000, "true") }

func again(t *testing.T, pattern string, id int, setUp string) string {
	self, err := os.Executable()
	require.NoError(t, err)
	child := exec.CommandContext(t.Context(), "/bin/sh", "-ec", setUp+`; exec "$@"`, "sh", self, "-test.run="+pattern, "-test.v")
	child.Env = append(os.Environ(), "GO_TEST_WRAP=0", "XML_OUTPUT_FILE=", "TESTBRIDGE_TEST_ONLY=")
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getgid(), Size: 1}},
	}
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Contains(t, string(output), "--- PASS")
	return string(output)
}
