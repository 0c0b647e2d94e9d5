// Package buildcontext is the gate that the release archive holds all that gg needs.
package buildcontext

import (
	"compress/gzip"
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bazelbuild/rules_go/go/runfiles"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/base/version"
)

// home is where the release is moved to. A link on PATH leads to its binary.
const home = "/opt/my tools/gé"

var arms []string

func init() {
	flag.Func("arm", "the `ID` of an arm that the release must hold; repeat it for more", func(id string) error {
		arms = append(arms, id)
		return nil
	})
}

func install(t *testing.T, root bareRoot) {
	path, err := runfiles.Rlocation(os.Getenv("ARCHIVE"))
	require.NoError(t, err)
	archive, err := os.Open(path)
	require.NoError(t, err)
	defer archive.Close()
	parent := filepath.Dir(root.path(home))
	require.NoError(t, os.MkdirAll(parent, 0o755))
	tar := exec.Command("tar", "-xpf", "-", "--no-same-owner", "-C", parent)
	tar.Stdin, err = gzip.NewReader(archive)
	require.NoError(t, err)
	out, err := tar.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Empty(t, string(out))
	require.NoError(t, os.Rename(filepath.Join(parent, "gg-"+version.Number+"-linux-x86_64"), root.path(home)))
	require.NoError(t, os.Symlink(home+"/gg", root.path("/bin/gg")))
}

func TestRelease(t *testing.T) {
	root := newBareRoot(t)
	if _, err := root.sh("true"); errors.Is(err, syscall.EPERM) || errors.Is(err, syscall.ENOSPC) {
		t.Skip("this machine allows no user namespaces: ", err)
	}
	install(t, root)
	sh := func(t *testing.T, script string) string {
		out, err := root.sh(script)
		require.NoError(t, err, out)
		return out
	}

	t.Run("the user has no privileges", func(t *testing.T) {
		status := sh(t, `while read -r line; do echo "$line"; done </proc/self/status`)
		assert.Contains(t, status, "Uid:\t1000\t1000")
		assert.Contains(t, status, "CapPrm:\t0000000000000000")
		out, _ := root.sh(`echo >"` + home + `/new"`)
		assert.Contains(t, out, "Read-only")
	})

	var libraries []string
	t.Run("any user can read every file, and none is a link", func(t *testing.T) {
		require.NoError(t, filepath.WalkDir(root.path(home), func(path string, entry fs.DirEntry, err error) error {
			require.NoError(t, err)
			info, err := entry.Info()
			require.NoError(t, err)
			assert.Contains(t, []fs.FileMode{0o644, 0o755, fs.ModeDir | 0o755}, info.Mode(), path)
			if entry.Name() == "libgcc_s.so.1" {
				libraries = append(libraries, path)
			}
			return nil
		}))
	})

	t.Run("version", func(t *testing.T) {
		assert.Contains(t, sh(t, "gg --version"), "gg version "+version.Number+"\n")
	})

	t.Run("completions and licences", func(t *testing.T) {
		for pattern, text := range map[string]string{
			"completions/gg.bash":                          "complete -o default -F __start_gg gg",
			"completions/gg.fish":                          "complete -c gg",
			"completions/_gg":                              "#compdef gg",
			"licences/go/go/LICENSE":                       "The Go Authors",
			"licences/libgcc/COPYING":                      "Version 3",
			"licences/codemirror/@codemirror/view/LICENSE": "Marijn Haverbeke",
			"licences/go-modules/github.com/bytecodealliance/wasmtime-go/*/LICENSE": "Apache License",
		} {
			paths, err := filepath.Glob(root.path(home + "/" + pattern))
			require.NoError(t, err)
			require.Len(t, paths, 1, pattern)
			contents, err := os.ReadFile(paths[0])
			require.NoError(t, err)
			assert.Contains(t, string(contents), text, pattern)
		}
	})

	t.Run("selfcheck", func(t *testing.T) {
		out := sh(t, "gg selfcheck --json")
		require.NotEmpty(t, arms)
		for _, id := range arms {
			assert.Regexp(t, `"language":"`+id+`".*"ok":true`, out)
		}
	})

	t.Run("a library that only the builder has is missed", func(t *testing.T) {
		if len(libraries) == 0 {
			t.Skip("no chosen arm ships it")
		}
		for _, path := range libraries {
			require.NoError(t, os.Remove(path))
		}
		out, err := root.sh("gg selfcheck --json")
		require.Error(t, err, out)
		assert.Equal(t, len(libraries), strings.Count(out, `"ok":false`), out)
		assert.Contains(t, out, "libgcc_s.so.1")
	})
}
