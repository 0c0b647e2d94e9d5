package checkpoint

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// The budget. Small files have a share of their own, so that a build's output cannot crowd out the sources.
const (
	maxFile   = 256 << 20
	smallFile = 1 << 20
	maxShare  = 1 << 30
)

// node is a name as it was last seen.
type node struct {
	entry
	children map[string]*node
	// trusted says that a later write is sure to alter the stamp, and linked that the file has other names.
	trusted, linked bool
}

func (n *node) addChild(name string) *node {
	if n.children == nil {
		n.children = map[string]*node{}
	}
	n.children[name] = &node{}
	return n.children[name]
}

type fileID struct{ device, inode uint64 }

// tree follows a workspace, and keeps a copy of it.
type tree struct {
	root  root
	top   *node
	watch watch
	copy  *pack
	// small and large are what is left of the budget's shares.
	small, large int64
	// own are the folders of gg's records, which are passed over.
	own []fileID
	// looked is when the last survey began.
	looked int64
}

// openTree knows no name yet. Its copy takes at most a quarter of the disk's free space.
func openTree(h *History, share int64) (_ *tree, err error) {
	t := &tree{top: &node{}}
	if t.root, err = openRoot(h.Workspace); err != nil {
		return nil, err
	}
	if t.copy, err = openPack(filepath.Join(h.dir, copyFile)); err != nil {
		t.root.close()
		return nil, err
	}
	var disk unix.Statfs_t
	if unix.Statfs(h.dir, &disk) == nil && disk.Blocks > 0 {
		share = min(share, int64(disk.Bavail)*disk.Bsize/8)
	}
	t.small, t.large = share, share
	run := filepath.Dir(h.dir)
	for _, own := range []string{run, filepath.Dir(run)} {
		var stat unix.Stat_t
		if unix.Stat(own, &stat) == nil {
			t.own = append(t.own, fileID{stat.Dev, stat.Ino})
		}
	}
	return t, nil
}

func (t *tree) close() {
	t.watch.close()
	t.root.close()
	t.copy.file.Close()
}

func (t *tree) find(name string) *node {
	n := t.top
	for part := range strings.SplitSeq(name, "/") {
		if n != nil && part != "." {
			n = n.children[part]
		}
	}
	return n
}

// notified returns what has changed since the last look, going by the kernel's word where that is enough.
func (t *tree) notified(ctx context.Context) ([]change, error) {
	events, complete := t.watch.drain()
	if !complete || events["."] != 0 {
		return t.scan(ctx)
	}
	s := t.newSurvey(ctx)
	for name := range events {
		n := t.find(name)
		if n != nil && n.isFile() {
			n.trusted = false
		}
		// A name that came and went may have been a hard link, and the kernel reports a write only at the name that was used.
		s.linked = s.linked || n == nil && events[name]&(unix.IN_DELETE|unix.IN_ISDIR) == unix.IN_DELETE
	}
	for _, name := range slices.Sorted(maps.Keys(events)) {
		if parent := t.find(path.Dir(name)); parent != nil && parent.isFolder() {
			// If the folder has gone, that is an event too.
			_ = t.root.beside(name, func(folder int, base string) error {
				s.visit(parent, folder, base, name)
				return nil
			})
		}
	}
	if s.linked {
		s.visitAll()
	}
	return s.finish()
}

// unreported returns the changes of which the kernel has said nothing, such as a write to a mapped file. It must follow notified,
// and be the last look: what is reported meanwhile is dropped.
func (t *tree) unreported(ctx context.Context) ([]change, error) {
	if t.watch.folders == nil {
		return nil, nil // notified has checked every name
	}
	changes, err := t.scan(ctx)
	events, _ := t.watch.drain()
	return slices.DeleteFunc(changes, func(c change) bool {
		name := c.Path
		for events[name] == 0 && path.Dir(name) != "." {
			name = path.Dir(name)
		}
		return events[name] != 0
	}), err
}

// scan returns what has changed since the last look, going by every name's stamp.
func (t *tree) scan(ctx context.Context) ([]change, error) {
	s := t.newSurvey(ctx)
	s.visitAll()
	return s.finish()
}
