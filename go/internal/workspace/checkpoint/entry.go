// Package checkpoint keeps what each turn of a run changed in the workspace, by whatever means, and can put it back.
//
// gg does not see a write before it happens. So a Keeper copies the workspace as a run starts, and compares whenever the run
// starts or stops acting. When the run ends the copy goes, and only both sides of each change stay.
package checkpoint

import (
	"crypto/sha256"
	"maps"
	"slices"

	"golang.org/x/sys/unix"
)

// stamp is what a write alters and a read does not. No program can set Changed, the inode's change time, back.
type stamp struct {
	Size, Changed int64
	Inode         uint64
}

type sum = [sha256.Size]byte

// entry is what a name stood for at some time. The zero value is a name that did not exist.
type entry struct {
	// Mode is stat's, with the type.
	Mode  uint32
	Stamp stamp
	// Target is a link's.
	Target string
	// Sum is zero unless a file was read. If Kept, its Size bytes lie at At in a pack.
	Sum      sum
	Kept     bool
	At, Size int64
}

func entryOf(stat *unix.Stat_t) entry {
	return entry{Mode: stat.Mode, Stamp: stamp{Size: stat.Size, Changed: stat.Ctim.Nano(), Inode: stat.Ino}}
}

func (e entry) exists() bool   { return e.Mode != 0 }
func (e entry) isFile() bool   { return e.Mode&unix.S_IFMT == unix.S_IFREG }
func (e entry) isFolder() bool { return e.Mode&unix.S_IFMT == unix.S_IFDIR }
func (e entry) isLink() bool   { return e.Mode&unix.S_IFMT == unix.S_IFLNK }

// lost reports whether it is a file that cannot be made again.
func (e entry) lost() bool { return e.isFile() && !e.Kept }

func (e entry) same(other entry) bool {
	switch {
	case e.Mode != other.Mode || !e.isFile():
		return e.Mode == other.Mode && e.Target == other.Target
	case e.Sum == sum{} || other.Sum == sum{}:
		return e.Stamp == other.Stamp
	}
	return e.Sum == other.Sum
}

// change has a path that is relative to the workspace, in the bytes that the OS has.
type change struct {
	Path          string
	Before, After entry
}

// net gives one change for each path that ends up different, sorted by path.
func net(steps []step) (changes []change) {
	byPath := map[string]change{}
	for _, s := range steps {
		for _, c := range s.Changes {
			if first, seen := byPath[c.Path]; seen {
				c.Before = first.Before
			}
			byPath[c.Path] = c
		}
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if c := byPath[path]; !c.Before.same(c.After) {
			changes = append(changes, c)
		}
	}
	return changes
}
