package protect

import (
	"encoding/binary"
	"maps"
	"sync"

	"golang.org/x/sys/unix"
)

const watchedEvents = unix.IN_ATTRIB | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
	unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR

// queue is the one that all watchers share, since a user has few and a workspace may have many repositories.
var queue struct {
	sync.Mutex
	fd       int
	watchers map[*watcher]bool
	watches  map[int32]watch
}

type watch struct {
	watcher *watcher
	name    string
}

// watcher says in which folders something has happened, so that a command that leaves a repository alone costs nothing.
// Its fields are under the queue's lock.
type watcher struct {
	stirred map[string]bool
	// blind says that some folder is not watched, and missed that some events were lost.
	blind, missed bool
}

func newWatcher() *watcher {
	queue.Lock()
	defer queue.Unlock()
	if len(queue.watchers) == 0 {
		// If this fails, so does each add.
		queue.fd, _ = unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
		queue.watchers, queue.watches = map[*watcher]bool{}, map[int32]watch{}
	}
	w := &watcher{stirred: map[string]bool{}}
	queue.watchers[w] = true
	return w
}

func (w *watcher) add(folder int, name string) {
	queue.Lock()
	defer queue.Unlock()
	id, err := unix.InotifyAddWatch(queue.fd, byDescriptor(folder), watchedEvents)
	if err != nil {
		w.blind = true
		return
	}
	if other := queue.watches[int32(id)].watcher; other != nil && other != w {
		other.blind = true
	}
	queue.watches[int32(id)] = watch{w, name}
}

// drain marks the folders in which something has happened. It reports whether anything has, and whether some may be missed.
func (w *watcher) drain(stirred map[string]bool) (stir, missed bool) {
	queue.Lock()
	defer queue.Unlock()
	var buffer [16 << 10]byte
	for n, err := unix.Read(queue.fd, buffer[:]); err == nil && n > 0; n, err = unix.Read(queue.fd, buffer[:]) {
		for events := buffer[:n]; len(events) >= unix.SizeofInotifyEvent; {
			deliver(int32(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:]))
			events = events[unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(events[12:]):]
		}
	}
	stir, missed = len(w.stirred) > 0, w.missed || w.blind
	maps.Copy(stirred, w.stirred)
	clear(w.stirred)
	w.missed = false
	return stir, missed
}

func deliver(id int32, mask uint32) {
	if mask&unix.IN_Q_OVERFLOW != 0 {
		for w := range queue.watchers {
			w.missed = true
		}
	}
	if to, known := queue.watches[id]; known {
		to.watcher.stirred[to.name] = true
	}
	if mask&unix.IN_IGNORED != 0 {
		delete(queue.watches, id)
	}
}

func (w *watcher) close() {
	queue.Lock()
	defer queue.Unlock()
	if delete(queue.watchers, w); len(queue.watchers) == 0 {
		// The kernel takes some milliseconds over this.
		go func(fd int) { _ = unix.Close(fd) }(queue.fd)
		return
	}
	for id, each := range queue.watches {
		if each.watcher == w {
			_, _ = unix.InotifyRmWatch(queue.fd, uint32(id))
			delete(queue.watches, id)
		}
	}
}
