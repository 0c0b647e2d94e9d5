package exercism

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/study/task"
)

// pristineDir holds the exercise as its track ships it, less the solution's files, with every test switched on.
const pristineDir = task.CheckDir + "/exercise"

// checkScript takes only the solution from the workspace, so that no other file there can change what the tests do.
// The folder has the exercise's name, from which some build files work out the rest.
const checkScript = `#!/usr/bin/env bash
set -euo pipefail
exercise="$TMPDIR/exercise/"%s
mkdir -p "$exercise"
cp -R "$CHECK/exercise/." "$exercise"
cp -RL --parents -- %s "$exercise"
cd "$exercise"
set -- %s
%s
`

// guarded runs a track's command, and then its ran.
const guarded = `output="$TMPDIR/output"
{
%s
} 2>&1 | tee "$output"
%s || { echo "The tests did not get to their end."; exit 1; }`

// checkTimeoutSecs allows for compiling with an empty cache.
const checkTimeoutSecs = 300

// convert writes the exercise as a task into dir.
func (e *exercise) convert(dir, command string) error {
	if command == "" && e.track.ran != "" {
		command = fmt.Sprintf(guarded, e.track.command, e.track.ran)
	}
	if command = cmp.Or(command, e.track.command); command == "" {
		return fmt.Errorf("gg does not know how to test %s: pass --check COMMAND", cmp.Or(e.track.name, e.files.Solution[0]))
	}
	prompt, err := e.prompt()
	if err != nil {
		return err
	}
	shipped, err := e.shipped()
	if err != nil {
		return err
	}
	out := &output{dir: dir}
	out.write(task.PromptFile, []byte(prompt), 0o644)
	out.write(task.SettingsFile, fmt.Appendf(nil, "version: %d\ncheckTimeoutSecs: %d\n", task.Version, checkTimeoutSecs), 0o644)
	script := fmt.Appendf(nil, checkScript, shell.Word(e.slug), words(e.submitted()), words(e.files.Test), command)
	out.write(path.Join(task.CheckDir, task.CheckScript), script, 0o755)
	for _, name := range shipped {
		data, mode, err := e.read(name)
		if err != nil {
			return err
		}
		if e.isTest(name) {
			data = e.track.enable(data)
		} else {
			out.write(path.Join(task.WorkspaceDir, name), data, mode)
		}
		if !slices.Contains(e.files.Solution, name) {
			out.write(path.Join(pristineDir, name), data, mode)
		}
	}
	for place, name := range e.examples() {
		data, mode, err := e.read(name)
		if err != nil {
			return err
		}
		out.write(path.Join(task.SolutionDir, place), data, mode)
	}
	return out.err
}

// submitted is what the check takes from the workspace.
func (e *exercise) submitted() []string {
	sources := e.track.sources
	others := slices.DeleteFunc(slices.Clone(e.files.Solution), func(name string) bool { return sources != "" && strings.HasPrefix(name, sources+"/") })
	if len(others) < len(e.files.Solution) {
		return append(others, sources+"/")
	}
	return others
}

// prompt joins the exercise's documents in the order that a student reads them. Hints are left out.
func (e *exercise) prompt() (string, error) {
	var parts []string
	for _, name := range []string{"introduction", "introduction.append", "instructions", "instructions.append"} {
		switch text, err := e.text(".docs/" + name + ".md"); {
		case name == "instructions" && err == nil && text == "":
			return "", errors.New(".docs/instructions.md is blank")
		case err != nil && (name == "instructions" || !errors.Is(err, fs.ErrNotExist)):
			return "", err
		case text != "":
			parts = append(parts, text)
		}
	}
	parts = append(parts, "Write your solution in `"+strings.Join(e.submitted(), "`, `")+"`, and keep the names that are already there. "+
		"Tests that you cannot see will be run on it. No other file of yours is used.")
	return strings.Join(parts, "\n\n") + "\n", nil
}

// output is a task's folder in the making. It keeps its first error.
type output struct {
	dir  string
	size int
	err  error
}

func (o *output) write(name string, data []byte, mode fs.FileMode) {
	if o.size += len(data); o.err == nil && o.size > task.MaxBytes {
		o.err = fmt.Errorf("as a task it would take more than %d MiB", task.MaxBytes>>20)
	}
	if file := filepath.Join(o.dir, name); o.err == nil {
		o.err = cmp.Or(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, mode))
	}
}
