package files

import (
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// maxListed bounds a listing, which takes some hundreds of bytes for each entry on its way to a guest.
var maxListed = 200_000

// EntryKind is what a directory entry is. A symlink is KindOther, so that a program's own walk cannot loop.
type EntryKind string

// The kinds, by their WIT names.
const (
	KindFile      EntryKind = "file"
	KindDirectory EntryKind = "directory"
	KindOther     EntryKind = "other"
)

// DirEntry is one name in a directory.
type DirEntry struct {
	Name string
	Kind EntryKind
}

// ListDir lists all of a directory, ignored or not, sorted by name.
func (f *Files) ListDir(ctx context.Context, path *string) ([]DirEntry, error) {
	if a, found := f.annexOf(path); found {
		return inAnnex(f, a, func(folder *Files) ([]DirEntry, error) { return folder.ListDir(ctx, &a.name) })
	}
	name, resolved, info, err := f.stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, errNotDirectory(name)
	}
	dir, err := f.openToList(resolved)
	if err != nil {
		return nil, failure(name, err)
	}
	entries, err := readDir(ctx, dir)
	if err != nil {
		return nil, failure(name, err)
	}
	if len(entries) > maxListed {
		return nil, errTooManyEntries(name, len(entries))
	}
	slices.SortFunc(entries, byName)
	listed := make([]DirEntry, len(entries))
	for i, entry := range entries {
		listed[i] = DirEntry{Name: Spell(entry.Name), Kind: entry.Kind}
	}
	return listed, nil
}

func byName(a, b DirEntry) int { return strings.Compare(a.Name, b.Name) }

// readDir returns a directory's entries in no order, with their names as the OS has them, and closes it.
func readDir(ctx context.Context, dir *os.File) ([]DirEntry, error) {
	defer dir.Close()
	var entries []DirEntry
	for ctx.Err() == nil {
		batch, err := dir.ReadDir(1024)
		if err == io.EOF {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
		for _, entry := range batch {
			entries = append(entries, DirEntry{Name: entry.Name(), Kind: kindOf(entry.Type())})
		}
	}
	return nil, ctx.Err()
}

func kindOf(mode fs.FileMode) EntryKind {
	switch {
	case mode.IsRegular():
		return KindFile
	case mode.IsDir():
		return KindDirectory
	}
	return KindOther
}
