package agent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/language/toolschema"
	"example.com/gg/internal/model"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/outside/tools"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
)

const finishing = `session_finish {"summary": "Done."}`

// calling is a reply of plain calls, each a name and then its arguments.
func calling(calls ...string) (step modeltest.Step) {
	for _, call := range calls {
		name, arguments, _ := strings.Cut(call, " ")
		step.Calls = append(step.Calls, model.Call{Name: name, Arguments: arguments})
	}
	return step
}

func plainTrial(t *testing.T, steps ...modeltest.Step) *trial {
	tr := newTrial(t, steps...)
	tr.config.Reply, tr.config.Deny = config.ReplyCalls, []string{"agent-managed-context"}
	return tr
}

// answers returns the results of the last reply before the nth request.
func (tr *trial) answers(n int) (texts []string) {
	for _, message := range tr.server.Requests()[n-1].Messages {
		if message.Role == model.Assistant {
			texts = nil
		} else if message.Role == model.Receipt {
			texts = append(texts, message.Text)
		}
	}
	return texts
}

func TestPlainCalls(t *testing.T) {
	for _, provider := range []string{"openai", "anthropic"} {
		t.Run(provider, func(t *testing.T) {
			t.Setenv("ANTHROPIC_API_KEY", dummyKey)
			tr := plainTrial(t, calling(
				`files_write_file {"path": "b é.txt", "contents": "<b>\n"}`, `views_open_file {"path": "a.txt"}`, `files_read_file {"path": "gone"}`,
				`files_read_file {"path": "b é.txt"}`, `shell_shell {"command": "cat b*; exit 3"}`, `files_list_dir {}`,
			), calling(finishing))
			tr.config.Model.Name, tr.config.Model.BaseURL = provider+"/scripted", tr.server.URL(provider)
			tr.config.OpeningTurn = config.Default().OpeningTurn
			tr.write("a.txt", "one\n")
			tr.run(record.Completed)

			requests := tr.server.Requests()
			assert.NotRegexp(t, `(?i)program|javascript|python|module`, requests[0].System)
			assert.Equal(t, heard[record.AgentSurface](tr)[0].Tools, requests[0].Tools)
			assert.Len(t, heard[record.AgentSurface](tr)[0].Operations, len(requests[0].Tools))
			assert.Equal(t, []string{"a.txt"}, strings.Fields(strings.Join(tr.answers(1), " ")), "the opening tree")
			answers := tr.answers(2)
			assert.Regexp(t, `^Error not_found: .*gone`, answers[2])
			assert.Equal(t, []string{
				"4", "It is shown after this reply's results.", answers[2],
				"first_line: 1\nlast_line: 1\ntotal_lines: 1\nbyte_truncated: false\ncontents:\n<b>\n",
				"exit_code: 3\ntruncated: false\noutput:\n<b>\n",
				`{"name":"a.txt","kind":"file"}` + "\n" + `{"name":"b é.txt","kind":"file"}`,
			}, answers)
			assert.Equal(t, []string{"File: a.txt:1-1 of 1 lines | one\n"}, tr.news(2))
			assert.Equal(t, provider == "anthropic", strings.Contains(string(requests[1].Body), `"is_error":true`))
			assert.Equal(t, []string{"call_api_error", ""}, tr.errorTypes())
			assert.Equal(t, record.APICall{ID: "files.write_file", Args: `"b é.txt", "<b>\n"`}, heard[record.APICall](tr)[0])
			assert.Len(t, heard[record.APIResult](tr), 7)
			assert.Empty(t, heard[record.Warning](tr))
			assert.Zero(t, tr.summary.CodeExecutions)

			again := plainTrial(t)
			again.config.Model.Name = "replay/" + filepath.Join(tr.runs, tr.summary.Run)
			again.config.OpeningTurn = tr.config.OpeningTurn
			again.write("a.txt", "one\n")
			again.run(record.Completed)
			assert.Equal(t, heard[record.Reply](tr), heard[record.Reply](again))
			assert.Equal(t, tr.summary.ChangedFiles, again.summary.ChangedFiles)
		})
	}
}

func TestBadPlainCallsAreErrorTurns(t *testing.T) {
	tr := plainTrial(t,
		modeltest.Step{Text: "Hello."}, calling(`files_tre {}`), calling(`files_tree {"depth": "deep"`), calling(`files_write_file {"path": "a", "contents": ""}`),
		calling(finishing, `files_read_file {}`))
	tr.config.Deny, tr.config.MaxConsecutiveErrors = append(tr.config.Deny, "write-file"), 5
	tr.run(record.OverLimit)
	assert.Equal(t, []string{"missing_completion_no_call", "call_unknown_tool", "call_bad_arguments", "call_api_error", "call_bad_arguments"}, tr.errorTypes())
	assert.Equal(t, "call_fault", heard[record.TurnOutcome](tr)[1].Error)
	assert.NotContains(t, tr.server.Requests()[0].Tools, "files_write_file")
	assert.Contains(t, tr.news(2)[0], "Your reply called no tool")
	assert.Equal(t, []string{`Not run: there is no tool "files_tre". The nearest is files_tree.`}, tr.answers(3))
	assert.Contains(t, tr.answers(4)[0], "the arguments are not JSON")
	assert.Equal(t, []string{"Error unavailable: files_write_file is not available to this agent, which can call files_edit_file"}, tr.answers(5))
	assert.Empty(t, tr.summary.ChangedFiles)
	assert.Contains(t, tr.record(), "Your work has not ended")
}

