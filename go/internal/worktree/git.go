// Package worktree lets work be done beside a user's checkout, and brings it in. The checkout itself is only ever
// fast-forwarded. Each call can be made again after a crash.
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

	"example.com/gg/internal/excerpt"
	"example.com/gg/internal/launch"
)

const (
	timeout = 10 * time.Minute
	// complaintBytes is how much is kept of either end of what git says when it fails.
	complaintBytes = 600
)

// overrides keep git from running hooks, asking questions, leaving daemons or reusing old resolutions.
var overrides = []string{
	"core.hooksPath=/dev/null", "core.fsmonitor=false", "commit.gpgSign=false", "gc.auto=0", "maintenance.auto=false",
	"rerere.enabled=false", "submodule.recurse=false", "core.quotePath=false", "color.ui=false",
}

// noSubmoduleStatus is for the commands that cannot be told to leave submodules alone. They start `git status` there,
// under the submodule's own configuration, and this value makes it fail before it does anything.
const noSubmoduleStatus = "status.showUntrackedFiles=gg-does-not-enter-submodules"

// inherited is all that git gets of gg's environment but for PATH: enough to find the user's configuration.
var inherited = []string{"HOME", "XDG_CONFIG_HOME"}

// git is the command, aimed at one checkout.
type git struct {
	path, searchPath, dir string
	flags                 []string
	// standIn is nil while the repository is being found, by commands that start nothing and write nothing.
	standIn *standIn
	// checkout is the one folder of files that it may change.
	checkout string
}

// command is git with its settings and environment. scratch is an empty folder that lasts until it has ended.
func (g git) command(scratch string, args []string) (launch.Command, error) {
	c := launch.Command{
		Path: g.path, Args: []string{"--no-pager", "--no-optional-locks"}, Dir: g.dir, Timeout: timeout,
		Env: []string{"LC_ALL=C", "GIT_EDITOR=:", "GIT_TERMINAL_PROMPT=0", "PATH=" + g.searchPath, "TMPDIR=" + scratch},
	}
	for _, setting := range overrides {
		c.Args = append(c.Args, "-c", setting)
	}
	if args[0] == "add" || args[0] == "merge" {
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
		return launch.Run(ctx, c)
	}
	// The repository is named by a descriptor, since a program could swap its path for a link.
	fd, err := unix.Openat2(unix.AT_FDCWD, g.standIn.common, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return launch.Exit{}, errNotRepository(err)
	}
	defer unix.Close(fd)
	self, err := os.Readlink("/proc/self")
	if err != nil {
		return launch.Exit{}, err
	}
	write := []string{fmt.Sprintf("/proc/%s/fd/%d", self, fd), g.checkout, scratch, os.DevNull}
	c.Policy = &launch.Policy{Read: []string{"/"}, Write: write, Network: true} // the user's own filters may fetch
	return launch.Run(ctx, c)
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

func present(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
