package installed

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// extra is a part of gg that a package manager installs apart from the binary, or not at all. tools/release writes the list.
type extra struct {
	// Name is an arm's id, or that of a library.
	Name string
	// Paths are the runfiles that it holds, and Folder is where they lie, from the binary's own.
	Paths  []string
	Folder string
	// Install is what a person installs to get it.
	Install string
}

// extras lists those of a packaged gg. It is nil for any other, which has all that it was built with.
var extras = sync.OnceValues(func() (list []extra, _ error) {
	data, err := os.ReadFile(binary() + ".extras.json")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err != nil {
		return nil, fmt.Errorf("gg's list of extras is damaged, so install gg again: %w", err)
	}
	return list, nil
})

func (e extra) path(name string) string { return filepath.Join(filepath.Dir(binary()), e.Folder, name) }

func (e extra) holds(name string) bool {
	return slices.ContainsFunc(e.Paths, func(path string) bool { return strings.HasPrefix(name+"/", path+"/") })
}

// Missing says what to install for the arm or library with this name. It is "" if nothing need be.
func Missing(name string) string {
	list, _ := extras() // Path reports it
	for _, e := range list {
		if e.Name == name && slices.ContainsFunc(e.Paths, func(path string) bool {
			_, err := os.Stat(e.path(path))
			return err != nil
		}) {
			return e.Install
		}
	}
	return ""
}

// Folders are those that gg loads machine code from, or would once an extra is installed.
func Folders() []string {
	list, _ := extras()
	if list == nil {
		return []string{binary() + ".runfiles"}
	}
	folders := []string{filepath.Dir(binary())}
	for _, e := range list {
		folders = append(folders, e.path(""))
	}
	return folders
}
