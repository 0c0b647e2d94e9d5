package language

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The parts of a workspace. Work and temp are emptied before each preparation; home, where compilers cache, never is.
const (
	workPart = "work"
	tempPart = "tmp"
	homePart = "home"
)

// modulesEntry holds a folder for each code module. It alone is never cleared from the working directory.
const modulesEntry = "modules"

// Workspace is where one agent's programs are compiled. The zero value is ready, and touches the disk on first need.
type Workspace struct {
	// Unconfined lets its compilers reach all that gg can. Their ceilings stay.
	Unconfined bool

	root  string
	fresh bool
	// waiting holds, by stage, the compilers that were started ahead.
	waiting map[string]*process
}

// Close removes the workspace, and stops its waiting compilers.
func (w *Workspace) Close() error {
	w.dismissAll()
	err := os.RemoveAll(w.root)
	*w = Workspace{Unconfined: w.Unconfined}
	return err
}

func (w *Workspace) begin() { w.fresh = false }

func (w *Workspace) workDir() (string, error) {
	if !w.fresh {
		if err := w.reset(); err != nil {
			return "", fmt.Errorf("preparing the compile workspace: %w", err)
		}
		w.fresh = true
	}
	return filepath.Join(w.root, workPart), nil
}

func (w *Workspace) reset() error {
	if w.root == "" {
		root, err := os.MkdirTemp("", "gg-compile-")
		if err != nil {
			return err
		}
		if w.root, err = filepath.EvalSymlinks(root); err != nil {
			return err
		}
	}
	for _, part := range []string{workPart, tempPart, homePart} {
		dir := filepath.Join(w.root, part)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	return errors.Join(empty(filepath.Join(w.root, workPart), modulesEntry), empty(filepath.Join(w.root, tempPart), ""))
}

func empty(dir, except string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != except {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

func (w *Workspace) resetModule(key string) error {
	work, err := w.workDir()
	if err != nil {
		return err
	}
	dir := filepath.Join(work, ModuleDir(key))
	return errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700))
}

func (w *Workspace) env() []string {
	home := filepath.Join(w.root, homePart)
	return []string{
		"HOME=" + home,
		"TMPDIR=" + filepath.Join(w.root, tempPart),
		"XDG_CACHE_HOME=" + filepath.Join(home, ".cache"),
		"XDG_CONFIG_HOME=" + filepath.Join(home, ".config"),
		"XDG_DATA_HOME=" + filepath.Join(home, ".local/share"),
		"XDG_STATE_HOME=" + filepath.Join(home, ".local/state"),
	}
}

func (w *Workspace) writeFile(name string, data []byte) error {
	dir, err := w.workDir()
	if err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

func (w *Workspace) readFile(name string) ([]byte, error) {
	dir, err := w.workDir()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, name))
}
