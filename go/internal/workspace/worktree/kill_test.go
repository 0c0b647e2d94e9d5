package worktree_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var seed = flag.Uint64("seed", 1, "picks the moments of the kills and of the user's commits")

// scene is a repository whose board is run by victims.
type scene struct {
	*testing.T
	victim
}

func newScene(t *testing.T, issues int) *scene {
	t.Parallel()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	s := &scene{t, victim{Dir: dir, Issues: issues, Seed: *seed}}
	for i := range issues {
		fill(s.path(fmt.Sprint("top/ISSUE-", i+1)), files/2, "first")
	}
	s.sh("mkdir ../tmp; echo base >shared; git init -qb main; git add .; git commit -qm first")
	return s
}

func (s *scene) sh(script string) string {
	s.Helper()
	out, err := s.shell(script).CombinedOutput()
	require.NoError(s, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func (s *scene) start() (*exec.Cmd, *bytes.Buffer) {
	self, err := os.Executable()
	require.NoError(s, err)
	settings, err := json.Marshal(s.victim)
	require.NoError(s, err)
	cmd, out := exec.CommandContext(s.Context(), self), new(bytes.Buffer)
	cmd.Env = append(os.Environ(), victimVariable+"="+string(settings), "HOME="+s.Dir, "XDG_CONFIG_HOME=", "TMPDIR="+s.path("tmp"))
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = out, out, &syscall.SysProcAttr{Setpgid: true}
	require.NoError(s, cmd.Start())
	return cmd, out
}

// resume returns what became of the issues, or "" if the process was killed.
func (s *scene) resume() string {
	cmd, out := s.start()
	if err := cmd.Wait(); err != nil {
		require.EqualError(s, err, "signal: killed", "%s", out)
		return ""
	}
	return out.String()
}

// expectAllMerged checks main, the checkout, and that nothing of gg's is left.
func (s *scene) expectAllMerged(report string) {
	s.Helper()
	shared := s.sh("git show main:shared")
	for i := range s.Issues {
		id := fmt.Sprint("ISSUE-", i+1)
		require.Contains(s, report, id+" is done. It is merged. Did it.\n")
		assert.Equal(s, strings.Repeat(content(id), files), s.sh("cat "+id+"/*")+"\n")
		assert.Equal(s, i < 2, strings.Contains(shared, id))
	}
	require.NotEmpty(s, s.lines("commits"))
	assert.Subset(s, strings.Fields(s.sh("git ls-tree -r --name-only main")), s.lines("commits"))
	assert.Empty(s, s.sh("git diff --stat $(git log -1 --topo-order --author=user --format=%H) main -- user"))
	assert.Empty(s, s.sh("git status --porcelain -- . :!user"))
	assert.Equal(s, "* main", s.sh("git branch"))
	assert.Empty(s, s.sh("find ../trees -mindepth 1; find .git -name '*.lock' -o -name 'gg-*' ! -name '*.new'"))
}

func TestAKillAtEachGitCommandLosesNothing(t *testing.T) {
	for _, moment := range []string{"before", "during"} {
		t.Run(moment, func(t *testing.T) {
			s := newScene(t, 3)
			s.Kill = moment
			random := rand.New(rand.NewPCG(s.Seed, 0))
			report := s.resume()
			for ; report == ""; report = s.resume() {
				if random.IntN(8) == 0 {
					s.userCommits()
				}
			}
			t.Log(len(s.lines("killed")), "kills with the seed", s.Seed)
			assert.Greater(t, len(s.lines("killed")), 100)
			s.expectAllMerged(report)
		})
	}
}

// killAt signals a board's process group when git is about to write a file in a checkout, by way of a filter that hangs.
func (s *scene) killAt(checkout, file string, signal syscall.Signal) {
	s.sh(fmt.Sprintf(`echo '%s filter=hang' >.git/info/attributes
		git config -f ../.gitconfig filter.hang.smudge 'if [ "$PWD" = "%s" ]; then touch hung; sleep 600; fi; cat'`, file, s.path(checkout)))
	cmd, _ := s.start()
	require.Eventually(s, func() bool { return os.Remove(s.path(checkout+"/hung")) == nil }, 2*time.Minute, 20*time.Millisecond)
	require.NoError(s, syscall.Kill(-cmd.Process.Pid, signal))
	require.ErrorContains(s, cmd.Wait(), "signal")
	s.sh("rm ../.gitconfig")
}

// unmark leaves things as a gg would have that made no marks.
const unmark = `rm -f .git/gg-landing .git/worktrees/*/gg-merging; sed -i 's/"marks":true,//g' ../journal`

func TestAKillWhileTheTargetIsMerged(t *testing.T) {
	for name, meanwhile := range map[string]string{
		"as it is":        ":",
		"by an older gg":  unmark,
		"files are moved": "git mv user/12 user/moved; git commit -qm moved",
		"more locks":      "cd .git; touch packed-refs.lock refs/heads/gg-run-ISSUE-1.lock; cd worktrees/*; touch HEAD.lock ORIG_HEAD.lock",
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, 1)
			s.killAt("trees/gg-run-ISSUE-1", "user/15", syscall.SIGTERM)
			require.FileExists(t, s.path("top/.git/worktrees/gg-run-ISSUE-1/index.lock"))
			s.sh(meanwhile)
			s.expectAllMerged(s.resume())
		})
	}
}

func TestAKillDuringTheFastForward(t *testing.T) {
	for name, meanwhile := range map[string]string{
		"as it is":         ":",
		"by an older gg":   unmark,
		"a file is torn":   "head -c 16384 ISSUE-1/04 >ISSUE-1/05; : >ISSUE-1/06",
		"the user commits": "rm .git/index.lock; echo 1 >user/later; git add user; git commit -qm later",
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, 1)
			s.killAt("top", "ISSUE-1/05", syscall.SIGKILL)
			require.FileExists(t, s.path("top/.git/index.lock"))
			s.sh(meanwhile)
			s.expectAllMerged(s.resume())
		})
	}
}

func TestAnEditAfterTheKillStays(t *testing.T) {
	s := newScene(t, 1)
	s.killAt("top", "ISSUE-1/15", syscall.SIGKILL)
	s.sh("echo mine >>ISSUE-1/02")
	assert.Regexp(t, "has failed.*in the way: ISSUE-1/02\\..*branch gg-run-ISSUE-1", s.resume())
	assert.Equal(t, "M ISSUE-1/02\nmine", s.sh("git status --porcelain; tail -1 ISSUE-1/02"))
}

func TestTheLockOfALiveGitStays(t *testing.T) {
	s := newScene(t, 1)
	s.killAt("top", "ISSUE-1/05", syscall.SIGKILL)
	// git does not keep the lock open while the editor runs.
	user := s.shell(`rm .git/index.lock; echo more >>user/10
		GIT_EDITOR='touch ../editing; until [ -e ../edited ]; do sleep 0.05; done; echo slow >' git commit -q user/10`)
	require.NoError(t, user.Start())
	defer s.sh("touch ../edited")
	require.Eventually(t, func() bool { return os.Remove(s.path("editing")) == nil }, time.Minute, 20*time.Millisecond)
	cmd, out := s.start()
	assert.Never(t, func() bool { _, err := os.Lstat(s.path("top/.git/index.lock")); return err != nil }, 2*time.Second, 20*time.Millisecond)
	s.sh("touch ../edited")
	require.NoError(t, user.Wait())
	require.NoError(t, cmd.Wait())
	s.expectAllMerged(out.String())
	assert.Equal(t, "more", s.sh("git show main:user/10 | tail -1"))
}
