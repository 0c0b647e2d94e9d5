package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
)

// Visited is a name that Visit found.
type Visited struct {
	// Path is relative to the workspace, in the bytes that the OS has.
	Path string
	Kind EntryKind
	// Ignored says that tree and search pass over it.
	Ignored bool
	// In is its open directory, which lasts until the visit returns, and Name its name there.
	In   *os.Root
	Name string
}

// Visit shows the host every name in the workspace, in no order. It enters no directory that is ignored or unreadable,
// or for which visit returns fs.SkipDir. Any other error ends it.
func (f *Files) Visit(ctx context.Context, visit func(Visited) error) error {
	top, err := f.startWalk(ctx, ".")
	if err != nil {
		return err
	}
	defer top.close()
	return top.visit(ctx, visit)
}

func (d *folder) visit(ctx context.Context, visit func(Visited) error) error {
	for i, entry := range append(d.entries, d.ignored...) {
		if err := ctx.Err(); err != nil {
			return err
		}
		ignored := i >= len(d.entries)
		err := visit(Visited{Path: d.join(entry.Name), Kind: entry.Kind, Ignored: ignored, In: d.root, Name: entry.Name})
		if err == nil && !ignored && entry.Kind == KindDirectory {
			if inner, unreadable := d.enter(ctx, entry.Name); unreadable == nil {
				err = inner.visit(ctx, visit)
				inner.close()
			}
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return ctx.Err()
}
