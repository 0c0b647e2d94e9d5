package checkpoint

import (
	"bytes"
	"fmt"
	"io/fs"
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

// trial is a run whose turns are shell scripts.
type trial struct {
	testing.TB
	Options
	keeper *Keeper
	turns  int
}

func newTrial(t *testing.T, setUp string) *trial {
	tr := &trial{TB: t, Options: Options{Run: filepath.Join(t.TempDir(), "run"), Workspace: t.TempDir()}}
	t.Cleanup(func() { tr.sh("chmod -R u+rwX .") })
	tr.sh(setUp)
	return tr
}

func (tr *trial) sh(script string) string {
	tr.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = tr.Workspace
	command.Env = []string{
		"PATH=/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(tr.Workspace),
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com",
	}
	out, err := command.CombinedOutput()
	require.NoError(tr, err, "%s: %s", script, out)
	return string(out)
}

func (tr *trial) begin() {
	if tr.keeper == nil {
		tr.keeper = Start(tr.Context(), tr.Options)
	}
	tr.turns++
	tr.keeper.BeginTurn(tr.turns)
	require.NoError(tr, tr.keeper.Hold(Everything))
}

func (tr *trial) turn(script string) []File {
	tr.begin()
	tr.sh(script)
	tr.keeper.Release(Everything)
	return tr.keeper.News()
}

func (tr *trial) finish() []File {
	files, err := tr.keeper.Finish()
	require.NoError(tr, err)
	tr.keeper = nil
	return files
}

// kill leaves on disk what a killed process would.
func (tr *trial) kill() {
	k := tr.keeper
	k.pruning.Wait()
	close(k.done)
	k.tree.close()
	require.NoError(tr, k.index.Close())
	require.NoError(tr, k.history.Close())
	tr.keeper = nil
}

func (tr *trial) undo(turn int) Undone {
	h, err := Open(tr.Run)
	require.NoError(tr, err)
	defer h.Close()
	undone, err := h.Undo(turn)
	require.NoError(tr, err)
	return undone
}

func (tr *trial) diff(turn int) (string, []Omission) {
	h, err := Open(tr.Run)
	require.NoError(tr, err)
	defer h.Close()
	var patch bytes.Buffer
	omitted, err := h.Diff(&patch, turn)
	require.NoError(tr, err)
	return patch.String(), omitted
}

// state gives each name's mode and contents.
func (tr *trial) state() map[string]string {
	found := map[string]string{}
	require.NoError(tr, filepath.WalkDir(tr.Workspace, func(path string, _ fs.DirEntry, err error) error {
		require.NoError(tr, err)
		info, err := os.Lstat(path)
		require.NoError(tr, err)
		text, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			data, err := os.ReadFile(path)
			require.NoError(tr, err)
			text = string(data)
		}
		found[strings.TrimPrefix(path, tr.Workspace)] = info.Mode().String() + " " + text
		return nil
	}))
	return found
}

func TestAnyTurnCanBeReturnedTo(t *testing.T) {
	scripts := []string{
		"echo $N >> $A", "echo $N > $A", "rm -rf $A", "mkdir -p $A", "mkdir -p $A && echo $N > $A/a", "mv -T $A $B", "ln -s $B $A", "ln -P $A $B",
		"chmod 751 $A", "chmod 700 $A", "mkfifo $A.pipe", "cp -a $A $B.copy", "ln -P $A tmp && echo $N >> tmp; rm tmp",
	}
	for seed := range uint64(24) {
		chance := rand.New(rand.NewPCG(seed, 0))
		name := func() string {
			return []string{"a", "b", "c", "a/a", "a/b", "b/a", "a/a/a"}[chance.IntN(7)]
		}
		random := func() (script string) {
			for range 6 {
				script += fmt.Sprintf("A=%s B=%s N=%d; (%s) 2>/dev/null || true\n", name(), name(), chance.IntN(10), scripts[chance.IntN(len(scripts))])
			}
			return script
		}
		tr := newTrial(t, "mkdir -p a/a; echo 1 > a/b; echo 2 > c\n"+random())
		states := []map[string]string{tr.state()}
		for turn := range 5 {
			tr.turn(random())
			states = append(states, tr.state())
			if seed%3 == 0 {
				tr.keeper.tree.watch.close()
			}
			if seed%4 == 0 && turn == 2 {
				tr.finish()
			}
		}
		tr.finish()
		for range 6 {
			turn := chance.IntN(len(states))
			assert.Empty(t, tr.undo(turn).Left, "seed %d", seed)
			require.Equal(t, states[turn], tr.state(), "seed %d, turn %d", seed, turn)
		}
	}
}

