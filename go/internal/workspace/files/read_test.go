package files_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/workspace/files"
)

func TestReadWindows(t *testing.T) {
	f := workspace(t, map[string]string{"a": "1\n2\n3\n", "open": "1\r\n2", "empty": "", "latin": "ok\ncaf\xe9\n"})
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
		{f, "latin", nil, u32(1), text("ok\n", 1, 1, 2)},
		{capped, "a", u32(2), nil, text("2\n", 2, 2, 3)},
		{capped, "a", nil, u32(2), text("1\n2\n", 1, 2, 3)},
	} {
		got, err := c.files.ReadFile(t.Context(), c.path, c.offset, c.limit, nil)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err = f.ReadFile(t.Context(), "a", u32(4), nil, nil)
	apierrortest.Fails(t, err, apierror.InvalidArgument, "3 lines")
	_, err = f.ReadFile(t.Context(), "a", u32(0), nil, nil)
	apierrortest.Fails(t, err, apierror.InvalidArgument, "offset")
	_, err = f.ReadFile(t.Context(), "a", nil, u32(0), nil)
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
		got, err := f.ReadFile(t.Context(), "a", u32(uint32(first)), u32(uint32(limit)), nil)
		require.NoError(t, err)
		require.Equal(t, &files.TextRead{
			Contents: strings.Join(lines[first-1:last], ""), FirstLine: uint32(first), LastLine: uint32(last), TotalLines: uint32(len(lines)),
		}, got.Text)
	})
}

func TestAReadIsWholeOrFails(t *testing.T) {
	f := workspace(t, map[string]string{"a": "one\n"})
	require.NoError(t, os.Truncate(f.Dir()+"/a", files.MaxBytes))
	read, err := f.ReadFile(t.Context(), "a", nil, nil, nil)
	require.NoError(t, err)
	assert.Equal(t, files.MaxBytes, len(read.Text.Contents))

	require.NoError(t, os.Truncate(f.Dir()+"/a", files.MaxBytes+1))
	_, err = f.ReadFile(t.Context(), "a", nil, nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "67108865", "an offset and a limit")
	_, err = f.ReadBytes(t.Context(), "a", nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "67108865", "an offset and a limit")
	read, err = f.ReadFile(t.Context(), "a", nil, u32(1), nil)
	require.NoError(t, err)
	assert.Equal(t, "one\n", read.Text.Contents)
	for offset, want := range map[uint64]string{1: "ne", files.MaxBytes: "\x00", 1 << 63: ""} {
		data, err := f.ReadBytes(t.Context(), "a", &offset, u32(2))
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
	}
}

func TestImagesAreKnownByTheirBytes(t *testing.T) {
	for contents, mediaType := range map[string]string{
		"\x89PNG\r\n\x1a\nrest": "image/png", "\xff\xd8\xff\xe0": "image/jpeg", "GIF87a": "image/gif", "GIF89a.": "image/gif", "RIFF1234WEBPVP8": "image/webp",
	} {
		got, err := workspace(t, map[string]string{"a.txt": contents}).ReadFile(t.Context(), "a.txt", nil, nil, nil)
		require.NoError(t, err)
		require.NotNil(t, got.Image.NotShownReason)
		got.Image.NotShownReason = nil
		assert.Equal(t, files.FileRead{Image: &files.ImageRead{MediaType: mediaType, Label: "a.txt", Bytes: uint64(len(contents))}}, got)
	}
	got, err := workspace(t, map[string]string{"a.png": "RIFF1234WAVE"}).ReadFile(t.Context(), "a.png", nil, nil, nil)
	require.NoError(t, err)
	assert.Nil(t, got.Image)
}

func TestALongReadCanBeInterrupted(t *testing.T) {
	f := workspace(t, map[string]string{"sparse": ""})
	require.NoError(t, os.Truncate(f.Dir()+"/sparse", 1<<40))
	ctx, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	_, err := f.ReadFile(ctx, "sparse", nil, u32(1), nil)
	assert.Equal(t, context.DeadlineExceeded, err)
	apierrortest.Fails(t, f.EditFile(t.Context(), "sparse", "a", "b", false, nil), apierror.LimitExceeded, "1099511627776", "67108864")
}
