package language

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/base/installed"
)

// Tree is a directory that an arm's compiler needs, built by Bazel and shipped beside gg's binary.
type Tree struct {
	// Path is the tree's runfiles path, from the repository's root.
	Path string
	// Marker is a regular file inside the tree, by which its real place is found.
	Marker string
	// Override, if set, names an environment variable through which an operator points at another copy.
	Override string
}

// Locate returns the tree's real path, with every link resolved. It never looks on PATH.
func (t Tree) Locate() (string, error) {
	if dir := os.Getenv(t.Override); dir != "" {
		_, err := os.Stat(filepath.Join(dir, t.Marker))
		if err != nil {
			return "", &Error{Band: Toolchain, Message: fmt.Sprintf("%s is set to %s, which has no %s", t.Override, dir, t.Marker)}
		}
		if dir, err = filepath.Abs(dir); err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(dir)
	}
	marker, err := installed.Path(t.Path + "/" + t.Marker)
	if err != nil {
		return "", &Error{Band: Toolchain, Message: err.Error()}
	}
	return strings.TrimSuffix(marker, "/"+t.Marker), nil
}
