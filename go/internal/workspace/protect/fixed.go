package protect

import (
	"errors"
	"maps"
	"slices"
)

// maxFixedEntries bounds what is kept of a folder of hooks.
const maxFixedEntries = 2000

// fixedKeeper keeps an entry just as it is, with all that is below it.
type fixedKeeper struct {
	ground
	path string
	// mayGo lets it be removed, and alone keeps a folder's own mode and nothing in it.
	mayGo, alone bool
	kept         map[string]node
}

// read leaves out the contents of what is new, unless it is to be kept.
func (k *fixedKeeper) read(toKeep bool) map[string]node {
	found := map[string]node{}
	for pending := []string{k.path}; len(pending) > 0; pending = pending[1:] {
		path := pending[0]
		var n node
		if old, known := k.kept[path]; known || toKeep {
			n = load(path, old)
		} else {
			n.stamp, _ = look(path)
		}
		if n.absent() {
			continue
		}
		if found[path] = n; n.isDir() && !k.alone && len(found)+len(pending) < maxFixedEntries {
			for _, entry := range list(path) {
				pending = append(pending, path+"/"+entry.Name())
			}
		}
	}
	return found
}

func (k *fixedKeeper) adopt() { k.kept = k.read(true) }

// heldBy reports whether a read-only mount of an entry leaves commands no way to change what is kept.
func (k *fixedKeeper) heldBy(mounted stamp) bool {
	for _, n := range k.kept {
		if n.isFile() && n.links > 1 {
			return false
		}
	}
	return mounted.mode != 0 && k.kept[k.path].is(mounted)
}

func (k *fixedKeeper) repair(bool) []repair {
	now := k.read(false)
	if k.mayGo && len(now) == 0 {
		return nil
	}
	if k.alone && !(now[k.path].isDir() && k.kept[k.path].isDir()) {
		return nil // the keeper of what it held makes it again
	}
	all := maps.Clone(now)
	maps.Copy(all, k.kept)
	var errs []error
	for _, path := range slices.Sorted(maps.Keys(all)) {
		if old := k.kept[path]; !now[path].same(old) && (!old.absent() || exists(path)) {
			errs = append(errs, k.put(path, old))
		} else if old.isFile() && now[path].links > max(old.links, 1) {
			_ = k.put(path, old) // a second name would let it be written unseen
		}
	}
	// A link in the place of a folder above could lead to what must stay absent.
	if resolved, links := follow(k.path); len(k.kept) == 0 && len(now) == 0 && len(links) > 0 && exists(resolved) && inside(links[0], string(k.ground)) {
		errs = append(errs, k.put(links[0], node{}))
	}
	if errs == nil {
		return nil
	}
	return []repair{{path: k.path, err: errors.Join(errs...)}}
}

func (k *fixedKeeper) close() {}
