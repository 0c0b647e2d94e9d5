package agent_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

// play is a trial of many agents, from an archive in testdata/delegation. That holds the settings (gg.yaml), the root's
// summary (want), and as TASK/N the nth reply since the last Task that an agent read.
type play struct {
	*trial
	files map[string]string
}

func newPlay(t *testing.T, name string) play {
	archive, err := txtar.ParseFile("testdata/delegation/" + name + ".txtar")
	require.NoError(t, err)
	p := play{files: map[string]string{}}
	for _, file := range archive.Files {
		p.files[file.Name] = string(file.Data)
	}
	p.trial = serve(t, func(request modeltest.Request) modeltest.Step {
		if source, ok := p.files[cue(request)]; ok {
			return modeltest.Step{Programs: []string{source}}
		}
		return modeltest.Step{Status: http.StatusBadRequest, Body: `{"error":{"message":"there is no ` + cue(request) + `"}}`}
	})
	settings := filepath.Join(t.TempDir(), "gg.yaml")
	require.NoError(t, os.WriteFile(settings, []byte(p.files["gg.yaml"]), 0o600))
	require.NoError(t, p.config.Load(config.Source{Path: settings}))
	return p
}

func cue(request modeltest.Request) string {
	task, n := "", 0
	for _, message := range request.Messages {
		if body, ok := strings.CutPrefix(message.Text, "Task\n----\n"); ok {
			task, n = strings.Replace(body, "The task.", "root", 1), 1
		} else if message.Role == model.Assistant {
			n++
		}
	}
	return fmt.Sprintf("%s/%d", task, n)
}

func (p play) expectSummary() {
	for _, execution := range heard[record.CodeExecution](p.trial) {
		assert.Empty(p, execution.Error)
	}
	assert.Equal(p, strings.TrimSpace(p.files["want"]), strings.TrimSpace(p.summary.Summary))
}

func (p play) perform() play {
	p.hear = func(line record.Line) {
		if execution, ok := line.Event.(record.CodeExecution); ok {
			assert.Empty(p, execution.Error, line.Agent)
		}
	}
	p.run(record.Completed)
	p.expectSummary()
	return p
}

// asked returns the last request that had this cue.
func (p play) asked(want string) modeltest.Request {
	for _, request := range slices.Backward(p.server.Requests()) {
		if cue(request) == want {
			return request
		}
	}
	p.Fatalf("nobody asked for %s", want)
	return modeltest.Request{}
}

func TestSubagents(t *testing.T) {
	for _, name := range []string{"spawn", "message", "slots", "mixed"} {
		t.Run(name, func(t *testing.T) { newPlay(t, name).perform() })
	}
}

func TestDelegationErrors(t *testing.T) {
	p := newPlay(t, "errors").perform()
	assert.Len(t, p.server.Requests(), 3, "an ending drops the fork and the exec of its turn")
}

func TestMemoryScopes(t *testing.T) {
	p := newPlay(t, "scopes").perform()
	var sawRoots []bool
	for _, request := range p.server.Requests()[1:] {
		sawRoots = append(sawRoots, strings.Contains(string(request.Body), "the root's own"))
	}
	assert.Equal(t, []bool{false, false, false, false, true, true, true, true}, sawRoots)
}

func TestAForkExtendsItsParentsWindow(t *testing.T) {
	p := newPlay(t, "fork").perform()
	parent, twin := p.asked("root/2"), p.asked("twin/1")
	require.Len(t, twin.Messages, len(parent.Messages)+1)
	assert.Equal(t, parent.Messages, twin.Messages[:len(parent.Messages)])
	assert.Contains(t, string(parent.Body), `View: outstanding\n----\n0`)
}

func TestExecIntoAnotherLanguageAndModel(t *testing.T) {
	p := newPlay(t, "exec").perform()
	successor := p.asked("successor/1")
	assert.Equal(t, "other", successor.Model)
	assert.Contains(t, successor.System, "Python")
	assert.Contains(t, string(successor.Body), "before the exec")
	assert.NotContains(t, string(successor.Body), "Documentation: gg.files.readFile")
	assert.Equal(t, []record.AgentTransition{{From: "default", To: "snake"}}, heard[record.AgentTransition](p.trial))
}

