package worktree

import (
	"context"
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

// CatchUp merges the target into the branch. If it returns a conflict, the worktree is left in the middle of the merge.
func (t *Tree) CatchUp(ctx context.Context) (*Conflict, error) {
	tip, _, err := t.repository.tip(ctx, t.target)
	if err != nil {
		return nil, err
	}
	return t.merge(ctx, tip)
}

// Land brings the branch into the user's checkout, unless catching up gives a conflict. After an error the checkout is as it was.
func (t *Tree) Land(ctx context.Context) (*Conflict, error) {
	r := t.repository
	r.mu.Lock()
	defer r.mu.Unlock()
	tip, current, err := r.tip(ctx, t.target)
	if err != nil {
		return nil, err
	}
	if landed, err := r.git.contains(ctx, tip, heads+t.Branch); err != nil || landed {
		return nil, err
	}
	if err := r.idle(); err != nil {
		return nil, err
	}
	if !current {
		return nil, errMoved(t.target)
	}
	if conflict, err := t.merge(ctx, tip); conflict != nil || err != nil {
		return conflict, err
	}
	commit, err := t.git.read(ctx, "rev-parse", "--verify", heads+t.Branch)
	if err != nil {
		return nil, err
	}
	return nil, r.fastForward(ctx, commit)
}

func (t *Tree) merge(ctx context.Context, tip string) (*Conflict, error) {
	message := mergeMessage(t.target, t.Branch)
	if !t.merging() {
		err := t.blindToSubmodules(ctx).write(ctx, "merge", "--quiet", "--ff", "--no-edit", "--no-autostash", "--no-verify-signatures", "--message="+message, tip)
		if !t.merging() {
			return nil, err
		}
	}
	paths, err := t.git.list(ctx, "diff-files", "-z", "--ignore-submodules=dirty", "--name-only", "--diff-filter=U")
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, t.Commit(ctx, message)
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
			g.flags = append(slices.Clone(g.flags), "-c", key+"=dirty")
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
	if err := t.Commit(ctx, mergeMessage(t.target, t.Branch)); err != nil {
		return false, err
	}
	return t.git.contains(ctx, "HEAD", conflict.Theirs)
}
