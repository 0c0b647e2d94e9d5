// Package installed finds the files that ship beside gg's binary: toolchains, guests and the componentizer.
package installed

import (
	"fmt"
	"path/filepath"

	"github.com/bazelbuild/rules_go/go/runfiles"
)

// Path returns the real path of the file with the given runfiles path, counted from the repository's root.
func Path(name string) (string, error) {
	path, err := runfiles.Rlocation("gg/" + name)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", fmt.Errorf("%s is missing from the gg.runfiles folder, which must lie beside gg's binary", name)
	}
	return path, nil
}
