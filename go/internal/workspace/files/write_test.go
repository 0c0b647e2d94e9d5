package files_test

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
)

func TestWriteCreatesParentsAndOverwrites(t *testing.T) {
	f := workspace(t, nil)
	link(t, f, "dangling", "made/here")
	for _, path := range []string{"a b/é/c", "dangling", strings.Repeat("n", 255)} {
		for _, contents := range []string{"long é\r\n", ""} {
			n, err := f.WriteFile(t.Context(), path, contents, nil)
			require.NoError(t, err)
			assert.EqualValues(t, len(contents), n)
			assert.Equal(t, contents, onDisk(t, f, path))
		}
	}
	assert.FileExists(t, f.Dir()+"/made/here")
}

func TestWriteAndEditKeepTheMode(t *testing.T) {
	f := workspace(t, map[string]string{"a": ""})
	for _, mode := range []fs.FileMode{0o777, 0o640} {
		require.NoError(t, os.Chmod(f.Dir()+"/a", mode))
		_, err := f.WriteFile(t.Context(), "a", "one", nil)
		require.NoError(t, err)
		require.NoError(t, f.EditFile(t.Context(), "a", "one", "two", false, nil))
		info, err := os.Stat(f.Dir() + "/a")
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode())
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	f := workspace(t, map[string]string{"a": "kept", "b": "kept"})
	require.NoError(t, os.Link(f.Dir()+"/b", f.Dir()+"/c"))
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	big := strings.Repeat("x", 2<<20)
	_, writeErr := f.WriteFile(t.Context(), "a", big, nil)
	editErr := f.EditFile(t.Context(), "b", "kept", big, false, nil)
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	apierrortest.Fails(t, writeErr, apierror.IO, "file too large")
	apierrortest.Fails(t, editErr, apierror.IO, "file too large")
	assert.Equal(t, "keptkept", onDisk(t, f, "a")+onDisk(t, f, "b"))
	entries, err := f.ListDir(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, entries, 3)
}

func TestEditCanReplaceAll(t *testing.T) {
	f := workspace(t, map[string]string{"a": "aaa,b\r\nc,d\ne,f"})
	require.NoError(t, f.EditFile(t.Context(), "a", "aa", "x", true, nil))
	require.NoError(t, f.EditFile(t.Context(), "a", ",", ",\n", true, nil))
	assert.Equal(t, "xa,\r\nb\r\nc,\nd\ne,\nf", onDisk(t, f, "a"))
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "z", "", true, nil), apierror.NotFound)
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", ",", strings.Repeat(",", 30<<20), true, nil), apierror.LimitExceeded)
}

func TestEdit(t *testing.T) {
	for name, c := range map[string]struct{ file, old, new, want string }{
		"plain":               {"a b c\n", "b", "$1", "a $1 c\n"},
		"deletion":            {"a\r\nb\r\nc", "b\n", "", "a\r\nc"},
		"no change":           {"a\r\n", "a\n", "a\n", "a\r\n"},
		"LF matches CRLF":     {"a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\r\n"},
		"CRLF as it was read": {"a\r\nb\r\n", "a\r\nb", "x\r\ny\nz", "x\r\ny\r\nz\r\n"},
		"CRLF into LF":        {"a\nb\n", "a", "x\r\ny", "x\ny\nb\n"},
		"lines added to one":  {"a\r\nb", "b", "b\nc", "a\r\nb\r\nc"},
		"from a line end":     {"a\r\nb\r\n", "\nb", "", "a\r\n"},
		"half a line end":     {"a\r\nb\r\n", "a\r", "x\r", "x\r\nb\r\n"},
		"mixed":               {"a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "1\n2\n3\n4", "1\r\n2\n3\r\n4\n"},
		"mixed context":       {"a\nb\r\nc\nd", "a\nb\nc\nd", "a\nb\nx\ny\nd", "a\nb\r\nx\ny\nd"},
		"BOM":                 {"\uFEFFa\n", "a", "b", "\uFEFFb\n"},
		"BOM as it was read":  {"\uFEFFa\n", "\uFEFFa", "b", "\uFEFFb\n"},
		"not UTF-8":           {"\xe9\x00a\xff\r\r\n", "a", "b", "\xe9\x00b\xff\r\r\n"},
		"shared lead byte":    {"é\n", "é", "è", "è\n"},
	} {
		f := workspace(t, map[string]string{"a": c.file})
		require.NoError(t, f.EditFile(t.Context(), "a", c.old, c.new, false, nil), name)
		assert.Equal(t, c.want, onDisk(t, f, "a"), name)
	}
}

func TestEditNeedsExactlyOneMatch(t *testing.T) {
	const text = "x\nx\r\nx\naaa"
	f := workspace(t, map[string]string{"a": text})
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "y", "", false, nil), apierror.NotFound, "does not occur")
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "x\n", "", false, nil), apierror.Conflict, "3 times")
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "aa", "", false, nil), apierror.Conflict, "2 times")
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "", "y", false, nil), apierror.InvalidArgument, "empty")
	assert.Equal(t, text, onDisk(t, f, "a"))
}

func TestAnEditKeepsWhatSurroundsIt(t *testing.T) {
	f := workspace(t, nil)
	textOf := func(pieces ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOf(rapid.SampledFrom(pieces)), func(s []string) string { return strings.Join(s, "") })
	}
	around, inside := textOf("a", "\n", "\r\n", "ÿ", "\ra", "\uFEFF"), textOf("a", "b", "é", "\n")
	rapid.Check(t, func(t *rapid.T) {
		before, after := around.Draw(t, "before"), around.Draw(t, "after")
		old, replacement := "<"+inside.Draw(t, "old")+">", inside.Draw(t, "new")
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")
		file := func(middle string) string { return before + strings.ReplaceAll(middle, "\n", end) + end + after }
		require.NoError(t, os.WriteFile(f.Dir()+"/a", []byte(file(old)), 0o666))
		require.NoError(t, f.EditFile(t.Context(), "a", old, replacement, false, nil))
		require.Equal(t, file(replacement), onDisk(t, f, "a"))
	})
}
