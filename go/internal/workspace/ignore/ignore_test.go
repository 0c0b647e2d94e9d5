package ignore_test

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/gg/internal/workspace/ignore"
)

// repository is a real git repository, with its files and the directories above them.
type repository struct {
	dir   string
	isDir map[string]bool
}

func newRepository(t *testing.T, files ...string) repository {
	r := repository{dir: t.TempDir(), isDir: map[string]bool{}}
	require.NoError(t, r.git("init", "--quiet").Run())
	for _, file := range files {
		require.NoError(t, os.MkdirAll(filepath.Join(r.dir, path.Dir(file)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(r.dir, file), nil, 0o666))
		for p := file; p != "."; p = path.Dir(p) {
			r.isDir[p] = p != file
		}
	}
	return r
}

func (r repository) git(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.dir, []string{"GIT_CONFIG_NOSYSTEM=1", "HOME=" + r.dir}
	return cmd
}

// agree requires the same verdicts as git's under an ignore file at the root and another in the directory a.
func (r repository) agree(t require.TestingT, outer, inner string) {
	require.NoError(t, os.WriteFile(r.dir+"/.gitignore", []byte(outer), 0o666))
	require.NoError(t, os.WriteFile(r.dir+"/a/.gitignore", []byte(inner), 0o666))
	rules := (*ignore.Rules)(nil).With(".", outer).With("a", inner)
	var asked strings.Builder
	var ours []string
	for file := range r.isDir {
		asked.WriteString(file + "\x00")
		for p := file; p != "."; p = path.Dir(p) {
			if rules.Excludes(p, r.isDir[p]) {
				ours = append(ours, file)
				break
			}
		}
	}
	cmd := r.git("check-ignore", "--stdin", "-z")
	cmd.Stdin = strings.NewReader(asked.String())
	out, err := cmd.Output()
	require.Contains(t, []int{0, 1}, cmd.ProcessState.ExitCode(), err)
	gits := strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
	assert.ElementsMatch(t, gits, ours, "%q and %q", outer, inner)
}

func TestSyntaxAgreesWithGit(t *testing.T) {
	r := newRepository(t, "a/b/c.log", "a/x.log", "b/a/x", "x", "X", "#x", "!x", "x ", " x", "{x,b}", "[x]", "1.c", "-", "]", "*", "é f", "a/a/b", ".x")
	for _, text := range []string{
		"", "#x", `\#x`, "!x", `\!x`, "x  ", `x\ `, `x\  `, " x", "{x,b}", `\[x]`, "[x", "[!x]", "[^x]", "[a-c]", "[x-]", "[]x]", "[!]]",
		"[[:digit:]].c", "[[:upper:][:punct:]]", `\*`, `x\`, "é*", "/", "!", "*", "**", "/**", "**/", "*/", "a/**", "a/**/", "a/***/b", "**/a/x",
		"a/**/b", "a**", "**.log", "a/*", "/x", "b/", "a//b", "a[/]b", "a[!x]b/c.log", "a?b", "./x", "*.log\n!x.log", "a\n!a/b", "/*\n!/a", "\uFEFFx\r\n\r\nb/\r\n",
	} {
		r.agree(t, text, "")
		r.agree(t, "*.log", text)
	}
}

func TestCombinationsAgreeWithGit(t *testing.T) {
	r := newRepository(t, "a/a/a", "a/a/b.c", "a/b/a/b", "a/b/ab", "a/b.c", "ab/a", "b/a/b/b.c", "b/b", "b.c")
	segment := rapid.SampledFrom([]string{"a", "b", "*", "**", "?", "a*", "*b", "*.c", "[ab]", "b.c"})
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "!", "/", "!/"}).Draw(t, "start") +
			strings.Join(rapid.SliceOfN(segment, 1, 4).Draw(t, "segments"), "/") +
			rapid.SampledFrom([]string{"\n", "/\n", "\r\n"}).Draw(t, "end")
	})
	file := rapid.SliceOfN(line, 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		r.agree(t, strings.Join(file.Draw(t, "outer"), ""), strings.Join(file.Draw(t, "inner"), ""))
	})
}
