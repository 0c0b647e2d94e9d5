// Package released_test holds gg to its releases: their programs still run, and what they stored still opens.
// It knows gg by its command line and its stored formats, so that it does not change when the code is rearranged.
package released_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var freeze = flag.String("freeze", "", "have $GG write the fixtures of the release in this `folder`, in place of checking them")

// releases returns the folder of each release's fixtures.
func releases(t *testing.T) []string {
	if *freeze != "" {
		return []string{*freeze}
	}
	folders, err := filepath.Glob(fromRoot(t, "gates/released/testdata/*"))
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	return folders
}

func fromRoot(t *testing.T, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	path, err := filepath.Abs(filepath.Join("../..", path))
	require.NoError(t, err)
	return path
}

// environment has no key, and no path of the machine's but those that gg is found by.
func environment(t *testing.T) []string {
	binary := fromRoot(t, os.Getenv("GG"))
	runfiles := binary + ".runfiles"
	if !filepath.IsAbs(os.Getenv("GG")) {
		runfiles = fromRoot(t, "..")
	}
	return []string{"GG=" + binary, "PATH=" + filepath.Dir(binary) + ":/usr/bin:/bin", "RUNFILES_DIR=" + runfiles}
}

func gg(t *testing.T, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), fromRoot(t, os.Getenv("GG")), args...)
	command.Env = append(environment(t), "TMPDIR="+os.TempDir())
	return command
}

// arms returns the ids of those that gg was built with.
func arms(t *testing.T) (ids []string) {
	out, err := gg(t, "languages", "--json").Output()
	require.NoError(t, err)
	var languages []struct{ ID string }
	require.NoError(t, json.Unmarshal(out, &languages))
	for _, language := range languages {
		ids = append(ids, language.ID)
	}
	require.NotEmpty(t, ids)
	return ids
}

func TestScripts(t *testing.T) {
	built := arms(t)
	for _, release := range releases(t) {
		params := testscript.Params{
			Dir: filepath.Join(release, "scripts"),
			Setup: func(env *testscript.Env) error {
				env.Vars = append(env.Vars, environment(t)...)
				env.Setenv("PYTHON", fromRoot(t, os.Getenv("PYTHON")))
				return nil
			},
			Condition: func(condition string) (bool, error) {
				if id, ok := strings.CutPrefix(condition, "arm:"); ok {
					return slices.Contains(built, id), nil
				} else if condition != "freezing" {
					return false, fmt.Errorf("there is no condition %q", condition)
				}
				return *freeze != "", nil
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"exits": exits, "replies": replies, "stored": stored(release), "resumes": resumes, "keeps": keeps, "page": page,
			},
		}
		if *freeze != "" {
			params.WorkdirRoot = neutralRoot
			require.NoError(t, os.Mkdir(neutralRoot, 0o700))
			t.Cleanup(func() { require.NoError(t, os.RemoveAll(neutralRoot)) })
		}
		t.Run(filepath.Base(release), func(t *testing.T) { testscript.Run(t, params) })
	}
}

// exits CODE COMMAND ARG...: runs a command that must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, not %s", code, args[0])
	}
}

// replies LANGUAGE: makes replies.jsonl of the files replies/AGENT/N. One that ends in .calls has a tool and its arguments on each line.
func replies(ts *testscript.TestScript, _ bool, args []string) {
	paths, err := filepath.Glob(ts.MkAbs("replies/*/*"))
	ts.Check(err)
	lines := []object{{"type": "session_started", "version": 1, "task": "Do as the script says.", "language": args[0]}}
	for _, path := range paths {
		reply := object{"type": "reply", "agent": filepath.Base(filepath.Dir(path)), "turn": 1, "programs": []string{ts.ReadFile(path)}}
		if filepath.Ext(path) == ".calls" {
			var calls []object
			for line := range strings.Lines(ts.ReadFile(path)) {
				name, arguments, _ := strings.Cut(strings.TrimSpace(line), " ")
				calls = append(calls, object{"name": name, "arguments": arguments})
			}
			reply["programs"], reply["calls"] = nil, calls
		}
		lines = append(lines, reply)
	}
	ts.Check(writeLines(ts.MkAbs("replies.jsonl"), lines...))
}

type object = map[string]any

func writeLines(path string, lines ...object) error {
	var text []byte
	for _, line := range lines {
		encoded, err := json.Marshal(line)
		if err != nil {
			return err
		}
		text = append(append(text, encoded...), '\n')
	}
	return os.WriteFile(path, text, 0o600)
}
