package language

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// maxKept is how many builds are kept, of all arms. Those that were used last stay.
const maxKept = 32

// exportsFile lies in a kept build, beside what the toolchain made.
const exportsFile = "gg-exports.json"

// BuildOnce fills a Lasting module's folder from the build that an earlier launch kept, or else builds it and keeps that.
// trees are those of its toolchain. Keeping a build only saves time, so no failure of it is told.
func (c *Context) BuildOnce(module Module, trees []Tree, build func() ([]Export, error)) ([]Export, error) {
	if !module.Lasting {
		return build()
	}
	path, err := keptPath(module, trees)
	if err != nil {
		return build()
	}
	if exports, err := restore(c, module, path); err == nil {
		return exports, nil
	}
	exports, err := build()
	if err == nil {
		_ = keep(c, module, exports, path)
	}
	return exports, err
}

// keptPath is where a module's build is kept, as a zip file, whose checksums show any damage. Its name is a digest of the
// module, of gg's binary and of the toolchain, so no other gg ever reads it.
func keptPath(module Module, trees []Tree) (string, error) {
	caches, cachesErr := os.UserCacheDir()
	binary, err := os.Executable()
	makers, digest := []string{binary}, sha256.New()
	for _, tree := range trees {
		dir, missing := tree.Locate()
		makers, err = append(makers, dir+"/"+tree.Marker), errors.Join(err, missing)
	}
	for _, path := range makers {
		var stat syscall.Stat_t
		err = errors.Join(err, cachesErr, syscall.Stat(path, &stat))
		fmt.Fprintf(digest, "%q %d %d %v\n", path, stat.Ino, stat.Size, stat.Mtim)
	}
	fmt.Fprintf(digest, "%q\n%s", module.File(), module.Source)
	return filepath.Join(caches, "gg", "modules", fmt.Sprintf("%x.zip", digest.Sum(nil))), err
}

// restore fills a module's folder from a kept build.
func restore(ctx *Context, module Module, path string) (exports []Export, _ error) {
	kept, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer kept.Close()
	dir, dirErr := ctx.Dir()
	listed, err := fs.ReadFile(kept, exportsFile)
	if err := errors.Join(dirErr, err, json.Unmarshal(listed, &exports), ctx.ResetModule(module.Key)); err != nil {
		return nil, err
	}
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return exports, os.CopyFS(filepath.Join(dir, ModuleDir(module.Key)), kept)
}

// keep stores a module's folder, and drops the builds that are too many.
func keep(ctx *Context, module Module, exports []Export, path string) error {
	dir, dirErr := ctx.Dir()
	listed, err := json.Marshal(exports)
	if err := errors.Join(dirErr, err, ctx.WriteFile(ModuleDir(module.Key)+"/"+exportsFile, listed)); err != nil {
		return err
	}
	var packed bytes.Buffer
	archive, folder := zip.NewWriter(&packed), filepath.Dir(path)
	if err := errors.Join(archive.AddFS(os.DirFS(filepath.Join(dir, ModuleDir(module.Key)))), archive.Close(), os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	// One that is half written is no zip file, and is built again.
	if err := os.WriteFile(path, packed.Bytes(), 0o600); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	var all []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			all = append(all, info)
		}
	}
	slices.SortFunc(all, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range all[min(len(all), maxKept):] {
		err = errors.Join(err, os.Remove(filepath.Join(folder, old.Name())))
	}
	return err
}
