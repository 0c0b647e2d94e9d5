package files_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/operation/apierror/apierrortest"
	"example.com/gg/internal/workspace/files"
)

func tree(t *testing.T, f *files.Files, path *string, depth *uint32) string {
	t.Helper()
	drawn, err := f.Tree(t.Context(), path, depth)
	require.NoError(t, err)
	return drawn
}

// found returns each match as "path:line:text".
func found(t *testing.T, f *files.Files, query string, path *string, limit *uint32) (lines []string) {
	t.Helper()
	matches, err := f.Search(t.Context(), query, path, limit)
	require.NoError(t, err)
	for _, m := range matches {
		lines = append(lines, fmt.Sprintf("%s:%d:%s", m.Path, m.Line, m.Text))
	}
	return lines
}

func TestListDir(t *testing.T) {
	f := workspace(t, map[string]string{"b": "", "a/": "", ".gitignore": "b", "Z\xff": ""})
	link(t, f, "link", "a")
	got, err := f.ListDir(t.Context(), nil)
	require.NoError(t, err)
	assert.Equal(t, []files.DirEntry{
		{Name: ".gitignore", Kind: "file"}, {Name: "Z\U0010FFFF", Kind: "file"}, {Name: "a", Kind: "directory"}, {Name: "b", Kind: "file"}, {Name: "link", Kind: "other"},
	}, got)
	got, err = f.ListDir(t.Context(), new("link"))
	require.NoError(t, err)
	assert.Empty(t, got)
}

func TestTree(t *testing.T) {
	f := workspace(t, map[string]string{"a/b/c": "", "a/b/d/e": "", "a/empty/": "", "a.txt": "", ".env": "", "two\nlines": ""})
	assert.Equal(t, ".env\na/\n  b/ (2 entries not shown)\n  empty/\na.txt\n\"two\\nlines\"", tree(t, f, nil, nil))
	assert.Equal(t, "c\nd/ (1 entry not shown)", tree(t, f, new("a/b"), u32(1)))
	assert.Equal(t, "(empty directory)", tree(t, f, new("a/empty"), nil))
	_, err := f.Tree(t.Context(), nil, u32(0))
	apierrortest.Fails(t, err, apierror.InvalidArgument, "depth")

	deep := workspace(t, map[string]string{strings.Repeat("d/", 12): ""})
	assert.Len(t, strings.Split(tree(t, deep, nil, u32(99)), "\n"), 12)
}

func TestTreeSaysWhenItIsCut(t *testing.T) {
	contents := map[string]string{}
	for i := range 1000 {
		contents[fmt.Sprintf("many/%d", i)] = ""
	}
	for i := range 100 {
		contents[fmt.Sprintf("wide/%0200d", i)] = ""
	}
	f := workspace(t, contents)
	assert.NotContains(t, tree(t, f, new("many"), nil), "cut")
	lines := strings.Split(tree(t, f, nil, nil), "\n")
	require.Len(t, lines, 3)
	assert.Equal(t, []string{"many/ (1000 entries not shown)", "wide/ (100 entries not shown)"}, lines[:2])
	assert.Contains(t, lines[2], "some directories did not fit")
	assert.Contains(t, tree(t, f, new("wide"), nil), "19 of the top level's 100 entries are not shown")
}

func TestTreeSpendsItsRoomBreadthFirst(t *testing.T) {
	contents := map[string]string{"b/c/d": "", "m.txt": "", "z/last": ""}
	for i := range 50 {
		contents[fmt.Sprintf("a/file%d", i)] = ""
	}
	f := workspace(t, contents)
	within := func(bytes int) string {
		text, err := f.Tree(files.WithTreeBytes(t.Context(), bytes), nil, u32(3))
		require.NoError(t, err)
		return text
	}
	assert.Regexp(t, `^a/ \(50 entries not shown\)\nb/\n  c/\n    d\nm.txt\nz/\n  last\n\[tree cut: some.*$`, within(200))
	assert.Regexp(t, `^a/\nb/\nm.txt\nz/\n\[tree cut: only the top level.*$`, within(15))
	assert.Regexp(t, `^a/\nb/\nz/\n\[tree cut: 1 of the top level's 4 entries.*$`, within(14))
	assert.NotContains(t, within(1000), "not shown")
}

