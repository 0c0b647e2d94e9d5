package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Workspace checks that dir is a directory, and returns its absolute path. "" is the current directory.
func Workspace(dir string) (absolute string, err error) {
	dir = cmp.Or(dir, ".")
	if info, err := os.Stat(dir); err != nil {
		return "", fmt.Errorf("cannot use the workspace %s: %w", dir, errors.Unwrap(err))
	} else if !info.IsDir() {
		return "", fmt.Errorf("the workspace %s is not a directory", dir)
	}
	return filepath.Abs(dir)
}
