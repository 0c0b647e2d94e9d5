package gates

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// inNamespace is set in the environment of a test process that AsUser has started.
const inNamespace = "GATES_IN_NAMESPACE"

// The users that a test can run as. Root can mount file systems that nobody else sees. Ordinary has no privilege.
const (
	Root     = 0
	Ordinary = 1000
)

// AsUser runs a top-level test in a process and in namespaces of its own, where the real user has the given id.
func AsUser(t *testing.T, id int, test func()) {
	if os.Getenv(inNamespace) != "" {
		test()
		return
	}
	child := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^"+t.Name()+"$")
	var output strings.Builder
	child.Stdout, child.Stderr = &output, &output
	child.Env = append(os.Environ(), inNamespace+"=1", "GO_TEST_WRAP=0", "XML_OUTPUT_FILE=")
	child.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getgid(), Size: 1}},
	}
	if err := child.Start(); err != nil {
		t.Skipf("this test needs a user namespace: %v", err)
	}
	if err := child.Wait(); err != nil {
		t.Errorf("%v\n%s", err, &output)
	}
}
