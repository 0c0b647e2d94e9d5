//go:build wasip1

// This file joins package syscall, and builder/overlay.go has it stand in for what WASI cannot say. The imports are the
// interface `system` of the WIT, as the canonical ABI lowers it.

package syscall

import "unsafe"

type ggStatus struct {
	errno, mode, owner, group   uint32
	device, inode, links, size  uint64
	accessed, modified, changed uint64
}

//go:wasmimport gg:sandbox/system describe
//go:noescape
func ggDescribe(open uint64, base, path string, follow bool, result unsafe.Pointer)

//go:wasmimport gg:sandbox/system change-mode
//go:noescape
func ggChangeMode(open uint64, base, path string, follow bool, mode uint32, made bool) Errno

//go:wasmimport gg:sandbox/system read-directory
//go:noescape
func ggReadDirectory(open uint64, base, path string, follow bool, cookie uint64, room uint32, result unsafe.Pointer)

//go:linkname ggHold runtime.ggHold
func ggHold()

//go:linkname ggRelease runtime.ggRelease
func ggRelease()

// ggLocate says where a path starts from a descriptor. An empty path is the descriptor's own file.
func ggLocate(fd int32, path string) (open uint64, base string, errno Errno) {
	if fd < 0 && path != "" {
		return 0, "", ENOENT // No mount holds the path.
	}
	for _, mount := range preopens {
		if mount.fd == fd && path != "" {
			return 0, mount.name, 0
		}
	}
	var file Stat_t
	if errno = fd_filestat_get(fd, unsafe.Pointer(&file)); errno == 0 && file.Ino == 0 {
		errno = ENOTSUP // A standard stream has no number.
	}
	return file.Ino, "", errno
}

// ggFileTypes has WASI's number for each type of file in a mode.
var ggFileTypes = [16]uint8{
	2: FILETYPE_CHARACTER_DEVICE, 4: FILETYPE_DIRECTORY, 6: FILETYPE_BLOCK_DEVICE, 8: FILETYPE_REGULAR_FILE,
	10: FILETYPE_SYMBOLIC_LINK, 12: FILETYPE_SOCKET_STREAM,
}

// GgStatAt is fstatat.
func GgStatAt(fd int32, path string, follow bool, st *Stat_t) error {
	open, base, errno := ggLocate(fd, path)
	if errno == ENOTSUP && path == "" {
		setDefaultMode(st)
		return errnoErr(fd_filestat_get(fd, unsafe.Pointer(st)))
	} else if errno != 0 {
		return errno
	}
	var s ggStatus
	ggDescribe(open, base, path, follow, unsafe.Pointer(&s))
	*st = Stat_t{
		s.device, s.inode, ggFileTypes[s.mode>>12&15], s.links, s.size, s.accessed, s.modified, s.changed,
		int(s.mode), s.owner, s.group,
	}
	return errnoErr(Errno(s.errno))
}

func ggStat(path string, follow bool, st *Stat_t) error {
	if path == "" {
		return ENOENT
	}
	fd, rest, length := preparePath(path)
	return GgStatAt(fd, unsafe.String(rest, length), follow, st)
}

// GgChmodAt is fchmodat. For a file that was just made, the umask applies.
func GgChmodAt(fd int32, path string, follow bool, mode uint32, made bool) error {
	open, base, errno := ggLocate(fd, path)
	if errno == 0 {
		errno = ggChangeMode(open, base, path, follow, mode, made)
	}
	return errnoErr(errno)
}

func ggChmod(path string, mode uint32) error {
	if path == "" {
		return ENOENT
	}
	fd, rest, length := preparePath(path)
	return GgChmodAt(fd, unsafe.String(rest, length), true, mode, false)
}

// GgMkdirAt is mkdirat.
func GgMkdirAt(fd int32, path string, mode uint32) error {
	if errno := path_create_directory(fd, unsafe.StringData(path), size(len(path))); errno != 0 || mode == 0o777 {
		return errnoErr(errno)
	}
	return GgChmodAt(fd, path, false, mode, true)
}

// openat gives its mode only to a file that it makes.
func openat(dir int32, path *byte, length size, flags int, mode uint32) (fd int, err error) {
	if dir < 0 {
		return -1, ENOENT
	}
	making := flags&O_CREATE != 0 && mode != 0o666
	if making {
		if fd, err = ggOpenPlainly(dir, path, length, flags|O_EXCL, mode); err == nil {
			if err = GgChmodAt(int32(fd), "", true, mode, true); err != nil {
				Close(fd)
			}
		}
	}
	if !making || err == EEXIST {
		fd, err = ggOpenPlainly(dir, path, length, flags, mode)
	}
	if err == ENOMEM {
		return -1, EMFILE // The adapter's word for its full table of descriptors.
	}
	return fd, err
}

func ggReadDir(fd int32, buffer []byte, cookie dircookie) (int, error) {
	open, _, errno := ggLocate(fd, "")
	if errno != 0 {
		return 0, errno
	}
	var listing struct{ errno, entries, length uint32 }
	ggHold()
	ggReadDirectory(open, "", "", true, cookie, uint32(len(buffer)), unsafe.Pointer(&listing))
	n := copy(buffer, unsafe.Slice((*byte)(unsafe.Add(nil, listing.entries)), listing.length))
	ggRelease()
	return n, errnoErr(Errno(listing.errno))
}
