package files_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/workspace/files"
)

// person gives the test a home of its own, with a repository in it that script then works on. `put` writes files.
func person(t *testing.T, script string) (home string) {
	home = t.TempDir()
	for name, value := range map[string]string{"HOME": home, "XDG_CONFIG_HOME": "", "GIT_CONFIG_NOSYSTEM": "1"} {
		t.Setenv(name, value)
	}
	require.NoError(t, os.Mkdir(home+"/repo", 0o777))
	sh(t, home+"/repo", "git init -q\n"+script)
	return home
}

func sh(t *testing.T, dir, script string) string {
	t.Helper()
	command := exec.Command("sh", "-ec", `put() { for f; do mkdir -p "$(dirname "$f")"; echo hit >"$f"; done; }
		commit() { git -c user.name=a -c user.email=a@example.com commit -qm message; }
		`+script)
	var complaint strings.Builder
	command.Dir, command.Stderr = dir, &complaint
	out, err := command.Output()
	require.NoError(t, err, complaint.String())
	return string(out)
}

func openAt(t *testing.T, dir string) *files.Files {
	f, err := files.Open(dir, files.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, f.Close()) })
	return f
}

// shows checks that search, glob and tree each give these files, beside those that start with a dot.
func shows(t *testing.T, f *files.Files, want ...string) {
	t.Helper()
	plain := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			info, err := os.Lstat(filepath.Join(f.Dir(), path))
			return err != nil || info.IsDir() || strings.HasPrefix(filepath.Base(path), ".")
		})
	}
	want = plain(want)
	var searched, drawn, parents []string
	for _, match := range found(t, f, "^hit$", nil, nil) {
		searched = append(searched, strings.TrimSuffix(match, ":1:hit"))
	}
	assert.ElementsMatch(t, want, plain(searched), "search")
	matched, err := f.Glob(t.Context(), "**", nil, true)
	require.NoError(t, err)
	assert.ElementsMatch(t, want, plain(matched), "glob")
	for line := range strings.SplitSeq(tree(t, f, nil, u32(99)), "\n") {
		name := strings.TrimLeft(line, " ")
		parents = append(parents[:(len(line)-len(name))/2], name)
		drawn = append(drawn, strings.Join(parents, ""))
	}
	assert.ElementsMatch(t, want, plain(drawn), "tree")
}

func TestWalksShowWhatGitLists(t *testing.T) {
	const tracked = `put a.log b.log build/kept build/deep/kept build/deep/made build/other/made build.x; printf '*.log\nbuild/\n' >.gitignore
		echo '!made' >build/deep/.gitignore; git add -f a.log build/kept build/deep/kept; `
	const trackedFiles = "a.log build.x build/deep/kept build/kept"
	for name, c := range map[string]struct{ script, workspace, want string }{
		"the default excludes":  {`put a a.swp; mkdir -p ~/.config/git; echo '*.swp' >~/.config/git/ignore`, "repo", "a"},
		"a linked excludes":     {`put a a.swp; mkdir -p ~/.config/git; echo '*.swp' >~/dotfile; ln -s ~/dotfile ~/.config/git/ignore`, "repo", "a"},
		"core.excludesFile":     {`put a b c d/b; mkdir -p ~/.config/git; echo a >~/.config/git/ignore; printf '\357\273\277/b\r\nc\r\n' >~/mine; git config --global core.excludesFile '~/mine'; echo '!c' >.git/info/exclude`, "repo", "a c d/b"},
		"a conditional include": {`put a b; echo b >~/mine; git config -f ~/work core.excludesFile ~/mine; git config --global includeIf.gitdir:~/repo/.path work`, "repo", "a"},
		"the repository's own":  {`put a b; echo a >~/mine; git config --global core.excludesFile ~/mine; echo b >.mine; git config core.excludesFile .mine`, "repo", "a"},
		"excludes turned off":   {`put a; echo a >~/mine; git config --global core.excludesFile ~/mine; git config core.excludesFile ''`, "repo", "a"},
		"a linked worktree":     {`put a.log; git add .; commit; git worktree add -q ../side; echo '*.log' >.git/info/exclude; cd ../side; put b b.log c.log; git add -f c.log`, "side", "a.log b c.log"},
		"files above":           {`put x/y/a x/y/b x/y/c x/y/d x/y/e x/y/f/b; printf '/x/y/b\nc\ne\n' >.gitignore; echo '!c' >x/.gitignore; echo x/y/d >.git/info/exclude; git add -f x/y/e`, "repo/x/y", "a c e f/b"},
		"a linked .gitignore":   {`put a; echo a >.rules; ln -s .rules .gitignore`, "repo", "a"},
		"tracked files":         {tracked, "repo", trackedFiles},
		"index version 4":       {tracked + "git update-index --index-version 4", "repo", trackedFiles},
		"a split index":         {tracked + "git update-index --split-index", "repo", trackedFiles},
		"a sparse index":        {tracked + "put far/a; git add far; commit; git sparse-checkout set --cone --sparse-index build", "repo", trackedFiles},
		"SHA-256":               {"rm -rf .git; git init -q --object-format=sha256; " + tracked, "repo", trackedFiles},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(person(t, c.script), c.workspace)
			listed := slices.DeleteFunc(strings.Fields(sh(t, dir, "git ls-files -co --exclude-standard")), func(path string) bool {
				return strings.HasPrefix(filepath.Base(path), ".") || path == "far/a"
			})
			require.ElementsMatch(t, strings.Fields(c.want), listed, "git")
			shows(t, openAt(t, dir), listed...)
		})
	}
}

