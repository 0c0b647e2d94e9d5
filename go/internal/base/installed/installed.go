// Package installed finds the files that ship beside gg's binary: toolchains, guests and the componentizer.
package installed

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/bazelbuild/rules_go/go/runfiles"
)

var open = sync.OnceValues(func() (*runfiles.Runfiles, error) {
	// The real executable rather than argv[0], so that gg may be reached through PATH or a link.
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return runfiles.New(runfiles.ProgramName(binary))
})

// Path returns the real path of the file with the given runfiles path, counted from the repository's root.
func Path(name string) (string, error) {
	path, err := resolve(name)
	if err != nil {
		return "", fmt.Errorf("%s is missing from the gg.runfiles folder, which must lie beside gg's binary", name)
	}
	return path, nil
}

func resolve(name string) (string, error) {
	files, err := open()
	if err != nil {
		return "", err
	}
	path, err := files.Rlocation("gg/" + name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
