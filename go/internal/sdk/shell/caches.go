package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/launch"
)

// The folders of a slot. Commands can write only the first.
const (
	storesDir   = "stores"
	workDir     = "work"
	settingsDir = "settings"
)

// cache is a folder of a slot's, which a tool is given in place of the user's.
type cache struct {
	// name is its path among the stores. One may lie directly in another.
	name string
	// variables tell tools where it is.
	variables string
	// user is the user's own, which shows through it.
	user string
	// inPlace mounts it at the user's path. Builds record where a dependency's sources are, so another path would make
	// the agent's builds and the user's start afresh after each other.
	inPlace bool
}

func caches(home string) []cache {
	xdg := cmp.Or(os.Getenv("XDG_CACHE_HOME"), home+"/.cache")
	goPath := append(absolute(os.Getenv("GOPATH")), home+"/go")[0]
	cargo := cmp.Or(os.Getenv("CARGO_HOME"), home+"/.cargo")
	return []cache{
		{name: "xdg", variables: "XDG_CACHE_HOME"},
		{name: "yarn", variables: "YARN_CACHE_FOLDER YARN_GLOBAL_FOLDER"},
		{name: "ccache", variables: "CCACHE_DIR"},
		{name: "gradle", variables: "GRADLE_USER_HOME"},
		{name: "go-build", variables: "GOCACHE", user: cmp.Or(os.Getenv("GOCACHE"), xdg+"/go-build")},
		{name: "pip", variables: "PIP_CACHE_DIR", user: cmp.Or(os.Getenv("PIP_CACHE_DIR"), xdg+"/pip")},
		// The rest of ~/.npm has logs, and the rest of ~/.local has other programs' data.
		{name: "npm", variables: "npm_config_cache"},
		{name: "npm/_cacache", user: cmp.Or(os.Getenv("npm_config_cache"), home+"/.npm") + "/_cacache"},
		{name: "local", variables: "PYTHONUSERBASE"},
		{name: "local/lib", user: home + "/.local/lib"},
		{name: "go-mod", inPlace: true, user: cmp.Or(os.Getenv("GOMODCACHE"), goPath+"/pkg/mod")},
		{name: "go-sumdb", inPlace: true, user: goPath + "/pkg/sumdb"},
		{name: "cargo-registry", inPlace: true, user: cargo + "/registry"},
		{name: "cargo-git", inPlace: true, user: cargo + "/git"},
		{name: "maven", inPlace: true, user: home + "/.m2/repository"},
	}
}

// seeding is how far a machine lets caches start from the user's.
type seeding int

const (
	// noMounts is without a world, and noOverlays in one on a file system that cannot be an overlay's.
	noMounts seeding = iota
	noOverlays
	overlays
)

// stores makes the slot's caches, and returns what to mount and the paths that variables are to name.
func (c *confined) stores(how seeding) (stores []launch.Store, named map[string]string) {
	named = map[string]string{}
	for _, each := range caches(os.Getenv("HOME")) {
		// Only a store's own folder is mounted, so the folder of a nested one is beside its parent's.
		flat := strings.ReplaceAll(each.name, "/", "-")
		store := launch.Store{Dir: filepath.Join(c.slot.dir, storesDir, flat), At: filepath.Join(c.slot.dir, storesDir, each.name)}
		var user string
		if found := c.policy.fixed(absolute(each.user)); len(found) > 0 && isFolder(found[0]) {
			user = found[0]
		}
		// A trial's agent sees no more of the user's than the policy shows: a build cache may hold its task's solution.
		if user != "" && how == overlays && (!c.options.Confinement.OwnCaches || c.policy.reads(user)) {
			store.Seed, store.Work = user, filepath.Join(c.slot.dir, workDir, flat)
		}
		if each.inPlace {
			store.At = launch.Resolve(each.user)
			hides := user != "" && store.Seed == "" && c.policy.reads(user) && !c.options.mayFetch()
			if how == noMounts || hides || !filepath.IsAbs(each.user) || withinAny(store.At, c.policy.theirs) || launch.Within(store.At, "/dev") {
				continue
			}
			if user == "" && (c.policy.reads(store.At) || withinAny(store.At, c.policy.seen)) { // a read-only folder has no room for a mount
				if each.name == "cargo-registry" && c.options.mayFetch() {
					store.At, each.variables = store.Dir, "CARGO_HOME"
				} else {
					continue
				}
			}
		} else if each.name == "local" && how != overlays && exists(os.Getenv("HOME")+"/.local/lib") {
			continue // the user's own packages would be lost to view
		} else if store.At != store.Dir && store.Seed == "" {
			continue
		} else if store.At != store.Dir && !isFolder(store.At) {
			_ = os.Remove(store.At) // a command of an earlier agent may have left a link in the way
		}
		for _, dir := range []string{store.Dir, store.Work} {
			if dir != "" {
				_ = os.MkdirAll(dir, 0o700)
			}
		}
		for variable := range strings.FieldsSeq(each.variables) {
			named[variable] = store.At
		}
		stores = append(stores, store)
	}
	return stores, named
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
