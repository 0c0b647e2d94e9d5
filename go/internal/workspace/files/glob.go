package files

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/gg/internal/operation/apierror"
)

// Glob returns the paths that match a pattern, which starts at path or else at the root. They are sorted.
func (f *Files) Glob(ctx context.Context, pattern string, path *string, skipIgnored bool) ([]string, error) {
	if len(pattern) > maxPathBytes {
		return nil, errLongPath(len(pattern))
	}
	if pattern == "" || !doublestar.ValidatePattern(pattern) {
		return nil, errBadPattern(pattern)
	}
	g := &glob{skipIgnored: skipIgnored, onlyDirectories: strings.HasSuffix(pattern, "/"), paths: []string{}}
	base, rest := doublestar.SplitPattern(cmp.Or(strings.TrimRight(pattern, "/"), "/"))
	g.pattern, g.parts = rest, strings.Split(rest, "/")
	if path != nil && !filepath.IsAbs(base) {
		if from, err := f.Stat(ctx, *path); err != nil {
			return nil, err
		} else if from.Kind != KindDirectory {
			return nil, errNotDirectory(*path)
		}
		base = *path + "/" + base
	}
	name, err := f.Name(base)
	if err != nil {
		return nil, err
	}
	err = f.within(f.annexOf, base, func(host *Files, base string) error {
		name, resolved, info, err := host.stat(&base)
		if failed, ok := errors.AsType[*apierror.Error](err); ok && failed.Code == apierror.NotFound || err == nil && !info.IsDir() {
			return nil
		} else if err != nil {
			return err
		}
		start := host.startWholeWalk
		if skipIgnored {
			start = host.startWalk
		}
		top, err := start(ctx, resolved)
		if err != nil {
			return failure(name, err)
		}
		defer top.close()
		return g.folder(ctx, top, "", 0)
	})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	for i, found := range g.paths {
		g.paths[i] = filepath.Join(name, found)
	}
	slices.Sort(g.paths)
	return g.paths, nil
}

type glob struct {
	// pattern starts at the first part that has a wildcard, or else at the last.
	pattern                      string
	parts                        []string
	skipIgnored, onlyDirectories bool
	paths                        []string
}

// folder adds the matches below a directory whose path from the pattern's start is prefix, which has depth parts.
func (g *glob) folder(ctx context.Context, dir *folder, prefix string, depth int) error {
	entries := dir.entries
	if !g.skipIgnored {
		entries = append(entries, dir.ignored...)
	} else if dir.unruled != nil {
		return dir.unruled
	}
	for _, entry := range entries {
		if ctx.Err() != nil {
			break
		}
		if entry.Name == ".git" && !slices.Contains(g.parts, ".git") {
			continue
		}
		name, isDir := Spell(entry.Name), entry.Kind == KindDirectory
		if (isDir || !g.onlyDirectories) && doublestar.MatchUnvalidated(g.pattern, prefix+name) {
			if g.paths = append(g.paths, prefix+name); len(g.paths) > maxListed {
				return errTooManyPaths()
			}
		}
		if !isDir || !g.mayHold(name, depth) {
			continue
		}
		inner, err := dir.enter(ctx, entry.Name)
		if err == nil {
			err = g.folder(ctx, inner, prefix+name+"/", depth+1)
			inner.close()
		}
		if err = dir.passedOver(entry.Name, err); err != nil {
			return err
		}
	}
	return nil
}

// mayHold reports whether a directory at some depth, whose parents may, can hold a match.
func (g *glob) mayHold(name string, depth int) bool {
	// A part that is no pattern by itself is a piece of braces that hold a slash.
	open := func(part string) bool { return strings.Contains(part, "**") || !doublestar.ValidatePattern(part) }
	if slices.ContainsFunc(g.parts[:min(depth+1, len(g.parts))], open) {
		return true
	}
	return depth+1 < len(g.parts) && doublestar.MatchUnvalidated(g.parts[depth], name)
}
