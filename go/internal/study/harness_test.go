package study_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/study"
	"example.com/gg/internal/study/results"
)

const (
	solve  = `import { files, session } from "gg"; files.writeFile("answer", "42"); session.finish("Done.");`
	giveUp = `import { session } from "gg"; session.finish("No.");`
	dawdle = `import { views } from "gg"; views.openText("note", "thinking");`
	// priced makes a call with oneUnit cost 1.
	priced = "prices: {input: 1000, output: 0}"
)

var oneUnit = model.Usage{Input: 1000}

// bench is a folder with the tasks a, b and c, each passed by writing 42 to the file answer.
type bench struct {
	*testing.T
	dir, out string
}

func newBench(t *testing.T) *bench {
	t.Setenv("OPENAI_API_KEY", "dummy")
	t.Setenv("OPENAI_BASE_URL", "")
	b := &bench{T: t, dir: filepath.Join(t.TempDir(), "my [étude]"), out: filepath.Join(t.TempDir(), "out")}
	for _, name := range []string{"a", "b", "c"} {
		b.write("tasks/"+name+"/prompt.md", "Answer question "+name+".")
		b.write("tasks/"+name+"/check/run.sh", `test "$(cat answer)" = 42`)
	}
	return b
}

func (b *bench) write(name, text string) string {
	path := filepath.Join(b.dir, name)
	require.NoError(b, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(b, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// record gives the model replay/replies one program for a task.
func (b *bench) record(task, language, program string) {
	reply, err := json.Marshal(map[string]any{"type": "reply", "turn": 1, "programs": []string{program}})
	require.NoError(b, err)
	b.write("replies/"+task+"/"+language+".jsonl", `{"type": "session_started", "version": 1}`+"\n"+string(reply)+"\n")
}

func (b *bench) load(lines ...string) (*study.Plan, error) {
	return study.Load(b.Context(), b.write("study.yaml", strings.Join(lines, "\n")), 0)
}

// plan is a study of every task in JavaScript alone.
func (b *bench) plan(lines ...string) *study.Plan {
	plan, err := b.load(append(lines, "tasks: [tasks/*]", "languages: [javascript]", "control: false")...)
	require.NoError(b, err)
	return plan
}

func (b *bench) run(ctx context.Context, plan *study.Plan, options study.Options) *study.Outcome {
	options.Dir = b.out
	outcome, err := plan.Run(ctx, options)
	require.NoError(b, err)
	return outcome
}

// verdicts gives those in the folder, in the order of their ids.
func (b *bench) verdicts() (all []string) {
	folder, err := results.Open(b.out)
	require.NoError(b, err)
	for _, result := range folder.Trials {
		all = append(all, result.Task+" "+string(result.Verdict))
	}
	return all
}

func served(server *modeltest.Server, name string, more ...string) string {
	return "{" + strings.Join(append(more, "name: openai/"+name, "baseUrl: '"+server.URL("openai")+"'"), ", ") + "}"
}

func submit(program string) modeltest.Step {
	return modeltest.Step{Programs: []string{program}, Usage: oneUnit}
}

func asks(request modeltest.Request, task string) bool {
	return strings.Contains(string(request.Body), "Answer question "+task+".")
}

// firstTurn reports whether the model has yet to dawdle in this trial.
func firstTurn(request modeltest.Request) bool {
	return !strings.Contains(string(request.Body), `\\\"thinking\\\"`)
}
