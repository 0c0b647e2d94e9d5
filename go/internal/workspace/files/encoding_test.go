package files_test

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
)

// encoders stand apart from the library that package charset uses. Each has the name to give, if any.
var encoders = []struct {
	name   string
	encode func(string) string
}{
	{"", func(text string) string { return text }},
	{"", func(text string) string { return "\uFEFF" + text }},
	{"", func(text string) string { return units(binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text))) }},
	{"", func(text string) string { return units(binary.BigEndian, utf16.Encode([]rune("\uFEFF"+text))) }},
	{"", func(text string) string { return units(binary.LittleEndian, []rune("\uFEFF"+text)) }},
	{"", func(text string) string { return units(binary.BigEndian, []rune("\uFEFF"+text)) }},
	{"utf_16_be", func(text string) string { return units(binary.BigEndian, utf16.Encode([]rune(text))) }},
	{"UTF-16", func(text string) string { return units(binary.BigEndian, utf16.Encode([]rune("\uFEFF"+text))) }},
	{"latin-1", func(text string) string {
		var data []byte
		for _, r := range text {
			data = append(data, byte(r))
		}
		return string(data)
	}},
}

func units(order binary.ByteOrder, values any) string {
	data, _ := binary.Append(nil, order, values)
	return string(data)
}

// sizes lie on either side of the reader's buffer, and far past it.
var sizes = rapid.OneOf(rapid.IntRange(0, 40), rapid.IntRange(1<<16-4, 1<<16+4), rapid.Just(300_000))

func TestTextOfAnyEncodingAndSizeSurvives(t *testing.T) {
	f, ctx := workspace(t, nil), t.Context()
	rapid.Check(t, func(t *rapid.T) {
		encoder := encoders[rapid.IntRange(0, len(encoders)-1).Draw(t, "encoder")]
		pieces := []string{"a", "é", "\n", "\r\n", "\x00", "\u0081", "ÿ", "€", "🦀", "\uFFFD", "\uFEFF"}
		var encoding *string
		if encoder.name != "" {
			encoding = &encoder.name
		}
		if encoder.name == "latin-1" {
			pieces = pieces[:7]
		}
		random, size := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), sizes.Draw(t, "size")
		var built strings.Builder
		for built.WriteString("old"); built.Len() < size; {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := built.String() + "old"
		require.NoError(t, os.WriteFile(f.Dir()+"/a", []byte(encoder.encode(text)), 0o666))
		holds := func(path, text string) {
			require.True(t, encoder.encode(text) == onDisk(t, f, path), "%s holds other bytes", path)
		}

		read, err := f.ReadFile(ctx, "a", nil, nil, encoding)
		require.NoError(t, err)
		require.True(t, text == read.Text.Contents, "another text was read")
		_, err = f.WriteFile(ctx, "a", read.Text.Contents+"é", encoding)
		require.NoError(t, err)
		holds("a", text+"é")
		require.NoError(t, f.EditFile(ctx, "a", "old", "né", true, encoding))
		require.NoError(t, f.Copy(ctx, "a", "b", true))
		holds("b", strings.ReplaceAll(text, "old", "né")+"é")
	})
}

func TestAnyBytesSurviveOrAreRefused(t *testing.T) {
	f, ctx := workspace(t, nil), t.Context()
	starts := rapid.SampledFrom([]string{"", "\xff\xfe", "\xfe\xff", "\xff\xfe\x00\x00", "\uFEFF", "\uFEFF\uFEFF", "\xff\xfe\xff\xfe"})
	encodings := rapid.SampledFrom([]*string{nil, nil, new("utf-8"), new("latin1"), new("cp1252"), new("shift_jis"), new("utf-16le"), new("ascii")})
	rapid.Check(t, func(t *rapid.T) {
		noise := make([]byte, sizes.Draw(t, "size"))
		_, _ = rand.NewChaCha8([32]byte{rapid.Byte().Draw(t, "seed")}).Read(noise)
		data, encoding := starts.Draw(t, "start")+string(noise), encodings.Draw(t, "encoding")
		_, err := f.WriteBytes(ctx, "a", []byte(data))
		require.NoError(t, err)

		if read, err := f.ReadFile(ctx, "a", nil, nil, encoding); err == nil {
			_, err = f.WriteFile(ctx, "a", read.Text.Contents, encoding)
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, "has the byte")
		}
		viewed, err := f.Load(ctx, "a", nil, nil, 0)
		require.NoError(t, err)
		_, err = f.WriteFile(ctx, "a", viewed.Text.Contents, nil)
		require.Equal(t, viewed.Lossy, err != nil, "%v", err)
		_ = f.EditFile(ctx, "a", "a", "a", true, encoding)
		require.NoError(t, f.Copy(ctx, "a", "b", true))
		got, err := f.ReadBytes(ctx, "b", nil, nil)
		require.NoError(t, err)
		require.True(t, data == string(got), "the bytes differ")
	})
}

func TestAMisfitIsNamed(t *testing.T) {
	const latin = "\n\ncaf\xe9\n"
	f := workspace(t, map[string]string{"a": latin, "marked": "\uFEFF" + latin, "wide": "\xff\xfe\n\x00\x00\xd8a\x00"})
	for path, place := range map[string]string{"a": "line 3 has the byte 0xE9, at offset 5", "marked": "line 3 has the byte 0xE9, at offset 8", "wide": "line 2"} {
		_, err := f.ReadFile(t.Context(), path, u32(2), nil, nil)
		apierrortest.Fails(t, err, apierror.InvalidArgument, path, place, "encoding", "bytes")
	}
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "caf", "é", false, nil), apierror.InvalidArgument, "0xE9")
	apierrortest.Fails(t, f.EditFile(t.Context(), "a", "caf", "€", false, new("latin1")), apierror.InvalidArgument, "U+20AC", "line 3")
	_, err := f.WriteFile(t.Context(), "a", "", new("klingon"))
	apierrortest.Fails(t, err, apierror.InvalidArgument, "klingon")
	assert.Equal(t, latin, onDisk(t, f, "a"))
}

func TestStandInsAreNotStoredUnasked(t *testing.T) {
	f := workspace(t, map[string]string{"a": "caf\xe9", "wide": "\xff\xfe\xe9\x00"})
	_, err := f.WriteFile(t.Context(), "b", "\uFFFD", nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"a:1:caf\uFFFD", "wide:1:é"}, found(t, f, "caf|é", nil, nil))
	_, err = f.WriteFile(t.Context(), "c", "caf\uFFFD", nil)
	apierrortest.Fails(t, err, apierror.InvalidArgument, "a search's matches")
	_, err = f.WriteFile(t.Context(), "c", "caf\uFFFD", new("utf-8"))
	assert.NoError(t, err)
}

func TestAWriteCanChangeTheEncoding(t *testing.T) {
	for encoding, want := range map[string]string{"utf-8": "é", "utf-8-sig": "\uFEFFé", "utf-16": "\xff\xfe\xe9\x00", "utf-16be": "\x00\xe9", "cp437": "\x82"} {
		f := workspace(t, map[string]string{"a": "\xff\xfea\x00"})
		n, err := f.WriteFile(t.Context(), "a", "é", &encoding)
		require.NoError(t, err)
		assert.Equal(t, want, onDisk(t, f, "a"), encoding)
		assert.EqualValues(t, len(want), n)
	}
}
