// Package protect says which paths neither programs nor commands may change: a repository's hooks, configuration and
// history, the user's own git settings, and the files and folders that gg was started with.
//
// A program's change is refused beforehand, by Check. A command's is prevented by a mount, or else put back by a Guard.
package protect

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/gg/internal/launch"
)

// Paths are those that are protected from one agent. They are safe for concurrent use.
type Paths struct {
	workspace string
	// own are the agent's folders, which stay its own inside a protected one.
	own   []string
	named []string
	// since is when the agent began. A nested repository that is younger is taken for its own.
	since  time.Time
	nested func() []string
	latest atomic.Pointer[survey]
}

// New protects the repositories of a workspace, and the named paths. One that ends in a slash is a folder. temp may be blank.
func New(workspace, temp string, named []string) *Paths {
	p := &Paths{workspace: launch.Resolve(workspace), named: named, since: time.Now()}
	if p.own = []string{p.workspace}; temp != "" {
		p.own = append(p.own, launch.Resolve(temp))
	}
	p.nested = sync.OnceValue(p.findNested)
	return p
}

type kind int

const (
	// fixed is a file, a link or a small folder that must stay just as it is, or stay absent.
	fixed kind = iota
	// rewritten is fixed, but everyday tools write it again with what it already holds, so it cannot be read-only.
	rewritten
	// mark is the .git file of another checkout, which may go when that checkout does.
	mark
	// records is a folder that gg itself writes meanwhile, so that nothing in it can be put back.
	records
	gitDir
)

// place is a protected path, which is free of links but for its last part.
type place struct {
	path string
	kind kind
	// what it is, for a refusal.
	what string
}

// survey is what is protected at one moment.
type survey struct {
	at     time.Time
	places []place
	// included counts the files that settings have included, which may be each other.
	included int
}

func (p *Paths) survey() *survey {
	s := &survey{at: time.Now()}
	var folders []string
	for _, path := range p.named {
		if info, err := os.Stat(path); strings.HasSuffix(path, "/") || err == nil && info.IsDir() {
			folders = append(folders, s.add(path, records, whatRecords))
		} else {
			s.add(path, fixed, whatNamed)
		}
	}
	personal := s.addSettings(personalFiles())
	for _, top := range p.tops() {
		s.addCheckout(top, p.workspace, personal)
	}
	s.addHooksPaths(personal, "")
	s.places = slices.DeleteFunc(s.places, func(each place) bool {
		// The board's worktrees come and go in the runs folder.
		return each.path == p.workspace || each.kind == mark && slices.ContainsFunc(folders, func(dir string) bool { return inside(each.path, dir) })
	})
	p.latest.Store(s)
	return s
}

// add protects what a path leads to, which it returns, and each link on the way.
func (s *survey) add(path string, k kind, what string) (resolved string) {
	resolved, links := follow(path)
	for _, link := range links {
		s.put(place{link, fixed, what})
	}
	s.put(place{resolved, k, what})
	return resolved
}

func (s *survey) put(p place) {
	if !s.has(p.path) {
		s.places = append(s.places, p)
	}
}

func (s *survey) has(path string) bool {
	return slices.ContainsFunc(s.places, func(each place) bool { return each.path == path })
}

// follow resolves a path whose end need not exist, and lists the links on the way.
func follow(path string) (resolved string, links []string) {
	const maxLinks = 40
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd()
		path = here + "/" + path
	}
	if found, err := look(path); err == nil && !found.isLink() {
		return filepath.Clean(path), nil
	}
	resolved = "/"
	for rest := strings.Split(path, "/"); len(rest) > 0; {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		if target, err := os.Readlink(next); err != nil || len(links) == maxLinks {
			resolved = next
		} else {
			if links = append(links, next); filepath.IsAbs(target) {
				resolved = "/"
			}
			rest = append(strings.Split(target, "/"), rest...)
		}
	}
	return resolved, links
}

// inside is launch.Within for clean paths, and allocates nothing.
func inside(path, dir string) bool {
	return strings.HasPrefix(path, dir) && (len(path) == len(dir) || path[len(dir)] == '/' || dir == "/")
}

// outermost returns the shortest of dirs that holds path, or "".
func outermost(path string, dirs []string) (found string) {
	for _, dir := range dirs {
		if inside(path, dir) && (found == "" || len(dir) < len(found)) {
			found = dir
		}
	}
	return found
}
