package checkpoint

import (
	"crypto/sha256"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// root is the open workspace. No path from it follows a link or leads out.
type root int

// openRoot takes a path whose links have been resolved.
func openRoot(workspace string) (root, error) {
	fd, err := unix.Openat2(unix.AT_FDCWD, workspace, &unix.OpenHow{Flags: unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return -1, &fs.PathError{Op: "open", Path: workspace, Err: err}
	}
	return root(fd), nil
}

func (r root) close() { unix.Close(int(r)) }

func (r root) open(name string, flags uint64) (int, error) {
	if len(name) >= unix.PathMax {
		cut := max(strings.LastIndexByte(name[:unix.PathMax-1], '/'), 0)
		above, err := r.open(name[:cut], unix.O_PATH|unix.O_DIRECTORY)
		if err != nil {
			return -1, err
		}
		defer unix.Close(above)
		return root(above).open(name[cut+1:], flags)
	}
	return unix.Openat2(int(r), name, &unix.OpenHow{Flags: flags | unix.O_CLOEXEC, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_SYMLINKS})
}

// beside calls act with the folder that holds name, and name's last part.
func (r root) beside(name string, act func(folder int, base string) error) error {
	folder, err := r.open(path.Dir(name), unix.O_PATH|unix.O_DIRECTORY)
	if err != nil {
		return err
	}
	defer unix.Close(folder)
	return act(folder, path.Base(name))
}

// source is an open file. An os.File would cost more system calls than reading a small one does.
type source int

// read does not hang on a FIFO that has just taken the file's place.
func (r root) read(name string) (source, error) {
	// A new access time would cost a write for each file. Only its owner may do without one.
	fd, err := r.open(name, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOATIME)
	if err == unix.EPERM {
		fd, err = r.open(name, unix.O_RDONLY|unix.O_NONBLOCK)
	}
	return source(fd), err
}

func (s source) Read(buffer []byte) (int, error) {
	size, err := unix.Read(int(s), buffer)
	if size == 0 {
		return 0, io.EOF
	}
	return max(size, 0), err
}

func (s source) close() { unix.Close(int(s)) }

// look returns what stands at name now, with a file's sum if it can be had.
func (r root) look(name string) (now entry, err error) {
	err = r.beside(name, func(folder int, base string) (err error) {
		now, _, err = statAt(folder, base)
		return err
	})
	if isAbsence(err) {
		return entry{}, nil
	}
	if now.isFile() && now.Stamp.Size <= maxFile {
		if file, err := r.read(name); err == nil {
			defer file.close()
			hash := sha256.New()
			if _, err := io.Copy(hash, file); err == nil {
				now.Sum = sum(hash.Sum(nil))
			}
		}
	}
	return now, err
}

func statAt(folder int, name string) (entry, unix.Stat_t, error) {
	var stat unix.Stat_t
	if err := unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return entry{}, stat, err
	}
	e := entryOf(&stat)
	if e.isLink() {
		target := make([]byte, unix.PathMax)
		size, err := unix.Readlinkat(folder, name, target)
		if err != nil {
			return entry{}, stat, err
		}
		e.Target = string(target[:size])
	}
	return e, stat, nil
}

// isAbsence counts a path through a link as absent, as the name is then another place's.
func isAbsence(err error) bool { return err == unix.ENOENT || err == unix.ENOTDIR || err == unix.ELOOP }
