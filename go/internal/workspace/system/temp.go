package system

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/dustin/go-humanize"
	"golang.org/x/sys/unix"

	"example.com/gg/internal/wasm"
)

const (
	// tempRoot is where guests have Temp.
	tempRoot = "/tmp"
	// MaxTemp is the size to which a guest may fill it, in bytes.
	MaxTemp = 1 << 30
	// leastEntry is what an empty file counts as, so that a ceiling on bytes is one on files too.
	leastEntry = 4 << 10
)

// charge counts bytes that are about to go into Temp. They may take the place of others, so before it stops the guest it
// looks at what Temp really holds.
func (s *System) charge(size int64) error {
	size = max(size, leastEntry)
	if s.room < size {
		s.room = MaxTemp - s.tempSize()
	}
	if s.room -= size; s.room < 0 {
		return &wasm.Trap{Words: fmt.Sprintf("%s is full: its limit is %s; remove files from it before writing more", tempRoot, humanize.IBytes(MaxTemp))}
	}
	return nil
}

// tempSize includes the open files that have no name left.
func (s *System) tempSize() (size int64) {
	for fd := range s.open {
		var stat unix.Stat_t
		if unix.Fstat(fd, &stat) == nil && stat.Nlink == 0 {
			size += stat.Blocks * 512
		}
	}
	root, err := os.OpenRoot(s.Temp)
	if err != nil {
		return size
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		} else if !s.own(s.Temp + "/" + path) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil {
			size += max(info.Sys().(*syscall.Stat_t).Blocks*512, leastEntry)
		}
		return nil
	})
	return size
}
