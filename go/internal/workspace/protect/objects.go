package protect

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"io"
	"os"
	"path"
	"slices"
	"sort"
	"strings"

	"example.com/gg/internal/workspace/checkout"
)

// isObject reports whether a file is a loose object or a part of a pack.
func isObject(folder, name string) bool {
	if folder == "objects/pack" {
		return !strings.HasPrefix(name, ".") && slices.Contains([]string{".pack", ".idx", ".promisor", ".mtimes"}, path.Ext(name))
	}
	return path.Dir(folder) == "objects" && (len(name) == 38 || len(name) == 62) && !strings.HasPrefix(name, "tmp")
}

// restoreObjects puts back the files that were altered, and those that went with an object that is now nowhere else.
// It returns an error, which may be nil, for each.
func (k *historyKeeper) restoreObjects(changes []change, objects *objects) (errs []error) {
	restore := func(c change) {
		contents, err := c.old.copy.contents()
		if err == nil {
			err = k.write(path.Join(k.dir, c.name), contents, c.old.mode)
		}
		errs = append(errs, err)
	}
	var loose []change
	packs := map[string][]change{}
	for _, c := range changes {
		switch {
		case c.old == nil || c.old.copy == nil:
		case c.now.mode != 0:
			if (c.old.copy.file != nil || c.now.size != c.old.size) && !c.old.copy.matches(path.Join(k.dir, c.name)) {
				restore(c)
			}
		case path.Dir(c.name) == "objects/pack":
			name := strings.TrimSuffix(path.Base(c.name), path.Ext(c.name))
			packs[name] = append(packs[name], c)
		default:
			loose = append(loose, c)
		}
	}
	for name, parts := range packs {
		if index := k.folders["objects/pack"][name+".idx"]; index == nil || !objects.hasAll(index.copy) {
			for _, c := range parts {
				restore(c)
			}
			objects.close()
		}
	}
	for _, c := range loose {
		if !objects.holds(path.Base(path.Dir(c.name)) + path.Base(c.name)) {
			restore(c)
		}
	}
	return errs
}

// objects says which of them a git directory has now.
type objects struct {
	dir     string
	indexes []*packIndex
	files   []*os.File
}

// has is holds, but gives the benefit of the doubt to a repository that borrows objects or keeps them elsewhere.
func (o *objects) has(id string) bool {
	if _, err := hex.DecodeString(id); err != nil || len(id) != 40 && len(id) != 64 {
		return false
	}
	if o.holds(id) || exists(o.dir+"/objects/info/alternates") {
		return true
	}
	o.close() // a pack may have come meanwhile
	found, _ := look(o.dir + "/objects")
	return found.isLink() || o.holds(id)
}

func (o *objects) holds(id string) bool {
	raw, _ := hex.DecodeString(id)
	return exists(o.dir+"/objects/"+id[:2]+"/"+id[2:]) || o.packed(raw)
}

func (o *objects) packed(id []byte) bool {
	if o.indexes == nil {
		o.indexes = []*packIndex{}
		for _, entry := range list(o.dir + "/objects/pack") {
			if name, isIndex := strings.CutSuffix(o.dir+"/objects/pack/"+entry.Name(), ".idx"); isIndex && exists(name+".pack") {
				if file, info, err := checkout.Open(name + ".idx"); err == nil {
					o.files, o.indexes = append(o.files, file), append(o.indexes, readIndex(io.NewSectionReader(file, 0, info.Size())))
				}
			}
		}
	}
	return slices.ContainsFunc(o.indexes, func(index *packIndex) bool { return index.has(id) })
}

// hasAll reports whether every object of a pack is there, by a copy of its index.
func (o *objects) hasAll(kept *copied) bool {
	contents, err := kept.contents()
	if err != nil {
		return false
	}
	index := readIndex(contents)
	for i := range index.count() {
		if id := index.id(i); !o.packed(id) && !o.holds(hex.EncodeToString(id)) {
			return false
		}
	}
	return index.count() > 0
}

func (o *objects) close() {
	for _, file := range o.files {
		_ = file.Close()
	}
	o.indexes, o.files = nil, nil
}

const (
	indexMagic = "\xfftOc\x00\x00\x00\x02"
	// indexHead is the magic, and how many ids start with each byte or a lower one.
	indexHead = len(indexMagic) + 256*4
	// maxSeeks is how many ids are read one by one, before all of them are.
	maxSeeks = 2000
)

// packIndex is the sorted list of a pack's objects. One of a format that is not known lists none.
type packIndex struct {
	source       io.ReaderAt
	head         [indexHead]byte
	width, seeks int
	ids          []byte
}

func readIndex(file *io.SectionReader) *packIndex {
	x := &packIndex{source: file, width: 20}
	_, err := file.ReadAt(x.head[:], 0)
	rest := file.Size() - int64(indexHead)
	if err != nil || !bytes.HasPrefix(x.head[:], []byte(indexMagic)) || int64(x.count())*28 > rest {
		return &packIndex{}
	}
	// Each object has its id and from 8 to 16 bytes more, and two checksums follow.
	if rest >= int64(x.count())*40+64 {
		x.width = 32
	}
	return x
}

func (x *packIndex) upTo(first int) int {
	if first < 0 {
		return 0
	}
	return int(binary.BigEndian.Uint32(x.head[len(indexMagic)+4*first:]))
}

func (x *packIndex) count() int { return x.upTo(255) }

func (x *packIndex) id(i int) []byte {
	if x.seeks++; x.seeks == maxSeeks {
		x.ids = make([]byte, x.count()*x.width)
		_, _ = x.source.ReadAt(x.ids, int64(indexHead))
	}
	if x.ids != nil {
		return x.ids[i*x.width:][:x.width]
	}
	id := make([]byte, x.width)
	_, _ = x.source.ReadAt(id, int64(indexHead+i*x.width))
	return id
}

func (x *packIndex) has(id []byte) bool {
	if len(id) != x.width {
		return false
	}
	from, to := x.upTo(int(id[0])-1), min(x.upTo(int(id[0])), x.count())
	_, found := sort.Find(max(to-from, 0), func(i int) int { return bytes.Compare(id, x.id(from+i)) })
	return found
}
