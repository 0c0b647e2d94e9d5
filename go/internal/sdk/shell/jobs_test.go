package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/sdk/shell"
)

func TestBackgroundCommands(t *testing.T) {
	m := newMachine(t)
	sh, ctx := m.open(), t.Context()
	id, err := sh.Start(ctx, `mkfifo in; trap 'echo bye; exit' TERM; echo one; echo two >&2; printf 'ready\303'; read -r line <in; printf '\251%s\n' $line; sleep 600 & wait`)
	require.NoError(t, err)
	progress, err := sh.Read(ctx, id, new("ready"), nil)
	require.NoError(t, err)
	assert.Equal(t, shell.Progress{Output: "one\ntwo\nready", Running: true}, progress)

	_, err = sh.Read(ctx, id, new("never"), new(0.05))
	apierrortest.Fails(t, err, apierror.LimitExceeded, "still running", `"never"`)
	m.run(sh, "echo sent >in", true)
	progress, err = sh.Read(ctx, id, new("sent"), nil)
	require.NoError(t, err)
	assert.Equal(t, "ésent\n", progress.Output)

	progress, err = sh.Stop(ctx, id)
	require.NoError(t, err)
	assert.Equal(t, shell.Progress{Output: "bye\n"}, progress)

	id, err = sh.Start(ctx, "echo oops; exit 3")
	require.NoError(t, err)
	progress, err = sh.Read(ctx, id, new("ready"), nil)
	require.NoError(t, err)
	assert.Equal(t, shell.Progress{Output: "oops\n", ExitCode: new(int32(3))}, progress)

	for _, unknown := range []uint32{0, id + 1} {
		_, err = sh.Stop(ctx, unknown)
		apierrortest.Fails(t, err, apierror.NotFound, "no background command")
	}
}

func TestBackgroundDaemonsLastUntilTheAgentEnds(t *testing.T) {
	m := newMachine(t)
	sh := m.open()
	id, err := sh.Start(t.Context(), `setsid flock lock sh -c 'trap "" TERM; echo held; sleep 600' &`)
	require.NoError(t, err)
	progress, err := sh.Read(t.Context(), id, new("held"), nil)
	require.NoError(t, err)
	assert.True(t, progress.Running)
	m.run(sh, "flock -n lock true", false)
	sh.Close()
	m.works("flock -n lock true")
}

func TestBackgroundOutputSaysWhatWasDropped(t *testing.T) {
	sh := newMachine(t).open()
	id, err := sh.Start(t.Context(), "head -c 20M /dev/zero; echo last")
	require.NoError(t, err)
	progress, err := sh.Read(t.Context(), id, nil, new(60.0))
	require.NoError(t, err)
	note, kept, _ := strings.Cut(progress.Output, "\n")
	assert.Equal(t, fmt.Sprintf("[%d bytes before these were dropped, since gg keeps 16 MiB that has not been read.]", 20<<20+5-len(kept)), note)
	assert.True(t, strings.HasSuffix(kept, "last\n"))
}

func TestOnlySoManyCommandsRunInTheBackground(t *testing.T) {
	sh := newMachine(t).open()
	for range 32 {
		_, err := sh.Start(t.Context(), "sleep 600")
		require.NoError(t, err)
	}
	_, err := sh.Start(t.Context(), "true")
	apierrortest.Fails(t, err, apierror.LimitExceeded, "32 background commands")
	_, err = sh.Stop(t.Context(), 1)
	require.NoError(t, err)
	_, err = sh.Start(t.Context(), "true")
	assert.NoError(t, err)
}
