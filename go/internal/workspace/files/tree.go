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

type treeBytesKey struct{}

// WithTreeBytes has each tree that is drawn under the context stop at fewer bytes than usual.
func WithTreeBytes(ctx context.Context, bytes int) context.Context {
	return context.WithValue(ctx, treeBytesKey{}, min(bytes, maxTreeBytes))
}

// Tree draws what is below a directory and not ignored, one entry a line. It spends its room breadth first, and below
// the top level it shows a directory whole or not at all.
func (f *Files) Tree(ctx context.Context, path *string, depth *uint32) (string, error) {
	if a, found := f.annexOf(path); found {
		return inAnnex(f, a, func(folder *Files) (string, error) { return folder.Tree(ctx, &a.name, depth) })
	}
	levels := defaultTreeDepth
	if depth != nil {
		if levels = int(*depth); levels == 0 {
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
	bytes, _ := ctx.Value(treeBytesKey{}).(int)
	drawn := drawing{lines: maxTreeLines, bytes: cmp.Or(bytes, maxTreeBytes), err: top.unruled}
	text := drawn.draw(ctx, top, levels)
	if err := cmp.Or(ctx.Err(), drawn.err); err != nil {
		return "", err
	}
	return text, nil
}

// branch is one entry of a tree.
type branch struct {
	DirEntry
	line string
	// note follows the line of a directory that is not open.
	note string
	// inside is a directory's entries, while there is a chance of showing them.
	inside []*branch
	open   bool
}

func branches(entries []DirEntry, level int) (all []*branch) {
	slices.SortFunc(entries, byName)
	for _, entry := range entries {
		line := strings.Repeat("  ", level-1) + oneLine(entry.Name)
		if entry.Kind == KindDirectory {
			line += "/"
		}
		all = append(all, &branch{DirEntry: entry, line: line})
	}
	return all
}

// noteBytes is kept for a directory's note until the directory has been read.
var noteBytes = max(len(hiddenEntriesNote(1<<32-1)), len(unreadableNote))

// drawing holds the room that is left.
type drawing struct {
	lines, bytes int
	cut          bool
	err          error
}

func (t *drawing) draw(ctx context.Context, top *folder, levels int) string {
	all := branches(top.entries, 1)
	if len(all) == 0 {
		return emptyTreeNote
	} else if !t.take(all, 0) {
		return t.namesAlone(all)
	}
	for level := 1; ctx.Err() == nil; level++ {
		closed := t.read(ctx, top, all, 1, level, level < levels)
		// The smallest come first, so that one large directory does not crowd out the rest.
		slices.SortStableFunc(closed, func(a, b *branch) int { return len(a.inside) - len(b.inside) })
		for _, dir := range closed {
			if dir.open = t.take(dir.inside, len(dir.note)); !dir.open {
				dir.inside, t.cut = nil, true
			}
		}
		if !slices.ContainsFunc(closed, func(dir *branch) bool { return dir.open }) {
			break
		}
	}
	lines := linesOf(all)
	if t.cut {
		lines = append(lines, treeCutNote)
	}
	return strings.Join(lines, "\n")
}

// take makes room for all of the entries or for none, given the bytes that showing them frees.
func (t *drawing) take(entries []*branch, freed int) bool {
	bytes := -freed
	for _, entry := range entries {
		if bytes += len(entry.line) + 1; entry.Kind == KindDirectory {
			bytes += noteBytes
		}
	}
	if len(entries) > t.lines || bytes > t.bytes {
		return false
	}
	t.lines, t.bytes = t.lines-len(entries), t.bytes-bytes
	return true
}

// read counts the entries of each directory shown at the wanted level, and returns those that could be opened. It walks
// down again for each level, so that few directories are held open at once.
func (t *drawing) read(ctx context.Context, dir *folder, entries []*branch, level, wanted int, deeper bool) (closed []*branch) {
	for _, entry := range entries {
		if entry.Kind != KindDirectory || level < wanted && !entry.open || ctx.Err() != nil {
			continue
		}
		inner, err := dir.enter(ctx, entry.Name)
		if err != nil {
			entry.note = unreadableNote
			continue
		}
		t.err = cmp.Or(t.err, inner.unruled)
		if level < wanted {
			closed = append(closed, t.read(ctx, inner, entry.inside, level+1, wanted, deeper)...)
			inner.close()
			continue
		}
		if n := len(inner.entries); n > 0 {
			entry.note = hiddenEntriesNote(n)
			if deeper && n > t.lines {
				t.cut = true
			} else if deeper {
				entry.inside, closed = branches(inner.entries, level+1), append(closed, entry)
			}
		}
		t.bytes += noteBytes - len(entry.note)
		inner.close()
	}
	return closed
}

func linesOf(entries []*branch) (lines []string) {
	for _, entry := range entries {
		if entry.open {
			lines = append(append(lines, entry.line), linesOf(entry.inside)...)
		} else {
			lines = append(lines, entry.line+entry.note)
		}
	}
	return lines
}

// namesAlone draws a top level that leaves no room for more. If it does not fit even so, directories come before files.
func (t *drawing) namesAlone(all []*branch) string {
	for _, directories := range []bool{true, false} {
		for _, entry := range all {
			if (entry.Kind == KindDirectory) == directories && t.lines > 0 && len(entry.line) < t.bytes {
				entry.open, t.lines, t.bytes = true, t.lines-1, t.bytes-len(entry.line)-1
			}
		}
	}
	total := len(all)
	lines := linesOf(slices.DeleteFunc(all, func(entry *branch) bool { return !entry.open }))
	return strings.Join(append(lines, topLevelNote(len(lines), total)), "\n")
}

// oneLine quotes a name that would otherwise break the drawing.
func oneLine(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return Spell(name)
}