func TestPlainCallsNeedApprovalAndReachOutsideTools(t *testing.T) {
	tr := plainTrial(t, calling(`shell_shell {"command": "touch no"}`, `shell_shell {"command": "touch yes"}`, `my_server_echo {"n": 1}`), calling(finishing))
	tr.config.Ask = []string{"shell"}
	options := tr.options()
	options.Approve = func(_ context.Context, request sandbox.Request) (bool, error) {
		return request.Arguments[0].Value == "touch yes", nil
	}
	options.Tools = []*tools.Server{{
		Name: "my server", Tools: []toolschema.Tool{{Name: "echo"}},
		Call: func(_ context.Context, _ string, arguments json.RawMessage) (tools.Reply, error) {
			return tools.Reply{Text: string(arguments)}, nil
		},
	}}
	run, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
	require.NoError(t, err)
	assert.Equal(t, []record.ChangedFile{{Path: "yes", Change: "added"}}, run.Work(t.Context()).ChangedFiles)
	assert.Contains(t, tr.answers(2)[0], "Error refused: The user did not approve")
	assert.Equal(t, `{"n": 1}`, tr.answers(2)[2])
}

func TestAPlainCallThatWasCutOffIsNotMadeAgain(t *testing.T) {
	const appending = `shell_shell {"command": "echo x >> log"}`
	tr := plainTrial(t, calling(appending, finishing, appending, appending), calling(finishing))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tr.hear = func(record.Line) {
		if len(heard[record.Shell](tr)) == 2 {
			cancel()
		}
	}
	tr.runUntil(ctx, record.Canceled)
	_, err := agent.Resume(t.Context(), tr.summary.Run, func(_ *string, settings *config.Config) error {
		settings.Reply = config.ReplyTool
		return nil
	}, tr.options())
	require.ErrorContains(t, err, "another reply mode")

	tr.resume(record.Completed)
	answers := tr.answers(2)
	assert.Contains(t, answers[0], "exit_code: 0")
	assert.Contains(t, answers[2], "gg was stopped while this call was running")
	assert.Contains(t, answers[3], "Not run")
	assert.Contains(t, tr.news(2)[0], "Your work has not ended")
	assert.Empty(t, tr.summary.Errors)
	log, err := os.ReadFile(filepath.Join(tr.workspace, "log"))
	require.NoError(t, err)
	assert.Equal(t, "x\nx\n", string(log))
}

func TestPlainResultsAreBoundedAndCompacted(t *testing.T) {
	const reading = `files_read_file {"path": "big"}`
	for strategy, summing := range map[string]modeltest.Step{
		config.SelfSummarization: {Text: "So far."},
		config.SelfCompaction:    calling(`files_tree {}`, `context_compact {"summary": "So far."}`),
	} {
		t.Run(strategy, func(t *testing.T) {
			tr := plainTrial(t, calling(reading, reading, reading, reading), summing, calling(finishing))
			tr.config.Model.ContextWindow, tr.config.Compaction.Strategy = 100_000, strategy
			tr.write("big", strings.Repeat("0123456789\n", 20_000))
			tr.run(record.Completed)
			answers := tr.answers(2)
			assert.Contains(t, answers[0], "this result was dropped")
			assert.InDelta(t, 64<<10, len(answers[3]), 100)
			assert.Contains(t, tr.news(2)[0], "the results of 1 call")
			assert.NotContains(t, strings.Join(tr.news(2), ""), "program")
			assert.Equal(t, []string{"Task", "Summary"}, tr.headings(3))
			assert.Greater(t, heard[record.Prompt](tr)[0].Tokens["system"], 4000, "the tools count")
		})
	}
}

func TestPlainResultsCanBeArchived(t *testing.T) {
	tr := plainTrial(t, calling(`shell_shell {"command": "echo needle"}`), calling(`context_archive_thread {"spans": [{"from": 1, "to": 1}]}`),
		calling(`context_search_archive {"query": "needle"}`), calling(finishing))
	tr.config.Deny = nil
	tr.run(record.Completed)
	assert.Regexp(t, `needle\n\n\[turn 1, \d+ tokens; window \d+% full\]$`, tr.answers(2)[0])
	assert.NotContains(t, string(tr.server.Requests()[2].Body), "needle")
	assert.Contains(t, tr.answers(4)[0], `output:\nneedle`)
}

