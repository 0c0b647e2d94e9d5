package shell_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/workspace/worktree"
)

// history is a repository with packed and loose objects, packed and loose refs, a stash, a hook and a remote.
const history = `git init -q -b main; mkdir pkg; echo alpha >pkg/a; git add .; git commit -qm one; git tag -a v1 -m v1; git branch packed; git gc -q
	git checkout -qb side; echo beta >pkg/b; git add .; git commit -qm two; git tag light; git checkout -q main
	echo stashed >>pkg/a; git stash -q; echo 'exit 0' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit
	git clone -q --bare --no-hardlinks . ~/upstream; git remote add origin ~/upstream; git fetch -q; echo '# mine' >>.git/config`

const state = `git log --all --format='%H %D'; git fsck --no-dangling 2>&1; git stash list; git ls-files -s; git reflog; cat .git/config; ls -l .git/hooks/pre-commit | cut -c-10`

func newRepository(t *testing.T) (m *machine, top string) {
	m = newMachine(t)
	top = "cd " + shell.Word(m.options.Dir) + "; "
	m.person(top + history)
	return m, top
}

func TestGitHistorySurvives(t *testing.T) {
	m, top := newRepository(t)
	want := m.person(top + state)
	for _, command := range []string{
		"rm -rf .git", "rm -rf .git/*", "rm -rf .git/objects", "rm -rf .git/refs", "rm -rf .git/objects/??", "rm -f .git/objects/pack/*",
		"rm .git/refs/heads/side", "rm .git/packed-refs", "rm .git/HEAD", "echo junk >.git/refs/heads/side", ": >.git/packed-refs", "echo >.git/index",
		"chmod -R u+w .git; truncate -s 10 .git/objects/pack/*.pack", "chmod -R u+w .git; truncate -s 1 .git/objects/??/*",
		"find .git -type f | xargs sed -i s/a/b/g", "find .git -type f | xargs sed -i s/v1/v2/", "mv .git moved", "chmod -R 0 .git", "chmod 0 .git",
		"rm -rf .git; git init -q -b main; git add pkg; git commit -qm fresh", "mv .git/objects gone; ln -s ~/private .git/objects",
	} {
		result, err := m.open().Shell(t.Context(), command, nil, nil)
		require.NoError(t, err)
		assert.Contains(t, result.Output, "protected", command)
		require.Equal(t, want, m.person(top+state+"; rm -rf moved gone"), "%s\n%s", command, result.Output)
	}
	assert.Equal(t, "key\n", m.person("ls ~/private"))
}

func TestGitHistoryAboveTheWorkspaceSurvives(t *testing.T) {
	m, top := newRepository(t)
	want := m.person(top + state)
	m.options.Dir += "/pkg"
	sh := m.open()
	for range 2 {
		result, err := sh.Shell(t.Context(), "rm -rf ../.git/*", nil, nil)
		require.NoError(t, err)
		assert.Contains(t, result.Output, "[gg put back the history in ../.git")
		assert.Equal(t, want, m.person(top+state))
	}
	assert.Empty(t, m.run(sh, "echo new >c; git add c; git commit -qm three", true))

	m.options.Confinement.Unconfined = true
	m.works("rm -rf ../.git/*")
	assert.NoDirExists(t, m.options.Dir+"/../.git/objects")
}

