package system

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"regexp"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"

	"example.com/gg/internal/workspace/files"
)

// Status is the WIT record of that name.
type Status struct {
	Errno                       Errno
	Mode, Owner, Group          uint32
	Device, Inode, Links, Size  uint64
	Accessed, Modified, Changed int64
}

// Describe is stat.
func (s *System) Describe(at Place) (Status, error) {
	var stat unix.Stat_t
	errno, err := s.with(at, func(fd int) error { return unix.Fstat(fd, &stat) })
	return Status{
		errno, stat.Mode, stat.Uid, stat.Gid, stat.Dev, stat.Ino, stat.Nlink, uint64(stat.Size),
		stat.Atim.Nano(), stat.Mtim.Nano(), stat.Ctim.Nano(),
	}, err
}

// umask is read rather than set and put back, which would race with every other thread.
var umask = sync.OnceValue(func() uint32 {
	status, _ := os.ReadFile("/proc/self/status")
	if m := regexp.MustCompile(`Umask:\s*(\d+)`).FindSubmatch(status); m != nil {
		mask, _ := strconv.ParseUint(string(m[1]), 8, 32)
		return uint32(mask)
	}
	return 0o022
})

// ChangeMode is chmod. It makes no file set-user-id or set-group-id, which would hand gg's own rights to whoever runs it.
func (s *System) ChangeMode(at Place, mode uint32, made bool) (Errno, error) {
	return s.with(at, func(fd int) error {
		var stat unix.Stat_t
		host, err := hostPath(fd)
		if err := cmp.Or(err, unix.Fstat(fd, &stat)); err != nil {
			return err
		}
		if mode &= 0o7777; made {
			mode = mode&^umask() | stat.Mode&unix.S_ISGID
		}
		chmod := func() error { return unix.Chmod(link(fd), mode) }
		switch kind := stat.Mode & unix.S_IFMT; {
		case kind != unix.S_IFDIR && mode&^stat.Mode&(unix.S_ISUID|unix.S_ISGID) != 0:
			return unix.EPERM
		case kind == unix.S_IFLNK:
			return unix.ENOTSUP
		case mode == stat.Mode&0o7777:
			return nil
		case made && host == s.made:
			return chmod()
		}
		return s.changing(change{action: SetMode, path: host}, chmod)
	})
}

// CheckAccess is access.
func (s *System) CheckAccess(at Place, how uint32) (Errno, error) {
	return s.with(at, func(fd int) error {
		if host, _ := hostPath(fd); !s.own(host) {
			readable, _ := s.Gate.Standing(Read)
			writable, _ := s.Gate.Standing(Write)
			if how&unix.R_OK != 0 && !readable || how&unix.W_OK != 0 && !writable {
				return unix.EACCES
			}
		}
		return unix.Access(link(fd), how)
	})
}

// Listing is the WIT record of that name.
type Listing struct {
	Errno   Errno
	Entries []byte
}

// maxRoom bounds a listing. One that is shorter than its room says that the directory has ended, so more cannot be served.
const maxRoom = 1 << 20

// fileTypes has WASI's number for each of Linux's. A pipe has none.
var fileTypes = [16]uint32{unix.DT_BLK: 1, unix.DT_CHR: 2, unix.DT_DIR: 3, unix.DT_REG: 4, unix.DT_SOCK: 6, unix.DT_LNK: 7}

// ReadDirectory is fd_readdir. Its cookies are the kernel's, so a listing holds while entries are removed.
func (s *System) ReadDirectory(at Place, cookie uint64, room uint32) (listing Listing, err error) {
	listing.Errno, err = s.with(at, func(dir int) error {
		if room > maxRoom {
			return unix.EINVAL
		}
		if err := s.Listing(dir); err != nil {
			return err
		}
		fd, err := unix.Open(link(dir), unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if err != nil {
			return err
		}
		defer unix.Close(fd)
		if _, err := unix.Seek(fd, int64(cookie), 0); err != nil {
			return err
		}
		buffer := make([]byte, 4096)
		for len(listing.Entries) < int(room) {
			n, err := unix.Getdents(fd, buffer)
			if n <= 0 {
				return err
			}
			listing.Entries = appendEntries(listing.Entries, buffer[:n])
		}
		listing.Entries = listing.Entries[:room]
		return nil
	})
	return listing, err
}

// appendEntries turns each struct linux_dirent64 into WASI's dirent.
func appendEntries(entries, linux []byte) []byte {
	order := binary.LittleEndian
	for len(linux) > 0 {
		inode, next, size, kind := linux[:8], linux[8:16], order.Uint16(linux[16:]), linux[18]
		raw, _, _ := bytes.Cut(linux[19:size], []byte{0})
		name := files.Spell(string(raw))
		entries = append(append(entries, next...), inode...)
		entries = order.AppendUint32(order.AppendUint32(entries, uint32(len(name))), fileTypes[kind&15])
		entries, linux = append(entries, name...), linux[size:]
	}
	return entries
}
