package files

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/gg/internal/workspace/checkout"
	"example.com/gg/internal/workspace/ignore"
)

// maxIgnoreBytes is the size past which an ignore file is not read.
const maxIgnoreBytes = 4 << 20

// rules say what a walk passes over in one directory. Their paths are the host's, since a checkout may start above the workspace.
type rules struct {
	// all holds every ignore file, and own only those named .ignore, which hide tracked files too.
	all, own *ignore.Rules
	// tracks reports whether git tracks a path or something below it. It is nil outside a checkout.
	tracks func(path string) bool
	// onlyTracked marks a directory that git ignores, and that was entered for the tracked files in it.
	onlyTracked bool
	// unruled says why an ignore file here or above is missing from the rest.
	unruled error
}

// rulesAbove returns those that the checkout around the workspace has for it. A workspace that its checkout
// ignores is no part of it, and would otherwise look empty.
func (f *Files) rulesAbove(ctx context.Context) (r rules) {
	if f.isAnnex {
		return r
	}
	home, _ := filepath.EvalSymlinks(os.Getenv("HOME"))
	c := checkout.Around(f.dir, home)
	if c == nil || c.Top == f.dir {
		return r
	}
	r.enterCheckout(ctx, f, c)
	dir := c.Top
	rest, _ := below(f.dir, c.Top)
	for name := range strings.SplitSeq(rest, "/") {
		r.obeyGit(f, dir, filepath.Join(dir, ".gitignore"))
		if dir = filepath.Join(dir, name); r.all.Excludes(dir, true) && !r.tracks(f.dir) {
			return rules{}
		}
	}
	return r
}

// add takes in the ignore files of a directory of the workspace. has rules out those that it lacks.
func (r *rules) add(ctx context.Context, f *Files, path string, has func(name string) bool) {
	dir := filepath.Join(f.dir, path)
	if has(".git") {
		if c := checkout.At(dir); c != nil {
			r.enterCheckout(ctx, f, c)
		} else {
			r.obeyGit(f, dir, filepath.Join(dir, ".git/info/exclude"))
		}
	}
	if has(".gitignore") {
		r.obeyGit(f, dir, filepath.Join(dir, ".gitignore"))
	}
	if has(".ignore") {
		// Unlike git's, this one may be a link within the workspace.
		if resolved, err := f.resolve(filepath.Join(path, ".ignore")); err == nil {
			text := r.read(f, filepath.Join(f.dir, resolved))
			r.all, r.own = r.all.With(dir, text), r.own.With(dir, text)
		}
	}
}

// enterCheckout drops the rules of any outer checkout, as git does.
func (r *rules) enterCheckout(ctx context.Context, f *Files, c *checkout.Checkout) {
	r.all, r.onlyTracked = r.own, false
	for _, path := range c.ExcludeFiles(ctx, f.dir) {
		r.obeyGit(f, c.Top, path)
	}
	tracked := sync.OnceValue(func() checkout.Tracked { return c.Tracked(ctx) })
	r.tracks = func(path string) bool { return tracked().Has(strings.TrimPrefix(path[len(c.Top):], "/")) }
}

func (r *rules) obeyGit(f *Files, dir, path string) { r.all = r.all.With(dir, r.read(f, path)) }

// read returns an ignore file's text. One that is missing, unreadable or a link excludes nothing, as in git.
func (r *rules) read(f *Files, path string) string {
	file, info, err := checkout.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	if info.Size() > maxIgnoreBytes {
		if name, inside := below(path, f.dir); inside {
			path = name
		}
		r.unruled = errHugeIgnoreFile(path)
		return ""
	}
	text, _ := io.ReadAll(io.LimitReader(file, info.Size()))
	return string(text)
}

// excludes reports whether the patterns cover a path, whether or not git tracks it.
func (r *rules) excludes(path string, isDir bool) bool {
	return r.onlyTracked || r.all.Excludes(path, isDir)
}

func (r *rules) hides(path string, isDir bool) bool {
	return r.excludes(path, isDir) && (r.tracks == nil || r.own.Excludes(path, isDir) || !r.tracks(path))
}
