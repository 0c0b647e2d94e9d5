package trial

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/launch"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/study/task"
)

// Hidden returns an error unless an agent with these settings is kept from the given paths, and from other trials.
// The paths are those of tasks, records and results, and need not exist yet. A blank one is passed over.
func Hidden(settings *config.Config, paths ...string) error {
	if settings.Unconfined {
		return errors.New("a trial cannot be unconfined, since its agent could read the check")
	}
	for _, entry := range settings.AllowPaths {
		if !strings.HasSuffix(entry, launch.ReadOnlySuffix) {
			return fmt.Errorf("every trial could write %s, and so leave files for the next: allow %[1]s%s instead", entry, launch.ReadOnlySuffix)
		}
	}
	temp := launch.Resolve(os.TempDir())
	if top := repositoryAround(temp); top != "" {
		return fmt.Errorf("trials work in %s, so they would share the git repository of %s: set TMPDIR to a folder outside it", temp, top)
	}
	var secret []string
	for _, path := range paths {
		if path != "" {
			secret = append(secret, launch.Resolve(path))
		}
	}
	for _, open := range readable(settings) {
		if launch.Within(temp, open) {
			return fmt.Errorf("trials work in %s, and an agent can read %s: set TMPDIR to a folder outside it", temp, open)
		}
		for _, path := range secret {
			if launch.Within(path, open) || launch.Within(open, path) {
				return fmt.Errorf("%s must be hidden from agents, and they can read %s: move it, say to your home directory", path, open)
			}
		}
	}
	return nil
}

// Outside returns an error if a folder of results, which need not exist yet, would be a part of the task.
func Outside(t *task.Task, dir string) error {
	for _, part := range []string{task.WorkspaceDir, task.CheckDir} {
		if launch.Within(launch.Resolve(dir), launch.Resolve(filepath.Join(t.Dir, part))) {
			return fmt.Errorf("%s is in the %s/ of the task %s, which the results would change: pass --out another folder", dir, part, t.Name)
		}
	}
	return nil
}

// readable lists what any agent can read outside its workspace.
func readable(settings *config.Config) []string {
	open := shell.Reach(settings.Policy())
	for _, p := range settings.All() {
		if p.Skills.Dir != "" {
			open = append(open, launch.Resolve(p.Skills.Dir))
		}
	}
	return open
}

// repositoryAround returns the top of the git checkout that holds dir, or "". Its history may hold the checks.
func repositoryAround(dir string) string {
	for ; dir != "/"; dir = filepath.Dir(dir) {
		dotGit := filepath.Join(dir, ".git")
		info, err := os.Lstat(dotGit)
		_, headless := os.Lstat(filepath.Join(dotGit, "HEAD"))
		if err == nil && (info.Mode().IsRegular() || info.IsDir() && headless == nil) {
			return dir
		}
	}
	return ""
}
