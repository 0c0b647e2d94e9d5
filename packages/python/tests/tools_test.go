package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language/catalogue"
)

// python runs the build's interpreter in packages/python, and returns what it printed.
func python(t *testing.T, variable string, args ...string) []byte {
	interpreter, err := filepath.Abs(filepath.Join("../../..", os.Getenv("PYTHON")))
	require.NoError(t, err)
	command := exec.Command(interpreter, append([]string{"-BPs"}, args...)...)
	command.Dir, command.Env = "..", []string{variable}
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return out
}

func TestMypy(t *testing.T) {
	python(t, "MYPYPATH=bindings", "-m", "mypy", "--strict", "--cache-dir=/dev/null",
		"--follow-imports=silent", "--follow-untyped-imports",
		"builder", "conformance", "reflector", "sdk/gg", "shell/gg_shell", "../../examples",
		"../../toolchains/numpy", "../../toolchains/pypi/backend")
	// These scripts' libraries are installed only by the check or the benchmark that runs them.
	python(t, "MYPYPATH=", "-m", "mypy", "--strict", "--cache-dir=/dev/null", "--ignore-missing-imports",
		"../../tools/real_server/to_gguf.py", "bench/rivals/driver.py")
}

func TestFaultsInTheSDKFailTheCatalogue(t *testing.T) {
	reflected := python(t, "PYTHONPATH=shell", "reflector/reflect.py", "tests/testdata/faulty_sdk", "libraries.txt")
	faulty, err := catalogue.Parse("python", reflected)
	require.NoError(t, err)
	problems := faulty.Validate()
	require.Error(t, problems)
	assert.ElementsMatch(t, []string{
		`gg.tasks.add_task: documents the parameter "priority", which is not in its signature`,
		`gg.tasks.add_task: the parameter "owner" is undocumented`,
		`gg.tasks.add_task: the parameter "priority" has no type`,
		`gg.tasks.unbound: names no operation`,
	}, strings.Split(problems.Error(), "\n"))
}
