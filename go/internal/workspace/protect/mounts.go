package protect

import (
	"cmp"
	"os"
	"slices"
	"strings"
)

// maxMountedPacks bounds the packs that are mounted, largest first, since each mount slows the start of a world.
const maxMountedPacks = 16

// GitSettings have a command's `git gc` leave alone the packs, which are read-only, and the objects that would be put back.
const GitSettings = "[gc]\n\tbigPackThreshold = 1\n\tautoPackLimit = 0\n\tpruneExpire = never\n"

// Mounts returns what a world is to make read-only, and the folders that must not move from around those. It is called
// before the first command.
func (g *Guard) Mounts() (sealed, pinned []string) {
	var packs []string
	sizes := map[string]uint64{}
	for _, each := range g.exposed() {
		if each.kind == records {
			_ = os.MkdirAll(each.path, 0o700)
		}
		switch found, err := look(each.path); {
		case err != nil, each.kind == mark, each.kind == rewritten:
		case each.kind == gitDir:
			pinned = append(pinned, g.above(each.path+"/objects")...)
			for _, entry := range list(each.path + "/objects/pack") {
				if path := each.path + "/objects/pack/" + entry.Name(); strings.HasSuffix(path, ".pack") && isObject("objects/pack", entry.Name()) {
					found, _ := look(path)
					packs, sizes[path] = append(packs, path), found.size
				}
			}
		case found.isDir() || found.isFile():
			sealed = append(sealed, each.path)
		}
	}
	slices.SortStableFunc(packs, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	for _, pack := range packs[:min(len(packs), maxMountedPacks)] {
		sealed = append(sealed, pack, strings.TrimSuffix(pack, ".pack")+".idx")
	}
	for _, path := range sealed {
		g.mounted[path], _ = look(path)
		pinned = append(pinned, g.above(path)...)
	}
	slices.Sort(sealed)
	slices.Sort(pinned)
	return sealed, slices.Compact(pinned)
}

// Unmounted is called in place of Mounts where there is no world, and fails if commands cannot be held without one.
func (g *Guard) Unmounted() error {
	for _, each := range g.exposed() {
		if each.kind == records && exists(each.path) {
			return errExposed(each.path)
		}
	}
	return nil
}

// Explain returns a note on the protected path that a complaint of a mount names, or "".
func (g *Guard) Explain(line string) string {
	var named, what string
	consider := func(path string, each place) {
		if name := g.paths.spell(path); len(name) > len(named) && name != "." && strings.Contains(line, strings.ReplaceAll(name, "../", "")) {
			named, what = name, each.what
		}
	}
	for _, each := range g.paths.latest.Load().places {
		if outermost(each.path, g.writable) != "" {
			consider(each.path, each)
		}
	}
	if named != "" {
		return sayMounted(named, what)
	}
	for _, each := range g.paths.latest.Load().places {
		for _, dir := range g.above(each.path) {
			consider(dir, each)
		}
	}
	if named != "" {
		return sayPinned(named)
	}
	return ""
}