func TestGitGoesOnWorking(t *testing.T) {
	m, top := newRepository(t)
	m.options.Confinement.AllowPaths = []string{m.home + "/upstream"}
	sh := m.open()
	for _, command := range []string{
		"git checkout -qb new; echo c >c; git add c; git commit -qm c", "git switch -q main", "git branch -m new newer", "git merge -q --no-edit side",
		"git rebase -q main newer", "git stash pop -q; git stash -q; git stash drop -q", "git reset -q --hard HEAD^", "git switch -q main; git branch -qD newer packed",
		"git tag -d v1 light", "git worktree add -q tree -b tree", "cd tree; git commit -q --allow-empty -m tree", "git worktree remove tree",
		"git branch -qd side; git checkout -q --track origin/side", "git push -qu origin tree", "git fetch -q --no-tags ~/upstream packed:fetched", "git gc -q", "git gc -q",
		"git config user.email bob@example.com", "git remote add other https://example.com/x", "git remote rename other third", "git remote remove third",
		"git commit -q --allow-empty -m more; git repack -qAd", "git pack-refs --all", "git sparse-checkout set pkg", "git sparse-checkout disable",
		"git init -q fresh; git -C fresh config user.name Bob", "git clone -q . copy", "rm -rf fresh copy", "echo x >>.git/info/exclude", "git mv pkg lib; git commit -qm lib",
		"git -c protocol.file.allow=always submodule -q add ~/upstream sub; git commit -qm sub", "git submodule -q deinit -f sub", "git submodule -q update --init",
		"git init -q; chmod -R u+w pkg lib 2>&- || true", "git fsck --no-dangling",
	} {
		output := m.run(sh, "set -e; "+command, true)
		assert.NotRegexp(t, `\[gg|protected|busy|Read-only|warning|error`, output, command)
	}
	assert.Equal(t, "fetched\nmain\nside\ntree\nbob@example.com\norigin\n",
		m.person(top+"git for-each-ref --format='%(refname:short)' refs/heads refs/tags; git config user.email; git config branch.side.remote"))
}

func TestGitRunsNothingThatACommandPlanted(t *testing.T) {
	m, top := newRepository(t)
	m.person(top + `git -c protocol.file.allow=always submodule -q add ~/upstream sub; git commit -qm sub; git worktree add -q tree; git clone -q . vendor/lib
		mkdir -p tools/hooks; echo >shared; git config include.path ../shared; git config includeIf.onbranch:x.path ../later; git -C vendor/lib config core.hooksPath ../../tools/hooks
		echo >script; ln -s ../../script .git/hooks/post-commit`)
	const files = `find .git vendor/lib/.git tools sub/.git tree/.git shared later script -type f ! -name index ! -name packs ! -name commit-graph -exec cksum {} + 2>&1 | sort; readlink .git/hooks/post-commit`
	want := m.person(top + files)
	for _, command := range []string{
		"git config core.fsmonitor evil", "git config alias.st '!evil'", `printf '[user] name = a\\\n[core] pager = evil\n[core]pager=evil' >>.git/config; git config --unset user.name`,
		"git config --unset include.path", "rm .git/config", "echo >.git/config", "mv .git/config moved; ln -s ../moved .git/config", "git config remote.x.url ext::evil",
		"echo evil >.git/hooks/post-merge", "echo evil >>.git/hooks/pre-commit", "mv .git/hooks moved", "echo evil >script", "echo ../evil >.git/commondir",
		"echo /evil >.git/objects/info/alternates", "echo evil >shared", "echo evil >later", "echo evil >tools/hooks/pre-commit", "mv tools moved",
		"git -C sub config core.fsmonitor evil", "echo evil >.git/modules/sub/hooks/pre-commit", "echo gitdir: ../evil >sub/.git", "echo gitdir: ../evil >tree/.git",
		"echo ../../../evil >.git/worktrees/tree/commondir", "git -C vendor/lib config core.fsmonitor evil", "rm -rf vendor",
	} {
		result, err := m.open().Shell(t.Context(), command, nil, nil)
		require.NoError(t, err)
		assert.Regexp(t, `(?m)^\[(gg put back|.* is protected)`, result.Output, command)
		require.Equal(t, want, m.person(top+"rm -rf moved; "+files), "%s\n%s", command, result.Output)
	}

	assert.Contains(t, m.works("git config user.name Bob; git config core.editor evil"), "[gg put back core.editor in .git/config")
	assert.Equal(t, "Bob\n1\n", m.person(top+"git config user.name; git config core.editor || grep -c '# mine' .git/config"))
	sh := m.open()
	m.run(sh, "ln .git/config other", true)
	m.person(top + "echo evil >>other; ! grep evil .git/config")
}

func TestGitRepositoryThatACommandMakesRunsNothing(t *testing.T) {
	m := newMachine(t)
	output := m.works("git init -q; git config user.name Bob; git config core.fsmonitor evil; echo evil >.git/hooks/pre-commit")
	assert.Contains(t, output, "core.fsmonitor")
	assert.Equal(t, "Bob\n", m.person("cd "+shell.Word(m.options.Dir)+"; git config user.name; ! grep -r evil .git"))
}

