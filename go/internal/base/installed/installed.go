// Package installed finds gg's own files: those that ship beside its binary, and the state that it keeps for the user.
package installed

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/bazelbuild/rules_go/go/runfiles"
)

// binary is the real executable rather than argv[0], so that gg may be reached through PATH or a link.
var binary = sync.OnceValue(func() string {
	path, _ := os.Executable() // without it no file is found, which Path reports
	return path
})

var open = sync.OnceValues(func() (*runfiles.Runfiles, error) {
	// A package's own files come before those that another Bazel program names in the environment.
	if list, _ := extras(); list != nil {
		return runfiles.New(runfiles.Directory(binary() + ".runfiles"))
	}
	return runfiles.New(runfiles.ProgramName(binary()))
})

// Path returns the real path of the file with the given runfiles path, counted from the repository's root.
func Path(name string) (string, error) {
	list, err := extras()
	if err != nil {
		return "", err
	}
	for _, e := range list {
		if !e.holds(name) {
			continue
		}
		path, err := filepath.EvalSymlinks(e.path(name))
		if err != nil {
			return "", fmt.Errorf("%s is missing: install %s", name, e.Install)
		}
		return path, nil
	}
	path, err := resolve(name)
	if err != nil {
		return "", fmt.Errorf("%s is missing from the gg.runfiles folder, which must lie beside gg's binary", name)
	}
	return path, nil
}

func resolve(name string) (string, error) {
	files, err := open()
	if err != nil {
		return "", err
	}
	path, err := files.Rlocation("gg/" + name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// The folders that gg keeps its state in, unless it is given others.
const (
	Runs    = "runs"
	Studies = "studies"
	Logins  = "logins"
)

// Defaults returns the path of the person's own settings in the XDG configuration directory, or "" if there is no such
// directory. It need not exist.
func Defaults() string {
	dir, err := os.UserConfigDir()
	if err != nil || !filepath.IsAbs(dir) {
		return ""
	}
	return filepath.Join(dir, "gg", "config.yaml")
}

// State returns the path of one of those in the XDG state directory. It need not exist.
func State(name string) (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "gg", name), nil
	}
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return "", fmt.Errorf("there is nowhere to keep %s: set HOME or XDG_STATE_HOME", name)
	}
	return filepath.Join(home, ".local", "state", "gg", name), nil
}
