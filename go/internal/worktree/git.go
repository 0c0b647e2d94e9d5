// Package worktree lets work be done beside a user's checkout, and brings it in. The checkout itself is only ever
// fast-forwarded. Each call can be made again after a crash.
package worktree

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"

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

// inherited is all that git gets of gg's environment: enough to find its own programs and the user's configuration.
var inherited = []string{"PATH", "HOME", "XDG_CONFIG_HOME", "TMPDIR"}

// git is the command, aimed at one checkout.
type git struct {
	path, dir string
	flags     []string
}

// stream runs a command, and reports whether its status was 0. Where test is set, 1 is an answer and no failure.
func (g git) stream(ctx context.Context, out io.Writer, test bool, args ...string) (bool, error) {
	all := []string{"--no-pager", "--no-optional-locks"}
	for _, setting := range overrides {
		all = append(all, "-c", setting)
	}
	env := []string{"LC_ALL=C", "GIT_EDITOR=:", "GIT_TERMINAL_PROMPT=0"}
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	complaint := excerpt.NewEnds(complaintBytes)
	exit, err := launch.Run(ctx, launch.Command{
		Path: g.path, Args: slices.Concat(all, g.flags, args), Dir: g.dir, Env: env, Stdout: out, Stderr: complaint, Timeout: timeout,
	})
	switch {
	case err != nil:
		return false, err
	case exit.TimedOut:
		return false, errTimedOut(args[0])
	case exit.Code != 0 && (exit.Code != 1 || !test):
		return false, errGit(args[0], strings.ReplaceAll(complaint.String(), g.dir+"/", ""))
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