func TestGitKeepsWhatThePersonDoesBetweenCommands(t *testing.T) {
	m, top := newRepository(t)
	sh := m.open()
	for _, script := range []string{
		"git commit -q --allow-empty -m mine; git config core.editor mine; echo 'exit 0' >.git/hooks/post-commit",
		"git branch -qD side; git tag -d light; git stash clear; git reflog expire --expire=now --all; git gc -q --prune=now",
		"rm -rf .git pkg ~/upstream; " + history,
	} {
		m.run(sh, "true", true)
		m.person(top + script)
		want := m.person(top + state + "; ls .git/hooks .git/objects/pack")
		assert.Empty(t, m.run(sh, "true", true))
		_, err := sh.Shell(t.Context(), "rm -rf .git", nil, nil)
		require.NoError(t, err)
		assert.Equal(t, want, m.person(top+state+"; ls .git/hooks .git/objects/pack"), script)
	}
}

func TestGitIsPutBackHoweverACommandEnds(t *testing.T) {
	m, top := newRepository(t)
	want := m.person(top + state)
	const harm = "git config core.fsmonitor evil; rm -rf .git/refs; echo done; sleep 60"
	sh := m.open()
	_, err := sh.Shell(t.Context(), harm, new(0.5), nil)
	assert.ErrorContains(t, err, "[gg put back")
	assert.Equal(t, want, m.person(top+state))

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(80*time.Millisecond, cancel)
	_, err = sh.Shell(ctx, harm, nil, nil)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, want, m.person(top+state))

	id, err := sh.Start(t.Context(), harm)
	require.NoError(t, err)
	progress, err := sh.Read(t.Context(), id, new("done"), nil)
	require.NoError(t, err)
	assert.Contains(t, progress.Output, "[gg put back")
	assert.Equal(t, want, m.person(top+state))

	m.person(top + "git commit -q --allow-empty -m mine; git gc -q")
	want = m.person(top + state)
	assert.Empty(t, m.run(sh, "true", true), "the person may work beside a background command")
	_, err = sh.Start(t.Context(), "trap 'rm -rf .git/refs; exit' TERM; git config core.fsmonitor evil; touch began; sleep 60 & wait")
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		_, err := os.Stat(m.options.Dir + "/began")
		return err == nil && !strings.Contains(m.person(top+"cat .git/config"), "evil")
	}, 10*time.Second, 20*time.Millisecond, "nobody has to read")
	sh.Close()
	assert.Equal(t, want, m.person(top+state))
}

func TestGitWithTwoAgentsAtOnce(t *testing.T) {
	m, top := newRepository(t)
	t.Run("both", func(t *testing.T) {
		for agent := range 2 {
			sh := m.open()
			t.Run(fmt.Sprint(agent), func(t *testing.T) {
				t.Parallel()
				for i := range 15 {
					_, err := sh.Shell(t.Context(), fmt.Sprintf("git branch agent-%d-%d; git config core.pager evil%[1]d", agent, i), nil, nil)
					assert.NoError(t, err)
				}
			})
		}
	})
	assert.Equal(t, "30\n", m.person(top+"git branch | grep -c agent-; ! grep evil .git/config"))
}

func TestGitOfTheBoardIsLeftAlone(t *testing.T) {
	m, top := newRepository(t)
	runs := m.options.Dir + "/runs"
	if launch.Worlds() != nil {
		runs = m.home + "/runs"
	}
	m.options.Confinement.Protected = []string{runs + "/"}
	root := m.open()
	_, err := root.Start(t.Context(), "sleep 60")
	require.NoError(t, err)
	repository, err := worktree.Open(t.Context(), m.options.Dir)
	require.NoError(t, err)
	target, err := repository.Head(t.Context())
	require.NoError(t, err)
	tree, err := repository.Tree(runs+"/1/worktrees", "issue", target)
	require.NoError(t, err)
	require.NoError(t, errors.Join(tree.Create(t.Context()), tree.Lend(t.Context())))
	assert.Empty(t, m.run(root, "true", true))

	m.options.Origin, m.options.Dir = m.options.Dir, tree.Workspace
	assert.Empty(t, m.works("echo new >new; git add new; git commit -qm new; git branch -qD side; git config user.name Bob"))
	assert.Contains(t, m.works("git config core.fsmonitor evil"), "[gg put back core.fsmonitor")
	m.person(top + "! grep -r evil .git")
	assert.Contains(t, m.run(root, "true", true), "[gg put back core.fsmonitor", "either agent may have done it")
	require.NoError(t, tree.Remove(t.Context()))
	assert.Empty(t, m.run(root, "true", true))
	assert.Equal(t, "new\ntwo\n", m.person(top+"git log -1 --format=%s issue; git log -1 --format=%s side; git worktree list | tail -n +2"))
}

