package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// While a Keeper is held it touches its index at each heartbeat. A change within grace of the last is taken for the run's.
const (
	heartbeat = 50 * time.Millisecond
	grace     = 300 * time.Millisecond
)

// update is a frame of the index, which is all that is known of the workspace if gg is killed.
type update struct {
	Paths   []string
	Entries []entry
	// Steps is how many steps there are once the update's own, which is written after it, is stored.
	Steps int
	// Held says that the run is acting, and Narrow that it is only in Repositories.
	Held, Narrow bool
	// Time is when the look that found them began.
	Time int64
}

func (k *Keeper) note(changes []change, steps int) error {
	u := update{
		Steps: steps, Held: k.holds.widest() != nothing, Narrow: k.holds.widest() == Repositories, Time: k.tree.looked,
		Paths: make([]string, len(changes)), Entries: make([]entry, len(changes)),
	}
	for i, c := range changes {
		u.Paths[i], u.Entries[i] = c.Path, c.After
	}
	k.held.Store(u.Held)
	return appendFrame(k.index, u)
}

func (k *Keeper) beat() {
	ticks := time.NewTicker(heartbeat)
	defer ticks.Stop()
	for {
		select {
		case <-k.done:
			return
		case <-ticks.C:
			if k.held.Load() {
				_ = unix.UtimesNanoAt(unix.AT_FDCWD, k.index.Name(), nil, unix.AT_SYMLINK_NOFOLLOW) // without it, an undo only leaves more alone
			}
		}
	}
}

// recover stores what a run had changed since its last checkpoint when it was killed.
func (h *History) recover() error {
	index, err := openOwn(filepath.Join(h.dir, indexFile), os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) {
		return h.dropCopy()
	} else if err != nil {
		return err
	}
	defer index.Close()
	info, err := index.Stat()
	if err != nil {
		return err
	}
	updates, _, err := readFrames[update](index)
	if err != nil {
		return err
	}
	if last := len(updates) - 1; last >= 0 && updates[last].Steps > len(h.steps) {
		updates = updates[:last]
	}
	if len(updates) > 0 && updates[len(updates)-1].Held && !h.recovered(updates[len(updates)-1]) {
		if err := h.addCutOff(updates, info.ModTime().Add(grace)); err != nil {
			return err
		}
	}
	return h.dropCopy()
}

// recovered reports whether an earlier recovery got as far as storing its step.
func (h *History) recovered(last update) bool {
	return len(h.steps) > last.Steps && len(h.steps[len(h.steps)-1].Changes) > 0
}

func (h *History) addCutOff(updates []update, died time.Time) error {
	// The run's commands may outlive it by a moment.
	time.Sleep(min(time.Until(died), grace))
	t, err := openTree(h, maxShare)
	if err != nil {
		return err
	}
	defer t.close()
	for _, u := range updates {
		for i, name := range u.Paths[:min(len(u.Paths), len(u.Entries))] {
			t.put(name, u.Entries[i], settled(u.Entries[i].Stamp, u.Time))
		}
	}
	changes, err := t.scan(context.Background())
	if err != nil {
		return err
	}
	if updates[len(updates)-1].Narrow {
		changes, _ = Repositories.split(changes)
	}
	cutOff := step{Turn: max(h.LastTurn(), 1)}
	for _, c := range changes {
		// A deletion has no time. Taking it for the run's can overwrite nothing.
		if c.After.Stamp.Changed > died.UnixNano() && !c.After.isFolder() {
			cutOff.Doubtful = append(cutOff.Doubtful, c.Path)
		} else {
			cutOff.Changes = append(cutOff.Changes, c)
		}
	}
	return h.add(cutOff, t.copy)
}

// put must be given a folder before what is in it.
func (t *tree) put(name string, e entry, trusted bool) {
	parent, n := t.find(path.Dir(name)), t.find(name)
	switch {
	case parent == nil:
		return
	case !e.exists():
		delete(parent.children, path.Base(name))
		return
	case n == nil:
		n = parent.addChild(path.Base(name))
	}
	if n.entry, n.trusted = e, trusted; e.Kept {
		t.copy.places[e.Sum] = e.At
	}
}
