package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
	"example.com/gg/internal/workspace/checkpoint"
)

// does is a reply whose program has the SDK as gg.
func does(statements string) modeltest.Step {
	return modeltest.Step{Programs: []string{"import * as gg from 'gg';\n" + statements}}
}

func finishes(summary string) modeltest.Step {
	return does(fmt.Sprintf("gg.session.finish(%q)", summary))
}

func (tr *trial) followUp(message string, want record.Status) {
	options := tr.options()
	options.FollowUp = message
	run, err := agent.Resume(tr.Context(), tr.summary.Run, func(*string, *config.Config) error { return nil }, options)
	require.NoError(tr, err)
	tr.summary = run.Work(tr.Context())
	require.Equal(tr, want, tr.summary.Status, tr.summary.Error)
}

// sit has a person at hand from now on.
func (tr *trial) sit() {
	sitting := &agent.Sitting{}
	tr.sitting = sitting
	tr.Cleanup(func() { assert.NoError(tr, sitting.Close()) })
}

// eachExtendsTheLast compares what went over the wire, but for the marks that say where to cache.
func (tr *trial) eachExtendsTheLast() {
	var last []any
	for i, request := range tr.server.Requests() {
		var body struct {
			System, Instructions, Tools any
			Messages, Input             []any
		}
		require.NoError(tr, json.Unmarshal(request.Body, &body))
		now := append(append([]any{body.System, body.Instructions, body.Tools}, body.Messages...), body.Input...)
		unmark(now)
		require.Greater(tr, len(now), len(last))
		if i > 0 {
			assert.Equal(tr, last, now[:len(last)], "request %d", i+1)
		}
		last = now
	}
}

func unmark(value any) {
	switch value := value.(type) {
	case []any:
		for _, member := range value {
			unmark(member)
		}
	case map[string]any:
		delete(value, "cache_control")
		for _, member := range value {
			unmark(member)
		}
	}
}

func TestAFollowUpExtendsTheConversation(t *testing.T) {
	for _, name := range modeltest.Models {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, does("console.log(1)"), finishes("One."), does("gg.session.giveUp('No.')"), modeltest.Step{Text: "Which?"}, finishes("Four."))
			tr.config.Model.Name, tr.config.Model.BaseURL, tr.config.MaxTurns = name, tr.server.URL(name), 2
			if name == "openai/"+modeltest.ResponsesOnly {
				tr.config.Model.API = model.Responses
			}
			tr.write("AGENTS.md", "Be brief.")
			tr.run(record.Completed)
			tr.followUp("Second.", record.GaveUp)
			assert.Equal(t, "No.", tr.summary.Summary)
			tr.resume(record.GaveUp)
			tr.sit()
			tr.followUp("Third.", record.Replied)
			assert.Equal(t, "Which?", tr.summary.Summary)
			assert.Contains(t, strings.Join(tr.news(4), "\n"), "A person now reads what you write")
			tr.sitting = nil
			tr.followUp("Fourth.", record.Completed)
			assert.Contains(t, strings.Join(tr.news(5), "\n"), "Nobody will answer")

			assert.Equal(t, []record.FollowUp{{Turn: 3, Text: "Second."}, {Turn: 4, Text: "Third."}, {Turn: 5, Text: "Fourth."}}, heard[record.FollowUp](tr))
			assert.Contains(t, tr.news(3)[0], "Notice | Your /tmp has been emptied, and any background commands have ended.")
			assert.Equal(t, []string{"Task | Second."}, tr.news(3)[1:])
			tr.eachExtendsTheLast()
		})
	}
}

func TestWordsAloneAreAnErrorWithNobodyThere(t *testing.T) {
	tr := newTrial(t, modeltest.Step{Text: "Which?"}, finishes("Done."))
	tr.run(record.Completed)
	assert.Equal(t, []string{"missing_completion_no_call", ""}, tr.errorTypes())
	assert.Contains(t, tr.server.Requests()[0].System, "Nobody will answer a question")
}

func TestAnAgentAsksThePersonInEachReplyMode(t *testing.T) {
	for _, mode := range []string{config.ReplyTool, config.ReplyText, config.ReplyCalls} {
		tr := newTrial(t, modeltest.Step{Text: "Which of the two do you mean?"}, modeltest.Step{Text: "Then that is the one."})
		tr.config.Reply = mode
		tr.sit()
		tr.run(record.Replied)
		tr.followUp("The first.", record.Replied)
		assert.Contains(t, tr.server.Requests()[0].System, "To ask them a question", mode)
		assert.Equal(t, []string{"Task | The first."}, tr.news(2), mode)
		assert.Equal(t, []string{"", ""}, tr.errorTypes(), mode)
	}
}

func TestAFollowUpRunsNothingMoreOfTheLastReply(t *testing.T) {
	for name, c := range map[string]struct {
		stopAt record.Event
		told   string
	}{"not begun": {record.Reply{}, "has not been run"}, "begun": {record.APIResult{}, "was cut off"}} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, does("gg.files.listDir(); gg.shell.run('sleep 60'); gg.files.writeFile('late', '')"), finishes("Stopped."))
			ctx, cancel := context.WithCancel(t.Context())
			tr.hear = func(line record.Line) {
				if fmt.Sprintf("%T", line.Event) == fmt.Sprintf("%T", c.stopAt) {
					cancel()
				}
			}
			tr.runUntil(ctx, record.Canceled)
			tr.followUp("No, leave it.", record.Completed)
			assert.NoFileExists(t, filepath.Join(tr.workspace, "late"))
			news := tr.news(2)
			assert.Contains(t, news[0], c.told)
			assert.Equal(t, "Task | No, leave it.", news[len(news)-1])
			assert.True(t, heard[record.TurnOutcome](tr)[0].CutOff)
		})
	}
}

