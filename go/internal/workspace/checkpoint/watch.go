package checkpoint

import (
	"bytes"
	"encoding/binary"
	"path"
	"strconv"

	"golang.org/x/sys/unix"
)

const watched = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CLOSE_WRITE | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_ONLYDIR

// watch has the kernel say which names to look at, so that a turn costs what it changed. Its zero value knows nothing.
type watch struct {
	fd      int
	folders map[int32]string
	buffer  []byte
}

func newWatch() watch {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		return watch{}
	}
	return watch{fd: fd, folders: map[int32]string{}, buffer: make([]byte, 64<<10)}
}

// add must come before the folder is read. If the kernel refuses, all watches are given back, for the user's other programs.
func (w *watch) add(folder int, name string) {
	if w.folders == nil {
		return
	}
	if id, err := unix.InotifyAddWatch(w.fd, "/proc/self/fd/"+strconv.Itoa(folder), watched); err != nil {
		w.close()
	} else {
		w.folders[int32(id)] = name
	}
}

func (w *watch) close() {
	if w.folders != nil {
		go unix.Close(w.fd) // the kernel takes some milliseconds over it
	}
	w.folders = nil
}

// drain returns the events at each path since it was last called, and whether those are all.
func (w *watch) drain() (events map[string]uint32, complete bool) {
	events, complete = map[string]uint32{}, w.folders != nil
	// The bound is for a writer that never lets the queue run dry.
	for reads := 0; w.folders != nil && reads < 256; reads++ {
		size, err := unix.Read(w.fd, w.buffer)
		if err != nil {
			return events, complete && err == unix.EAGAIN
		}
		for rest := w.buffer[:size]; len(rest) > 0; {
			id, mask := int32(binary.NativeEndian.Uint32(rest)), binary.NativeEndian.Uint32(rest[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(rest[12:])
			name := bytes.TrimRight(rest[unix.SizeofInotifyEvent:end], "\x00")
			rest = rest[end:]
			switch folder, known := w.folders[id]; {
			case mask&(unix.IN_Q_OVERFLOW|unix.IN_UNMOUNT) != 0:
				complete = false
			case mask&unix.IN_IGNORED != 0:
				delete(w.folders, id)
			case known:
				events[path.Join(folder, string(name))] |= mask
			}
		}
	}
	return events, false
}
