package worktree

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var marker = regexp.MustCompile(`(?m)^(?:(?:<{7,}|>{7,}|\|{7,}) [^\r\n]*|={7}\r?$)`)

// Conflict is a merge of the target that stopped in a worktree. Run records store it.
type Conflict struct {
	// Ours and Theirs are the branch's commit and the target's.
	Ours   string `json:"ours"`
	Theirs string `json:"theirs"`
	// Paths start at the workspace.
	Paths []string `json:"paths"`
}

func (t *Tree) merging() bool { return present(filepath.Join(t.own, "MERGE_HEAD")) }

// mergeMark names the commit that is being merged. While it is there, all that is uncommitted in the worktree is git's doing.
func (t *Tree) mergeMark() string { return filepath.Join(t.own, "gg-merging") }

// CatchUp merges the target into the branch. If it returns a conflict, the worktree is left in the middle of the merge.
func (t *Tree) CatchUp(ctx context.Context) (*Conflict, error) {
	if err := t.tidy(ctx); err != nil {
		return nil, err
	}
	if t.Commit(ctx, leftMessage) != nil {
		return nil, ctx.Err() // the next agent may mend what cannot be committed, and Land catches up in any case
	}
	tip, _, err := t.repository.tip(ctx, t.target)
	if err != nil {
		return nil, err
	}
	return t.merge(ctx, tip)
}

// HandOver makes a conflict an agent's to resolve. Until then, the next call takes the merge back.
func (t *Tree) HandOver() error { return t.repository.remove(t.mergeMark()) }

// tidy clears away the locks of a git that was killed, and a merge that git did not finish.
func (t *Tree) tidy(ctx context.Context) error {
	if err := t.unlock(ctx); err != nil {
		return err
	}
	theirs, marked, err := t.repository.load(t.mergeMark())
	if err != nil || !marked {
		return err
	}
	// Once the merge's new files are in the index, the reset removes even those that are ignored. The commit may be gone by now.
	_ = t.git.write(ctx, "read-tree", "--reset", "--", theirs)
	if err := t.git.write(ctx, "reset", "--quiet", "--hard"); err != nil {
		return err
	}
	// A merge that did finish may have changed what is ignored, and so have laid bare an agent's files.
	if finished, _ := t.git.contains(context.WithoutCancel(ctx), "HEAD", theirs); !finished {
		if err := t.git.write(ctx, "clean", "--quiet", "--force", "-d"); err != nil {
			return err
		}
	}
	return errors.Join(os.MkdirAll(t.Workspace, 0o755), t.repository.remove(t.mergeMark()))
}

// merge needs all to be committed. After an error the mark stays, so that the next call takes back what git did.
func (t *Tree) merge(ctx context.Context, tip string) (*Conflict, error) {
	if merged, err := t.git.contains(ctx, "HEAD", tip); err != nil || merged {
		return nil, err
	}
	changes, err := t.git.changes(ctx, "HEAD", tip)
	if err != nil {
		return nil, err
	}
	if ignored := slices.DeleteFunc(overwritten(t.git.dir, changes), isCache); len(ignored) > 0 {
		return nil, errOverwrites("worktree", ignored)
	}
	if err := t.repository.store(t.mergeMark(), tip); err != nil {
		return nil, err
	}
	g := t.blindToSubmodules(ctx)
	clean, err := g.test(context.WithoutCancel(ctx), "merge", "--quiet", "--ff", "--no-edit", "--no-autostash", "--no-verify-signatures",
		"--message="+mergeMessage(t.target, t.Branch), tip)
	switch {
	case err != nil:
		return nil, err
	case clean:
		return nil, t.repository.remove(t.mergeMark())
	}
	return t.conflict(ctx)
}

// conflict describes a merge that stopped. git also leaves MERGE_HEAD when it fails, but then no file is in conflict.
func (t *Tree) conflict(ctx context.Context) (*Conflict, error) {
	paths, err := t.git.list(ctx, "diff-files", "-z", "--ignore-submodules=dirty", "--name-only", "--diff-filter=U")
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, errMergeFailed
	}
	commits, err := t.git.read(ctx, "rev-parse", "HEAD", "MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	conflict := &Conflict{}
	conflict.Ours, conflict.Theirs, _ = strings.Cut(commits, "\n")
	for _, path := range slices.Compact(paths) {
		relative, err := filepath.Rel(t.Workspace, filepath.Join(t.git.dir, path))
		if err != nil {
			return nil, err
		}
		conflict.Paths = append(conflict.Paths, relative)
	}
	return conflict, nil
}

// blindToSubmodules overrules a .gitmodules that would have a merge look into submodules, and so fail on noSubmoduleStatus.
func (t *Tree) blindToSubmodules(ctx context.Context) git {
	g := t.git
	if present(filepath.Join(g.dir, ".gitmodules")) {
		keys, _ := g.list(ctx, "config", "-z", "--file=.gitmodules", "--name-only", "--get-regexp", `^submodule\.[^=]*\.ignore$`) // it may have none
		for _, key := range keys {
			g = g.with("-c", key+"=dirty")
		}
	}
	return g
}

// Unresolved returns the conflict's files that hold a marker which neither side had.
func (t *Tree) Unresolved(ctx context.Context, conflict Conflict) (paths []string, err error) {
	for _, path := range conflict.Paths {
		file := filepath.Join(t.Workspace, path)
		if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
			continue
		}
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		known := map[string]bool{}
		for _, commit := range []string{conflict.Ours, conflict.Theirs} {
			side, _ := t.git.read(ctx, "cat-file", "blob", commit+":"+filepath.Join(t.repository.prefix, path)) // one side may lack the file
			for _, line := range marker.FindAllString(side, -1) {
				known[line] = true
			}
		}
		if slices.ContainsFunc(marker.FindAll(text, -1), func(line []byte) bool { return !known[string(line)] }) {
			paths = append(paths, path)
		}
	}
	return paths, ctx.Err()
}

// Conclude commits a conflict's resolution, and reports false if the merge had been abandoned instead.
func (t *Tree) Conclude(ctx context.Context, conflict Conflict) (bool, error) {
	if err := t.CommitMerge(ctx, mergeMessage(t.target, t.Branch)); err != nil {
		return false, err
	}
	return t.git.contains(ctx, "HEAD", conflict.Theirs)
}
