package files

import "strings"

// hostAnnexOf returns, for an unconfined workspace, the place below the host's root of a path that leads outside.
func (f *Files) hostAnnexOf(path string) (a annex, found bool) {
	if !f.options.Unconfined || path == "" || len(path) > maxPathBytes || strings.ContainsRune(path, 0) {
		return a, false
	}
	if name, err := f.relative(path); err == nil {
		if _, err := f.resolve(name); err == nil {
			return a, false
		}
		path = Spell(f.dir + "/" + name)
	}
	name, _ := below(path, "/")
	return annex{dir: "/", name: name}, true
}

// writableAnnexOf is annexOf for an operation that writes.
func (f *Files) writableAnnexOf(path *string) (a annex, found bool) {
	if _, readOnly := f.folderOf(path); readOnly {
		return a, false
	}
	return f.hostAnnexOf(*path)
}
