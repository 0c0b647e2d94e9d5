package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gg"
)

func TestFilesBehaveAsUnderNativePython(t *testing.T) {
	guest, native := t.TempDir(), t.TempDir()
	run(t, "testdata/file_walk.py", gg.Options{Workspace: guest})
	interpreter, err := filepath.Abs(filepath.Join("../../..", os.Getenv("PYTHON")))
	require.NoError(t, err)
	command := exec.Command(interpreter, "-BPs", "-c", read(t, "testdata/file_walk.py"))
	command.Dir, command.Env = native, []string{"PYTHONUTF8=1"}
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, strings.Split(read(t, native, "log"), "\n"), strings.Split(read(t, guest, "log"), "\n"))
}

func TestANameThatIsNotUTF8OpensAsItIsListed(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/caf\xe9", []byte("old"), 0o600))
	result := attempt(t, "import os\nfor name in os.listdir():\n    open(name, 'a').write(' new')\n    os.rename(name, name + '.txt')\n", gg.Options{Workspace: dir})
	require.True(t, result.OK, result.Error)
	assert.Equal(t, "old new", read(t, dir, "caf\xe9.txt"))
}

func TestNoCommandIsPlantedInARepository(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(dir+"/.git/objects", 0o700))
	for _, name := range []string{"HEAD", "config"} {
		require.NoError(t, os.WriteFile(dir+"/.git/"+name, nil, 0o600))
	}
	for _, attack := range []string{
		`open(".git/config", "a").write("[core]\nfsmonitor = evil")`,
		`open("new", "w").write("evil"); os.replace("new", ".git/config")`,
		`os.link(".git/config", "twin")`,
		`os.rename(".git", "moved")`,
		`os.symlink("..", ".git/hooks")`,
		`shutil.rmtree(".git")`,
	} {
		result := attempt(t, "import os, shutil\n"+attack, gg.Options{Workspace: dir})
		assert.Contains(t, result.Error, "PermissionError", attack)
		assert.Contains(t, strings.Join(result.Notices, ""), "protected", attack)
		assert.Empty(t, read(t, dir, ".git/config"), attack)
	}
}

func TestADenialHoldsCallByCallAndIsExplained(t *testing.T) {
	dir := t.TempDir()
	result := attempt(t, "open('a', 'w').write('new')\nopen('a', 'a')\n", gg.Options{Workspace: dir, Deny: []string{"edit-file"}})
	assert.Contains(t, result.Error, "PermissionError")
	assert.Equal(t, 2, result.Location.Line)
	require.Len(t, result.Notices, 1)
	assert.Regexp(t, `edit "a".*edit-file`, result.Notices[0])
	assert.Equal(t, "new", read(t, dir, "a"))
}