func TestFilesAreListedWithTheirLines(t *testing.T) {
	tr := newTrial(t, `printf '1\n2\n3\n' > edited; echo 1 > same; printf '1\n2' > gone; mkdir old; echo > old/file`)
	assert.Empty(t, tr.turn("cat edited; echo 1 > same"))
	tr.sh("echo > mine")
	want := []File{
		{Path: "binary", Kind: Added}, {Path: "edited", Kind: Modified, Added: 2, Removed: 1}, {Path: "empty/", Kind: Added},
		{Path: "gone", Kind: Deleted, Removed: 2}, {Path: "old/file", Kind: Deleted, Removed: 1},
	}
	assert.Equal(t, want, tr.turn(`printf '1\n+\n-\n3\n' > edited; rm -r gone old; mkdir empty; printf '\0' > binary`))
	assert.Equal(t, want, tr.finish())
	assert.Equal(t, "about\ncontents\nsteps\n", tr.sh("ls "+filepath.Join(tr.Run, folderName)))
	assert.Empty(t, tr.sh("find "+tr.Run+" -perm /077"))
}

func TestAChangeAmongMoreEventsThanTheKernelQueuesIsFound(t *testing.T) {
	tr := newTrial(t, "touch a b c")
	files := tr.turn("i=0; while [ $i -lt 9000 ]; do : > a; : > b; i=$((i+1)); done; echo > c")
	assert.Equal(t, []File{{Path: "c", Kind: Modified, Added: 1}}, files)
	tr.finish()
}

func TestFilesThatWereCopiedSideBySideComeBack(t *testing.T) {
	tr := newTrial(t, fmt.Sprintf("seq 300000 > large; split -a 4 -n l/%d large", 4*batch))
	before := tr.state()
	tr.turn("rm *")
	tr.finish()
	assert.Empty(t, tr.undo(0).Left)
	assert.Equal(t, before, tr.state())
}

func TestARepositoryAndIgnoredFilesComeBack(t *testing.T) {
	tr := newTrial(t, `git init -q; printf '.env\ndata/\n' > .gitignore; git add -A; git commit -qm one
		echo secret > .env; mkdir -p data/locked; echo 1 > data/locked/rows; chmod 555 data/locked`)
	before := tr.state()
	tr.turn("echo > new; git add new; git commit -qm two")
	assert.Contains(t, tr.turn("chmod 755 data/locked; rm -rf .git .env data"), File{Path: ".env", Kind: Deleted, Removed: 1})
	tr.finish()
	assert.Empty(t, tr.undo(0).Left)
	assert.Equal(t, before, tr.state())
}

func TestACommitOnTopOfTheRunsSurvives(t *testing.T) {
	for _, person := range []string{"git commit -q --allow-empty -m mine", "git branch mine"} {
		tr := newTrial(t, "git init -q; git commit -q --allow-empty -m one")
		tr.turn("echo > new; git add new; git commit -qm two")
		tr.finish()
		time.Sleep(20 * time.Millisecond) // file times move in ticks
		tr.sh(person)
		tr.undo(0)
		assert.Contains(t, tr.sh("git fsck; git log --all --format=%s"), "two")
	}
}

func TestThePersonsChangesAreLeft(t *testing.T) {
	tr := newTrial(t, "for f in after between before untouched; do echo 0 > $f; done")
	tr.turn("echo 1 > after; echo 1 > between; mkdir made; echo 1 > made/run")
	tr.sh("echo mine >> between; echo mine > before; echo mine > untouched")
	tr.turn("echo 2 >> between; echo 2 > before")
	tr.finish()
	tr.sh("echo mine > after; echo mine > made/mine")
	assert.Equal(t, []Omission{{"after", whyChanged}, {"between", whyChanged}, {"made", errNotEmpty.Error()}}, tr.undo(0).Left)
	assert.Equal(t, "mine\n1\nmine\n2\nmine\nmine\nmine\n", tr.sh("cat after between before untouched made/*"))
}

