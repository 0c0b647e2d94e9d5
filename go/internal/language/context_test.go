package language_test

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
)

func workspace(t *testing.T) *language.Workspace {
	w := &language.Workspace{}
	t.Cleanup(func() { assert.NoError(t, w.Close()) })
	return w
}

func preparation(t *testing.T) *language.Context {
	return language.NewContext(t.Context(), workspace(t))
}

func sh(script string) language.Compiler {
	return language.Compiler{Stage: "compile", Path: "/bin/sh", Args: []string{"-c", script}}
}

func assertToolchain(t *testing.T, err error, words string) {
	t.Helper()
	var broken *language.Error
	require.ErrorAs(t, err, &broken)
	assert.Equal(t, language.Toolchain, broken.Band)
	assert.Regexp(t, words, broken.Message)
}

func TestOnlyHomeAndPersistentEntriesOutlastAPreparation(t *testing.T) {
	w := workspace(t)
	staged := 0
	stage := func(root *os.Root) error {
		staged++
		return root.WriteFile("types", nil, 0o600)
	}
	prepare := func(script string) string {
		ctx := language.NewContext(t.Context(), w)
		require.NoError(t, ctx.Persist("sdk", stage))
		out, err := ctx.Run(sh(script))
		require.NoError(t, err)
		return out.Stdout
	}
	prepare(`: > out; : > "$TMPDIR/scratch"; : > "$HOME/cache"`)
	assert.Equal(t, "sdk sdk/types\ncache\n*\n", prepare(`echo * sdk/*; cd "$HOME"; echo *; cd "$TMPDIR"; echo *`))
	assert.Equal(t, 1, staged)

	dir, err := language.NewContext(t.Context(), w).Dir()
	require.NoError(t, err)
	require.NoError(t, w.Close())
	assert.NoDirExists(t, filepath.Dir(dir))
}

func TestAPersistentEntryIsWholeOrAbsent(t *testing.T) {
	ctx := preparation(t)
	full := errors.New("the disk is full")
	assert.ErrorIs(t, ctx.Persist("sdk", func(root *os.Root) error {
		return errors.Join(root.WriteFile("half", nil, 0o600), full)
	}), full)
	require.NoError(t, ctx.Persist("sdk", func(root *os.Root) error { return root.WriteFile("whole", nil, 0o600) }))
	out, err := ctx.Run(sh(`echo sdk/*`))
	require.NoError(t, err)
	assert.Equal(t, "sdk/whole\n", out.Stdout)
	assert.ErrorContains(t, ctx.Persist("../home", nil), "not a plain name")
}

func TestABrokenCompilerIsAToolchainError(t *testing.T) {
	slow := sh(`echo thinking >&2; while :; do :; done`)
	slow.Timeout = 500 * time.Millisecond
	for words, compiler := range map[string]language.Compiler{
		"could not start":             {Path: "/missing/cc"},
		`(?s)signal 11.*last words`:   sh(`echo last words >&2; kill -SEGV $$`),
		`ran past its limit of 500ms`: slow,
	} {
		ctx := preparation(t)
		timed := 0
		ctx.Observe = func(string, time.Duration) { timed++ }
		_, err := ctx.Run(compiler)
		assertToolchain(t, err, words)
		assert.Equal(t, 1, timed)
	}
}

func TestASharedDirectoryIsFilledOnceForItsInputs(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	fills := 0
	shared := func(a, b string) string {
		dir, err := preparation(t).Shared("std", [][]byte{[]byte(a), []byte(b)}, func(root *os.Root) error {
			fills++
			return root.WriteFile("tool", nil, 0o700)
		})
		require.NoError(t, err)
		return dir
	}
	first := shared("ab", "c")
	assert.Equal(t, first, shared("ab", "c"))
	assert.NotEqual(t, first, shared("a", "bc"))
	assert.Equal(t, 2, fills)
	info, err := os.Stat(filepath.Join(first, "tool"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o500), info.Mode())
}

func TestASharedDirectoryAppearsWhole(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	entries := func(pattern string) []string {
		paths, _ := filepath.Glob(filepath.Join(cache, "gg", "shared", pattern))
		return paths
	}
	_, err := preparation(t).Shared("std", nil, func(root *os.Root) error {
		return errors.Join(root.WriteFile("half", nil, 0o600), errors.New("the disk is full"))
	})
	assert.ErrorContains(t, err, "std: the disk is full")
	assert.Empty(t, entries("*"))

	var filling, agents sync.WaitGroup
	filling.Add(3)
	for _, name := range []string{"a", "b", "c"} {
		agents.Go(func() {
			_, err := preparation(t).Shared("std", nil, func(root *os.Root) error {
				err := root.WriteFile(name, nil, 0o600)
				assert.Empty(t, entries("std-*"), "it is in place before it is full")
				filling.Done()
				filling.Wait()
				return err
			})
			assert.NoError(t, err)
		})
	}
	agents.Wait()
	assert.Len(t, entries("*/*"), 1, "one fill stands, and the others are gone")
}
