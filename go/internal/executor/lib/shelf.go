package lib

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/gg/internal/text/textfile"
)

const (
	// The folders of a workspace that are read unless another is named: gg's own, and the one that all agents share.
	defaultSkills = ".gg/skills"
	sharedSkills  = ".agents/skills"

	maxSkills    = 500
	maxEntries   = 2000
	maxFileBytes = 256 << 10

	// readFlags make opening a FIFO return at once.
	readFlags = os.O_RDONLY | syscall.O_NONBLOCK | syscall.O_NOCTTY
)

// shelf is a folder of skills. Programs can write to one in the workspace, so no link is followed out of the workspace from there.
type shelf struct {
	// dir is absolute, or else counts from root.
	dir  string
	root *os.Root
}

// namedShelf opens the folder that a person has named.
func namedShelf(dir, workspace string) (*shelf, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir = within(workspace, absolute); dir == "" {
		return &shelf{dir: absolute}, nil
	}
	return workspaceShelf(dir, workspace)
}

func workspaceShelf(dir, workspace string) (*shelf, error) {
	root, err := os.OpenRoot(workspace + "/")
	return &shelf{dir: dir, root: root}, err
}

// within spells dir from the workspace if the way to it passes through there, and is otherwise "".
func within(workspace, dir string) (relative string) {
	home, err := os.Stat(workspace)
	if err != nil {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(dir)
	for _, spelling := range []string{dir, resolved} {
		for above := spelling; above != filepath.Dir(above); above = filepath.Dir(above) {
			if info, err := os.Stat(above); err == nil && os.SameFile(home, info) {
				relative, _ = filepath.Rel(above, spelling)
			}
		}
		if relative != "" {
			break
		}
	}
	return relative
}

func (s *shelf) close() {
	if s.root != nil {
		_ = s.root.Close()
	}
}

// show is the path of a file on the shelf, for a person.
func (s *shelf) show(name string) string {
	if s.root != nil {
		return filepath.Join(s.root.Name(), s.dir, name)
	}
	return filepath.Join(s.dir, name)
}

// reach is the path by which programs and commands find a folder on the shelf.
func (s *shelf) reach(name string) (path string, outsideWorkspace bool) {
	return filepath.Join(s.dir, name), s.root == nil
}

func (s *shelf) stat(name string) (fs.FileInfo, error) {
	stat := os.Stat
	if s.root != nil {
		stat = s.root.Stat
	}
	info, err := stat(filepath.Join(s.dir, name))
	return info, s.unreadable(name, err)
}

func (s *shelf) open(name string, flags int) (*os.File, error) {
	open := os.OpenFile
	if s.root != nil {
		open = s.root.OpenFile
	}
	file, err := open(filepath.Join(s.dir, name), readFlags|flags, 0)
	return file, s.unreadable(name, err)
}

func (s *shelf) unreadable(name string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	// os.Root's refusal is the one failure that is not the system's.
	if _, system := errors.AsType[syscall.Errno](err); !system {
		err = errors.New("a link to a skill in the workspace must be relative and stay inside it; name a folder elsewhere with --skills")
	}
	return fmt.Errorf("cannot read %s: %w", s.show(name), err)
}

// list returns a folder's entries in order, without those that start with a dot.
func (s *shelf) list(name string) ([]string, error) {
	dir, err := s.open(name, syscall.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	entries, err := dir.Readdirnames(maxEntries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, s.unreadable(name, err)
	}
	if len(entries) > maxEntries {
		return nil, fmt.Errorf("%s holds more than %d entries", s.show(name), maxEntries)
	}
	slices.Sort(entries)
	return slices.DeleteFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, ".") }), nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// read returns a file's text, with LF line ends.
func (s *shelf) read(name string) (string, error) {
	file, err := s.open(name, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("cannot read %s: it is not a regular file", s.show(name))
	}
	text, err := textfile.ReadFrom(file, s.show(name), maxFileBytes)
	return lineEnds.Replace(text), err
}
