package worktree_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/workspace/worktree"
)

const (
	victimVariable = "GG_TEST_VICTIM"
	// files is how many each issue writes, and each commit of the user's.
	files = 20
)

// victim is a process that runs a board until it ends or is killed. All that it knows is in Dir, so the next one resumes it.
type victim struct {
	Dir    string
	Issues int
	// Kill is "before" or "during" the first git command that no earlier process was killed at, or is empty.
	Kill string
	Seed uint64
}

func TestMain(m *testing.M) {
	settings := os.Getenv(victimVariable)
	if settings == "" {
		os.Exit(m.Run())
	}
	signal.Reset(syscall.SIGTERM) // Bazel's test main catches it
	var v victim
	must(json.Unmarshal([]byte(settings), &v))
	v.run()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (v victim) path(name string) string { return filepath.Join(v.Dir, name) }

func (v victim) lines(name string) []string {
	data, _ := os.ReadFile(v.path(name))
	lines := strings.Split(string(data), "\n")
	return lines[:len(lines)-1]
}

func (v victim) log(name, line string) {
	file, err := os.OpenFile(v.path(name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(err)
	_, err = file.WriteString(line + "\n")
	must(errors.Join(err, file.Close()))
}

func (v victim) run() {
	// A kill can cut the last line short.
	if data, _ := os.ReadFile(v.path("journal")); len(data) > 0 {
		must(os.Truncate(v.path("journal"), int64(bytes.LastIndexByte(data, '\n')+1)))
	}
	state := journal.State{}
	for _, line := range v.lines("journal") {
		var batch []journal.Change
		must(json.Unmarshal([]byte(line), &batch))
		state.Apply(batch)
	}
	b := board.New(board.Options{
		Settings:  config.Board{MaxIssues: 3, MergeAgent: "merger"},
		Workspace: v.path("top"), Dir: v.path("trees"), Run: "run", Crew: v, Fault: must,
		Hold: func(bool) func() { return func() {} },
		Journal: journal.New(state, func(batch []journal.Change) error {
			line, err := json.Marshal(batch)
			v.log("journal", string(line))
			return err
		}),
		Changed: func(issue board.Issue, _ string) {
			if issue.Status == board.Done || issue.Status == board.Failed {
				v.log("ended", issue.ID)
			}
		},
	})
	if v.Kill != "" {
		*worktree.Start = v.killer()
	}
	ctx, ids := context.Background(), []string{"ISSUE-1", "ISSUE-2", "ISSUE-3"}[:v.Issues]
	operations := b.For(&journal.Journal{}, board.Caller{ID: "root", Roster: []string{"coder"}})
	for _, id := range ids {
		if _, err := b.Brief(id); err != nil {
			blockers, reviewers := map[string][]string{"ISSUE-3": ids[:1]}, map[string][]string{"ISSUE-3": {"coder"}}
			_, err := operations.CreateIssue(ctx, id, "this", "that", "it works", "coder", nil, blockers[id], nil, reviewers[id])
			must(err)
		}
	}
	b.Start(ctx)
	b.Settle()
	for _, id := range ids {
		notice, err := b.Wait(ctx, "", id)
		must(err)
		fmt.Println(notice)
	}
}

var markerLine = regexp.MustCompile(`(?m)^[<=>]{7}.*\n`)

// Work has each issue rewrite half of its folder and add as much. The first two conflict, and the user commits meanwhile.
func (v victim) Work(_ context.Context, job board.Job) (board.Outcome, error) {
	shared := filepath.Join(job.Workspace, "shared")
	switch {
	case job.Review:
		return board.Outcome{Ending: &session.Ending{Kind: session.Approve}}, nil
	case job.Profile == "merger":
		text, err := os.ReadFile(shared)
		must(errors.Join(err, os.WriteFile(shared, markerLine.ReplaceAll(text, nil), 0o600)))
	default:
		fill(filepath.Join(job.Workspace, job.Issue), files, job.Issue)
		if job.Issue != "ISSUE-3" {
			must(os.WriteFile(shared, []byte(job.Issue+"\n"), 0o600))
		}
		v.userCommits()
	}
	return board.Outcome{Ending: &session.Ending{Kind: session.Finish, Summary: "Did it."}}, nil
}

// content spans several of git's writes.
func content(word string) string { return strings.Repeat(word+"\n", 5000) }

func fill(dir string, count int, word string) {
	must(os.MkdirAll(dir, 0o700))
	for i := range count {
		must(os.WriteFile(filepath.Join(dir, fmt.Sprintf("%02d", i)), []byte(content(word)), 0o600))
	}
}

func (v victim) shell(script string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = v.path("top")
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_AUTHOR_NAME=user", "GIT_AUTHOR_EMAIL=user@localhost", "GIT_COMMITTER_NAME=user", "GIT_COMMITTER_EMAIL=user@localhost",
	}
	return cmd
}

// userCommits rewrites the user's files and adds one. A lock may turn the user away, and then they stay uncommitted.
func (v victim) userCommits() {
	_ = v.shell(fmt.Sprintf(`exec 9>>../commits; flock 9; mkdir -p user; for i in $(seq 10 %d) new-$$; do echo $$ >user/$i; done
		git add user; git -c maintenance.auto=false commit -qm mine; echo user/new-$$ >&9`, 9+files)).Run()
}

var (
	issueID = regexp.MustCompile(`ISSUE-\d`)
	writers = []string{"add", "branch", "checkout-index", "clean", "commit", "merge", "read-tree", "reset", "update-ref", "worktree"}
)

// killer stands in for launch.Run. A command is known by the calls that led to it and by its issue, or if it names none,
// by how many have ended.
func (v victim) killer() func(context.Context, launch.Command) (launch.Exit, error) {
	var turn sync.Mutex
	killed := v.lines("killed")
	random := rand.New(rand.NewPCG(v.Seed, uint64(len(killed))))
	return func(ctx context.Context, c launch.Command) (launch.Exit, error) {
		command := c.Args[slices.IndexFunc(c.Args, func(arg string) bool { return !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") })]
		owner := issueID.FindString(strings.Join(c.Args, " "))
		if owner == "" {
			owner = fmt.Sprint(len(v.lines("ended")))
		}
		key := fmt.Sprint(command, " ", owner, " ", callPath())
		turn.Lock()
		if slices.Contains(killed, key) {
			overtake := slices.Contains(c.Args, "--ff-only") && random.IntN(3) == 0
			turn.Unlock()
			if overtake {
				v.userCommits()
			}
			return launch.Run(ctx, c)
		}
		v.log("killed", key)
		if v.Kill == "during" {
			events, count := uint32(unix.IN_OPEN), 1
			if slices.Contains(writers, command) {
				events, count = unix.IN_CREATE|unix.IN_DELETE|unix.IN_MOVED_TO, 1+random.IntN(1<<random.IntN(6))
			}
			v.dieAfter(events, count)
			_, _ = launch.Run(ctx, c)
		}
		die()
		return launch.Exit{}, nil
	}
}

func callPath() uint64 {
	calls, sum := make([]uintptr, 64), fnv.New64()
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		// Whichever issue comes first opens the repository.
		if fmt.Fprint(sum, frame.Function, frame.Line); strings.HasSuffix(frame.Function, ".open") {
			break
		}
	}
	return sum.Sum64()
}

// dieAfter kills the process once git has done some things to files, since a delay would mostly end before git had begun.
func (v victim) dieAfter(events uint32, count int) {
	watcher, err := unix.InotifyInit1(unix.IN_CLOEXEC)
	must(err)
	for _, pattern := range []string{"top", "top/*", "top/.git/refs/heads", "top/.git/worktrees", "top/.git/worktrees/*", "trees/*", "trees/*/*"} {
		dirs, _ := filepath.Glob(v.path(pattern))
		for _, dir := range dirs {
			_, _ = unix.InotifyAddWatch(watcher, dir, events|unix.IN_ONLYDIR)
		}
	}
	go func() {
		for buffer := make([]byte, 4096); count > 0; {
			size, _ := unix.Read(watcher, buffer)
			// It may be gg that opens a folder.
			for rest := buffer[:max(size, 0)]; len(rest) > 0; {
				mask, length := binary.NativeEndian.Uint32(rest[4:]), binary.NativeEndian.Uint32(rest[12:])
				if rest = rest[unix.SizeofInotifyEvent+length:]; mask != unix.IN_OPEN|unix.IN_ISDIR {
					count--
				}
			}
		}
		die()
	}()
}

func die() {
	must(syscall.Kill(os.Getpid(), syscall.SIGKILL))
	select {}
}
