package trial

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/launch"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/workspace/files"
)

// keep copies a workspace for a person to read. It leaves out what it cannot read, and what goes over the limits of a task.
func keep(workspace, to string) error {
	if err := os.Mkdir(to, 0o755); err != nil {
		return err
	}
	files, room := 0, int64(task.MaxBytes)
	return filepath.WalkDir(workspace, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == workspace {
			return nil
		}
		if files++; files > task.MaxFiles {
			return fs.SkipAll
		}
		target := to + path[len(workspace):]
		switch info, err := entry.Info(); {
		case err != nil:
		case info.IsDir():
			_ = os.Mkdir(target, 0o755)
		case info.Mode()&fs.ModeSymlink != 0:
			if link, err := os.Readlink(path); err == nil {
				_ = os.Symlink(link, target)
			}
		case info.Mode().IsRegular() && info.Size() <= room:
			if data, err := os.ReadFile(path); err == nil {
				room -= info.Size()
				_ = os.WriteFile(target, data, info.Mode().Perm()|0o400)
			}
		}
		return nil
	})
}

// rehome points links at the workspace's own path, where a command made them with one that only its world has.
func rehome(workspace string) {
	_ = filepath.WalkDir(workspace, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return nil
		}
		target, _ := os.Readlink(path)
		for _, alias := range []string{launch.Moved(workspace), files.GuestRoot} {
			if launch.Within(target, alias) && !launch.Within(target, workspace) && os.Remove(path) == nil {
				_ = os.Symlink(workspace+target[len(alias):], path)
			}
		}
		return nil
	})
}

// cutLinks removes each symlink that could show the check its own files as the agent's work, as /proc/self/fd/3 would.
// A link stays if it keeps inside the workspace, or leads to something outside /proc that exists already.
func cutLinks(workspace string) error {
	top, err := unix.Open(workspace, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(top)
	follow := func(name string, how uint64) error {
		fd, err := unix.Openat2(top, name, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: how | unix.RESOLVE_NO_MAGICLINKS})
		if err != nil {
			return err
		}
		defer unix.Close(fd)
		var system unix.Statfs_t
		if err := unix.Fstatfs(fd, &system); err != nil || system.Type == unix.PROC_SUPER_MAGIC {
			return fs.ErrInvalid
		}
		return nil
	}
	rehome(workspace)
	var cut []string
	_ = filepath.WalkDir(workspace, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir():
			// A folder that could not be listed would shelter its links.
			if info, err := entry.Info(); err == nil && info.Mode()&0o500 != 0o500 {
				_ = os.Chmod(path, info.Mode()|0o500)
			}
		case entry.Type()&fs.ModeSymlink != 0:
			name := path[len(workspace)+1:]
			if !errors.Is(follow(name, unix.RESOLVE_BENEATH), unix.ENOENT) && follow(name, 0) != nil {
				cut = append(cut, name)
			}
		}
		return nil
	})
	// A Root takes a path a step at a time, so none is too long for it.
	root, err := os.OpenRoot(workspace)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range cut {
		if root.Remove(name) != nil {
			err = errors.Join(err, root.Chmod(filepath.Dir(name), 0o755), root.Remove(name))
		}
	}
	return err
}
