package task

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/text/textfile"
)

// Load reads the task in a folder. Its error names the file at fault.
func Load(dir string) (*Task, error) {
	t, err := load(dir)
	if err != nil {
		return nil, fmt.Errorf("the task %s: %w", dir, err)
	}
	return t, nil
}

func load(dir string) (*Task, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	t := &Task{Name: filepath.Base(absolute), CheckTimeout: defaultCheckTimeout}
	if t.Dir, err = filepath.EvalSymlinks(absolute); errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such folder")
	} else if err != nil {
		return nil, err
	}
	if info, err := os.Stat(t.Dir); err != nil || !info.IsDir() {
		return nil, cmp.Or(err, errors.New("it is a file, and a task is a folder"))
	}
	l := loader{Task: t, folder: t.Dir}
	// A build tool may show a task as a tree of links, each to the same file of the real folder.
	if script, err := filepath.EvalSymlinks(filepath.Join(t.Dir, checkScriptKey)); err == nil {
		t.Dir = cmp.Or(cutSuffix(script, "/"+checkScriptKey), t.Dir)
	}
	for _, step := range []func() error{l.prompt, l.settings, l.files, t.settle} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// cutSuffix gives "" if text does not end in suffix.
func cutSuffix(text, suffix string) string {
	if before, found := strings.CutSuffix(text, suffix); found {
		return before
	}
	return ""
}

// loader fills a task from a folder. It reads nothing outside the task, since what it reads goes to a model.
type loader struct {
	*Task
	folder string
}

// locate returns the path of one of the task's text files.
func (l loader) locate(name string) (string, error) {
	path, err := filepath.EvalSymlinks(filepath.Join(l.folder, name))
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(path, l.folder+"/") && path != filepath.Join(l.Dir, name) {
		return "", fmt.Errorf("the symlink %s leads out of the task: copy the file instead", name)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", cmp.Or(err, errors.New(name+" is not a regular file"))
	}
	return path, nil
}

// text reads a file that a person wrote, without its byte order mark and with LF for CRLF.
func (l loader) text(name string) (string, error) {
	path, err := l.locate(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("it has no " + name)
	} else if err != nil {
		return "", err
	}
	text, err := textfile.Read(path, maxTextBytes)
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

func (l loader) prompt() error {
	text, err := l.text(PromptFile)
	l.Prompt = strings.TrimSpace(text)
	return err
}

func (l loader) settings() error {
	path, err := l.locate(SettingsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	settings := struct {
		Version          int            `json:"version" min:"1" max:"1"`
		CheckTimeoutSecs config.Seconds `json:"checkTimeoutSecs" min:"0.001" max:"86400"`
	}{Version, config.Seconds(l.CheckTimeout.Seconds())}
	document, err := config.Decode(path, &settings)
	if err != nil {
		return err
	}
	l.CheckTimeout = settings.CheckTimeoutSecs.Duration().Round(time.Millisecond)
	return document.Err()
}

// files adds all that lies in check/ and workspace/.
func (l loader) files() error {
	var room budget
	visit := func(path string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, l.folder+"/")
		isTop := name == CheckDir || name == WorkspaceDir
		if isTop && errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		f, err := l.file(name)
		switch {
		case err != nil:
			return err
		case !isTop:
			l.Task.files = append(l.Task.files, f)
			return room.take(int64(len(f.data)))
		case !f.mode.IsDir():
			return errors.New(name + " must be a folder, and not a file or a symlink")
		}
		return nil
	}
	if err := filepath.WalkDir(filepath.Join(l.folder, CheckDir), visit); err != nil {
		return err
	}
	return filepath.WalkDir(filepath.Join(l.folder, WorkspaceDir), visit)
}

func (l loader) file(name string) (file, error) {
	if name == checkScriptKey {
		script, err := l.text(name)
		return file{name, executableMode, []byte(script)}, err
	}
	path := filepath.Join(l.folder, name)
	if resolved, _ := filepath.EvalSymlinks(path); resolved == filepath.Join(l.Dir, name) {
		path = resolved
	}
	info, err := os.Lstat(path)
	if err != nil {
		return file{}, err
	}
	f := file{path: name, mode: plainMode(info.Mode())}
	switch {
	case info.Mode().IsRegular():
		f.data, err = readAtMost(path, MaxBytes+1)
	case info.Mode()&fs.ModeSymlink != 0:
		var target string
		target, err = os.Readlink(path)
		f.data = []byte(target)
	case !info.IsDir():
		err = errors.New(name + " is not a file, a folder or a symlink")
	}
	return f, err
}

func readAtMost(path string, limit int64) ([]byte, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return io.ReadAll(io.LimitReader(source, limit))
}

const executableMode fs.FileMode = 0o755

// plainMode keeps only whether the owner may write and run a file, so that no umask changes a digest.
func plainMode(mode fs.FileMode) fs.FileMode {
	switch {
	case mode.IsDir():
		return fs.ModeDir | 0o755
	case mode&fs.ModeSymlink != 0:
		return fs.ModeSymlink | 0o777
	case mode&0o100 != 0:
		return 0o555 | mode&0o200
	}
	return 0o444 | mode&0o200
}
