package files_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/apierror"
	"example.com/gg/internal/apierror/apierrortest"
	"example.com/gg/internal/files"
)

func TestReadWindows(t *testing.T) {
	f := workspace(t, map[string]string{"a": "1\n2\n3\n", "open": "1\r\n2", "empty": "", "latin": "caf\xe9\n"})
	capped, err := files.Open(f.Dir(), files.Options{LineCap: 1})
	require.NoError(t, err)
	defer capped.Close()
	text := func(contents string, first, last, total uint32) files.FileRead {
		return files.FileRead{Text: &files.TextRead{Contents: contents, FirstLine: first, LastLine: last, TotalLines: total}}
	}
	for _, c := range []struct {
		files         *files.Files
		path          string
		offset, limit *uint32
		want          files.FileRead
	}{
		{f, "a", nil, nil, text("1\n2\n3\n", 1, 3, 3)},
		{f, "a", u32(2), u32(1), text("2\n", 2, 2, 3)},
		{f, "a", u32(3), u32(1<<32 - 1), text("3\n", 3, 3, 3)},
		{f, "open", nil, nil, text("1\r\n2", 1, 2, 2)},
		{f, "empty", u32(1), nil, text("", 0, 0, 0)},
		{f, "latin", nil, nil, text("caf\uFFFD\n", 1, 1, 1)},
		{capped, "a", u32(2), nil, text("2\n", 2, 2, 3)},
		{capped, "a", nil, u32(2), text("1\n2\n", 1, 2, 3)},
	} {
		got, err := c.files.ReadFile(t.Context(), c.path, c.offset, c.limit)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err = f.ReadFile(t.Context(), "a", u32(4), nil)
	apierrortest.Fails(t, err, apierror.InvalidArgument, "3 lines")
	_, err = f.ReadFile(t.Context(), "a", u32(0), nil)
	apierrortest.Fails(t, err, apierror.InvalidArgument, "offset")
	_, err = f.ReadFile(t.Context(), "a", nil, u32(0))
	apierrortest.Fails(t, err, apierror.InvalidArgument, "limit")
}

func TestAWindowIsThoseLines(t *testing.T) {
	f := workspace(t, nil)
	pieces := rapid.SampledFrom([]string{"\n", "\r\n", "é", strings.Repeat("x", 1<<14-1) + "\n", strings.Repeat("y", 1<<14)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 8, 15).Draw(t, "pieces"), "")
		require.NoError(t, os.WriteFile(f.Dir()+"/a", []byte(text), 0o666))
		lines := slices.Collect(strings.Lines(text))
		first, limit := rapid.IntRange(1, len(lines)).Draw(t, "first"), rapid.IntRange(1, 10).Draw(t, "limit")
		last := min(first+limit-1, len(lines))
		got, err := f.ReadFile(t.Context(), "a", u32(uint32(first)), u32(uint32(limit)))
		require.NoError(t, err)
		require.Equal(t, &files.TextRead{
			Contents: strings.Join(lines[first-1:last], ""), FirstLine: uint32(first), LastLine: uint32(last), TotalLines: uint32(len(lines)),
		}, got.Text)
	})
}

func TestReadIsCutAt256KiB(t *testing.T) {
	const most = 256 << 10
	line := strings.Repeat("x", 1023) + "\n"
	for name, c := range map[string]struct {
		text string
		last uint32
		cut  bool
	}{
		"exactly":            {strings.Repeat(line, 256), 256, false},
		"at a line end":      {strings.Repeat(line, 300), 256, true},
		"in a character":     {strings.Repeat("€", most), 1, true},
		"grown by replacing": {strings.Repeat("\xe9a", most/2), 1, true},
	} {
		got, err := workspace(t, map[string]string{"a": c.text}).ReadFile(t.Context(), "a", nil, nil)
		require.NoError(t, err)
		assert.InDelta(t, most-1, len(got.Text.Contents), 1, name)
		assert.True(t, utf8.ValidString(got.Text.Contents), name)
		assert.Equal(t, c.last, got.Text.LastLine, name)
		assert.Equal(t, c.cut, got.Text.ByteTruncated, name)
	}
}

func TestImagesAreKnownByTheirBytes(t *testing.T) {
	for contents, mediaType := range map[string]string{
		"\x89PNG\r\n\x1a\nrest": "image/png", "\xff\xd8\xff\xe0": "image/jpeg", "GIF87a": "image/gif", "GIF89a.": "image/gif", "RIFF1234WEBPVP8": "image/webp",
	} {
		got, err := workspace(t, map[string]string{"a.txt": contents}).ReadFile(t.Context(), "a.txt", nil, nil)
		require.NoError(t, err)
		require.NotNil(t, got.Image.NotShownReason)
		got.Image.NotShownReason = nil
		assert.Equal(t, files.FileRead{Image: &files.ImageRead{MediaType: mediaType, Label: "a.txt", Bytes: uint64(len(contents))}}, got)
	}
	got, err := workspace(t, map[string]string{"a.png": "RIFF1234WAVE"}).ReadFile(t.Context(), "a.png", nil, nil)
	require.NoError(t, err)
	assert.Nil(t, got.Image)
}

func TestALongReadCanBeInterrupted(t *testing.T) {
	f := workspace(t, map[string]string{"sparse": ""})
	require.NoError(t, os.Truncate(f.Dir()+"/sparse", 1<<40))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := f.ReadFile(ctx, "sparse", nil, u32(1))
	assert.Equal(t, context.DeadlineExceeded, err)
	apierrortest.Fails(t, f.EditFile(t.Context(), "sparse", "a", "b"), apierror.LimitExceeded, "1099511627776", "67108864")
}
