package gates_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	_ "time/tzdata"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/gates"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/sandbox"
)

// folder is a workspace that a test has filled.
type folder string

func fill(t *testing.T, contents map[string]string) folder {
	dir := folder(t.TempDir())
	for name, data := range contents {
		require.NoError(t, os.MkdirAll(filepath.Dir(dir.path(name)), 0o777))
		require.NoError(t, os.WriteFile(dir.path(name), []byte(data), 0o644))
	}
	return dir
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) mode(t *testing.T, name string) fs.FileMode {
	info, err := os.Stat(f.path(name))
	require.NoError(t, err)
	return info.Mode()
}

// run returns what a program shows, by label, or its failure.
func (f folder) run(t *testing.T, arm *language.Registered, source string) (map[string]string, error) {
	box := gates.Open(t, sandbox.Options{Language: arm, Workspace: string(f)})
	err := gates.Failed(box.Run(t.Context(), source))
	shown := map[string]string{}
	for _, view := range box.Views().EndTurn().Opened {
		shown[view.Label] = view.Body
	}
	return shown, err
}

func inUTF16(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func rewrites(t *testing.T, arm *language.Registered, source string) error {
	texts := func(word string) map[string]string {
		return map[string]string{
			"large.txt": strings.Repeat("an "+word+" line of café\n", 25_000), "line.json": "[" + strings.Repeat(`"`+word+`",`, 80_000) + "0]",
			"wide.txt": inUTF16(word + " 🦀\r\n"), "marked.txt": "\uFEFF" + word + "\r\n", "odd \xe9.txt": word,
			"latin.txt": "old\ncaf\xe9\n", "book.xlsx": "PK\x03\x04old\x00\x9c\xff",
		}
	}
	dir := fill(t, texts("old"))
	shown, err := dir.run(t, arm, source)
	problems := gates.Problems{err}
	for name, want := range texts("new") {
		if got := gates.Read(t, dir.path(name)); got != want {
			problems.Addf("%q holds %d bytes, which start %.40q", name, len(got), got)
		}
	}
	for name, words := range map[string]string{"latin.txt": "line 2 has the byte 0xE9", "book.xlsx": "0x9C"} {
		if !strings.Contains(shown[name], words) || !strings.Contains(shown[name], name) {
			problems.Addf("the error for %s is %q", name, shown[name])
		}
	}
	return problems.Err()
}

func TestARewriteLosesNoByte(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		assert.NoError(t, rewrites(t, arm, gates.Program(t, arm, "data/rewrite")))
	})
}

func TestTheGateCatchesALostByte(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		source := strings.Replace(gates.Program(t, arm, "data/rewrite"), `"new"`, `"ne"`, 1)
		assert.ErrorContains(t, rewrites(t, arm, source), `"large.txt" holds`)
	})
}

func TestValuesAreWhole(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		data := make([]byte, 300_001)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		dir := fill(t, map[string]string{"a": "hit" + strings.Repeat(".", 997) + strings.Repeat("\nhit", 299), "in.bin": string(data)})
		require.NoError(t, os.Chmod(dir.path("in.bin"), 0o640))
		require.NoError(t, os.Chtimes(dir.path("in.bin"), time.Time{}, time.UnixMilli(1_700_000_000_500)))
		require.NoError(t, os.Symlink("in.bin", dir.path("link")))
		shown, err := dir.run(t, arm, gates.Program(t, arm, "data/values"))
		require.NoError(t, err)
		assert.Equal(t, map[string]string{"search": "300 300 1000", "shell": "10000 ABC e", "stat": "300001 640 1700000000.5 in.bin"}, shown)
		assert.True(t, string(data) == gates.Read(t, dir.path("out.bin")), "the bytes differ")
	})
}

// editable is the lines that data/edit changes for each name, between two brackets.
func editable(brackets string, names ...string) (text string) {
	for i := range 100 {
		for _, name := range names {
			text += fmt.Sprintf("%c%s %d%c\n", brackets[0], name, i, brackets[1])
		}
	}
	return text
}

