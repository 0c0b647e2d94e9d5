package protect

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// surveyLife is how long Check goes by one survey. Only the person can change what a survey finds.
const surveyLife = time.Second

// Check refuses a program's change to an absolute path that is free of links but for its last part. With whole, the entry
// goes or is replaced with all that is below it. Otherwise it is made, or its contents or mode change.
func (p *Paths) Check(path string, whole bool) error {
	s := p.latest.Load()
	if s == nil || time.Since(s.at) > surveyLife {
		s = p.survey()
	}
	var entry syscall.Stat_t
	there := syscall.Lstat(path, &entry) == nil
	regular := there && entry.Mode&syscall.S_IFMT == syscall.S_IFREG
	home := ""
	for _, dir := range p.own {
		if inside(path, dir) && len(dir) > len(home) {
			home = dir
		}
	}
	repository := dotGitOf(path, len(home))
	for _, each := range s.places {
		switch {
		case home != "" && inside(home, each.path):
		case inside(path, each.path) && each.kind == gitDir:
			repository = each.path
		case inside(path, each.path):
			return errProtected(p.spell(path), each.what)
		case inside(each.path, path) && (whole && each.kind != mark || !whole && there && exists(each.path)):
			return errHolds(p.spell(path), p.spell(each.path), each.what)
		}
	}
	switch {
	case repository == "":
	case path == repository+"/info/exclude", path == repository+"/info" && !there && !whole:
	case whole && regular && strings.HasSuffix(path, ".lock"):
	case whole && there && !s.has(repository) && filepath.Dir(repository) != p.workspace && p.isYoung(repository):
	default:
		return errProtected(p.spell(path), whatGit)
	}
	if !whole && regular && entry.Nlink > 1 {
		if other, what := s.otherName(path); other != "" {
			return errLinked(p.spell(path), p.spell(other), what)
		}
	}
	return nil
}

// dotGitOf returns the first .git that a path is or lies in, after its first skip bytes, or "". Some file systems ignore case.
func dotGitOf(path string, skip int) string {
	const name = "/.git"
	for at := skip; at+len(name) <= len(path); at++ {
		if end := at + len(name); path[at] == '/' && strings.EqualFold(path[at:end], name) && (end == len(path) || path[end] == '/') {
			return path[:end]
		}
	}
	return ""
}

// otherName finds a protected file that is the same as the one at path.
func (s *survey) otherName(path string) (other, what string) {
	file, _ := os.Lstat(path)
	at := slices.IndexFunc(s.places, func(each place) bool {
		_ = filepath.WalkDir(each.path, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			} else if entry.IsDir() && each.kind == records && filepath.Dir(name) != each.path && name != each.path {
				return fs.SkipDir // the agents' own folders
			}
			if info, err := entry.Info(); err == nil && name != path && os.SameFile(info, file) {
				other = name
				return fs.SkipAll
			}
			return nil
		})
		return other != ""
	})
	if at < 0 {
		return "", ""
	}
	return other, s.places[at].what
}

// spell names a path from the workspace.
func (p *Paths) spell(path string) string {
	if relative, err := filepath.Rel(p.workspace, path); err == nil && !strings.HasPrefix(relative, "../../../") {
		return relative
	}
	return path
}
