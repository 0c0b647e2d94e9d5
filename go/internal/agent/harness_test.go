package agent_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
)

const dummyKey = "sk-dummy-0123456789"

// trial is a run of a JavaScript agent against a scripted server, with no opening turn unless a test asks for one.
type trial struct {
	testing.TB
	workspace, runs string
	config          *config.Config
	server          *modeltest.Server
	lines           []record.Line
	summary         record.SessionSummary
	// hear, if set, is shown each line as it is written.
	hear    func(record.Line)
	approve sandbox.Approver
	sitting *agent.Sitting
}

func newTrial(t testing.TB, steps ...modeltest.Step) *trial {
	return serve(t, modeltest.Script(steps...))
}

func serve(t testing.TB, answer func(modeltest.Request) modeltest.Step) *trial {
	t.Setenv("OPENAI_API_KEY", dummyKey)
	tr := &trial{TB: t, workspace: t.TempDir(), runs: t.TempDir(), config: config.Default(), server: modeltest.Serve(t, answer)}
	tr.config.Language, tr.config.OpeningTurn = "javascript", config.OpeningTurn{Tree: config.OpeningTree{Depth: 1}}
	tr.config.Model.Name, tr.config.Model.BaseURL = "openai/scripted", tr.server.URL("openai")
	return tr
}

// program returns one of the programs in testdata.
func program(t testing.TB, name string) string {
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		for _, file := range archive.Files {
			if file.Name == name {
				return string(file.Data)
			}
		}
	}
	t.Fatalf("there is no program %q", name)
	return ""
}

// submit is a reply that submits the named programs.
func submit(t testing.TB, names ...string) (step modeltest.Step) {
	for _, name := range names {
		step.Programs = append(step.Programs, program(t, name))
	}
	return step
}

func (tr *trial) write(name, contents string) {
	path := filepath.Join(tr.workspace, name)
	require.NoError(tr, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(tr, os.WriteFile(path, []byte(contents), 0o600))
}

func (tr *trial) options() agent.Options {
	return agent.Options{Runs: tr.runs, Approve: tr.approve, Sitting: tr.sitting, Listener: func(data []byte) {
		line, err := record.Decode(data)
		require.NoError(tr, err)
		tr.lines = append(tr.lines, line)
		if tr.hear != nil {
			tr.hear(line)
		}
	}}
}

func (tr *trial) run(want record.Status) { tr.runUntil(tr.Context(), want) }

func (tr *trial) runUntil(ctx context.Context, want record.Status) {
	run, err := agent.New(ctx, "The task.", tr.workspace, tr.config, tr.options())
	require.NoError(tr, err)
	tr.summary = run.Work(ctx)
	require.Equal(tr, want, tr.summary.Status, tr.summary.Error)
}

func (tr *trial) resume(want record.Status) {
	run, err := agent.Resume(tr.Context(), tr.summary.Run, func(_ *string, settings *config.Config) error {
		settings.MaxTurns = tr.config.MaxTurns
		return nil
	}, tr.options())
	require.NoError(tr, err)
	tr.summary = run.Work(tr.Context())
	require.Equal(tr, want, tr.summary.Status, tr.summary.Error)
}

func (tr *trial) record() string {
	data, err := os.ReadFile(filepath.Join(tr.runs, tr.summary.Run, record.FileName))
	require.NoError(tr, err)
	return string(data)
}

// news returns what the model read in its nth request after its own last submission, receipts aside.
func (tr *trial) news(n int) []string {
	var texts []string
	for _, message := range tr.server.Requests()[n-1].Messages {
		if message.Role == model.Assistant {
			texts = nil
		} else if message.Role == model.User {
			texts = append(texts, strings.Replace(message.Text, "\n----\n", " | ", 1))
		}
	}
	return texts
}

// heard returns the events of one type.
func heard[E record.Event](tr *trial) (events []E) {
	for _, line := range tr.lines {
		if event, ok := line.Event.(E); ok {
			events = append(events, event)
		}
	}
	return events
}

func (tr *trial) errorTypes() (types []string) {
	for _, outcome := range heard[record.TurnOutcome](tr) {
		types = append(types, outcome.ErrorType)
	}
	return types
}