func TestAHoldOnRepositoriesLeavesTheRestToThePerson(t *testing.T) {
	for _, killed := range []bool{false, true} {
		tr := newTrial(t, "mkdir .git; echo 0 > .git/ref; echo 0 > mine; echo 0 > gone")
		tr.turn("")
		require.NoError(t, tr.keeper.Hold(Repositories))
		tr.sh("echo mine > mine; rm gone .git/ref")
		if killed {
			tr.kill()
		} else {
			tr.keeper.Release(Repositories)
			tr.finish()
		}
		assert.Equal(t, Undone{Files: []File{{Path: ".git/ref", Kind: Added, Added: 1}}, From: 1}, tr.undo(0))
		assert.Equal(t, "mine:mine\n.git/ref:0\n", tr.sh("grep . * .git/*"))
	}
}

func TestTheLastLookTakesOnlyWhatTheKernelDidNotReport(t *testing.T) {
	tr := newTrial(t, "echo 0 > mapped; echo 0 > mine")
	file, err := os.OpenFile(filepath.Join(tr.Workspace, "mapped"), os.O_RDWR, 0)
	require.NoError(t, err)
	defer file.Close()
	mapped, err := syscall.Mmap(int(file.Fd()), 0, 1, syscall.PROT_WRITE, syscall.MAP_SHARED)
	require.NoError(t, err)
	defer syscall.Munmap(mapped)
	tr.turn("")
	mapped[0] = '1'
	tr.sh("echo 1 > mine; mkdir new; echo 1 > new/mine")
	tr.keeper.take(tr.keeper.tree.unreported, Everything)
	assert.Equal(t, []File{{Path: "mapped", Kind: Modified, Added: 1, Removed: 1}}, tr.finish())
}

func TestAKilledTurnIsUndoneButNotWhatCameAfter(t *testing.T) {
	tr := newTrial(t, "for f in run mine gone between; do echo 0 > $f; done")
	tr.turn("echo 1 > run")
	tr.sh("echo mine > between")
	tr.begin()
	tr.sh("echo 2 > run; echo 2 > mine; rm gone; echo 2 > new")
	written := time.Now()
	require.Eventually(t, func() bool {
		info, err := tr.keeper.index.Stat()
		return err == nil && info.ModTime().After(written)
	}, time.Minute, time.Millisecond)
	tr.kill()
	time.Sleep(grace + 2*heartbeat)
	tr.sh("echo mine > mine")
	patch, _ := tr.diff(2)
	assert.Contains(t, patch, "-1\n+2\n")
	assert.Equal(t, []Omission{{"mine", whyDoubtful}}, tr.undo(0).Left)
	assert.Equal(t, "between:mine\ngone:0\nmine:mine\nrun:0\n", tr.sh("grep . *"))
}

func TestAnUndoWritesNothingOutside(t *testing.T) {
	outside := newTrial(t, "echo outside > file; echo 1 > shared")
	before := outside.state()
	tr := newTrial(t, "mkdir early late; echo 0 > early/file; echo 0 > late/file; echo 0 > link; echo 0 > hard; chmod 600 hard")
	tr.turn(strings.ReplaceAll("rm -r early late/file link; ln -s OUT early; ln -s OUT/file link; ln -f OUT/shared hard", "OUT", outside.Workspace))
	tr.finish()
	tr.sh("rmdir late; ln -s " + outside.Workspace + " late")
	assert.Equal(t, []Omission{{"late/file", errNoFolder.Error()}}, tr.undo(0).Left)
	assert.Equal(t, before, outside.state())
	assert.Equal(t, "0\n0\n0\n", tr.sh("cat early/file link hard"))
}

func TestALinkAmongTheCheckpointsIsRefused(t *testing.T) {
	tr := newTrial(t, "echo outside > file")
	tr.turn("")
	tr.finish()
	tr.sh("ln -sf $PWD/file " + filepath.Join(tr.Run, folderName, stepsFile))
	_, err := Open(tr.Run)
	assert.ErrorIs(t, err, syscall.ELOOP)
	assert.Equal(t, "outside\n", tr.sh("cat file"))
}

func TestWhatIsTooLargeIsNamedAndLeft(t *testing.T) {
	tr := newTrial(t, fmt.Sprintf("truncate -s %d moved still", maxFile+1))
	tr.turn("mv moved there")
	assert.Equal(t, []File{{Path: "moved", Kind: Deleted, NotKept: true}, {Path: "there", Kind: Added, NotKept: true}}, tr.finish())
	assert.Equal(t, []Omission{{"moved", whyNotKept}, {"there", whyNotKept}}, tr.undo(0).Left)
	assert.FileExists(t, filepath.Join(tr.Workspace, "there"))
}

