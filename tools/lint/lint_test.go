// Package lint runs each file-at-a-time linter over the checkout. vet and staticcheck run in the build: see tools/nogo.
package lint

import (
	"bytes"
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sources lists the checkout's files that match, as absolute paths. A glob cannot cross packages, so the test is local.
func sources(t *testing.T, pattern string) []string {
	marker, err := filepath.EvalSymlinks("../../MODULE.bazel")
	require.NoError(t, err)
	root := filepath.Dir(marker)
	matches := regexp.MustCompile(pattern).MatchString
	var found []string
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.Type().IsRegular() && matches(strings.TrimPrefix(path, root)):
			found = append(found, path)
		}
		return nil
	}))
	require.NotEmpty(t, found)
	return found
}

// lint runs the tool whose runfiles path is in the named variable.
func lint(t *testing.T, tool string, args ...string) {
	out, err := exec.Command(filepath.Join("../..", os.Getenv(tool)), args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func TestGofmt(t *testing.T) {
	// These are faulty on purpose, or hold a placeholder.
	unparsable := sources(t, `/gates/(modules/)?(failures/|imports/|example\.|use\.|leak\.)|/testdata/`)
	for _, path := range sources(t, `\.go$`) {
		if slices.Contains(unparsable, path) {
			continue
		}
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		formatted, err := format.Source(source)
		require.NoError(t, err, path)
		assert.True(t, bytes.Equal(source, formatted), "run gofmt -w %s", path)
	}
}

func TestBuildifier(t *testing.T) {
	// The stand-ins for rules_cc, rules_python and rules_shell exist to pass Bazel's built-in rules on.
	const builtIns = "-native-cc-common,-native-cc-info,-native-cc-library,-native-cc-toolchain,-native-cc-toolchain-suite," +
		"-native-py,-native-sh-binary,-native-sh-test"
	lint(t, "BUILDIFIER", append([]string{"-mode=check", "-lint=warn", "-warnings=" + builtIns}, sources(t, `\.(bazel|bzl)$`)...)...)
}

func TestShellcheck(t *testing.T) {
	lint(t, "SHELLCHECK", sources(t, `\.sh$|^/tools/(bazel|fuzz)$|^/\.ci/run$`)...)
}

func TestBiome(t *testing.T) {
	config := sources(t, `^/biome\.jsonc$`)[0]
	for _, command := range []string{"lint", "format"} {
		lint(t, "BIOME", append([]string{command, "--error-on-warnings", "--config-path", config}, sources(t, `\.[cm]?[jt]s$`)...)...)
	}
}

func TestClangFormat(t *testing.T) {
	// Tests name these programs' lines and columns, and a task's files are its own.
	exempt := sources(t, `/testdata/|^/packages/\w+/gates/|^/studies/`)
	files := slices.DeleteFunc(sources(t, `\.[ch](pp)?$`), func(path string) bool { return slices.Contains(exempt, path) })
	lint(t, "CLANG_FORMAT", append([]string{"--dry-run", "--Werror"}, files...)...)
}

func TestRuff(t *testing.T) {
	files := sources(t, `\.py$`)
	lint(t, "RUFF", append([]string{"check", "--no-cache"}, files...)...)
	lint(t, "RUFF", append([]string{"format", "--check", "--no-cache"}, files...)...)
}
