package protect

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

const watchedEvents = unix.IN_ATTRIB | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
	unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR

// watcher says in which folders something has happened, so that a command that leaves a repository alone costs nothing.
type watcher struct {
	fd    int
	names map[int32]string
	// blind says that some folder is not watched.
	blind bool
}

func newWatcher() *watcher {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	return &watcher{fd: fd, names: map[int32]string{}, blind: err != nil}
}

func (w *watcher) add(folder int, name string) {
	if id, err := unix.InotifyAddWatch(w.fd, byDescriptor(folder), watchedEvents); err != nil {
		w.blind = true
	} else {
		w.names[int32(id)] = name
	}
}

// drain marks the folders in which something has happened. It reports whether anything has, and whether some may be missed.
func (w *watcher) drain(stirred map[string]bool) (stir, missed bool) {
	var buffer [16 << 10]byte
	for {
		n, err := unix.Read(w.fd, buffer[:])
		if err != nil || n <= 0 {
			return stir, missed || w.blind
		}
		for events := buffer[:n]; len(events) >= unix.SizeofInotifyEvent; {
			id, mask := int32(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:])
			events = events[unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(events[12:]):]
			stir, missed = true, missed || mask&unix.IN_Q_OVERFLOW != 0
			if name, known := w.names[id]; known {
				stirred[name] = true
			}
			if mask&unix.IN_IGNORED != 0 {
				delete(w.names, id)
			}
		}
	}
}

// close does not wait for the kernel, which takes some milliseconds over it.
func (w *watcher) close() {
	if w.fd >= 0 {
		go func() { _ = unix.Close(w.fd) }()
	}
}