func TestGitAppliesThePatch(t *testing.T) {
	const setUp = `seq 30 > text; printf 'no end' > open; printf 'a\0b' > binary; printf '\0' > oldbinary; echo 1 > script; ln -s text link
		echo 1 > tolink; ln -s text tofile; echo 1 > tofolder; mkdir folder; echo 1 > folder/in; touch oldempty; echo 1 > 'a b'; printf 'a\r\n' > crlf; echo 1 > emptied`
	tr, other := newTrial(t, setUp), newTrial(t, setUp)
	tr.turn(`sed -i 's/^2$/two/; s/^25$/@@ x/' text; printf 'still no end' > open; seq 999 | gzip -n > binary; chmod +x script; ln -sf open link
		rm -r oldbinary tolink tofile tofolder folder oldempty; ln -s text tolink; echo 1 > tofile; mkdir tofolder; echo 1 > tofolder/in; echo 1 > folder`)
	tr.turn(`touch empty 'new empty'; echo 2 > 'a b'; printf 'b\r\n' >> crlf; : > emptied; echo 1 > "$(printf 'caf\351 "q"\\\n\tx')"; printf '\0\0' > newbinary`)
	tr.finish()
	whole, omitted := tr.diff(0)
	assert.Empty(t, omitted)
	first, _ := tr.diff(1)
	second, _ := tr.diff(2)
	before, file := other.state(), filepath.Join(t.TempDir(), "patch")
	apply := func(patch, flags string) {
		require.NoError(t, os.WriteFile(file, []byte(patch), 0o600))
		other.sh("git apply " + flags + " " + file)
	}
	apply(first, "")
	apply(second, "")
	assert.Equal(t, tr.state(), other.state())
	other = newTrial(t, setUp)
	require.Equal(t, before, other.state())
	apply(whole, "")
	assert.Equal(t, tr.state(), other.state())
}

func TestRunsInsideTheWorkspaceArePassedOver(t *testing.T) {
	tr := newTrial(t, "mkdir -p runs/this")
	tr.Run = filepath.Join(tr.Workspace, "runs", "this")
	tr.turn("touch runs/other new")
	assert.Equal(t, []File{{Path: "new", Kind: Added}}, tr.finish())
}

func TestALiveRunIsReadButNotUndoneOrPruned(t *testing.T) {
	tr := newTrial(t, "")
	tr.turn("echo 1 > new")
	h, err := Open(tr.Run)
	require.NoError(t, err)
	_, err = h.Undo(0)
	assert.ErrorIs(t, err, ErrLive)
	assert.Equal(t, 1, h.LastTurn())
	require.NoError(t, h.Close())

	later := time.Now().Add(maxAge + time.Hour)
	prune(filepath.Dir(tr.Run), later)
	tr.finish()
	prune(filepath.Dir(tr.Run), time.Now())
	_, err = Workspace(tr.Run)
	require.NoError(t, err)
	prune(filepath.Dir(tr.Run), later)
	_, err = Open(tr.Run)
	assert.ErrorIs(t, err, ErrNone)
}

func TestAnotherVersionIsRefused(t *testing.T) {
	tr := newTrial(t, "")
	tr.turn("")
	tr.finish()
	require.NoError(t, os.WriteFile(filepath.Join(tr.Run, folderName, aboutFile), []byte("2\n/"), 0o600))
	_, err := Open(tr.Run)
	assert.ErrorContains(t, err, `has version "2", and this gg reads version 1`)
}

func TestAnUndoCanBeTakenBackWhateverFollowedIt(t *testing.T) {
	tr := newTrial(t, "true")
	tr.turn("echo 1 >a")
	tr.turn("echo 2 >b")
	tr.finish()
	assert.Equal(t, 2, tr.undo(1).From)

	// A follow-up finishes the turn that was cut off, and then takes its own.
	tr.turns--
	tr.turn("true")
	tr.turn("echo 3 >c")
	tr.finish()
	h, err := Open(tr.Run)
	require.NoError(t, err)
	_, err = h.UndoFrom(3)
	require.NoError(t, err)
	require.NoError(t, h.Close())
	assert.Equal(t, 1, tr.undo(0).From)
	tr.undo(2)
	assert.Equal(t, "a\nb\n", tr.sh("ls"))
}
