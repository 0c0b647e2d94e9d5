package language_test

import (
	"path/filepath"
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

func TestOnlyHomeAndModulesOutlastAPreparation(t *testing.T) {
	w := workspace(t)
	prepare := func(script string) string {
		ctx := language.NewContext(t.Context(), w)
		out, err := ctx.Run(sh(script))
		require.NoError(t, err)
		return out.Stdout
	}
	require.NoError(t, language.NewContext(t.Context(), w).ResetModule("kept"))
	prepare(`: > out; : > "$TMPDIR/scratch"; : > "$HOME/cache"`)
	assert.Equal(t, "modules modules/kept\ncache\n*\n", prepare(`echo * modules/*; cd "$HOME"; echo *; cd "$TMPDIR"; echo *`))

	dir, err := language.NewContext(t.Context(), w).Dir()
	require.NoError(t, err)
	require.NoError(t, w.Close())
	assert.NoDirExists(t, filepath.Dir(dir))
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

func TestAStepIsTheAuthorsFaultOnlyIfItsOutputSaysSo(t *testing.T) {
	rejection := func(out language.Output) *language.Error {
		if out.Code != 1 {
			return nil
		}
		return &language.Error{Band: language.Compile, Message: out.Stderr}
	}
	ctx := preparation(t)
	assert.NoError(t, ctx.Step(sh(`echo warning >&2`), rejection))
	assert.Equal(t, &language.Error{Band: language.Compile, Message: "main.x: wrong\n"},
		ctx.Step(sh(`echo "$PWD/main.x: wrong" >&2; exit 1`), rejection))
	assertToolchain(t, ctx.Step(sh(`echo bug >&2; exit 2`), rejection), `exit status 2:\nbug`)
}

func TestACompilersLastWordsTellACeilingFromACrash(t *testing.T) {
	dying := func(said string) error {
		compiler := sh(`echo "` + said + `" >&2; kill -ABRT $$`)
		compiler.LastWords.OutOfMemory = `no room|heap full`
		_, err := preparation(t).Run(compiler)
		return err
	}
	assert.ErrorContains(t, dying("heap full"), "used up its 2 GiB of memory")
	assertToolchain(t, dying("3 | // heap full"), "signal 6")
}
