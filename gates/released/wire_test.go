package released_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// wireSettings leave the root the only slot, so that nobody works on the issues that it files.
const wireSettings = `
maxTurns: 1
maxParallel: 1
roster: [builder, critic, tester]
profiles: {builder: {}, critic: {}, tester: {}}
openingTurn: {tree: {included: false}, modules: [], functions: []}
`

// program is one of wire.txtar, which names it ARM/MODULE.EXT.
type program struct{ arm, module, source string }

func wirePrograms(t *testing.T, release string) (programs []program) {
	archive, err := txtar.ParseFile(filepath.Join(release, "wire.txtar"))
	require.NoError(t, err)
	built := arms(t)
	for _, file := range archive.Files {
		if arm, name := path.Split(file.Name); slices.Contains(built, path.Clean(arm)) {
			programs = append(programs, program{path.Clean(arm), strings.TrimSuffix(name, path.Ext(name)), string(file.Data)})
		}
	}
	require.NotEmpty(t, programs)
	return programs
}

// transcript runs a program as a run's one turn. It lists the calls, how the program ended, and the files that it wrote.
func (p program) transcript(t *testing.T) string {
	if slices.Contains(inProcess, p.module) {
		return p.transcriptInProcess(t)
	}
	dir, workspace := t.TempDir(), t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "skills"), 0o700))
	for name, text := range map[string]string{"gg.yaml": wireSettings, "skills/review.md": "---\nname: review\ndescription: How to.\n---\nRead it twice."} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	require.NoError(t, writeLines(filepath.Join(dir, "replies.jsonl"),
		object{"type": "session_started", "version": 1, "task": "Call.", "language": p.arm},
		object{"type": "reply", "turn": 1, "programs": []string{p.source}}))
	if p.module == "board" {
		git := exec.CommandContext(t.Context(), "sh", "-c", "git init && git -c user.name=gg -c user.email=gg@example.com commit --allow-empty -m Start")
		git.Dir, git.Env = workspace, environment(t)
		require.NoError(t, git.Run())
	}
	var complaint bytes.Buffer
	run := gg(t, "run", "--json", "--model", "replay/replies.jsonl", "--config", "gg.yaml", "--skills", "skills", "--runs", "runs", "--workspace", workspace)
	run.Dir, run.Stderr = dir, &complaint
	record, _ := run.Output() // most runs end at their ceiling
	require.Contains(t, []int{0, 3}, run.ProcessState.ExitCode(), complaint.String())
	lines, err := parse(record)
	require.NoError(t, err)

	var text strings.Builder
	for _, l := range lines {
		switch {
		case l.Agent != "root":
		case l.Type == "api_call":
			fmt.Fprintf(&text, "%s(%s)", l.ID, l.Args)
		case l.Type == "api_result":
			fmt.Fprintln(&text, strings.TrimRight(" "+l.Code, " "))
		case l.Type == "code_execution" && l.Source != "":
			fmt.Fprintln(&text, "reran", l.Source)
		case l.Type == "code_execution" && !l.OK:
			fmt.Fprintln(&text, "failed:", l.Error)
		case l.Type == "agent_ended":
			fmt.Fprintln(&text, "finished with", l.Summary)
		}
	}
	require.NoError(t, fs.WalkDir(os.DirFS(workspace), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(workspace, name))
		fmt.Fprintf(&text, "wrote %s %q\n", name, data)
		return err
	}))
	return text.String()
}

// unset matches the arguments that a program leaves out.
var unset = regexp.MustCompile(`^((, )?(null|false|\[\]))+$`)

// withoutNewArguments drops from each call the unset arguments that it has beyond those of the release.
func withoutNewArguments(want, got string) string {
	wanted, lines := strings.Split(want, "\n"), strings.Split(got, "\n")
	for i := range min(len(wanted), len(lines)) {
		end := max(strings.LastIndex(wanted[i], ")"), 0)
		rest, sameStart := strings.CutPrefix(lines[i], wanted[i][:end])
		if more, sameEnd := strings.CutSuffix(rest, wanted[i][end:]); sameStart && sameEnd && unset.MatchString(more) {
			lines[i] = wanted[i]
		}
	}
	return strings.Join(lines, "\n")
}

// wanted is what every arm's program for the module did in the release.
func (p program) wanted(t *testing.T, release string) string {
	path := filepath.Join(release, "wire", p.module+".txt")
	if _, err := os.Stat(path); err != nil && *freeze != "" {
		require.NoError(t, os.WriteFile(path, []byte(p.transcript(t)), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(want)
}

func TestWirePrograms(t *testing.T) {
	for _, release := range releases(t) {
		for _, p := range wirePrograms(t, release) {
			t.Run(path.Join(filepath.Base(release), p.arm, p.module), func(t *testing.T) {
				want := p.wanted(t, release)
				t.Parallel()
				assert.Equal(t, want, withoutNewArguments(want, p.transcript(t)))
			})
		}
	}
}

func TestTheGateCatchesAChangedCall(t *testing.T) {
	release := releases(t)[0]
	programs := wirePrograms(t, release)
	p := programs[slices.IndexFunc(programs, func(p program) bool { return p.module == "shell" })]
	want := p.wanted(t, release)
	p.source = strings.ReplaceAll(p.source, "20.5", "20.0")
	assert.Equal(t, strings.ReplaceAll(want, "20.5", "20"), withoutNewArguments(want, p.transcript(t)))
	assert.Contains(t, want, "20.5")
	assert.Equal(t, "f(1)\ng(1, 50)", withoutNewArguments("f(1)\ng(1)", "f(1, null, false)\ng(1, 50)"))
}