func TestAgentsKeepEachOthersEdits(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		dir := fill(t, map[string]string{"shared.txt": editable("<>", "one", "two")})
		var agents sync.WaitGroup
		start := make(together)
		for _, name := range []string{"one", "two"} {
			box := gates.Open(t, sandbox.Options{Language: arm, Workspace: string(dir), Observer: start})
			source := strings.ReplaceAll(gates.Program(t, arm, "data/edit"), "NAME", name)
			agents.Go(func() { assert.NoError(t, gates.Failed(box.Run(t.Context(), source))) })
		}
		agents.Wait()
		assert.Equal(t, editable("[]", "one", "two"), gates.Read(t, dir.path("shared.txt")))
	})
}

// together has two programs start at once, however long each takes to compile.
type together chan struct{}

func (c together) Started() error {
	select {
	case c <- struct{}{}:
	case <-c:
	case <-time.After(time.Minute):
	}
	return nil
}

func (together) Called(string, []any) error             { return nil }
func (together) Returned(string, *apierror.Error) error { return nil }

func TestAnEditRespectsTheFile(t *testing.T) {
	gates.AsUser(t, gates.Ordinary, func() {
		gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
			before, source := editable("<>", "NAME"), gates.Program(t, arm, "data/edit")
			dir := fill(t, map[string]string{"shared.txt": before})
			require.NoError(t, os.Link(dir.path("shared.txt"), dir.path("second")))
			require.NoError(t, os.Chmod(dir.path("shared.txt"), 0o444))
			_, err := dir.run(t, arm, source)
			assert.Regexp(t, "(?i)refused.*permission denied", err)
			assert.Equal(t, before, gates.Read(t, dir.path("shared.txt")))

			require.NoError(t, os.Chmod(dir.path("shared.txt"), 0o640))
			_, err = dir.run(t, arm, source)
			require.NoError(t, err)
			assert.Equal(t, editable("[]", "NAME"), gates.Read(t, dir.path("second")))
			assert.EqualValues(t, 0o640, dir.mode(t, "shared.txt"))
		})
	})
}

func TestPlainFileIOHasRealModesAndWholeListings(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		source, present := gates.Optional(t, arm, "data/plain")
		if !present {
			return
		}
		contents := map[string]string{"run.sh": "", "model.sh": "", "secret": "key", "locked": "", "odd/caf\xe9.txt": "", "odd/\xff.bin": ""}
		for i := range 2000 {
			contents[fmt.Sprintf("odd/a rather long name, number %d.txt", i)] = ""
		}
		dir := fill(t, contents)
		for name, mode := range map[string]fs.FileMode{"model.sh": 0o755, "secret": 0o600, "locked": 0o444} {
			require.NoError(t, os.Chmod(dir.path(name), mode))
		}
		shown, err := dir.run(t, arm, source)
		require.NoError(t, err)
		assert.Equal(t, map[string]string{"writable": "true false", "found": "2001"}, shown)
		assert.Equal(t, []fs.FileMode{0o755, 0o600}, []fs.FileMode{dir.mode(t, "run.sh"), dir.mode(t, "copy")})
	})
}

func TestLocalTimeIsTheHosts(t *testing.T) {
	gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
		source, present := gates.Optional(t, arm, "data/time")
		// In New York the clocks went forward three hours before the second time.
		for zone, want := range map[string]string{"Asia/Tokyo": "2 5 1772913600", "EST5EDT,M3.2.0,M11.1.0": "1 15 1772960400"} {
			if t.Setenv("TZ", zone); present {
				shown, err := fill(t, nil).run(t, arm, source)
				require.NoError(t, err)
				assert.Equal(t, want, shown["time"], zone)
			}
		}
	})
}

func TestPlainFileIOSaysThatTheHostHasNoMoreDescriptors(t *testing.T) {
	gates.AsUser(t, gates.Ordinary, func() {
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 200, Max: 200}))
		gates.EachArm(t, func(t *testing.T, arm *language.Registered) {
			if source, present := gates.Optional(t, arm, "bounds/open"); present {
				_, err := fill(t, nil).run(t, arm, source)
				assert.ErrorContains(t, err, "too many files are open in gg's process")
			}
		})
	})
}
