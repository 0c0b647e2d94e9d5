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

// Worktrees share their refs, so an agent's `git stash pop` or `git branch -f` would reach the user's. While an agent works,
// the worktree's commondir therefore names a private folder, with a copy of the refs and links to the rest.
const (
	privateFolder = "gg-private"
	// asideInfix joins the branch and a commit's id, to name a branch for work that was left elsewhere.
	asideInfix = "-kept-"
	// privateSettings keep an agent's `git gc` from deleting objects that only the user's refs reach.
	privateSettings = "[extensions]\npreciousObjects = true\nworktreeConfig = true\n[core]\nbare = false\n[gc]\nauto = 0\n[maintenance]\nauto = false\n"
)

var (
	objectID = regexp.MustCompile(`^[0-9a-f]{40,64}$`)
	// leftDetached finds, in HEAD's reflog, a commit that was checked out on no branch and then left.
	leftDetached = regexp.MustCompile(`(?m)^checkout: moving from ([0-9a-f]{40,64}) to `)
)

func (t *Tree) private(name string) string { return filepath.Join(t.own, privateFolder, name) }

// privateGit changes the private refs, and keeps no log of it.
func (t *Tree) privateGit() git {
	return t.repository.aim(t.private(""), t.git.dir).with("-c", "core.logAllRefUpdates=false")
}

func (t *Tree) isLent() bool {
	common, _, _ := t.repository.load(filepath.Join(t.own, "commondir"))
	return common == privateFolder+"\n"
}

// Lend readies the worktree for an agent. Until the next commit, its branches, tags, stash and settings are its own.
func (t *Tree) Lend(ctx context.Context) error {
	r := t.repository
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lent[t.Branch] = t
	if t.isLent() {
		return nil
	}
	refs, err := r.git.read(ctx, "for-each-ref", "--format=create %(refname) %(objectname)", heads, "refs/tags/", "refs/remotes/")
	if err != nil {
		return err
	}
	if err := t.makePrivate(refs + "\n"); err != nil {
		return err
	}
	if err := t.privateGit().given(refs+"\n").write(ctx, "update-ref", "--stdin"); err != nil {
		return err
	}
	return r.store(filepath.Join(t.own, "commondir"), privateFolder+"\n")
}

// makePrivate makes the private folder, with no refs yet but a list of those that it starts with.
func (t *Tree) makePrivate(refs string) error {
	r := t.repository
	err := r.inside(t.private(""), func(root *os.Root, name string) error {
		err := errors.Join(root.RemoveAll(name), root.MkdirAll(filepath.Join(name, "refs"), 0o777))
		if present(filepath.Join(r.common, "reftable")) {
			err = errors.Join(err, root.Mkdir(filepath.Join(name, "reftable"), 0o777))
		}
		for _, shared := range []string{"objects", "info", "hooks", "shallow"} {
			if present(filepath.Join(r.common, shared)) {
				err = errors.Join(err, root.Symlink("../../../"+shared, filepath.Join(name, shared)))
			}
		}
		return err
	})
	// git takes this HEAD for the user's checkout, and so still refuses to check out the target a second time.
	head := t.target.Commit
	if t.target.Branch != "" {
		head = "ref: " + heads + t.target.Branch
	}
	config := lfsSetting(r.common) + "[include]\npath = ../../../config\n[core]\nrepositoryformatversion = 0\n" + r.git.standIn.format + privateSettings
	return errors.Join(err, r.store(t.private("HEAD"), head+"\n"), r.store(t.private("config"), config), r.store(t.private("copied"), refs))
}

// showLent shows the agents at work where the target has come to, since one may have waited for that in order to merge it.
func (r *Repository) showLent(ctx context.Context, target Target, commit string) {
	for _, t := range r.lent {
		if head, _, _ := r.load(filepath.Join(t.own, "HEAD")); target.Branch != "" && head != "ref: "+heads+target.Branch+"\n" {
			_ = t.privateGit().write(ctx, "update-ref", heads+target.Branch, commit) // gg catches the branch up in any case
		}
	}
}

// reclaim ends a loan. The branch moves to where the agent left it, and its other commits get branches of their own.
// The repository must be locked.
func (t *Tree) reclaim(ctx context.Context) error {
	r := t.repository
	copied, _, err := r.load(t.private("copied"))
	if err != nil {
		return err
	}
	before, known := map[string]string{}, map[string]bool{}
	for words := range slices.Chunk(strings.Fields(copied), 3) {
		if len(words) == 3 {
			before[words[1]], known[words[2]] = words[2], true
		}
	}
	refs, err := t.git.read(ctx, "for-each-ref", "--format=%(objectname) %(refname) %(HEAD)")
	if err != nil {
		return err
	}
	var strays, fetched []string
	for line := range strings.Lines(refs) {
		words := strings.Fields(line)
		id, ref, checkedOut := words[0], words[1], len(words) > 2
		switch {
		case ref == heads+t.Branch:
			if id != before[ref] {
				strays, err = append(strays, before[ref]), r.git.write(ctx, "update-ref", ref, id)
			}
			checkedOut = false
		case ref == "refs/stash":
			var stashes []string
			stashes, err = t.git.commits(ctx, "--walk-reflogs", ref)
			strays = append(strays, stashes...)
		case known[id]:
		case strings.HasPrefix(ref, "refs/remotes/"):
			fetched = append(fetched, id)
		default:
			strays = append(strays, id)
		}
		if checkedOut && err == nil {
			// Among the user's refs, that name means another commit or none.
			err = t.git.write(ctx, "update-ref", "--no-deref", "HEAD", id)
		}
		if err != nil {
			return err
		}
	}
	log, _ := t.git.read(ctx, "log", "--walk-reflogs", "--no-show-signature", "--format=%gs", "HEAD", "--") // an orphan HEAD has none
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, left := range leftDetached.FindAllStringSubmatch(log, -1) {
		strays = append(strays, left[1])
	}
	if err := t.setAside(ctx, strays, fetched); err != nil {
		return err
	}
	if err := r.store(filepath.Join(t.own, "commondir"), "../..\n"); err != nil {
		return err
	}
	delete(r.lent, t.Branch)
	return r.remove(t.private(""))
}

// setAside gives a branch to each commit that neither the user's refs nor those that were fetched reach.
func (t *Tree) setAside(ctx context.Context, ids, fetched []string) error {
	g := t.repository.git
	for _, id := range ids {
		if !objectID.MatchString(id) {
			continue
		}
		lost, err := g.commits(ctx, append([]string{"--max-count=1", "--ignore-missing", id, "--not", "--branches", "--tags", "--remotes"}, fetched...)...)
		if err == nil && len(lost) > 0 {
			err = g.write(ctx, "update-ref", heads+t.Branch+asideInfix+lost[0][:12], lost[0])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Aside returns the branches with what agents stashed or committed elsewhere. It deletes those that the branch has since gained.
func (t *Tree) Aside(ctx context.Context) (branches []string, err error) {
	g := t.repository.git
	names, err := g.read(ctx, "for-each-ref", "--format=%(refname:lstrip=2)", heads+t.Branch+asideInfix+"*")
	for _, name := range strings.Fields(names) {
		if gained, _ := g.contains(ctx, heads+t.Branch, heads+name); !gained || g.write(ctx, "update-ref", "-d", heads+name) != nil {
			branches = append(branches, name)
		}
	}
	return branches, err
}