func TestASuccessorThatRepliesInTextSeesNoCalls(t *testing.T) {
	p := newPlay(t, "exec")
	snake := p.config.Profiles["snake"]
	snake.Reply = config.ReplyText
	p.config.Profiles["snake"] = snake
	successor := p.perform().asked("successor/1")
	assert.NotContains(t, string(successor.Body), "tool_call")
	assert.Equal(t, p.files["root/1"], successor.Messages[1].Text)
}

func TestAStateMachine(t *testing.T) {
	p := newPlay(t, "machine")
	p.write("log", "PLAN\nBUILD\n")
	p.perform()
	want := record.AgentTransition{From: "planner", To: "builder", FromState: "plan", ToState: "build"}
	assert.Equal(t, []record.AgentTransition{want}, heard[record.AgentTransition](p.trial))

	_, err := agent.Resume(t.Context(), p.summary.Run, func(_ *string, settings *config.Config) error {
		settings.Machine.States = map[string]config.State{"plan": {Agent: "planner"}}
		return nil
	}, p.options())
	assert.ErrorContains(t, err, "the agent root is in the state build")
}

func TestSuccessorsShareTheirTurns(t *testing.T) {
	p := newPlay(t, "turns")
	p.run(record.Exhausted)
	assert.Len(t, heard[record.AgentTransition](p.trial), 2)
	assert.Equal(t, 2, p.summary.Turns)
}

func TestARunOutlastsARootThatDoesNotWait(t *testing.T) {
	p := newPlay(t, "outlive").perform()
	assert.FileExists(t, filepath.Join(p.workspace, "late"))
}

func TestAFaultStopsEveryAgent(t *testing.T) {
	p := newPlay(t, "fault")
	var obstacle string
	p.hear = func(line record.Line) {
		if start, ok := line.Event.(record.SessionStarted); ok {
			obstacle = filepath.Join(p.runs, start.Run, "tmp", "root.2")
			require.NoError(t, os.MkdirAll(filepath.Dir(obstacle), 0o700))
			require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
		}
	}
	p.run(record.InternalError)
	assert.Contains(t, p.summary.Error, "root.2")
	assert.Empty(t, heard[record.AgentEnded](p.trial))
	assert.Empty(t, p.summary.Errors, "no model is charged with it")

	require.NoError(t, os.Remove(obstacle))
	p.resume(record.Completed)
	p.expectSummary()
}

func TestResumeBringsEveryAgentBack(t *testing.T) {
	p := newPlay(t, "stop")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ctx.Err() == nil {
			if _, err := os.Stat(filepath.Join(p.workspace, "asleep")); err == nil {
				return
			}
			time.Sleep(5 * time.Millisecond)
		}
	}()
	p.runUntil(ctx, record.Canceled)
	p.resume(record.Completed)
	p.expectSummary()
	assert.Len(t, heard[record.AgentEnded](p.trial), 4)
}

func TestReplayPassesOverAReplyThatACrashLost(t *testing.T) {
	p := newPlay(t, "outlive").perform()
	whole := p.record()
	reply := strings.Index(whole, `{"type":"reply"`)
	path := filepath.Join(p.runs, p.summary.Run, record.FileName)
	require.NoError(t, os.WriteFile(path, []byte(whole[:reply+strings.Index(whole[reply:], "\n")+1]), 0o600))
	p.files["root/1"], p.files["want"] = p.files["late/1"], "late"
	p.resume(record.Completed)

	again := newPlay(t, "outlive")
	again.config.Model, again.files["want"] = model.Settings{Name: "replay/" + path}, "late"
	again.perform()
}

func TestReplayOfManyAgents(t *testing.T) {
	for _, name := range []string{"fork", "scopes", "slots", "exec"} {
		t.Run(name, func(t *testing.T) {
			first, again := newPlay(t, name).perform(), newPlay(t, name)
			again.config.Model = model.Settings{Name: "replay/" + filepath.Join(first.runs, first.summary.Run)}
			again.perform()
			assert.Empty(t, again.server.Requests())
			assert.ElementsMatch(t, heard[record.AgentEnded](first.trial), heard[record.AgentEnded](again.trial))
		})
	}
}
