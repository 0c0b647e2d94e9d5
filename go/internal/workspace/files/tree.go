package files

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	defaultTreeDepth = 2
	maxTreeLines     = 1000
	maxTreeBytes     = 16 << 10
)

// Tree draws what is below a directory and not ignored, one entry a line.
func (f *Files) Tree(ctx context.Context, path *string, depth *uint32) (string, error) {
	if a, found := f.annexOf(path); found {
		return inAnnex(f, a, func(folder *Files) (string, error) { return folder.Tree(ctx, &a.name, depth) })
	}
	drawn := drawing{depth: defaultTreeDepth}
	if depth != nil {
		if drawn.depth = int(*depth); drawn.depth == 0 {
			return "", errZero("depth")
		}
	}
	name, resolved, info, err := f.stat(path)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		return "", errNotDirectory(name)
	}
	top, err := f.startWalk(ctx, resolved)
	if err != nil {
		return "", failure(name, err)
	}
	defer top.close()
	drawn.folder(ctx, top, 1)
	if err := cmp.Or(ctx.Err(), drawn.err); err != nil {
		return "", err
	}
	return drawn.String(), nil
}

type drawing struct {
	depth int
	lines []string
	bytes int
	cut   bool
	err   error
}

func (t *drawing) folder(ctx context.Context, dir *folder, level int) {
	t.err = cmp.Or(t.err, dir.unruled)
	slices.SortFunc(dir.entries, byName)
	for _, entry := range dir.entries {
		if t.cut || ctx.Err() != nil {
			return
		}
		line := strings.Repeat("  ", level-1) + oneLine(entry.Name)
		if entry.Kind != KindDirectory {
			t.add(line)
			continue
		}
		inner, err := dir.enter(ctx, entry.Name)
		if err != nil {
			t.add(line + "/" + unreadableNote)
			continue
		}
		if level == t.depth && len(inner.entries) > 0 {
			t.add(line + "/" + hiddenEntriesNote(len(inner.entries)))
		} else {
			t.add(line + "/")
			t.folder(ctx, inner, level+1)
		}
		inner.close()
	}
}

func (t *drawing) add(line string) {
	if t.cut = len(t.lines) == maxTreeLines || t.bytes+len(line) > maxTreeBytes; !t.cut {
		t.lines = append(t.lines, line)
		t.bytes += len(line) + 1
	}
}

func (t *drawing) String() string {
	switch {
	case len(t.lines) == 0:
		return emptyTreeNote
	case t.cut:
		return strings.Join(t.lines, "\n") + "\n" + treeCutNote(len(t.lines))
	}
	return strings.Join(t.lines, "\n")
}

// oneLine quotes a name that would otherwise break the drawing.
func oneLine(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return Spell(name)
}
