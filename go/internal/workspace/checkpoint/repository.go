package checkpoint

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// repositoryOf returns the .git that a path is or lies in, or "".
func repositoryOf(name string) string {
	if at := strings.Index("/"+name+"/", "/.git/"); at >= 0 {
		return name[:at+len(".git")]
	}
	return ""
}

// spareRepositories removes nothing but hooks from a repository that the person has used since a time, as their commits,
// branches and index may rest on the run's objects.
func spareRepositories(workspace root, plan []change, left []Omission, chains map[string][]link, since int64) ([]change, []Omission) {
	used := map[string]bool{}
	for _, omission := range left {
		used[repositoryOf(omission.Path)] = true
	}
	plan = slices.DeleteFunc(plan, func(c change) bool {
		repository := repositoryOf(c.Path)
		if repository == "" || c.After.exists() || strings.HasPrefix(c.Path, repository+"/hooks/") {
			return false
		}
		if _, known := used[repository]; !known {
			used[repository] = changedSince(workspace, repository, chains, since)
		}
		// An object too many does no harm.
		if used[repository] && !strings.HasPrefix(c.Path, repository+"/objects/") {
			left = append(left, Omission{repository, whyInUse})
		}
		return used[repository]
	})
	return plan, left
}

// changedSince reports whether a folder holds a file that has changed since a time, and not by the run.
func changedSince(workspace root, name string, chains map[string][]link, since int64) bool {
	fd, err := workspace.open(name, unix.O_RDONLY|unix.O_DIRECTORY)
	if err != nil {
		return false
	}
	folder := os.NewFile(uintptr(fd), name)
	defer folder.Close()
	names, _ := folder.Readdirnames(-1)
	return slices.ContainsFunc(names, func(base string) bool {
		e, _, _ := statAt(fd, base)
		if e.isFolder() {
			return base != "objects" && changedSince(workspace, name+"/"+base, chains, since)
		}
		return chains[name+"/"+base] == nil && e.Stamp.Changed > since
	})
}
