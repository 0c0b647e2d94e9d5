package trial

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/study/task"
)

// notFound is bash's exit code for a command that does not exist.
const notFound = 127

// runCheck runs a task's check in a workspace. Its error is a CheckFault, and there may be a Check beside it.
func runCheck(ctx context.Context, t *task.Task, workspace string, confinement config.Confinement) (*Check, error) {
	cannotStart := func(err error) error { return &Fault{CheckFault, "the check could not start: " + err.Error()} }
	bash, err := exec.LookPath("bash")
	if err != nil {
		return nil, cannotStart(err)
	}
	// The folder's name is chosen only now, so nothing in the workspace can refer to it.
	own, err := newScratch()
	if err != nil {
		return nil, cannotStart(err)
	}
	defer own.remove()
	copied, temp := own.path(task.CheckDir), own.path("tmp")
	if err := errors.Join(t.WriteCheck(copied), os.Mkdir(temp, 0o700), cutLinks(workspace)); err != nil {
		return nil, cannotStart(err)
	}
	confinement.AllowPaths = append(slices.Clone(confinement.AllowPaths), copied+launch.ReadOnlySuffix)
	// LANGUAGE keeps bash's complaints in English.
	command := fmt.Sprintf(`export LANGUAGE=en CHECK=%s; exec %s "$CHECK/%s"`, shell.Word(copied), shell.Word(bash), task.CheckScript)
	start := time.Now()
	options := shell.Options{Dir: workspace, TempDir: temp, Confinement: confinement.Policy()}
	options.Confinement.OwnCaches = true
	commands := shell.New(options)
	defer commands.Close()
	ended, err := commands.Run(ctx, command, t.CheckTimeout)
	if err != nil {
		return nil, cannotStart(err)
	}
	check := &Check{
		TimedOut: ended.TimedOut, Truncated: ended.Truncated, DurationMs: record.Milliseconds(time.Since(start)),
		Output: strings.NewReplacer(
			launch.Moved(copied), "$CHECK", launch.Moved(workspace), ".", copied, "$CHECK", temp, "$TMPDIR", workspace, ".").Replace(ended.Output),
	}
	if ended.PastBound != "" {
		check.Output += "\n[gg: " + ended.PastBound + ".]\n"
	}
	if ended.ExitCode != nil {
		check.ExitCode = new(int(*ended.ExitCode))
	}
	if tool := check.missingTool(); tool != "" {
		return check, &Fault{CheckFault, "the check needs " + tool + ", which is not on PATH"}
	}
	return check, nil
}

// missingTool names the command that run.sh itself ended for want of, if it did.
func (c Check) missingTool() string {
	if c.ExitCode == nil || *c.ExitCode != notFound {
		return ""
	}
	if match := regexp.MustCompile(`(?m)^\$CHECK/run\.sh: line \d+: (?:exec: )?(\S+): (?:command )?not found$`).FindStringSubmatch(c.Output); match != nil {
		return match[1]
	}
	return ""
}

// checkFresh runs a task's check in a new workspace, which each of the layers writes in turn.
func checkFresh(ctx context.Context, t *task.Task, confinement config.Confinement, layers ...func(dir string) error) (*Check, error) {
	own, err := newScratch()
	if err != nil {
		return nil, err
	}
	defer own.remove()
	for _, write := range layers {
		if err := write(own.path(WorkspaceDir)); err != nil {
			return nil, err
		}
	}
	return runCheck(ctx, t, own.path(WorkspaceDir), confinement)
}

// Verify returns an error unless the task's check fails on the starting workspace, and passes with the solution if there is one.
func Verify(ctx context.Context, t *task.Task, confinement config.Confinement) error {
	switch untouched, err := checkFresh(ctx, t, confinement, t.WriteWorkspace); {
	case err != nil && (untouched == nil || !t.HasSolution()):
		return err
	case untouched.Passed():
		return errors.New("the check passes on the untouched workspace")
	case !t.HasSolution():
		return nil
	}
	switch solved, err := checkFresh(ctx, t, confinement, t.WriteWorkspace, t.WriteSolution); {
	case err != nil:
		return err
	case solved.TimedOut:
		return fmt.Errorf("with the solution, the check takes more than its %s", t.CheckTimeout)
	case !solved.Passed():
		return errors.New(strings.TrimSpace("the check fails with the solution:\n" + solved.Output))
	}
	return nil
}
