package checkpoint

import (
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

const permissions = 0o7777

var (
	errNotEmpty = errors.New("it holds something that the run did not put there, or that was left")
	errNoFolder = errors.New("its folder is gone, or is no longer a folder")
)

// restore makes changes that are sorted by path, and returns those that failed.
func restore(workspace root, contents *pack, plan []change) map[string]error {
	failures := map[string]error{}
	// modes are given to folders last, as one that is read-only could not be filled.
	modes := map[string]uint32{}
	for _, folder := range slices.Sorted(maps.Keys(parents(plan))) {
		if now, _ := workspace.look(folder); now.isFolder() && now.Mode&0o700 != 0o700 && workspace.setFolderMode(folder, now.Mode|0o700) == nil {
			modes[folder] = now.Mode
		}
	}
	for _, c := range slices.Backward(plan) {
		if !c.Before.exists() || c.After.exists() && c.Before.isFolder() == c.After.isFolder() {
			continue
		}
		flags := 0
		if c.Before.isFolder() {
			flags = unix.AT_REMOVEDIR
		}
		switch err := workspace.beside(c.Path, func(folder int, base string) error { return unix.Unlinkat(folder, base, flags) }); err {
		case nil:
			delete(modes, c.Path)
		case unix.ENOTEMPTY:
			failures[c.Path] = errNotEmpty
		default:
			failures[c.Path] = err
		}
	}
	for _, c := range plan {
		if !c.After.exists() || failures[c.Path] != nil {
			continue
		}
		switch err := workspace.beside(c.Path, func(folder int, base string) error { return makeAt(folder, base, c, contents) }); {
		case isAbsence(err):
			failures[c.Path] = errNoFolder
		case err != nil:
			failures[c.Path] = err
		case c.After.isFolder():
			modes[c.Path] = c.After.Mode
		}
	}
	for _, folder := range slices.Backward(slices.Sorted(maps.Keys(modes))) {
		if err := workspace.setFolderMode(folder, modes[folder]); err != nil {
			failures[folder] = err
		}
	}
	return failures
}

func (r root) setFolderMode(name string, mode uint32) error {
	return r.setMode(name, unix.O_DIRECTORY, mode)
}

// setMode goes through a descriptor, as chmod would follow a link.
func (r root) setMode(name string, flags uint64, mode uint32) error {
	fd, err := r.open(name, unix.O_PATH|flags)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return unix.Chmod("/proc/self/fd/"+strconv.Itoa(fd), mode&permissions)
}

// makeAt never writes into a file that exists, which may be a hard link to one outside the workspace.
func makeAt(folder int, base string, c change, contents *pack) (err error) {
	e := c.After
	if e.isFolder() {
		if c.Before.isFolder() {
			return nil
		}
		return unix.Mkdirat(folder, base, 0o700)
	}
	temporary := ".gg-undo-" + rand.Text()
	switch {
	case e.isLink():
		err = unix.Symlinkat(e.Target, folder, temporary)
	case e.isFile():
		err = writeAt(folder, temporary, e, contents)
	case e.Mode&unix.S_IFMT == unix.S_IFIFO || e.Mode&unix.S_IFMT == unix.S_IFSOCK:
		if err = unix.Mknodat(folder, temporary, e.Mode, 0); err == nil {
			err = root(folder).setMode(temporary, 0, e.Mode)
		}
	default:
		return errors.New("gg makes no devices")
	}
	if err == nil {
		err = unix.Renameat(folder, temporary, folder, base)
	}
	if err != nil {
		_ = unix.Unlinkat(folder, temporary, 0) // it may never have been made
	}
	return err
}

func writeAt(folder int, name string, e entry, contents *pack) error {
	fd, err := unix.Openat(folder, name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), name)
	return errors.Join(contents.copyTo(file, e), unix.Fchmod(fd, e.Mode&permissions), file.Close())
}
