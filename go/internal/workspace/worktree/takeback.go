package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// page is the unit in which a write is cut short.
const page = 4096

var landingText = regexp.MustCompile(`^([0-9a-f]+) ([0-9a-f]+) (\S*)$`)

// takeBack undoes a fast-forward that was cut short, and leaves all that the user has done since. It goes back and not on,
// since by now the target may have moved or the issue been stopped. The caller must have taken its turn.
func (r *Repository) takeBack(ctx context.Context) error {
	text, marked, err := r.load(r.landingMark())
	if err != nil || !marked {
		return err
	}
	mark, err := os.Lstat(r.landingMark())
	if err != nil {
		return err
	}
	if words := landingText.FindStringSubmatch(text); words != nil {
		from, to, branch := words[1], words[2], words[3]
		if err := r.breakLocks(ctx, append(r.checkoutLocks(branch), r.sharedLocks()...), mark.ModTime(), r.git.dir, r.common); err != nil {
			return err
		}
		changes, err := r.unlanded(ctx, from, to)
		if err != nil {
			return err
		}
		if err := r.putBack(ctx, to, changes, r.mergedSince(mark.ModTime())); err != nil {
			return err
		}
	}
	return r.remove(r.landingMark())
}

// mergedSince reports whether git may have come as far as the checkout's files. It writes ORIG_HEAD just before.
func (r *Repository) mergedSince(marked time.Time) bool {
	info, err := os.Lstat(filepath.Join(r.own, "ORIG_HEAD"))
	return err == nil && !info.ModTime().Before(marked) || present(filepath.Join(r.own, "reftable"))
}

// unlanded returns the changes of a fast-forward to files that no commit has changed since.
func (r *Repository) unlanded(ctx context.Context, from, to string) ([]change, error) {
	if exists, err := r.git.exists(ctx, to+"^{commit}"); err != nil || !exists {
		return nil, err
	}
	if landed, err := r.git.contains(ctx, "HEAD", to); err != nil || landed {
		return nil, err
	}
	changes, err := r.git.changes(ctx, from, to)
	if err != nil {
		return nil, err
	}
	since, err := r.git.list(ctx, "diff-tree", "-r", "-z", "--name-only", from, "HEAD", "--")
	committed := setOf(since)
	return slices.DeleteFunc(changes, func(c change) bool { return committed[c.path] }), err
}

// putBack gives the index and the files their committed state, wherever they hold what git was writing.
func (r *Repository) putBack(ctx context.Context, to string, changes []change, begun bool) error {
	if len(changes) == 0 {
		return nil
	}
	if err := r.idle(); err != nil {
		return err
	}
	notOld, oldErr := r.git.list(ctx, "diff-index", "--cached", "-z", "--name-only", "HEAD", "--")
	notNew, newErr := r.git.list(ctx, "diff-index", "--cached", "-z", "--name-only", to, "--")
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	staged, other := setOf(notOld), setOf(notNew)
	changes = slices.DeleteFunc(changes, func(c change) bool { return staged[c.path] && other[c.path] })
	written, err := r.written(ctx, changes)
	if err != nil {
		return err
	}
	if !begun && len(written) == 0 {
		return nil // a file that is missing is then the user's doing
	}
	if err := r.unstage(ctx, slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return !staged[c.path] })); err != nil {
		return err
	}
	if err := r.removeFiles(changes, written); err != nil {
		return err
	}
	return r.restoreMissing(ctx, changes)
}

// unstage makes the index agree with HEAD on some files. A commit that the user has under way may still bring them into HEAD,
// and the next one would then undo them, so it waits for that and looks again.
func (r *Repository) unstage(ctx context.Context, changes []change) error {
	var names strings.Builder
	for _, c := range changes {
		names.WriteString(c.path + "\x00")
	}
	g := r.git.with("--literal-pathspecs").given(names.String())
	for tries := 0; len(changes) > 0; tries++ {
		if tries == maxCatchUps {
			return errOvertaken
		}
		if err := g.write(ctx, "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", "HEAD"); err != nil {
			return err
		}
		outlast(ctx, func(process string) bool { return isGitIn(process, []string{r.git.dir}) })
		paths, err := r.git.list(ctx, "diff-index", "--cached", "-z", "--name-only", "HEAD", "--")
		if staged := setOf(paths); err != nil || !slices.ContainsFunc(changes, func(c change) bool { return staged[c.path] }) {
			return err
		}
	}
	return nil
}

// written returns the files that hold what git was writing: all of it, or the part before a kill.
func (r *Repository) written(ctx context.Context, changes []change) (map[string]bool, error) {
	written := map[string]bool{}
	var files []change
	var names strings.Builder
	for _, c := range changes {
		switch info := fileAt(r.git.dir, c.path); {
		case info == nil:
		case info.Mode().Type() == fs.ModeSymlink:
			target, _ := os.Readlink(filepath.Join(r.git.dir, c.path))
			if blob, err := r.git.read(ctx, "cat-file", "blob", c.newID); err == nil && blob == target {
				written[c.path] = true
			}
		case !info.Mode().IsRegular():
		case info.Size() == 0:
			written[c.path] = true
		default:
			files = append(files, c)
			fmt.Fprintln(&names, quote(c.path))
		}
	}
	out, err := r.git.given(names.String()).read(ctx, "hash-object", "--stdin-paths")
	if err != nil {
		return nil, err
	}
	for i, id := range strings.Fields(out) {
		// The old version is cut short if this very work was.
		if c := files[i]; id == c.newID || id != c.oldID && (r.isStartOf(ctx, c.path, c.newID) || r.isStartOf(ctx, c.path, c.oldID)) {
			written[c.path] = true
		}
	}
	return written, ctx.Err()
}

// isStartOf reports whether a file holds a blob as git checks it out, or the first pages of that.
func (r *Repository) isStartOf(ctx context.Context, path, blob string) bool {
	var whole bytes.Buffer
	if _, err := r.git.stream(ctx, &whole, false, "cat-file", "--filters", "--path="+path, blob); err != nil {
		return false // one side may lack the file
	}
	have, err := os.ReadFile(filepath.Join(r.git.dir, path))
	return err == nil && bytes.HasPrefix(whole.Bytes(), have) && (len(have)%page == 0 || len(have) == whole.Len())
}

// removeFiles removes the written files, and the folders that were made for new ones.
func (r *Repository) removeFiles(changes []change, written map[string]bool) error {
	root, err := os.OpenRoot(r.git.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, c := range changes {
		if written[c.path] {
			if err := root.Remove(c.path); err != nil {
				return err
			}
		}
		for dir := filepath.Dir(c.path); c.oldMode == absentMode && dir != "." && dir+"/" != r.prefix; dir = filepath.Dir(dir) {
			if info, err := root.Lstat(dir); err == nil && (!info.IsDir() || root.Remove(dir) != nil) {
				break
			}
		}
	}
	return nil
}

// restoreMissing checks out the changed files that are missing. It overwrites nothing, and obeys a sparse checkout.
func (r *Repository) restoreMissing(ctx context.Context, changes []change) error {
	deleted, err := r.git.list(ctx, "ls-files", "-z", "--deleted")
	if err != nil {
		return err
	}
	missing := setOf(deleted)
	var names strings.Builder
	for _, c := range changes {
		if _, err := os.Lstat(filepath.Join(r.git.dir, c.path)); missing[c.path] && errors.Is(err, fs.ErrNotExist) {
			names.WriteString(c.path + "\x00")
		}
	}
	if names.Len() == 0 {
		return nil
	}
	return r.git.given(names.String()).write(ctx, "checkout-index", "--index", "-z", "--stdin")
}
