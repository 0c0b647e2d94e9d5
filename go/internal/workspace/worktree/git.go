// Package worktree lets work be done beside a user's checkout, and brings it in. The checkout itself is only ever
// fast-forwarded. Each call can be made again after a crash, once Repository.Recover has run.
package worktree

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/text/excerpt"
)

const (
	timeout = 10 * time.Minute
	// complaintBytes is how much is kept of either end of what git says when it fails.
	complaintBytes = 600
)

// overrides keep git from running hooks, asking questions, leaving daemons or reusing old resolutions.
var overrides = []string{
	"core.hooksPath=/dev/null", "core.fsmonitor=false", "commit.gpgSign=false", "gc.auto=0", "maintenance.auto=false",
	"rerere.enabled=false", "submodule.recurse=false", "core.quotePath=false", "color.ui=false", "core.ignoreStat=false",
}

// noSubmoduleStatus is for the commands that cannot be told to leave submodules alone. They start `git status` there,
// under the submodule's own configuration, and this value makes it fail before it does anything.
const noSubmoduleStatus = "status.showUntrackedFiles=gg-does-not-enter-submodules"

// inherited is all that git gets of gg's environment but for PATH: enough to find the user's configuration.
var inherited = []string{"HOME", "XDG_CONFIG_HOME"}

// start is where a test steps in to kill gg.
var start = launch.Run

// git is the command, aimed at one checkout.
type git struct {
	path, searchPath, dir string
	flags                 []string
	// standIn is nil while the repository is being found, by commands that start nothing and write nothing.
	standIn *standIn
	// checkout is the one folder of files that it may change.
	checkout string
	input    string
}

// given returns the command with a standard input.
func (g git) given(input string) git {
	g.input = input
	return g
}

// with returns the command with more flags of git's own.
func (g git) with(flags ...string) git {
	g.flags = slices.Concat(g.flags, flags)
	return g
}

// command is git with its settings and environment. scratch is an empty folder that lasts until it has ended.
func (g git) command(scratch string, args []string) (launch.Command, error) {
	c := launch.Command{
		Path: g.path, Args: []string{"--no-pager", "--no-optional-locks"}, Dir: g.dir, Timeout: timeout,
		Env: []string{"LC_ALL=C", "GIT_EDITOR=:", "GIT_TERMINAL_PROMPT=0", "PATH=" + g.searchPath, "TMPDIR=" + scratch},
	}
	// These start other gits, which must not write on behind a resumed run if gg is killed.
	c.Supervise = args[0] == "merge" || args[0] == "worktree"
	if g.input != "" {
		c.Stdin = strings.NewReader(g.input)
	}
	for _, setting := range overrides {
		c.Args = append(c.Args, "-c", setting)
	}
	if args[0] == "add" || args[0] == "merge" || args[0] == "checkout" {
		c.Args = append(c.Args, "-c", noSubmoduleStatus)
	}
	c.Args = slices.Concat(c.Args, g.flags, args)
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			c.Env = append(c.Env, name+"="+value)
		}
	}
	if g.standIn == nil {
		return c, nil
	}
	c.Env = append(c.Env, "GIT_COMMON_DIR="+scratch)
	return c, g.standIn.fill(scratch)
}

// run holds git's writes to the repository, the checkout and scratch, wherever a link in them leads.
func (g git) run(ctx context.Context, c launch.Command, scratch string) (launch.Exit, error) {
	// A run starts without Landlock only if it is unconfined.
	if g.standIn == nil || launch.Available() != nil {
		return start(ctx, c)
	}
	common, release, err := pin(g.standIn.common)
	if err != nil {
		return launch.Exit{}, err
	}
	defer release()
	write := []string{common, g.checkout, scratch, os.DevNull}
	c.Policy = &launch.Policy{Read: []string{"/"}, Write: write, Network: true} // the user's own filters may fetch
	return start(ctx, c)
}

// pin names a git directory by a descriptor, since a program could swap its path for a link.
func pin(dir string) (name string, release func(), err error) {
	self, err := os.Readlink("/proc/self")
	if err != nil {
		return "", nil, err
	}
	fd, err := unix.Openat2(unix.AT_FDCWD, dir, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err == unix.ENOSYS { // such a kernel has no Landlock either, so the run is unconfined
		return dir, func() {}, nil
	}
	if err != nil {
		return "", nil, errNotRepository(err)
	}
	return fmt.Sprintf("/proc/%s/fd/%d", self, fd), func() { _ = unix.Close(fd) }, nil
}

// stream runs a command, and reports whether its status was 0. Where test is set, 1 is an answer and no failure.
func (g git) stream(ctx context.Context, out io.Writer, test bool, args ...string) (bool, error) {
	scratch, err := os.MkdirTemp("", "gg-git-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(scratch)
	command, err := g.command(scratch, args)
	if err != nil {
		return false, err
	}
	complaint := excerpt.NewEnds(complaintBytes)
	command.Stdout, command.Stderr = out, complaint
	exit, err := g.run(ctx, command, scratch)
	switch {
	case err != nil:
		return false, err
	case exit.TimedOut:
		return false, errTimedOut(args[0])
	case exit.Code != 0 && (exit.Code != 1 || !test):
		return false, errGit(args[0], strings.NewReplacer(g.dir+"/", "", scratch, ".git").Replace(complaint.String()))
	}
	return exit.Code == 0, nil
}

// read returns a command's output, less the last line end.
func (g git) read(ctx context.Context, args ...string) (string, error) {
	var out bytes.Buffer
	_, err := g.stream(ctx, &out, false, args...)
	return strings.TrimSuffix(out.String(), "\n"), err
}

// list returns the names that a command prints with -z.
func (g git) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := g.read(ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func (g git) test(ctx context.Context, args ...string) (bool, error) {
	return g.stream(ctx, nil, true, args...)
}

// write runs a command to its end even if ctx ends, since a git that is killed leaves locks and half a checkout.
func (g git) write(ctx context.Context, args ...string) error {
	_, err := g.stream(context.WithoutCancel(ctx), nil, false, args...)
	return err
}

func (g git) exists(ctx context.Context, revision string) (bool, error) {
	return g.test(ctx, "rev-parse", "--quiet", "--verify", revision)
}

// contains reports whether one commit has another in its history.
func (g git) contains(ctx context.Context, later, earlier string) (bool, error) {
	return g.test(ctx, "merge-base", "--is-ancestor", earlier, later)
}

// commits returns those that the arguments of rev-list name.
func (g git) commits(ctx context.Context, args ...string) ([]string, error) {
	out, err := g.read(ctx, slices.Concat([]string{"rev-list"}, args, []string{"--"})...)
	return strings.Fields(out), err
}

// status returns what is not committed, as "XY path". It runs nothing in a submodule.
func (g git) status(ctx context.Context, flags ...string) ([]string, error) {
	return g.list(ctx, append([]string{"status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty", "--untracked-files=all"}, flags...)...)
}

func present(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
