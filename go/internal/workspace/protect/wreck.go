package protect

import (
	"crypto/sha1"
	"crypto/sha256"
	"path"
	"slices"
	"strings"
)

// isUprooted reports whether one of the entries that git never removes has gone.
func isUprooted(c change) bool {
	switch c.name {
	case "objects", "refs", "refs/heads", "refs/tags", "reftable":
		return c.old != nil && c.old.isDir() && (!c.now.isDir() || c.now.mode&0o700 != 0o700)
	case "HEAD", "packed-refs", "reftable/tables.list":
		return c.old != nil && c.now.mode == 0
	}
	return false
}

// isWrecked reports whether refs or the index have changed as git would not have changed them.
func (k *historyKeeper) isWrecked(changes []change, objects *objects) bool {
	var gone, replaced []string
	for _, c := range changes {
		if c.old == nil || c.old.isDir() {
			continue
		} else if !c.now.is(c.old.stamp) && c.now.written != c.old.written {
			replaced = append(replaced, c.name)
		}
		isRef := inside(c.name, "refs") || c.name == "HEAD"
		if !isRef && c.name != "packed-refs" && c.name != "index" {
			continue
		}
		switch now := load(path.Join(k.dir, c.name), node{}); {
		case now.data == c.old.data && now.unread == nil, now.unread == errNotKept:
		case now.absent() || now.isDir():
			gone = append(gone, c.name)
		case isRef && !isSoundRef(now.data, objects), c.name == "index" && !isSoundIndex(now.data):
			return true
		case c.name == "packed-refs":
			old, refs := packedRefs(c.old.data), packedRefs(now.data)
			for name, id := range refs {
				if old[name] != id && !objects.has(id) {
					return true
				}
			}
			for name := range old {
				gone = append(gone, name)
			}
			if now.data == "" {
				return true
			}
		}
	}
	// git never touches the description. A tool that rewrites every file does, and so does starting the repository anew.
	if slices.Contains(replaced, "description") && slices.Contains(replaced, "HEAD") {
		return true
	}
	if len(gone) == 0 {
		return false
	}
	// git deletes a ref's log before the ref.
	packed := packedRefs(text(k.dir + "/packed-refs"))
	return slices.ContainsFunc(gone, func(name string) bool {
		log, _ := look(k.dir + "/logs/" + name)
		ref, _ := look(k.dir + "/" + name)
		return packed[name] == "" && log.isFile() && !ref.isFile() && packedRefs(text(k.dir + "/packed-refs"))[name] == ""
	})
}

func isSoundRef(text string, objects *objects) bool {
	return strings.HasPrefix(text, "ref: refs/") || objects.has(strings.TrimSpace(text))
}

// isSoundIndex goes by the checksum, which git may have left as zeros.
func isSoundIndex(data string) bool {
	if len(data) < sha256.Size || !strings.HasPrefix(data, "DIRC") {
		return false
	}
	if short := sha1.Sum([]byte(data[:len(data)-sha1.Size])); strings.HasSuffix(data, string(short[:])) || strings.HasSuffix(data, string(make([]byte, sha1.Size))) {
		return true
	}
	long := sha256.Sum256([]byte(data[:len(data)-sha256.Size]))
	return strings.HasSuffix(data, string(long[:]))
}

// packedRefs returns the ids by name. A line that makes no sense is there too, with an id that no object has.
func packedRefs(text string) map[string]string {
	refs := map[string]string{}
	for line := range strings.Lines(text) {
		if id, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); strings.HasPrefix(name, "refs/") {
			refs[name] = id
		} else if line[0] != '#' && line[0] != '^' {
			refs[line] = "?"
		}
	}
	return refs
}
