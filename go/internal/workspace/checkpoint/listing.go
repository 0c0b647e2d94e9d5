package checkpoint

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// listingFile is where gg 0.1 stored the workspace's listing as a run began: a version, and then a listing.
const listingFile = "files.gob"

type listing struct {
	Failure string
	Files   map[string]struct {
		Stamp  stamp
		Digest []byte
	}
	Ignored map[string]bool
}

// adoptListing stores what a run changed before it had checkpoints, so that its summary stays whole. all is the workspace.
func (h *History) adoptListing(run string, all []change) error {
	data, err := os.ReadFile(filepath.Join(run, listingFile))
	if errors.Is(err, fs.ErrNotExist) || len(h.steps) > 0 {
		return nil
	} else if err != nil {
		return err
	}
	var old listing
	decoder := gob.NewDecoder(bytes.NewReader(data))
	if err := errors.Join(decoder.Decode(new(int)), decoder.Decode(&old)); err != nil {
		return fmt.Errorf("%s is damaged: %w", filepath.Join(run, listingFile), err)
	} else if old.Failure != "" {
		return nil
	}
	var listed []change
	unknown := entry{Mode: unix.S_IFREG}
	for _, c := range all {
		was, known := old.Files[c.Path]
		delete(old.Files, c.Path)
		now := c.After
		if now.Kept = false; now.isLink() {
			now.Sum = sha256.Sum256([]byte(now.Target))
		}
		switch {
		case now.isFolder():
		case !known && !old.ignores(c.Path):
			listed = append(listed, change{Path: c.Path, After: now})
		case known && was.Stamp != now.Stamp && !bytes.Equal(was.Digest, now.Sum[:]):
			listed = append(listed, change{c.Path, unknown, now})
		}
	}
	for name := range old.Files {
		listed = append(listed, change{Path: name, Before: unknown})
	}
	return h.add(step{Listed: listed}, nil)
}

func (l listing) ignores(name string) bool {
	return name != "." && (l.Ignored[name] || path.Base(name) == ".git" || l.ignores(path.Dir(name)))
}
