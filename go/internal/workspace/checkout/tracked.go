package checkout

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/gg/internal/base/recent"
)

// Tracked is the paths in an index, from the checkout's top and in order.
type Tracked []string

// Has reports whether git tracks a path, or something below it.
func (t Tracked) Has(path string) bool {
	if _, found := slices.BinarySearch(t, path); found {
		return true
	}
	i, _ := slices.BinarySearch(t, path+"/")
	return i < len(t) && strings.HasPrefix(t[i], path+"/")
}

type listing struct {
	of    stamp
	paths Tracked
}

// listings are by git directory, so that git is asked once for each version of an index. Only a few long ones are kept.
var shortListings, longListings = recent.Cache[string, listing]{Size: 128}, recent.Cache[string, listing]{Size: 4}

const maxShortListing = 1 << 20

// Tracked returns nothing if git is missing, or cannot read the index.
func (c *Checkout) Tracked(ctx context.Context) Tracked {
	now := listing{of: stampOf(c.Own + "/index")}
	for _, listings := range []*recent.Cache[string, listing]{&shortListings, &longListings} {
		if known, found := listings.Get(c.Own); found && known.of == now.of {
			return known.paths
		}
	}
	config := "[core]\nrepositoryformatversion = 1\n"
	if format, _ := c.ownSetting(ctx, "extensions", "objectformat"); format == "sha256" {
		config += "[extensions]\nobjectformat = sha256\n"
	}
	inStandIn(config, func(s standIn) {
		if room := int64(maxIndexBytes); s.take(c.Own, "index", &room) {
			for _, name := range sharedIndexes(c.Own) {
				s.take(c.Own, name, &room)
			}
			now.paths = s.git(ctx, s.alone(), "ls-files", "-z")
		}
	})
	listings, size := &shortListings, 0
	for _, path := range now.paths {
		if size += len(path); size > maxShortListing {
			listings = &longListings
		}
	}
	if slices.Sort(now.paths); ctx.Err() == nil {
		listings.Put(c.Own, now)
	}
	return now.paths
}

// sharedIndexes names the files that may hold the rest of a split index.
func sharedIndexes(gitDir string) []string {
	const maxEntries = 1000
	dir, err := os.Open(gitDir + "/") // the slash makes opening a FIFO fail
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(maxEntries)
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, "sharedindex.") })
}

// take copies a file into the stand-in, where no program can swap it for a link, if there is room for it.
func (s standIn) take(dir, name string, room *int64) bool {
	file, info, err := Open(dir + "/" + name)
	if err != nil {
		return false
	}
	defer file.Close()
	if info.Size() > *room {
		return false
	}
	*room -= info.Size()
	copied, err := os.Create(s.path(name))
	if err != nil {
		return false
	}
	_, err = io.CopyN(copied, file, info.Size())
	return copied.Close() == nil && err == nil
}