func TestAFollowUpIsToldWhatChangedMeanwhile(t *testing.T) {
	tr := newTrial(t,
		does("gg.files.readFile('theirs'); gg.files.writeFile('kept', '1'); gg.files.writeFile('gone', '1')"),
		does("gg.files.writeFile('undone', '1'); gg.session.finish('Done.')"),
		does("gg.files.writeFile('undone', '2'); gg.files.writeFile('theirs', 'lost')"), finishes("Done."))
	tr.write("theirs", "old")
	tr.sit()
	tr.run(record.Completed)
	time.Sleep(20 * time.Millisecond) // a file's time is that of the kernel's last tick
	history, err := checkpoint.Open(filepath.Join(tr.runs, tr.summary.Run))
	require.NoError(t, err)
	_, err = history.Undo(1)
	require.NoError(t, err)
	require.NoError(t, history.Close())
	tr.write("theirs", "new")
	require.NoError(t, os.Remove(filepath.Join(tr.workspace, "gone")))

	tr.followUp("Again.", record.Completed)
	assert.Contains(t, tr.news(3)[0], "Notice | The user has gone back to another turn's versions of [\"undone\"].\n"+
		`These have changed since you last worked on them: ["gone" "theirs"].`)
	assert.Contains(t, strings.Join(tr.news(4), "\n"), "conflict")
	assert.FileExists(t, filepath.Join(tr.workspace, "undone"))
}

func TestAFollowUpIsToldOfAnEditDuringTheLastReply(t *testing.T) {
	tr := newTrial(t, does("gg.files.readFile('theirs')"), modeltest.Step{Text: "Shall I?"}, finishes("Done."))
	tr.write("theirs", "old")
	tr.sit()
	tr.run(record.Replied)
	// The record is written after the edit, as when the person saves while the model writes.
	time.Sleep(20 * time.Millisecond)
	tr.write("theirs", "new")
	later := time.Now().Add(time.Second)
	require.NoError(t, os.Chtimes(filepath.Join(tr.runs, tr.summary.Run, "record.jsonl"), later, later))
	tr.followUp("Yes.", record.Completed)
	assert.Contains(t, tr.news(3)[0], `["theirs"]`)
}

func TestBackgroundCommandsLastThroughASitting(t *testing.T) {
	tr := newTrial(t,
		does("gg.shell.start('until test -e /tmp/go; do sleep 0.01; done; echo made >made; echo alive'); gg.session.finish('Started.')"),
		does("gg.shell.run('touch /tmp/go'); gg.session.finish(gg.shell.read(1, {until: 'alive'}).output)"))
	tr.sit()
	tr.run(record.Completed)
	tr.followUp("Is it still there?", record.Completed)
	assert.Equal(t, "alive\n", tr.summary.Summary)
	assert.Equal(t, []string{"Task | Is it still there?"}, tr.news(2))
	assert.Equal(t, []record.ChangedFile{{Path: "made", Change: "added", Added: 1}}, tr.summary.ChangedFiles)
	require.NoError(t, tr.sitting.Close())
	assert.NoDirExists(t, filepath.Join(tr.runs, tr.summary.Run, "tmp"))
}

func TestAPersonsStopEndsTheSubagents(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	tr := serve(t, func(request modeltest.Request) modeltest.Step {
		switch all := string(request.Body); {
		case strings.Contains(all, "Leave it."):
			return does("gg.session.finish(gg.delegation.waitForSubagents()[0].summary)")
		case strings.Contains(all, "The task."):
			return does("gg.delegation.spawnSubagent('default', {prompt: 'Go on.'}); gg.delegation.waitForSubagents()")
		case ctx.Err() != nil:
			return finishes("It went on.")
		}
		cancel()
		return modeltest.Step{Stall: true}
	})
	tr.sit()
	tr.runUntil(ctx, record.Canceled)
	tr.followUp("Leave it.", record.Completed)
	assert.Contains(t, tr.summary.Summary, "It was stopped")
}

func TestASubagentThatGivesUpSaysSo(t *testing.T) {
	tr := serve(t, func(request modeltest.Request) modeltest.Step {
		if strings.Contains(string(request.Body), "The task.") {
			return does("gg.delegation.spawnSubagent('default', {prompt: 'Fly.'}); const [r] = gg.delegation.waitForSubagents(); gg.session.finish(`${r.status}: ${r.summary}`)")
		}
		return does("gg.session.giveUp('No wings.')")
	})
	tr.run(record.Completed)
	assert.Equal(t, "gave_up: No wings.", tr.summary.Summary)
}

func TestOldTasksDoNotFillTheWindow(t *testing.T) {
	tr := serve(t, func(request modeltest.Request) modeltest.Step {
		if strings.Contains(string(request.Body), "about to be replaced by a summary") {
			assert.Contains(t, string(request.Body), "Say which of your Tasks are done")
			return modeltest.Step{Text: "All is done."}
		}
		return finishes("Done.")
	})
	tr.config.Model.ContextWindow = 24_000
	tr.run(record.Completed)
	for i := range 16 {
		tr.followUp(fmt.Sprint("Number ", i, strings.Repeat(" word", 1600)), record.Completed)
	}
	requests := tr.server.Requests()
	last := string(requests[len(requests)-1].Body)
	assert.Contains(t, last, "The task.")
	assert.Contains(t, last, "Number 15 ")
	assert.NotContains(t, last, "Number 0 ")
	assert.Less(t, len(last), 4*24_000)
}