func TestAPlainAgentReadsASkillWithoutItsCodeAndDelegates(t *testing.T) {
	tr := plainTrial(t, calling(`skills_read_skill {"name": "tidy"}`),
		calling(`delegation_spawn_subagent {"agent": "default", "prompt": "Help."}`, `delegation_wait_for_subagents {}`),
		calling(`session_finish {"summary": "Helped."}`), calling(finishing))
	tr.config.Skills.Dir = filepath.Join(tr.workspace, "skills")
	tr.write("skills/tidy/skill.md", "---\nname: tidy\ndescription: Tidies.\n---\nBe tidy.\n")
	tr.write("skills/tidy/skill.js", "this does not compile")
	tr.run(record.Completed)
	assert.Regexp(t, `^Documentation \| Be tidy\.\s*$`, strings.Join(tr.news(2), ""))
	assert.Equal(t, `{"id":"root.1","status":"completed","summary":"Helped."}`, tr.answers(4)[1])
}

func TestAMadeUpToolsNameIsSentBackInAFormThatServersTake(t *testing.T) {
	tr := plainTrial(t, calling(`files.tree {}`, strings.Repeat("é", 100)+" {}"), calling(finishing))
	tr.run(record.Completed)
	assert.Contains(t, tr.answers(2)[0], `there is no tool "files.tree"`)
	assert.Contains(t, string(tr.server.Requests()[1].Body), `"name":"`+strings.Repeat("_", 64)+`"`)
	assert.NotContains(t, string(tr.server.Requests()[1].Body), `"name":"files.tree"`)
}

func TestExecBetweenPlainCallsAndPrograms(t *testing.T) {
	for _, reply := range []string{config.ReplyTool, config.ReplyText} {
		t.Run(reply, func(t *testing.T) {
			tr := plainTrial(t,
				calling(`shell_shell {"command": "echo needle"}`, `delegation_exec {"agent": "writer"}`),
				submit(t, "exec into calls"), calling(`files_write_file {"path": "a", "contents": ""}`, finishing))
			writer, caller := tr.config.Profile, tr.config.Profile
			writer.Reply, writer.Roster, tr.config.Roster = reply, []string{"caller"}, []string{"writer"}
			caller.Roster = []string{"writer"}
			tr.config.Profiles = config.Profiles{"writer": writer, "caller": caller}
			tr.run(record.Completed)
			assert.Equal(t, []string{"", "", ""}, tr.errorTypes())
			assert.Equal(t, []record.ChangedFile{{Path: "a", Change: "added"}}, tr.summary.ChangedFiles)

			writing, after := tr.server.Requests()[1], tr.server.Requests()[2]
			assert.NotContains(t, writing.Tools, "shell_shell")
			assert.Contains(t, string(writing.Body), `output:\nneedle`)
			assert.Equal(t, reply == config.ReplyTool, strings.Contains(string(writing.Body), "tool_call"))
			assert.Contains(t, after.Tools, "shell_shell")
			assert.NotContains(t, after.Tools, model.SubmitProgram.Name)
			assert.Contains(t, string(after.Body), `output:\nneedle`)
		})
	}
}

func TestPlainCallsShowAnOutsideToolsImages(t *testing.T) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	block, err := json.Marshal(object{"type": "image", "mimeType": "image/png", "data": picture.Bytes()})
	require.NoError(t, err)
	for sees, want := range map[bool][]model.Role{true: {model.Receipt, model.Receipt, model.User, model.User}, false: nil} {
		tr := plainTrial(t, calling(`camera_snap {}`, `camera_snap {}`), calling(finishing))
		tr.config.Model.Images = sees
		options := tr.options()
		options.Tools = []*tools.Server{{
			Name: "camera", Tools: []toolschema.Tool{{Name: "snap"}},
			Call: func(context.Context, string, json.RawMessage) (tools.Reply, error) {
				return tools.Reply{Content: []json.RawMessage{block, block}}, nil
			},
		}}
		run, err := agent.New(t.Context(), "The task.", tr.workspace, tr.config, options)
		require.NoError(t, err)
		require.Equal(t, record.Completed, run.Work(t.Context()).Status)

		var roles []model.Role
		for _, event := range heard[record.ContextMessage](tr) {
			if event.Message.Image != nil {
				roles = append(roles, event.Message.Role)
				assert.Equal(t, picture.Bytes(), event.Message.Image.Data)
			}
		}
		// The two further images are equal messages, which are recorded once.
		assert.ElementsMatch(t, want[:min(3, len(want))], roles)
		assert.Equal(t, !sees, strings.Contains(tr.answers(2)[0], "not shown"))
		assert.Equal(t, len(want)/2, strings.Count(string(tr.server.Requests()[1].Body), "image 2 of the result of camera_snap"))
	}
}
