package gates_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/gg"
	"example.com/gg/internal/language"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

const page = 4 << 10

// disk is the root of a small file system.
type disk string

func mountDisk(t *testing.T) disk {
	dir := t.TempDir()
	require.NoError(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=32m"))
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return disk(dir)
}

// fill takes all but room bytes, until the returned function is called.
func (d disk) fill(t *testing.T, room int64) (free func()) {
	ballast, err := os.CreateTemp(string(d), "")
	require.NoError(t, err)
	require.NoError(t, os.Remove(ballast.Name()))
	var state syscall.Statfs_t
	require.NoError(t, syscall.Statfs(string(d), &state))
	require.NoError(t, syscall.Fallocate(int(ballast.Fd()), 0, 0, int64(state.Bavail)*state.Bsize-room))
	return func() {
		// Closing alone frees nothing while a compiler that is just starting still has a copy of the descriptor.
		require.NoError(t, ballast.Truncate(0))
		require.NoError(t, ballast.Close())
	}
}

func (d disk) freeze(t *testing.T) (thaw func()) {
	require.NoError(t, syscall.Mount("", string(d), "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	return func() { require.NoError(t, syscall.Mount("", string(d), "", syscall.MS_REMOUNT, "")) }
}

func TestAWriteThatTheDiskRefusesLeavesTheOldFile(t *testing.T) {
	gates.AsUser(t, gates.Root, func() {
		gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
			workspace := mountDisk(t)
			note := filepath.Join(string(workspace), "notes", "café.txt")
			require.NoError(t, os.Mkdir(filepath.Dir(note), 0o700))
			require.NoError(t, os.WriteFile(note, []byte("old"), 0o600))
			box, writer := gates.Open(t, sandbox.Options{Language: arm, Workspace: string(workspace)}), gates.Program(t, arm, "wire/files")
			for cause, spoil := range map[string]func() func(){
				"no space left on device": func() func() { return workspace.fill(t, 0) },
				"read-only file system":   func() func() { return workspace.freeze(t) },
			} {
				mend := spoil()
				failure := gates.Failed(box.Run(t.Context(), writer))
				assert.ErrorContains(t, failure, string(sandbox.ProgramAPIError))
				assert.ErrorContains(t, failure, cause)
				assert.Equal(t, "old", gates.Read(t, note))
				assert.Equal(t, []string{filepath.Base(note)}, entries(t, filepath.Dir(note)))
				mend()
			}
			assert.NoError(t, gates.Failed(box.Run(t.Context(), writer)))
		})
	})
}

func TestPlainFileIOSaysThatADiskIsFull(t *testing.T) {
	gates.AsUser(t, gates.Root, func() {
		gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
			if source, present := gates.Optional(t, arm, "bounds/fill"); present {
				outcome := gates.Run(t, sandbox.Options{Language: arm, TempDir: string(mountDisk(t))}, source)
				assert.Regexp(t, "(?i)no space left", gates.Failed(outcome, nil))
			}
		})
	})
}

// The disk fills at each step of a build in turn, from the saving of the source to the link.
func TestAFullDiskUnderACompilerIsNotTheAuthorsFault(t *testing.T) {
	gates.AsUser(t, gates.Root, func() {
		eachCheckedArm(t, func(t *testing.T, arm *language.Registered) {
			temp, workspace := mountDisk(t), t.TempDir()
			t.Setenv("TMPDIR", string(temp))
			for room := int64(0); ; room = max(page, 4*room) {
				box := gates.Open(t, sandbox.Options{Language: arm, Workspace: workspace})
				free := temp.fill(t, room)
				outcome, err := box.Run(t.Context(), gates.Marked(t, arm, "tight"))
				free()
				if err == nil {
					require.NotZero(t, room)
					require.Nil(t, outcome.Failure, "with %d bytes free", room)
					require.NoError(t, gates.Shows(box, map[string]string{"marker": "tight"}))
					return
				}
				assert.Regexp(t, "(?i)no space left", err.Error(), "with %d bytes free", room)
				if room == page {
					works(t, box)
				}
			}
		})
	})
}

func TestAFullDiskEndsARunAndLeavesItsRecordWhole(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "dummy")
	gates.AsUser(t, gates.Root, func() {
		arm := registry.All()[0]
		for _, room := range []int64{0, 4 * page, 16 * page} {
			runs := mountDisk(t)
			defer runs.fill(t, room)()
			server := modeltest.Serve(t, modeltest.Script(modeltest.Step{Programs: []string{gates.Marked(t, arm, strings.Repeat("long ", 4*page))}}))
			result, err := gg.Run(t.Context(), gg.RunOptions{
				Options: gg.Options{Language: arm.ID, Workspace: t.TempDir()}, Task: "Fill the disk.",
				Model: "openai/scripted", BaseURL: server.URL("openai"), Runs: string(runs), MaxTurns: 1,
			})
			if room == 0 {
				assert.ErrorContains(t, err, "no space left")
				assert.Empty(t, entries(t, string(runs)))
				continue
			}
			if err == nil {
				assert.Equal(t, gg.InternalError, result.Status)
				assert.Contains(t, result.Error, "no space left")
			} else {
				assert.ErrorContains(t, err, "no space left")
			}
			kept := entries(t, string(runs))
			require.Len(t, kept, 1)
			for line := range strings.Lines(gates.Read(t, filepath.Join(string(runs), kept[0], record.FileName))) {
				_, err := record.Decode([]byte(line))
				require.NoError(t, err, "with %d bytes free", room)
			}
		}
	})
}
