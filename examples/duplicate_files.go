// Finds the workspace's files that have the same contents, and writes the groups to duplicates.md, largest waste first.
package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gg/files"
	"gg/views"
)

type contents struct {
	size   int64
	digest [sha256.Size]byte
}

func read(path string) (contents, error) {
	file, err := os.Open(path)
	if err != nil {
		return contents{}, err
	}
	defer file.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	return contents{size, [sha256.Size]byte(hash.Sum(nil))}, err
}

func main() {
	copies := map[contents][]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		found, err := read(path)
		copies[found] = append(copies[found], path)
		return err
	})
	if err != nil {
		panic(err)
	}
	maps.DeleteFunc(copies, func(c contents, paths []string) bool { return c.size == 0 || len(paths) < 2 })

	waste := func(c contents) int64 { return c.size * int64(len(copies[c])-1) }
	report := "# Duplicate files\n\n| Bytes wasted | Files |\n| ---: | --- |\n"
	for _, c := range slices.SortedFunc(maps.Keys(copies), func(a, b contents) int {
		return cmp.Or(cmp.Compare(waste(b), waste(a)), cmp.Compare(copies[a][0], copies[b][0]))
	}) {
		report += fmt.Sprintf("| %d | %s |\n", waste(c), strings.Join(copies[c], ", "))
	}
	if _, err := files.WriteFile("duplicates.md", report); err != nil {
		panic(err)
	}
	if err := views.OpenText("duplicates", fmt.Sprintf("Groups of equal files: %d. See duplicates.md.", len(copies))); err != nil {
		panic(err)
	}
}
