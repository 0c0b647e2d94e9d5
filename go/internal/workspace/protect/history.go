package protect

import (
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// doubtTime is how long a removal can still turn out to be the start of a wreck.
const doubtTime = 5 * time.Second

// historyKeeper keeps a git directory's objects, and what gives them meaning: refs, logs, the index and the like.
// No object may be lost. The rest may change as git changes it, and all goes back if some of it has changed in another way.
// Its names count from dir.
type historyKeeper struct {
	ground
	dir string
	top stamp
	// folders holds each one's entries by their last names.
	folders map[string]map[string]*item
	// held is the size of what they keep in memory.
	held    uint64
	vault   vault
	watcher *watcher
	// stirred are the folders that have yet to be read again.
	stirred map[string]bool
	// dropped are the files that went at droppedAt, while a command was at work.
	dropped   map[string]*item
	droppedAt time.Time
}

// item is a kept entry. An object's contents are in the vault.
type item struct {
	node
	copy *copied
}

// change is an entry that is not as it was kept. old is nil if it is new.
type change struct {
	name string
	old  *item
	now  stamp
}

// isKept leaves out locks, what git can make again, and what has keepers of its own.
func isKept(folder, name string, isDir bool) bool {
	switch {
	case strings.HasSuffix(name, ".lock"):
		return false
	case folder == "." && isDir:
		return slices.Contains([]string{"objects", "refs", "reftable", "logs", "info", "worktrees"}, name)
	case folder == ".":
		return name != "commondir" && name != "hooks"
	case folder == "objects":
		return isDir && (len(name) == 2 || name == "pack")
	case inside(folder, "objects"):
		return !isDir && isObject(folder, name)
	}
	return true
}

// changes reads the stirred folders.
func (k *historyKeeper) changes() (found []change) {
	seen := map[string]bool{}
	var read func(folder string)
	read = func(folder string) {
		if seen[folder] {
			return
		}
		seen[folder] = true
		kept, now := k.folders[folder], k.stamps(folder)
		for name := range kept {
			if _, there := now[name]; !there {
				now[name] = stamp{}
			}
		}
		for name, entry := range now {
			old := kept[name]
			if old != nil && (old.stamp == entry || old.isDir() && entry.isDir() && entry.is(old.stamp) && entry.mode == old.mode) {
				continue
			}
			found = append(found, change{path.Join(folder, name), old, entry})
			if entry.isDir() || old != nil && old.isDir() {
				// Whatever is below may have moved with it, unseen.
				for below := range k.folders {
					if old != nil && inside(below, path.Join(folder, name)) {
						read(below)
					}
				}
				read(path.Join(folder, name))
			}
		}
	}
	for folder := range k.stirred {
		if k.folders[folder] != nil || folder == "." {
			read(folder)
		}
	}
	clear(k.stirred)
	slices.SortFunc(found, func(a, b change) int { return strings.Compare(a.name, b.name) })
	return found
}

// stamps watches a folder, and then lists it.
func (k *historyKeeper) stamps(folder string) map[string]stamp {
	found := map[string]stamp{}
	fd, err := open(path.Join(k.dir, folder), unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		return found
	}
	dir := os.NewFile(uintptr(fd), folder)
	defer dir.Close()
	k.watcher.add(fd, folder)
	names, _ := dir.Readdirnames(-1)
	for _, name := range names {
		if entry, err := stampAt(fd, name); err == nil && isKept(folder, name, entry.isDir()) {
			found[name] = entry
		}
	}
	return found
}

// listen finds out which folders to read, and reports whether anything has happened since it last did.
func (k *historyKeeper) listen() bool {
	stir, missed := k.watcher.drain(k.stirred)
	// No event tells that a folder above has moved.
	if found, _ := look(k.dir); missed || !found.is(k.top) {
		k.top, k.stirred["."] = found, true
		for folder := range k.folders {
			k.stirred[folder] = true
		}
	}
	return stir
}

func (k *historyKeeper) adopt() {
	if k.watcher == nil {
		k.watcher, k.folders, k.stirred = newWatcher(), map[string]map[string]*item{}, map[string]bool{}
	}
	k.listen()
	k.keep(k.changes())
	k.dropped = nil
}

func (k *historyKeeper) keep(changes []change) {
	for _, c := range changes {
		folder, name, full := path.Dir(c.name), path.Base(c.name), path.Join(k.dir, c.name)
		kept := &item{node: node{stamp: c.now}}
		switch {
		case c.now.mode == 0 || c.now.isDir():
		case !isObject(folder, name) && k.held+c.now.size > 4*maxHeldBytes:
			kept.unread = errNotKept
		case !isObject(folder, name):
			kept.node = load(full, node{})
			k.held += uint64(len(kept.data))
		case c.old != nil && c.old.copy.matches(full):
			kept.copy, c.old.copy = c.old.copy, nil
		default:
			if kept.copy = k.vault.take(full); kept.copy == nil {
				kept.node = node{}
			}
		}
		if c.old != nil {
			k.vault.release(c.old.copy)
			k.held -= uint64(len(c.old.data))
		}
		if !kept.isDir() {
			delete(k.folders, c.name)
		} else if k.folders[c.name] == nil {
			k.folders[c.name] = map[string]*item{}
		}
		if kept.absent() {
			delete(k.folders[folder], name)
		} else if k.folders[folder] == nil {
			k.folders[folder] = map[string]*item{name: kept}
		} else {
			k.folders[folder][name] = kept
		}
	}
}

func (k *historyKeeper) repair(final bool) []repair {
	if busy := k.listen(); busy && !final || len(k.stirred) == 0 {
		return nil
	}
	if time.Since(k.droppedAt) > doubtTime {
		k.dropped = nil
	}
	changes := k.changes()
	objects := &objects{dir: k.dir}
	defer objects.close()
	wrecked := slices.ContainsFunc(changes, isUprooted)
	errs := k.restoreObjects(changes, objects)
	if wrecked = wrecked || k.isWrecked(changes, objects); wrecked {
		errs = append(errs, k.rollBack(changes)...)
	}
	if len(errs) == 0 {
		k.noteDropped(changes)
		k.keep(changes)
		return nil
	}
	// What was put back is read again by the next round, and what could not be is not tried again.
	err := errors.Join(errs...)
	for _, c := range changes {
		k.stirred[path.Dir(c.name)] = true
	}
	k.keep(slices.DeleteFunc(k.changes(), func(c change) bool { return err == nil && c.old != nil && !k.isBack(c) }))
	return []repair{{path: k.dir, history: true, err: err}}
}

// isBack reports whether an entry is as it was kept, but for its stamp. If not, its folder is read again by the next round.
func (k *historyKeeper) isBack(c change) bool {
	full := path.Join(k.dir, c.name)
	back := c.old.isDir() && c.now.isDir() || c.old.copy.matches(full) || c.old.copy == nil && load(full, node{}).same(c.old.node)
	if !back {
		k.stirred[path.Dir(c.name)] = true
	}
	return back
}

func (k *historyKeeper) noteDropped(changes []change) {
	for _, c := range changes {
		if c.old != nil && c.now.mode == 0 && c.old.isFile() && inside(c.name, "refs") {
			if k.droppedAt = time.Now(); k.dropped == nil {
				k.dropped = map[string]*item{}
			}
			k.dropped[c.name] = c.old
		}
	}
}

// rollBack puts back all but the objects. It returns an error, which may be nil, for each entry.
func (k *historyKeeper) rollBack(changes []change) (errs []error) {
	for _, c := range changes {
		full := path.Join(k.dir, c.name)
		switch {
		case c.old != nil && c.old.copy != nil, c.old != nil && c.old.unread != nil:
		case c.old != nil:
			errs = append(errs, k.put(full, c.old.node))
		case !c.now.isDir() && (inside(c.name, "refs") || inside(c.name, "logs") || c.name == "packed-refs" || c.name == "index"):
			errs = append(errs, k.put(full, node{}))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(k.dropped)) {
		if full := path.Join(k.dir, name); !exists(full) {
			errs = append(errs, k.put(full, k.dropped[name].node))
		}
	}
	k.dropped = nil
	return errs
}

func (k *historyKeeper) close() {
	if k.watcher != nil {
		k.watcher.close()
	}
	for _, entries := range k.folders {
		for _, kept := range entries {
			k.vault.release(kept.copy)
		}
	}
	k.vault.close()
}
