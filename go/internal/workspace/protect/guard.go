package protect

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// patrolTime is how often a Guard looks while a command runs.
	patrolTime = 100 * time.Millisecond
	maxSaid    = 5
)

// keeper holds what is needed to put back one thing.
type keeper interface {
	// adopt takes things as they are, since no command can have changed them.
	adopt()
	// repair puts back what may not change, and adopts the rest. Unless it is final, it may wait for a command to finish what it is doing.
	repair(final bool) []repair
	close()
}

// repair is a change that was put back, unless err is set.
type repair struct {
	path    string
	history bool
	keys    []string
	err     error
}

// post is a keeper that all of this process's agents share, so that none adopts what another's command has done.
type post struct {
	key   string
	users int

	mu     sync.Mutex
	keeper keeper
	// busy are the guards whose agents have commands running.
	busy []*Guard
}

var (
	postsMu sync.Mutex
	posts   = map[string]*post{}
)

// round brings the keeper up to date. The post must be locked.
func (p *post) round(final bool) {
	entry, isFixed := p.keeper.(*fixedKeeper)
	if !slices.ContainsFunc(p.busy, func(g *Guard) bool { return !isFixed || !entry.heldBy(g.mounted[entry.path]) }) {
		p.keeper.adopt()
		return
	}
	for _, r := range p.keeper.repair(final) {
		for _, g := range p.busy {
			g.tell(g.paths.sayRepair(r))
		}
	}
}

// Guard puts back what one agent's commands change of the protected paths. It is safe for concurrent use.
type Guard struct {
	paths *Paths
	// writable are the paths that commands can write, and mounted those that are read-only to them all the same.
	writable []string
	mounted  map[string]stamp

	mu      sync.Mutex
	posts   []*post
	running int
	patrol  *time.Timer

	notesMu sync.Mutex
	notes   []string
}

// Guard returns one for commands that can write the given paths, which hold no links. The caller must Close it.
func (p *Paths) Guard(writable []string) *Guard {
	writable = slices.DeleteFunc(slices.Clone(writable), func(path string) bool { return inside(path, "/dev") && !inside(path, "/dev/shm") })
	return &Guard{paths: p, writable: writable, mounted: map[string]stamp{}}
}

// exposed lists the places that commands can write.
func (g *Guard) exposed() []place {
	return slices.DeleteFunc(slices.Clone(g.paths.survey().places), func(each place) bool {
		return outermost(each.path, g.writable) == "" || each.kind != records && inside(g.paths.workspace, each.path) && each.kind != gitDir
	})
}

// above lists the folders that commands could move with a path in them.
func (g *Guard) above(path string) (dirs []string) {
	top := outermost(path, g.writable)
	for dir := filepath.Dir(path); top != "" && len(dir) > len(top); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// Begin is called before a command starts, and End once all of its processes have gone.
func (g *Guard) Begin() {
	g.mu.Lock()
	defer g.mu.Unlock()
	var wanted []*post
	want := func(job, path string, k keeper) {
		if p := g.join(job+path, k); !slices.Contains(wanted, p) {
			wanted = append(wanted, p)
		}
	}
	places, top := g.exposed(), filepath.Join(g.paths.workspace, ".git")
	if !exists(top) {
		want("settings", top, &settingsKeeper{ground: ground(g.paths.workspace), dir: top})
	}
	for _, each := range places {
		on := ground(outermost(each.path, g.writable))
		for _, dir := range slices.Backward(append(g.above(each.path), string(on))) {
			if dir != each.path && each.kind != mark && exists(each.path) {
				want("mode", dir, &fixedKeeper{ground: on, path: dir, alone: true})
			}
		}
		switch each.kind {
		case records:
		case gitDir:
			want("history", each.path, &historyKeeper{ground: on, dir: each.path})
			if !slices.ContainsFunc(places, func(other place) bool { return other.kind == gitDir && inside(each.path, other.path+"/modules") }) {
				want("settings", each.path, &settingsKeeper{ground: on, dir: each.path})
			}
		default:
			want("entry", each.path, &fixedKeeper{ground: on, path: each.path, mayGo: each.kind == mark})
		}
	}
	for _, p := range g.posts {
		if slices.Contains(wanted, p) {
			continue
		} else if g.running > 0 {
			wanted = append(wanted, p)
		} else {
			p.leave()
		}
	}
	g.posts = wanted
	g.each(func(p *post) {
		if p.round(true); !slices.Contains(p.busy, g) {
			p.busy = append(p.busy, g)
		}
	})
	if g.running++; g.running == 1 {
		g.patrol = time.AfterFunc(patrolTime, g.onPatrol)
	}
}

func (g *Guard) onPatrol() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.running > 0 {
		start := time.Now()
		g.each(func(p *post) { p.round(false) })
		// A slow round is made less often, so that it takes little from the command.
		g.patrol.Reset(max(patrolTime, min(20*time.Since(start), 2*time.Second)))
	}
}

// End puts back what the command has changed.
func (g *Guard) End() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.running--; g.running == 0 {
		g.patrol.Stop()
	}
	g.each(func(p *post) {
		if p.round(true); g.running == 0 {
			p.busy = slices.DeleteFunc(p.busy, func(other *Guard) bool { return other == g })
		}
	})
}

// Notes says what has been put back since it was last called, after a look at what running commands have done.
func (g *Guard) Notes() string {
	if g.mu.Lock(); g.running > 0 {
		g.each(func(p *post) { p.round(true) })
	}
	g.mu.Unlock()
	g.notesMu.Lock()
	defer g.notesMu.Unlock()
	notes := g.notes
	if g.notes = nil; len(notes) > maxSaid {
		notes = append(notes[:maxSaid], sayMore(len(notes)-maxSaid))
	}
	return strings.Join(notes, "")
}

func (g *Guard) tell(note string) {
	g.notesMu.Lock()
	defer g.notesMu.Unlock()
	if !slices.Contains(g.notes, note) {
		g.notes = append(g.notes, note)
	}
}

// Close lets go of all that was kept. No command may be running.
func (g *Guard) Close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, p := range g.posts {
		p.leave()
	}
	g.posts = nil
}

func (g *Guard) each(do func(*post)) {
	for _, p := range g.posts {
		p.mu.Lock()
		do(p)
		p.mu.Unlock()
	}
}

// join returns the post with a key, which gets k if it is new.
func (g *Guard) join(key string, k keeper) *post {
	postsMu.Lock()
	defer postsMu.Unlock()
	if posts[key] == nil {
		posts[key] = &post{key: key, keeper: k}
	}
	p := posts[key]
	if !slices.Contains(g.posts, p) {
		p.users, g.posts = p.users+1, append(g.posts, p)
	}
	return p
}

func (p *post) leave() {
	postsMu.Lock()
	defer postsMu.Unlock()
	if p.users--; p.users == 0 {
		delete(posts, p.key)
		p.keeper.close()
	}
}
