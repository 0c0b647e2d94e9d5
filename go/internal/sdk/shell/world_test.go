package shell_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/shell"
)

func TestBash(t *testing.T) {
	m := newMachine(t)
	m.fails("false &> log")
	assert.Equal(t, "src\ntests\n", m.works("mkdir -p pkg/{src,tests}; ls pkg"))
	assert.Equal(t, "7\n", m.works("echo x=7 >vars; source vars; echo $x"))
	m.fails("set -o pipefail; false | true")
}

func TestWorldHasTheProgramsPaths(t *testing.T) {
	m := newMachine(t)
	require.NoError(t, os.WriteFile(m.options.TempDir+"/x", []byte("from a program\n"), 0o600))
	place, aliased := m.options.Place()
	assert.True(t, aliased)
	assert.Equal(t, "from a program\n"+place+"\n"+place+"\n", m.works("cp /tmp/x /workspace/x; cat x; pwd; pwd -P"))
	m.works("cat " + shell.Word(m.options.Dir) + "/x; echo >/dev/shm/lock; ls /")
	assert.NoFileExists(t, "/dev/shm/lock")
}

func TestWorldKeepsAWorkspaceInTmpFromBeingCleared(t *testing.T) {
	m := newMachine(t)
	dir, err := os.MkdirTemp("/tmp", "workspace")
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	m.options.Dir = dir
	sh := m.open()
	m.run(sh, "touch kept; rm -rf /tmp/* $TMPDIR/*", true)
	m.run(sh, "cat kept "+dir+"/kept", true)
}

func TestWorldOutlivesACleanerOfItsTmp(t *testing.T) {
	m := newMachine(t)
	sh := m.open()
	m.run(sh, "touch /tmp/old", true)
	m.person("mv ~/../temp ~/../gone; mkdir ~/../temp")
	m.run(sh, "touch /tmp/new", true)
	assert.FileExists(t, m.options.TempDir+"/new")
}

func TestTheHostsFilesKeepTheirModes(t *testing.T) {
	m := newMachine(t)
	m.person("mkdir ~/shown; touch ~/shown/file; chmod 600 ~/shown/file ~/private/key")
	m.options.Confinement.AllowPaths = []string{m.home + "/shown:ro"}
	m.fails("chmod 666 ~/shown/file")
	m.fails("chmod 666 ~/private/key")
	assert.Equal(t, "600\n600\n", m.person("stat -c %a ~/shown/file ~/private/key"))
}

func TestTheWholeMachineCanBeAllowed(t *testing.T) {
	m := newMachine(t)
	for _, path := range []string{"/:ro", "/"} {
		m.options.Confinement.AllowPaths = []string{path}
		m.works("cat ~/private/key; touch file $TMPDIR/file")
	}
}

func TestACommandIsBounded(t *testing.T) {
	m := newMachine(t)
	m.options.Confinement.Memory, m.options.Confinement.Processes = 64<<20, 20
	sh := m.open()
	for command, flag := range map[string]string{
		"for i in 1 2 3 4; do { head -c 30M /dev/zero; sleep 60; } | tail & done; wait": "64 MiB of memory.*--command-memory",
		"for i in {1..30}; do (setsid sleep 60 &); done; sleep 60":                      "20 processes.*--command-processes",
	} {
		_, err := sh.Shell(t.Context(), command, nil, nil)
		apierrortest.Fails(t, err, apierror.LimitExceeded)
		assert.Regexp(t, flag, err)
	}
	m.run(sh, "for i in {1..10}; do sleep 0.2 & done; wait", true)
}
