package protect

import (
	"bytes"
	"io"
	"os"
	"sync/atomic"

	"example.com/gg/internal/workspace/checkout"
)

// Vaults copy files of up to maxCopiedBytes, until they hold maxVaultBytes between them.
const maxCopiedBytes, maxVaultBytes = 64 << 20, 512 << 20

var vaultBytes atomic.Int64

// maxOpenFiles bounds those that each holds open.
const maxOpenFiles = 256

// vault keeps objects in one file without a name, so that nothing is left of it however gg ends. A file that it does not
// copy, it holds open: that outlasts a removal, but not a write.
type vault struct {
	file *os.File
	size int64
	open int
}

// copied is a file's contents. One that is nil or has no file matches nothing.
type copied struct {
	file         *os.File
	offset, size int64
	// held is set if file is the original.
	held os.FileInfo
}

// take returns nil if the file cannot be read.
func (v *vault) take(path string) *copied {
	original, info, err := checkout.Open(path)
	if err != nil {
		return nil
	}
	if v.file == nil {
		if v.file, err = os.CreateTemp("", "gg-history-"); err == nil {
			_ = os.Remove(v.file.Name())
		}
	}
	if size := info.Size(); v.file != nil && size <= maxCopiedBytes && vaultBytes.Load()+size <= maxVaultBytes {
		if _, err := io.CopyN(io.NewOffsetWriter(v.file, v.size), original, size); err == nil {
			_ = original.Close()
			v.size += size
			vaultBytes.Add(size)
			return &copied{file: v.file, offset: v.size - size, size: size}
		}
	}
	if v.open == maxOpenFiles {
		_ = original.Close()
		return &copied{}
	}
	v.open++
	return &copied{file: original, size: info.Size(), held: info}
}

func (v *vault) close() {
	if v.file != nil {
		_ = v.file.Close()
		vaultBytes.Add(-v.size)
	}
}

func (c *copied) contents() (*io.SectionReader, error) {
	if c == nil || c.file == nil {
		return nil, errNotKept
	}
	if c.held != nil {
		// Only the size tells of a write, since git touches a pack whose objects it is given again.
		if now, err := c.file.Stat(); err != nil || now.Size() != c.size {
			return nil, errNotKept
		}
	}
	return io.NewSectionReader(c.file, c.offset, c.size), nil
}

// matches reports whether the file at path has these contents.
func (c *copied) matches(path string) bool {
	kept, err := c.contents()
	if err != nil {
		return false
	}
	file, info, err := checkout.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	if info.Size() != c.size || c.held != nil && os.SameFile(info, c.held) {
		return info.Size() == c.size
	}
	ours, theirs := make([]byte, min(c.size+1, 1<<20)), make([]byte, min(c.size+1, 1<<20))
	for {
		n, err := io.ReadFull(kept, ours)
		if m, _ := io.ReadFull(file, theirs); !bytes.Equal(ours[:n], theirs[:m]) {
			return false
		} else if err != nil {
			return true
		}
	}
}

func (v *vault) release(c *copied) {
	if c != nil && c.held != nil {
		_ = c.file.Close()
		v.open--
	}
}