func TestSearch(t *testing.T) {
	f := workspace(t, map[string]string{
		"a/b": "hit", "a.txt": "miss\nhit\n\nhit\n", ".dot": "hit\n", "windows": "\uFEFFhit\r\nhit\r\n",
		"binary": "hit\n" + strings.Repeat("x\n", 1<<16) + "\x00", "z": "caf\xe9",
	})
	assert.Equal(t, []string{".dot:1:hit", "a.txt:2:hit", "a.txt:4:hit", "a/b:1:hit", "windows:1:hit", "windows:2:hit"}, found(t, f, "^hit$", nil, nil))
	assert.Equal(t, []string{"a/b:1:hit"}, found(t, f, "(?i)H.T", new("a"), nil))
	assert.Equal(t, []string{"a.txt:3:"}, found(t, f, "^$", nil, nil))
	assert.Equal(t, []string{"z:1:caf\uFFFD"}, found(t, f, "caf", nil, nil))
	assert.Equal(t, []string{"binary:1:hit"}, found(t, f, "hit", new("binary"), nil))
}

func TestSearchLimits(t *testing.T) {
	f := workspace(t, map[string]string{"a": strings.Repeat("x\n", 150), "b": strings.Repeat("x\n", 150)})
	assert.Len(t, found(t, f, "x", nil, nil), 300)
	assert.Len(t, found(t, f, "x", nil, u32(3)), 3)
	assert.Len(t, found(t, f, "x", nil, u32(999)), 300)
	many := workspace(t, map[string]string{"a": strings.Repeat("x\n", 100_001)})
	assert.Len(t, found(t, many, "x", nil, u32(100_000)), 100_000)
	_, err := many.Search(t.Context(), "x", nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, "100000", "give a limit")
	_, err = f.Search(t.Context(), "x", nil, u32(0))
	apierrortest.Fails(t, err, apierror.InvalidArgument, "limit")
	for query, phrase := range map[string]string{
		"": "blank", " \t": "blank", "f(": "missing closing )", "(?=a)": "RE2",
		strings.Repeat("a", 20_000): "16384", strings.Repeat("a{1000}", 200): "repetitions",
	} {
		_, err := f.Search(t.Context(), query, nil, nil)
		apierrortest.Fails(t, err, apierror.InvalidArgument, phrase)
	}
}

func TestSearchGivesWholeLines(t *testing.T) {
	// The lengths put the line end on either side of the reader's buffer.
	for _, n := range []int{201, 1<<15 - 2, 1<<15 - 1, 1 << 15, 100_000} {
		line := strings.Repeat("é", n) + "x"
		f := workspace(t, map[string]string{"a": "\uFEFF" + line + "\r\n" + line + "\r\nx\n" + line})
		assert.Equal(t, []string{"a:1:" + line, "a:2:" + line, "a:3:x", "a:4:" + line}, found(t, f, "x$", nil, nil))
	}
}

func TestACostlySearchCanBeInterrupted(t *testing.T) {
	for _, length := range []int{60_000, 1 << 20} {
		f := workspace(t, map[string]string{"a": strings.Repeat("a", length)})
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		_, err := f.Search(ctx, strings.Repeat(".{0,1000}", 40)+"[bd]", nil, nil)
		cancel()
		assert.Equal(t, context.DeadlineExceeded, err)
	}
}

func TestWalksHonourIgnoreFiles(t *testing.T) {
	f := workspace(t, map[string]string{
		".git/info/exclude": "private\nshared\n", ".git/config": "hit",
		".gitignore": "\uFEFF*.log\r\nbuild/\r\n!shared\r\n/src/deep/made\r\n", ".ignore": "!wanted.log",
		"private": "hit", "shared": "hit", "a.log": "hit", "wanted.log": "hit", "build/out": "hit",
		"src/.gitignore": "!keep.log", "src/deep/keep.log": "hit", "src/deep/b.log": "hit", "src/deep/made": "hit", "src/deep/private": "hit",
	})
	assert.Equal(t, []string{"shared:1:hit", "src/deep/keep.log:1:hit", "wanted.log:1:hit"}, found(t, f, "hit", nil, nil))
	assert.Equal(t, []string{"src/deep/keep.log:1:hit"}, found(t, f, "hit", new("src/deep"), nil))
	assert.Equal(t, ".gitignore\n.ignore\nshared\nsrc/\n  .gitignore\n  deep/ (1 entry not shown)\nwanted.log", tree(t, f, nil, nil))
	assert.Equal(t, "keep.log", tree(t, f, new("src/deep"), nil))
	// What is asked for by name is searched.
	assert.Equal(t, []string{"build/out:1:hit"}, found(t, f, "hit", new("build"), nil))
	assert.Equal(t, []string{"a.log:1:hit"}, found(t, f, "hit", new("a.log"), nil))
}

