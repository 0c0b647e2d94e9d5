//go:build wasip1

// This file joins package os, and builder/overlay.go has a file's description call it.

package os

// ggSetMode takes the bits that Go would make up from the mode that package syscall has been told.
func ggSetMode(fs *fileStat) {
	mode := fs.sys.Mode
	fs.mode |= FileMode(mode) & ModePerm
	for i, bit := range [...]FileMode{ModeSticky, ModeSetgid, ModeSetuid} {
		if mode&(0o1000<<i) != 0 {
			fs.mode |= bit
		}
	}
	if mode>>12 == 1 {
		fs.mode |= ModeNamedPipe
	}
}
