package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// survey is one look at the workspace. It brings the tree up to date.
type survey struct {
	*tree
	ctx context.Context
	// touched has each path that may have changed, perhaps more than once, and entered the folders that have been read.
	touched []touch
	entered map[*node]bool
	// linked says that a file may have changed under another of its names.
	linked bool
	err    error
}

type touch struct {
	name string
	// before is nil for a name that is new.
	before *entry
	now    *node
}

func (t *tree) newSurvey(ctx context.Context) *survey {
	t.looked = time.Now().UnixNano()
	return &survey{tree: t, ctx: ctx, entered: map[*node]bool{}}
}

func (s *survey) visitAll() {
	clear(s.entered)
	now, _, err := statAt(int(s.root), ".")
	if err != nil {
		s.err = fmt.Errorf("cannot read the workspace: %w", err)
		return
	}
	if now.Mode != s.top.Mode {
		s.set(".", s.top, now)
	}
	s.enter(s.top, int(s.root), ".", ".")
}

func (s *survey) set(name string, n *node, now entry) {
	t := touch{name: name, now: n}
	if n.exists() {
		t.before = new(n.entry)
	}
	s.touched, n.entry = append(s.touched, t), now
}

func (s *survey) visit(parent *node, folder int, base, name string) {
	n := parent.children[base]
	now, stat, err := statAt(folder, base)
	switch {
	case err != nil && !isAbsence(err):
		s.fail(name, err)
		return
	case err != nil || now.isFolder() && slices.Contains(s.own, fileID{stat.Dev, stat.Ino}):
		if n != nil {
			s.forget(parent, base, name)
		}
		return
	case n == nil:
		n = parent.addChild(base)
	}
	if now.isFolder() {
		if now.Mode != n.Mode {
			s.set(name, n, now)
		}
		s.enter(n, folder, base, name)
		return
	}
	for child := range n.children {
		s.forget(n, child, name+"/"+child)
	}
	if !n.trusted || now.Mode != n.Mode || now.Stamp != n.Stamp {
		s.set(name, n, now)
		s.linked = s.linked || n.linked || stat.Nlink > 1
		n.linked, n.trusted = stat.Nlink > 1, settled(now.Stamp, s.looked)
	}
}

// settled reports whether the tick in which a file last changed was over at a time. Some file systems count whole seconds.
func settled(s stamp, at int64) bool {
	tick := 20 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return s.Changed+int64(tick) < at
}

// fail passes over what the user may not read, which stays as it was last seen.
func (s *survey) fail(name string, err error) {
	if s.err == nil && err != unix.EACCES && err != unix.EPERM && err != unix.EINVAL && !isAbsence(err) && !os.IsNotExist(err) {
		s.err = fmt.Errorf("cannot read %s: %w", name, err)
	}
}

func (s *survey) enter(n *node, above int, base, name string) {
	if s.err = cmp.Or(s.err, s.ctx.Err()); s.err != nil || s.entered[n] {
		return
	}
	s.entered[n] = true
	fd, err := root(above).open(base, unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		s.fail(name, err)
		return
	}
	folder := os.NewFile(uintptr(fd), name)
	defer folder.Close()
	s.watch.add(fd, name)
	names, err := folder.Readdirnames(-1)
	if err != nil {
		s.fail(name, err)
		return
	}
	prefix := strings.TrimPrefix(name+"/", "./")
	slices.Sort(names)
	if n.children == nil {
		n.children = make(map[string]*node, len(names))
	}
	for child := range n.children {
		if _, found := slices.BinarySearch(names, child); !found {
			s.forget(n, child, prefix+child)
		}
	}
	for _, child := range names {
		s.visit(n, fd, child, prefix+child)
	}
}

func (s *survey) forget(parent *node, base, name string) {
	n := parent.children[base]
	for child := range n.children {
		s.forget(n, child, name+"/"+child)
	}
	s.linked = s.linked || n.linked
	s.set(name, n, entry{})
	delete(parent.children, base)
}

// finish copies the files that were touched, and returns the changes sorted by path.
func (s *survey) finish() ([]change, error) {
	if s.err != nil {
		return nil, s.err
	}
	slices.SortStableFunc(s.touched, func(a, b touch) int { return strings.Compare(a.name, b.name) })
	once := s.touched[:0]
	for _, t := range s.touched {
		if last := len(once) - 1; last >= 0 && once[last].name == t.name {
			once[last].now = t.now
		} else {
			once = append(once, t)
		}
	}
	s.touched = once
	s.copy.expect(len(once))
	s.keepSmall()
	s.keepLarge()
	changes := make([]change, 0, len(once))
	for _, t := range once {
		c := change{Path: t.name, After: t.now.entry}
		if t.before != nil {
			c.Before = *t.before
		}
		if !c.Before.same(c.After) {
			changes = append(changes, c)
		}
	}
	return changes, cmp.Or(s.err, s.ctx.Err())
}
