package exercism

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/gg/internal/study/task"
	"example.com/gg/internal/text/textfile"
)

const (
	configFile   = ".meta/config.json"
	maxTextBytes = 1 << 20
)

// unshipped are the folders at an exercise's top that a student does not get, or that a tool has left there.
var unshipped = []string{".meta", ".docs", ".approaches", ".articles", ".exercism", ".git", "node_modules", "target", "build", "__pycache__"}

// exercise is an exercise's folder, open for reading. No path or symlink leads out of it.
type exercise struct {
	root  *os.Root
	slug  string
	track track
	files struct{ Solution, Test, Example, Exemplar, Editor []string }
}

func openExercise(dir string) (_ *exercise, err error) {
	e := &exercise{slug: filepath.Base(dir)}
	if e.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	if err := e.configure(); err != nil {
		return nil, errors.Join(err, e.root.Close())
	}
	e.track = trackOf(trackName(dir), e.files.Solution)
	return e, nil
}

func (e *exercise) configure() error {
	text, err := e.text(configFile)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), &struct{ Files any }{&e.files}); err != nil {
		return fmt.Errorf("%s is not valid: %w", configFile, err)
	}
	f := &e.files
	for _, list := range [][]string{f.Solution, f.Test, f.Example, f.Exemplar, f.Editor} {
		for i, name := range list {
			if list[i] = path.Clean(name); !filepath.IsLocal(name) || list[i] == "." {
				return fmt.Errorf("%s names %q, which is not a file inside the exercise", configFile, name)
			}
		}
	}
	f.Example = append(f.Example, f.Exemplar...)
	switch {
	case len(f.Solution) == 0:
		return errors.New(configFile + " has no files.solution")
	case len(f.Test) == 0:
		return errors.New(configFile + " has no files.test")
	}
	for _, name := range f.Test {
		if slices.Contains(f.Solution, name) {
			return fmt.Errorf("%s is both solution and test, so the tests cannot be hidden", name)
		} else if _, err := e.root.Stat(name); err != nil {
			return fmt.Errorf("its test file %s cannot be read: %w", name, errors.Unwrap(err))
		}
	}
	return nil
}

// trackName is the slug of the track whose exercises/KIND/ holds dir, or "".
func trackName(dir string) string {
	var config struct{ Slug string }
	if exercises := filepath.Dir(filepath.Dir(dir)); filepath.Base(exercises) == "exercises" {
		file := filepath.Join(filepath.Dir(exercises), "config.json")
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			text, _ := textfile.Read(file, maxTextBytes)
			_ = json.Unmarshal([]byte(text), &config) // without it, the files' extensions decide
		}
	}
	if !regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`).MatchString(config.Slug) {
		return ""
	}
	return config.Slug
}

// name is the task's. It starts with the track's, since tracks share their exercises' slugs.
func (e *exercise) name() string {
	if e.track.name == "" {
		return e.slug
	}
	return e.track.name + "-" + e.slug
}

func (e *exercise) read(name string) ([]byte, fs.FileMode, error) {
	info, err := e.root.Stat(name)
	switch {
	case err != nil:
		return nil, 0, fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, 0, errors.New(name + " is not a regular file")
	case info.Size() > task.MaxBytes:
		return nil, 0, fmt.Errorf("%s takes more than %d MiB", name, task.MaxBytes>>20)
	}
	data, err := e.root.ReadFile(name)
	return data, 0o644 | info.Mode()&0o111, err
}

func (e *exercise) text(name string) (string, error) {
	data, _, err := e.read(name)
	if err != nil {
		return "", err
	}
	text, err := textfile.ReadFrom(strings.NewReader(string(data)), name, maxTextBytes)
	return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), err
}

// shipped lists the files that a student gets, tests included.
func (e *exercise) shipped() ([]string, error) {
	names := slices.Concat(e.files.Test, e.files.Editor)
	err := fs.WalkDir(e.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(unshipped, name):
			return fs.SkipDir
		case len(names) > task.MaxFiles:
			return fmt.Errorf("it has more than %d files", task.MaxFiles)
		case !entry.IsDir() && !slices.Contains(unshipped, name):
			names = append(names, name)
		}
		return nil
	})
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(e.files.Example, name) })
	return slices.Compact(slices.Sorted(slices.Values(names))), err
}

// isTest also goes by the name, since tracks keep cases in files that they list under editor, or do not list.
func (e *exercise) isTest(name string) bool {
	looksLikeOne := regexp.MustCompile(`^(tests|src/test)/|(^|/)test_[^/]*$|(_test|\.test|\.spec|Tests?)\.\w+$`)
	return slices.Contains(e.files.Test, name) || !slices.Contains(e.files.Solution, name) && looksLikeOne.MatchString(name)
}

// examples gives, for each place in the workspace, the example's file that belongs there.
// An example takes the place of the solution's file of the same name, or else of the first free one with its extension.
func (e *exercise) examples() map[string]string {
	placed := map[string]string{}
	rest := slices.Clone(e.files.Example)
	// Rust keeps the example's dependencies here, unlisted.
	const cargo = ".meta/Cargo-example.toml"
	if _, err := e.root.Stat(cargo); err == nil && len(rest) > 0 && !slices.Contains(rest, cargo) {
		rest = append(rest, cargo)
	}
	for _, likeness := range []func(string) string{path.Base, path.Ext} {
		rest = slices.DeleteFunc(rest, func(example string) bool {
			i := slices.IndexFunc(e.files.Solution, func(name string) bool { return placed[name] == "" && likeness(name) == likeness(example) })
			if i >= 0 {
				placed[e.files.Solution[i]] = example
			}
			return i >= 0
		})
	}
	for _, example := range rest {
		place := path.Join(path.Dir(e.files.Solution[0]), path.Base(example))
		placed[place] = cmp.Or(placed[place], example)
	}
	return placed
}
