package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// OutputRoot is where the operations that read find the saved output of shell commands.
const OutputRoot = "/gg-output"

// outputName spells a path from OutputRoot, if it lies there.
func outputName(path string) (name string, saved bool) {
	if !filepath.IsAbs(path) || len(path) > maxPathBytes || strings.ContainsRune(path, 0) {
		return "", false
	}
	return below(filepath.Clean(path), OutputRoot)
}

func optionalOutputName(path *string) (name string, saved bool) {
	if path == nil {
		return "", false
	}
	return outputName(*path)
}

// inOutput runs a reading operation with the folder of saved output as its workspace.
func inOutput[T any](f *Files, read func(output *Files) (T, error)) (none T, err error) {
	if f.options.OutputDir == "" {
		return none, errNoOutput()
	}
	output, err := Open(f.options.OutputDir, Options{LineCap: f.options.LineCap})
	if errors.Is(err, fs.ErrNotExist) {
		return none, errNoOutput()
	} else if err != nil {
		return none, failure(OutputRoot, err)
	}
	defer output.Close()
	return read(output)
}