func TestWalksFollowChangesToTheIndexAndTheSettings(t *testing.T) {
	home := person(t, `put a b c; echo a >.gitignore; git add b; mkdir -p ~/xdg/git; echo c >~/xdg/git/ignore`)
	t.Setenv("XDG_CONFIG_HOME", home+"/xdg")
	f := openAt(t, home+"/repo")
	shows(t, f, "b")
	sh(t, f.Dir(), "git add -f a")
	shows(t, f, "a", "b")
	sh(t, f.Dir(), "git config --global core.excludesFile ~/none")
	shows(t, f, "a", "b", "c")
	sh(t, f.Dir(), "echo a >.ignore")
	shows(t, f, "b", "c")
}

func TestASubmoduleHasItsOwnRules(t *testing.T) {
	home := person(t, `git init -q ../lib; (cd ../lib; put a.o; git add .; commit)
		git -c protocol.file.allow=always submodule -q add ../lib lib; echo '*.log' >.gitignore
		echo '*.o' >.git/modules/lib/info/exclude; put a.log lib/b.o lib/b.log`)
	require.Equal(t, "b.log\na.o\n", sh(t, home+"/repo/lib", "git ls-files -co --exclude-standard"))
	shows(t, openAt(t, home+"/repo"), "lib/a.o", "lib/b.log")
}

func TestAWorkspaceThatItsCheckoutIgnoresIsNotEmpty(t *testing.T) {
	home := person(t, `put scratch/work/a; echo '*' >scratch/.gitignore; git init -q ~; echo a >~/.gitignore; put ~/plain/a`)
	shows(t, openAt(t, home+"/repo/scratch/work"), "a")
	shows(t, openAt(t, home+"/plain"), "a")
}

func TestARepositoryCannotAimAWalkElsewhere(t *testing.T) {
	for name, script := range map[string]string{
		"excludes outside":     `git config core.excludesFile ~/outside`,
		"excludes by a link":   `ln -s ~/outside .link; git config core.excludesFile .link`,
		"an include":           `echo a >.mine; git config -f ~/more core.excludesFile .mine; git config include.path ~/more; git config core.note excludesfile`,
		"an include of a pipe": `git config core.note excludesfile; git config include.path ~/pipe`,
		"a linked exclude":     `ln -sf ~/outside .git/info/exclude`,
		"a linked index":       `ln -sf ~/other/.git/index .git/index`,
		"another's repository": `rm -rf .git; echo "gitdir: $HOME/other/.git" >.git`,
		"a common directory":   `echo ~/other/.git >.git/commondir`,
		"pipes":                `cd .git; rm index config info/exclude; mkfifo index config info/exclude config.worktree`,
		"a damaged index":      `echo DIRC >.git/index; echo '[core excludesfile' >.git/config`,
		"a monitor":            `git config core.fsmonitor "touch $HOME/started"`,
	} {
		t.Run(name, func(t *testing.T) {
			home := person(t, `put a b; echo b >.gitignore; git add .gitignore; echo a >~/outside; mkfifo ~/pipe; git config --global user.name a
				git init -q ~/other; (cd ~/other; put b; git add b; echo a >.git/info/exclude); `+script)
			shows(t, openAt(t, home+"/repo"), "a")
			assert.NoFileExists(t, home+"/started")
		})
	}
}