func TestWalksPassOverLinksAndPipes(t *testing.T) {
	f := workspace(t, map[string]string{"a": "hit", "../beside": "hit\na"})
	link(t, f, "loop", ".")
	link(t, f, "out", "..")
	link(t, f, ".ignore", "../beside")
	require.NoError(t, syscall.Mkfifo(f.Dir()+"/.gitignore", 0o666))
	assert.Equal(t, []string{"a:1:hit"}, found(t, f, "hit", nil, nil))
	assert.Equal(t, ".gitignore\n.ignore\na\nloop\nout", tree(t, f, nil, nil))
}

func TestAWalkThatWouldBeIncompleteFails(t *testing.T) {
	f := workspace(t, map[string]string{"a": "hit", "shut/b": "hit", "open/c": "hit"})
	require.NoError(t, os.Chmod(f.Dir()+"/shut", 0))
	defer os.Chmod(f.Dir()+"/shut", 0o700)
	unprivileged(t, func() {
		_, err := f.Search(t.Context(), "hit", nil, nil)
		apierrortest.Fails(t, err, apierror.IO, `"shut"`, "permission denied", ".ignore")
		_, err = f.Glob(t.Context(), "**", nil, false)
		apierrortest.Fails(t, err, apierror.IO, `"shut"`)
		assert.Equal(t, []string{"open/c"}, globbed(t, f, "o*/*"))
	})

	require.NoError(t, os.WriteFile(f.Dir()+"/.ignore", make([]byte, 4<<20+1), 0o666))
	_, err := f.Search(t.Context(), "hit", new("open"), nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, ".ignore")
	_, err = f.Tree(t.Context(), nil, nil)
	apierrortest.Fails(t, err, apierror.LimitExceeded, ".ignore")
}

func globbed(t *testing.T, f *files.Files, pattern string) []string {
	t.Helper()
	paths, err := f.Glob(t.Context(), pattern, nil, false)
	require.NoError(t, err)
	return paths
}

func TestGlob(t *testing.T) {
	f := workspace(t, map[string]string{
		".git/a.js": "", ".gitignore": "dist/", ".b.js": "", "a.js": "", "dist/c.js": "", "src/d.ts": "", "src/[id]/e.js": "",
	})
	link(t, f, "alias", "src")
	for pattern, want := range map[string]string{
		"*.js": ".b.js a.js", "**/*.js": ".b.js a.js dist/c.js src/[id]/e.js", "*/": "dist src", "src/**": "src/[id] src/[id]/e.js src/d.ts",
		"./{dist/*.js,src/*.ts}": "dist/c.js src/d.ts", "/workspace/src/?.ts": "src/d.ts", "alias/*.ts": "alias/d.ts", "a.js": "a.js",
		`src/\[id\]/*`: "src/[id]/e.js", ".git/*": ".git/a.js", "missing/*": "", "a.js/*": "",
	} {
		assert.Equal(t, want, strings.Join(globbed(t, f, pattern), " "), pattern)
	}
	paths, err := f.Glob(t.Context(), "**/[c-e].js", nil, true)
	require.NoError(t, err)
	assert.Equal(t, []string{"src/[id]/e.js"}, paths)
	paths, err = f.Glob(t.Context(), "*", new("src/[id]"), false)
	require.NoError(t, err)
	assert.Equal(t, []string{"src/[id]/e.js"}, paths)
	_, err = f.Glob(t.Context(), "*", new("missing"), false)
	apierrortest.Fails(t, err, apierror.NotFound)
	_, err = f.Glob(t.Context(), "[a", nil, false)
	apierrortest.Fails(t, err, apierror.InvalidArgument, "not closed")
}

func TestAnyNameThatIsListedCanBeUsed(t *testing.T) {
	f := workspace(t, map[string]string{"d\xff/caf\xe9": "hit 1", "d\xff/caf\xe8": "hit 2", "d\xff/\U0010FFE9": "hit 3"})
	matches, err := f.Search(t.Context(), "hit", nil, nil)
	require.NoError(t, err)
	require.Len(t, matches, 3)
	for _, match := range matches {
		assert.True(t, utf8.ValidString(match.Path))
		assert.Contains(t, globbed(t, f, "*/*"), match.Path)
		require.NoError(t, f.EditFile(t.Context(), match.Path, match.Text, "seen", false, nil))
	}
	assert.Equal(t, "seen", onDisk(t, f, "d\xff/caf\xe9"))
	assert.Len(t, found(t, f, "seen", nil, nil), 3)
}
