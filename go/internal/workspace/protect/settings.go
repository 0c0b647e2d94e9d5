package protect

import (
	"path/filepath"
	"slices"
	"strings"
)

// lentFolder is where the board keeps the refs and settings of a worktree that an agent is at work in.
const lentFolder = "gg-private"

// settingsKeeper keeps commands out of the files of a git directory that git itself rewrites or makes. The directory need not exist.
type settingsKeeper struct {
	ground
	dir string
	// known are the git directories that were there, whose hooks have keepers of their own.
	known []string
	kept  map[string]node
}

// suspects lists the paths that could make git start a program.
func (k *settingsKeeper) suspects() (dirs, paths []string) {
	dirs, paths = gitDirs(k.dir)
	for _, dir := range dirs {
		paths = append(paths, dir+"/config", dir+"/config.worktree", dir+"/worktrees")
		if !slices.Contains(k.known, dir) {
			paths = append(paths, dir, dir+"/commondir", dir+"/hooks")
			for _, hook := range list(dir + "/hooks") {
				paths = append(paths, dir+"/hooks/"+hook.Name())
			}
		}
		for _, entry := range list(dir + "/worktrees") {
			for _, name := range []string{"", "/commondir", "/config", "/config.worktree", "/hooks", "/" + lentFolder, "/" + lentFolder + "/config", "/" + lentFolder + "/hooks"} {
				paths = append(paths, dir+"/worktrees/"+entry.Name()+name)
			}
		}
	}
	return dirs, paths
}

func (k *settingsKeeper) adopt() {
	k.known, _ = gitDirs(k.dir)
	_, paths := k.suspects()
	kept := map[string]node{}
	for _, path := range paths {
		kept[path] = load(path, k.kept[path])
	}
	k.kept = kept
}

func (k *settingsKeeper) repair(bool) (done []repair) {
	dirs, paths := k.suspects()
	for _, path := range paths {
		old := k.kept[path]
		now := load(path, old)
		if now.stamp == old.stamp {
			continue
		}
		want, keys := k.judge(path, old, now, dirs)
		if now.absent() && want.absent() {
			continue // it is remembered, since it may come back with the history
		}
		// A second name would let the file be written unseen.
		if !want.same(now) || now.isFile() && now.links > max(old.links, 1) {
			if err := k.put(path, want); err != nil || !want.same(now) {
				done = append(done, repair{path: path, keys: keys, err: err})
			}
			want.stamp = stamp{mode: want.mode}
		}
		k.kept[path] = want
	}
	return done
}

// judge returns what an entry that has changed is to be.
func (k *settingsKeeper) judge(path string, old, now node, dirs []string) (want node, keys []string) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	isOwn, isLent := slices.Contains(dirs, dir), filepath.Base(dir) == lentFolder
	isEntry := filepath.Base(dir) == "worktrees" || slices.Contains(dirs, path)
	switch {
	case now.same(old), now.absent() && !(isOwn && strings.HasPrefix(name, "config")):
		return now, nil
	case now.isDir() && (isEntry || name == "worktrees" || name == lentFolder || name == "hooks" && isOwn),
		now.isFile() && strings.HasSuffix(name, ".sample"),
		now.isFile() && name == "commondir" && !isOwn && (now.data == "../..\n" || now.data == lentFolder+"\n" || now.data == ""),
		now.isLink() && name == "hooks" && isLent && now.data == "../../../hooks":
		return now, nil
	case isEntry, name != "config" && name != "config.worktree", old.isLink(), old.unread != nil, now.unread != nil, !now.isFile() && !now.absent():
		if old.isDir() && now.isLink() {
			return node{}, nil
		}
		return old, nil
	}
	text, keys := reconcile(old.data, now.data, func(s setting) bool {
		// A submodule's checkout lies in its parent's.
		return s.harmless() || isLent && (s == setting{"include.path", "../../../config"} || s.key == "lfs.storage") ||
			s.key == "core.worktree" && dir != k.dir && inside(filepath.Clean(from(dir, s.value)), filepath.Dir(k.dir))
	})
	if text == now.data {
		return now, nil
	} else if now.absent() {
		now.mode = old.mode
	}
	return node{stamp: stamp{mode: now.mode}, data: text}, keys
}

func (k *settingsKeeper) close() {}
