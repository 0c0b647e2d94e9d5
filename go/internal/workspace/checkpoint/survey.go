package checkpoint

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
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
	// touched has each path that may have changed, and entered the folders that have been read.
	touched map[string]touch
	entered map[*node]bool
	// linked says that a file may have changed under another of its names.
	linked bool
	err    error
}

type touch struct {
	before entry
	now    *node
}

func (t *tree) newSurvey(ctx context.Context) *survey {
	t.looked = time.Now().UnixNano()
	return &survey{tree: t, ctx: ctx, touched: map[string]touch{}, entered: map[*node]bool{}}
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
	before := n.entry
	if first, again := s.touched[name]; again {
		before = first.before
	}
	s.touched[name], n.entry = touch{before, n}, now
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

// finish copies the files that were touched, the smallest first, and returns the changes sorted by path.
func (s *survey) finish() ([]change, error) {
	changes := make([]change, 0, len(s.touched))
	var large []string
	for _, name := range slices.Sorted(maps.Keys(s.touched)) {
		if s.err = cmp.Or(s.err, s.ctx.Err()); s.err != nil {
			return nil, s.err
		}
		changes = append(changes, change{Path: name})
		if n := s.touched[name].now; n.isFile() && n.Stamp.Size <= smallFile {
			s.keep(name, &s.small)
		} else if n.isFile() && n.Stamp.Size <= maxFile {
			large = append(large, name)
		}
	}
	s.err = cmp.Or(s.err, s.copy.flush())
	slices.SortStableFunc(large, func(a, b string) int { return cmp.Compare(s.touched[a].now.Stamp.Size, s.touched[b].now.Stamp.Size) })
	for _, name := range large {
		s.keep(name, &s.large)
	}
	for i, c := range changes {
		changes[i].Before, changes[i].After = s.touched[c.Path].before, s.touched[c.Path].now.entry
	}
	return slices.DeleteFunc(changes, func(c change) bool { return c.Before.same(c.After) }), cmp.Or(s.err, s.ctx.Err())
}

// keep leaves a file that it cannot read, or a large one that it has no room for, to be known by its stamp.
func (s *survey) keep(name string, share *int64) {
	n, before := s.touched[name].now, s.touched[name].before
	room, mayBeKept := n.Stamp.Size < *share, before.Kept && before.Size == n.Stamp.Size
	if s.ctx.Err() != nil || !room && !mayBeKept && n.Stamp.Size > smallFile {
		return
	}
	file, err := s.root.read(name)
	if err != nil {
		return
	}
	defer file.close()
	end := s.copy.end
	if n.Stamp.Size > smallFile {
		_ = s.copy.add(&n.entry, io.LimitReader(file, n.Stamp.Size), room)
	} else if size, err := io.ReadFull(file, s.copy.buffer[:n.Stamp.Size]); err == nil || err == io.ErrUnexpectedEOF {
		s.copy.gather(&n.entry, s.copy.buffer[:size], room)
	}
	if *share -= s.copy.end - end; len(s.copy.unwritten) >= smallFile {
		s.err = cmp.Or(s.err, s.copy.flush())
	}
}