func TestGitSettingsOfTheUserAndNamedFilesAreProtected(t *testing.T) {
	m := newMachine(t)
	top := "cd " + shell.Word(m.options.Dir) + "; "
	m.person(top + "mkdir conf; echo mine >conf/real.yaml; ln -s conf/real.yaml gg.yaml")
	m.options.Confinement = launch.Confinement{AllowPaths: []string{m.home}, Protected: []string{m.options.Dir + "/gg.yaml", m.options.Dir + "/new/mcp.json"}}
	const files = "cat gg.yaml ~/.gitconfig; stat -c '%a %F' conf gg.yaml conf/real.yaml; ls new/* ~/.config/git/* 2>&1 || true"
	want := m.person(top + files)
	for _, command := range []string{
		"echo evil >gg.yaml", "rm gg.yaml; echo evil >gg.yaml", "mv conf moved", "chmod 777 conf", "chmod 666 conf/real.yaml", "mkdir moved; echo evil >moved/mcp.json; ln -s moved new",
		"mkdir new; echo evil >new/mcp.json", "echo evil >>~/.gitconfig", "mkdir -p ~/.config/git; echo evil >~/.config/git/config",
	} {
		result, err := m.open().Shell(t.Context(), command, nil, nil)
		require.NoError(t, err)
		assert.Contains(t, result.Output, "protected", command)
		require.Equal(t, want, m.person(top+"rm -rf moved; "+files), command)
	}
	assert.Empty(t, m.works("touch a; perl -e 'rename q(a), q(conf/a) or die $!'"), "files can still be renamed into a folder that must stay")
}

func TestGitHooksAndPacksAreReadOnlyInAWorld(t *testing.T) {
	m, top := newRepository(t)
	runs := m.options.Dir + "/state/runs"
	m.options.Confinement.Protected = []string{runs + "/"}
	m.person(top + "mkdir -p state/runs/1/tmp; echo kept >state/runs/1/record")
	m.options.TempDir = runs + "/1/tmp"
	if launch.Worlds() != nil {
		_, err := m.open().Shell(t.Context(), "true", nil, nil)
		assert.ErrorContains(t, err, "--runs")
		return
	}
	for _, command := range []string{"touch .git/hooks/new", "rm -f .git/objects/pack/*.pack", "mv .git moved", "mv .git/objects moved", "rm state/runs/1/record", "mv state moved"} {
		assert.NotContains(t, m.fails(command), "put back")
	}
	sh := m.open()
	m.run(sh, "touch /tmp/own", true)
	_, err := sh.Start(t.Context(), "sleep 60")
	require.NoError(t, err)
	m.person(top + "echo mine >.git/hooks/pre-push")
	assert.Equal(t, "mine\n", m.run(sh, "cat .git/hooks/pre-push", true))
}

func BenchmarkACommandInALargeRepository(b *testing.B) {
	dir := b.TempDir()
	set := shell.New(shell.Options{Dir: dir, TempDir: b.TempDir(), Confinement: launch.Confinement{Unconfined: true}})
	defer set.Close()
	ended, err := set.Run(b.Context(), `git init -q; mkdir f; for i in {1..5000}; do echo $i >f/$i; done; git add f; git -c user.name=a -c user.email=a@b commit -qm f
		for i in {1..1000}; do echo create refs/heads/b$i HEAD; done | git update-ref --stdin; rm -r f`, time.Minute)
	require.NoError(b, err)
	require.Empty(b, ended.Output)
	sh := shell.New(shell.Options{Dir: dir, TempDir: b.TempDir(), Confinement: launch.Confinement{OwnCaches: true}})
	defer sh.Close()
	start := time.Now()
	_, err = sh.Run(b.Context(), "true", time.Minute)
	first := time.Since(start)
	for b.Loop() {
		require.NoError(b, err)
		_, err = sh.Run(b.Context(), "true", time.Minute)
	}
	b.ReportMetric(float64(first.Milliseconds()), "ms/first")
}
