package changes

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// stamp is what a write alters and a read does not. No program can set Changed, the inode's change time, back.
type stamp struct {
	Size, Changed int64
	Inode         uint64
	Mode          fs.FileMode
}

// state is a file as it was. Digest is nil if it was not read.
type state struct {
	Stamp  stamp
	Digest []byte
}

var errNotAFile = errors.New("neither a file nor a symlink")

func stampOf(root *os.Root, name string) (stamp, error) {
	info, err := root.Lstat(name)
	if err != nil {
		return stamp{}, err
	}
	if info.Mode().Type()&^fs.ModeSymlink != 0 {
		return stamp{}, errNotAFile
	}
	inode := info.Sys().(*syscall.Stat_t)
	return stamp{Size: info.Size(), Changed: inode.Ctim.Nano(), Inode: inode.Ino, Mode: info.Mode()}, nil
}

func (s state) differs(root *os.Root, name string, now stamp) bool {
	if now == s.Stamp {
		return false
	}
	return now.Size != s.Stamp.Size || now.Mode != s.Stamp.Mode || s.Digest == nil || !bytes.Equal(s.Digest, digest(root, name, now))
}

// digest sums a file's contents or a symlink's target. It is nil if they cannot be read.
func digest(root *os.Root, name string, now stamp) []byte {
	var contents []byte
	if now.Mode.IsRegular() {
		// Without O_NONBLOCK, a FIFO that has just taken the file's place would hang the open.
		file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err != nil {
			return nil
		}
		defer file.Close()
		contents = make([]byte, now.Size)
		if _, err := io.ReadFull(file, contents); err != nil {
			return nil
		}
	} else {
		target, err := root.Readlink(name)
		if err != nil {
			return nil
		}
		contents = []byte(target)
	}
	sum := sha256.Sum256(contents)
	return sum[:]
}
