package language_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/language"
)

func TestACompilerReachesOnlyItsTreesAndItsWorkspace(t *testing.T) {
	tree, host := t.TempDir(), t.TempDir()
	for _, dir := range []string{tree, host} {
		require.NoError(t, os.WriteFile(dir+"/file", []byte("text\n"), 0o600))
	}
	script := `true < ` + tree + `/file && printf 'tree '; true > out && printf 'work '; true < ` + host + `/file && printf 'host '; ` +
		`true > ` + tree + `/new && printf 'changed '; echo`
	once := sh(script)
	once.Trees = []string{tree}

	for _, unconfined := range []bool{true, false} {
		want := "tree work \n"
		if unconfined {
			want = "tree work host changed \n"
		}
		w := workspace(t)
		w.Unconfined = unconfined
		ctx := language.NewContext(t.Context(), w)
		out, err := ctx.Run(once)
		require.NoError(t, err)
		assert.Equal(t, want, out.Stdout)
	}
}

func TestMeetingACeilingIsTheAuthorsFault(t *testing.T) {
	const flood = `x=12345678; for _ in 1 2 3 4 5 6; do x=$x$x$x$x; done; while :; do echo $x; done`
	for script, words := range map[string]string{
		flood:             "64 MiB of output",
		flood + " >&2":    "64 MiB of output",
		flood + " > file": "64 MiB for a file",
	} {
		_, err := preparation(t).Run(sh(script))
		var rejection *language.Error
		require.ErrorAs(t, err, &rejection)
		assert.Equal(t, language.Compile, rejection.Band)
		assert.Contains(t, rejection.Message, words)
	}
}
