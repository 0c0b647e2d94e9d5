package worktree

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const absentMode, submoduleMode = "000000", "160000"

// change is one file that differs between two commits, with its mode and its object in each.
type change struct {
	path, oldMode, newMode, oldID, newID string
}

func (g git) changes(ctx context.Context, from, to string) (changes []change, err error) {
	fields, err := g.list(ctx, "diff-tree", "-r", "-z", "--ignore-submodules=none", from, to, "--")
	if err != nil {
		return nil, err
	}
	for pair := range slices.Chunk(fields, 2) {
		words := strings.Fields(strings.TrimPrefix(pair[0], ":"))
		changes = append(changes, change{pair[1], words[0], words[1], words[2], words[3]})
	}
	return changes, nil
}

// overwritten returns the files in a checkout that stand where the changes add one.
func overwritten(top string, changes []change) (paths []string) {
	for _, c := range changes {
		if c.oldMode == absentMode && fileAt(top, c.path) != nil {
			paths = append(paths, c.path)
		}
	}
	return paths
}

// fileAt describes the file or link at a path as git sees it: a folder is none, and nothing lies behind a link.
func fileAt(top, path string) fs.FileInfo {
	info, err := os.Lstat(filepath.Join(top, path))
	if err != nil || info.IsDir() {
		return nil
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if above, err := os.Lstat(filepath.Join(top, dir)); err != nil || !above.IsDir() {
			return nil
		}
	}
	return info
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
