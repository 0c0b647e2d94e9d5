package checkout

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"example.com/gg/internal/launch"
)

const (
	gitTimeout = 5 * time.Second
	gitMemory  = 2 << 30
	// maxIndexBytes bounds an index, and what git prints.
	maxIndexBytes = 256 << 20
)

// systemGits are tried in place of PATH, which may hold a folder that some agent of the run can write.
var systemGits = []string{"/usr/local/bin/git", "/usr/bin/git", "/bin/git", "/run/current-system/sw/bin/git"}

// standIn is an empty repository in a private folder. git works there, so that it reads none of a workspace's settings.
type standIn string

// inStandIn makes one that lasts while use runs.
func inStandIn(config string, use func(standIn)) {
	dir, err := os.MkdirTemp("", "gg-git-")
	if err != nil {
		return
	}
	defer os.RemoveAll(dir)
	if errors.Join(
		os.Mkdir(dir+"/objects", 0o700), os.Mkdir(dir+"/refs", 0o700),
		os.WriteFile(dir+"/HEAD", []byte("ref: refs/heads/main\n"), 0o600), os.WriteFile(dir+"/config", []byte(config), 0o600),
	) == nil {
		use(standIn(dir))
	}
}

// git returns the fields that a command prints with -z, and none if it fails. env adds to a bare environment.
func (s standIn) git(ctx context.Context, env []string, args ...string) []string {
	for _, path := range systemGits {
		if _, err := exec.LookPath(path); err != nil {
			continue
		}
		var out bounded
		exit, err := launch.Run(ctx, launch.Command{
			Path: path, Args: append([]string{"-c", "core.fsmonitor=false"}, args...), Dir: string(s),
			Env:    append([]string{"GIT_COMMON_DIR=" + string(s), "GIT_WORK_TREE=" + string(s), "GIT_ALLOW_PROTOCOL=none"}, env...),
			Stdout: &out, Timeout: gitTimeout, Memory: gitMemory,
		})
		if err != nil || exit.Code != 0 || out.full || out.text.Len() == 0 {
			return nil
		}
		return strings.Split(strings.TrimSuffix(out.text.String(), "\x00"), "\x00")
	}
	return nil
}

// alone is the environment of a git that sees nothing but the stand-in.
func (s standIn) alone() []string { return []string{"GIT_DIR=" + string(s), "GIT_CONFIG_NOSYSTEM=1"} }

func (s standIn) path(name string) string { return filepath.Join(string(s), name) }

type bounded struct {
	text strings.Builder
	full bool
}

func (b *bounded) Write(data []byte) (int, error) {
	if b.full = b.full || b.text.Len()+len(data) > maxIndexBytes; b.full {
		return 0, errors.New("git printed too much")
	}
	return b.text.Write(data)
}
